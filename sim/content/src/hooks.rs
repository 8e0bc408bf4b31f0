//! Dispatch tables. A hook is a number below 32; the domain gives the numbers their meaning.

use std::ops::{BitOr, BitOrAssign};

use crate::RegistrationError;

const HOOK_COUNT: usize = u32::BITS as usize;

/// A set of hooks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HookSet(u32);

impl HookSet {
    /// No hook.
    pub const EMPTY: Self = Self(0);

    /// One hook.
    ///
    /// # Panics
    /// If the hook is 32 or more.
    pub const fn of(hook: u8) -> Self {
        assert!((hook as usize) < HOOK_COUNT, "a hook is a number below 32");
        Self(1 << hook)
    }

    /// The hooks of both sets; `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the hook is in the set.
    pub const fn contains(self, hook: u8) -> bool {
        self.intersects(Self::of(hook))
    }

    /// Whether the sets share a hook.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set has no hook.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The hooks in rising order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..HOOK_COUNT as u8).filter(move |&hook| self.contains(hook))
    }

    /// The set itself, if it stays within the hooks that `name` declared.
    pub fn within(self, declared: Self, name: &str) -> Result<Self, RegistrationError> {
        match Self(self.0 & !declared.0).iter().next() {
            Some(hook) => Err(RegistrationError::UndeclaredHook {
                name: name.into(),
                hook,
            }),
            None => Ok(self),
        }
    }
}

impl BitOr for HookSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for HookSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

/// Each hook's handlers as a slice: dispatch is two array reads and a loop.
#[derive(Clone, Debug)]
pub struct HookTable<H> {
    handlers: Box<[H]>,
    starts: [u32; HOOK_COUNT + 1],
    hooks: HookSet,
}

impl<H: Clone> HookTable<H> {
    /// A table from `(handler, hooks, overrides)` in calling order: components as declared, then
    /// behaviours as attached. One that overrides replaces the earlier handlers of its own hooks.
    pub fn new(contributions: impl IntoIterator<Item = (H, HookSet, bool)>) -> Self {
        let contributions: Vec<_> = contributions.into_iter().collect();
        let hooks = contributions
            .iter()
            .fold(HookSet::EMPTY, |all, (_, hooks, _)| all | *hooks);
        let (mut handlers, mut starts) = (Vec::new(), [0; HOOK_COUNT + 1]);
        for hook in 0..HOOK_COUNT {
            let start = handlers.len();
            for (handler, _, overrides) in contributions
                .iter()
                .filter(|(_, hooks, _)| hooks.contains(hook as u8))
            {
                if *overrides {
                    handlers.truncate(start);
                }
                handlers.push(handler.clone());
            }
            starts[hook + 1] = handlers.len() as u32;
        }
        Self {
            handlers: handlers.into(),
            starts,
            hooks,
        }
    }
}

impl<H> HookTable<H> {
    /// The hook's handlers in calling order.
    pub fn handlers(&self, hook: u8) -> &[H] {
        let hook = usize::from(hook);
        &self.handlers[self.starts[hook] as usize..self.starts[hook + 1] as usize]
    }

    /// The hooks that have a handler.
    pub fn hooks(&self) -> HookSet {
        self.hooks
    }
}

impl<H: Clone> Default for HookTable<H> {
    fn default() -> Self {
        Self::new([])
    }
}
