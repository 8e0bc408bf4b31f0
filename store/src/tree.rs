//! A persistent radix tree of 64-bit keys, four bits a level, that is also the Merkle tree.
//!
//! A branch exists only where keys part, so the shape depends on the set of keys alone.

use std::sync::Arc;

use crate::digest::{Hash, Memo, Preimage};

pub(crate) trait Leaf: Clone {
    /// Appends the hashes that stand for this leaf's contents.
    fn feed(&self, out: &mut Preimage);
}

#[derive(Clone)]
enum Node<L> {
    Leaf(u64, L),
    /// With a copy of its `shift`, so that a step down reads one cache line.
    Branch(Arc<Branch<L>>, u32),
}

#[derive(Clone)]
struct Branch<L> {
    /// Any key below: only its bits above the branch's digit matter.
    prefix: u64,
    shift: u32,
    children: [Option<Node<L>>; 16],
    hash: Memo,
}

#[derive(Clone)]
pub(crate) struct Tree<L>(Option<Node<L>>);

impl<L> Default for Tree<L> {
    fn default() -> Self {
        Self(None)
    }
}

#[inline]
fn digit(key: u64, shift: u32) -> usize {
    (key >> shift) as usize & 15
}

impl<L: Leaf> Branch<L> {
    fn covers(&self, key: u64) -> bool {
        (key ^ self.prefix) >> self.shift < 16
    }

    fn hash(&self) -> &Hash {
        self.hash.get_or(|| {
            let mut out = Preimage::with_capacity(1280);
            self.children
                .iter()
                .flatten()
                .for_each(|child| child.feed(&mut out));
            out.hash()
        })
    }
}

impl<L: Leaf> Node<L> {
    fn any_key(&self) -> u64 {
        match self {
            Self::Leaf(key, _) => *key,
            Self::Branch(branch, _) => branch.prefix,
        }
    }

    fn feed(&self, out: &mut Preimage) {
        match self {
            Self::Leaf(key, leaf) => {
                out.byte(1);
                out.word(*key);
                leaf.feed(out);
            }
            Self::Branch(branch, _) => {
                out.byte(2);
                out.bytes(branch.hash());
            }
        }
    }
}

impl<L: Leaf> Tree<L> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<&L> {
        let mut node = self.0.as_ref()?;
        loop {
            match node {
                Node::Leaf(found, leaf) => return (*found == key).then_some(leaf),
                Node::Branch(branch, shift) => {
                    node = branch.children[digit(key, *shift)].as_ref()?
                }
            }
        }
    }

    /// The leaf under `key`, to change. The branches above it forget their hashes.
    pub(crate) fn get_mut(&mut self, key: u64) -> Option<&mut L> {
        let mut node = self.0.as_mut()?;
        loop {
            match node {
                Node::Leaf(found, leaf) => return (*found == key).then_some(leaf),
                Node::Branch(shared, _) => {
                    let branch = Arc::make_mut(shared);
                    branch.hash.forget();
                    node = branch.children[digit(key, branch.shift)].as_mut()?
                }
            }
        }
    }

    /// Stores `leaf` under `key`; `None` removes it.
    pub(crate) fn set(&mut self, key: u64, leaf: Option<L>) {
        if leaf.is_some() || self.get(key).is_some() {
            set(&mut self.0, key, leaf);
        }
    }

    /// The leaves in key order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &L)> {
        self.walk(|_| true)
    }

    /// The leaves below branches that have no hash yet.
    pub(crate) fn unhashed(&self) -> impl Iterator<Item = (u64, &L)> {
        self.walk(|branch| !branch.hash.is_known())
    }

    fn walk(&self, enter: fn(&Branch<L>) -> bool) -> impl Iterator<Item = (u64, &L)> {
        let mut stack: Vec<&Node<L>> = self.0.iter().collect();
        std::iter::from_fn(move || {
            loop {
                match stack.pop()? {
                    Node::Leaf(key, leaf) => return Some((*key, leaf)),
                    Node::Branch(branch, _) if enter(branch) => {
                        stack.extend(branch.children.iter().rev().flatten())
                    }
                    Node::Branch(_, _) => {}
                }
            }
        })
    }

    pub(crate) fn feed(&self, out: &mut Preimage) {
        match &self.0 {
            Some(root) => root.feed(out),
            None => out.byte(0),
        }
    }

    /// The keys whose leaves may differ, in order. Subtrees with equal hashes are not entered.
    pub(crate) fn suspects(&self, other: &Self) -> Vec<u64> {
        let mut keys = Vec::new();
        suspects(self.0.as_ref(), other.0.as_ref(), &mut keys);
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

fn set<L: Leaf>(slot: &mut Option<Node<L>>, key: u64, leaf: Option<L>) {
    match slot {
        Some(Node::Branch(shared, _)) if shared.covers(key) => {
            let branch = Arc::make_mut(shared);
            branch.hash.forget();
            let removing = leaf.is_none();
            set(&mut branch.children[digit(key, branch.shift)], key, leaf);
            if removing && branch.children.iter().flatten().count() == 1 {
                *slot = branch.children.iter_mut().find_map(Option::take);
            }
        }
        Some(other) if other.any_key() != key => {
            let other_key = other.any_key();
            let shift = (other_key ^ key).ilog2() & !3;
            let mut children: [Option<Node<L>>; 16] = Default::default();
            children[digit(other_key, shift)] = slot.take();
            children[digit(key, shift)] = leaf.map(|leaf| Node::Leaf(key, leaf));
            *slot = Some(Node::Branch(
                Arc::new(Branch {
                    prefix: key,
                    shift,
                    children,
                    hash: Memo::default(),
                }),
                shift,
            ));
        }
        _ => *slot = leaf.map(|leaf| Node::Leaf(key, leaf)),
    }
}

fn suspects<L: Leaf>(a: Option<&Node<L>>, b: Option<&Node<L>>, keys: &mut Vec<u64>) {
    let shift = |node: Option<&Node<L>>| match node {
        Some(Node::Branch(branch, _)) => Some(branch.shift),
        _ => None,
    };
    let (wide, narrow) = if shift(a) >= shift(b) { (a, b) } else { (b, a) };
    let Some(Node::Branch(wide, _)) = wide else {
        keys.extend([a, b].into_iter().flatten().map(Node::any_key));
        return;
    };
    match narrow {
        Some(Node::Branch(twin, _)) if twin.shift == wide.shift && wide.covers(twin.prefix) => {
            if !Arc::ptr_eq(wide, twin) && wide.hash() != twin.hash() {
                for (a, b) in wide.children.iter().zip(&twin.children) {
                    suspects(a.as_ref(), b.as_ref(), keys);
                }
            }
        }
        _ => {
            let inside = narrow.filter(|node| wide.covers(node.any_key()));
            for (index, child) in wide.children.iter().enumerate() {
                suspects(
                    child.as_ref(),
                    inside.filter(|node| digit(node.any_key(), wide.shift) == index),
                    keys,
                );
            }
            if inside.is_none() {
                suspects(narrow, None, keys);
            }
        }
    }
}
