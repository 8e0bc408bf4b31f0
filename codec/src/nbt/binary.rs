use super::{Compound, Error, Kind, List, Root, Tag, Text, tag::check_depth};
use crate::limits::MAX_NBT_TAGS;

/// Reads the first root of binary NBT, and returns it with the bytes that follow it.
pub fn read_root(bytes: &[u8]) -> Result<(Root, &[u8]), Error> {
    let mut reader = Reader::new(bytes);
    reader.clone().check_tags(1)?;
    Ok((reader.root()?, reader.rest))
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Root>, Error> {
    let mut reader = Reader::new(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(reader.error(
            0,
            "this is gzip, as Java Edition writes; Bedrock NBT is uncompressed",
        ));
    }
    reader.clone().check_tags(usize::MAX)?;
    let mut roots = Vec::new();
    while !reader.rest.is_empty() {
        roots.push(reader.root()?);
    }
    Ok(roots)
}

#[derive(Clone)]
struct Reader<'a> {
    rest: &'a [u8],
    total_bytes: usize,
    tags_left: usize,
}

impl<'a> Reader<'a> {
    fn new(rest: &'a [u8]) -> Self {
        Self {
            rest,
            total_bytes: rest.len(),
            tags_left: MAX_NBT_TAGS,
        }
    }

    fn error(&self, back_bytes: usize, cause: impl Into<String>) -> Error {
        Error::Binary {
            offset: self.total_bytes - self.rest.len() - back_bytes,
            cause: cause.into(),
        }
    }

    fn ends_early(&self) -> Error {
        self.error(0, "the data ends in the middle of a value")
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (head, rest) = self
            .rest
            .split_first_chunk()
            .ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(*head)
    }

    fn kind(&mut self) -> Result<Kind, Error> {
        let [id] = self.take()?;
        Kind::from_id(id).ok_or_else(|| self.error(1, format!("{id} is not a tag type")))
    }

    fn text(&mut self) -> Result<Text, Error> {
        let length = u16::from_le_bytes(self.take()?).into();
        let bytes = self
            .rest
            .split_off(..length)
            .ok_or_else(|| self.ends_early())?;
        Ok(Text(bytes.to_vec()))
    }

    /// A count, checked against the input before anything is allocated for it.
    fn count(&mut self, least_item_bytes: usize) -> Result<usize, Error> {
        let count = i32::from_le_bytes(self.take()?);
        let left = self.rest.len();
        usize::try_from(count)
            .ok()
            .filter(|&count| count <= left / least_item_bytes)
            .ok_or_else(|| {
                self.error(
                    4,
                    format!("{count} items cannot fit in the {left} bytes left"),
                )
            })
    }

    fn array<T, const N: usize>(&mut self, item: fn([u8; N]) -> T) -> Result<Vec<T>, Error> {
        (0..self.count(N)?).map(|_| self.take().map(item)).collect()
    }

    fn spend_tags(&mut self, count: usize) -> Result<(), Error> {
        let left = self.tags_left.checked_sub(count);
        self.tags_left = left
            .ok_or_else(|| self.error(0, format!("more than the limit of {MAX_NBT_TAGS} tags")))?;
        Ok(())
    }

    /// Counts the tags of so many roots and keeps none, since the limit's worth would fill memory.
    fn check_tags(mut self, roots: usize) -> Result<(), Error> {
        for _ in 0..roots {
            // A tag takes a byte at least.
            if self.rest.len() <= self.tags_left || !self.skip_named(0)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether there was a tag, and not an end.
    fn skip_named(&mut self, depth: usize) -> Result<bool, Error> {
        let kind = self.kind()?;
        if kind != Kind::End {
            self.text()?;
            self.skip(kind, 1, depth)?;
        }
        Ok(kind != Kind::End)
    }

    fn skip(&mut self, kind: Kind, count: usize, depth: usize) -> Result<(), Error> {
        self.spend_tags(count)?;
        let item_bytes = match kind {
            Kind::Byte => 1,
            Kind::Short => 2,
            Kind::Int | Kind::Float => 4,
            Kind::Long | Kind::Double => 8,
            _ => return (0..count).try_for_each(|_| self.skip_sized(kind, depth)),
        };
        let skipped = self.rest.split_off(..count * item_bytes);
        skipped.map(drop).ok_or_else(|| self.ends_early())
    }

    fn skip_sized(&mut self, kind: Kind, depth: usize) -> Result<(), Error> {
        if !matches!(kind, Kind::List | Kind::Compound) {
            return self.tag(kind, depth).map(drop);
        }
        check_depth(depth).map_err(|cause| self.error(0, cause))?;
        if kind == Kind::List {
            let (kind, count) = (self.kind()?, self.count(1)?);
            return self.skip(kind, count, depth + 1);
        }
        while self.skip_named(depth + 1)? {}
        Ok(())
    }

    fn root(&mut self) -> Result<Root, Error> {
        let kind = self.kind()?;
        if kind == Kind::End {
            return Err(self.error(1, "a root cannot be an end tag"));
        }
        Ok(Root {
            name: self.text()?,
            tag: self.tag(kind, 0)?,
        })
    }

    fn tag(&mut self, kind: Kind, depth: usize) -> Result<Tag, Error> {
        match kind {
            Kind::End => Err(self.error(0, "a list of end tags must be empty")),
            Kind::Byte => self.take().map(i8::from_le_bytes).map(Tag::Byte),
            Kind::Short => self.take().map(i16::from_le_bytes).map(Tag::Short),
            Kind::Int => self.take().map(i32::from_le_bytes).map(Tag::Int),
            Kind::Long => self.take().map(i64::from_le_bytes).map(Tag::Long),
            Kind::Float => self.take().map(f32::from_le_bytes).map(Tag::Float),
            Kind::Double => self.take().map(f64::from_le_bytes).map(Tag::Double),
            Kind::ByteArray => self.array(i8::from_le_bytes).map(Tag::ByteArray),
            Kind::IntArray => self.array(i32::from_le_bytes).map(Tag::IntArray),
            Kind::LongArray => self.array(i64::from_le_bytes).map(Tag::LongArray),
            Kind::String => self.text().map(Tag::String),
            Kind::List => self.list(depth).map(Tag::List),
            Kind::Compound => self.compound(depth).map(Tag::Compound),
        }
    }

    fn list(&mut self, depth: usize) -> Result<List, Error> {
        check_depth(depth).map_err(|cause| self.error(0, cause))?;
        let mut list = List::empty(self.kind()?);
        for _ in 0..self.count(1)? {
            let item = self.tag(list.kind(), depth + 1)?;
            list.push(item).map_err(|cause| self.error(0, cause))?;
        }
        Ok(list)
    }

    fn compound(&mut self, depth: usize) -> Result<Compound, Error> {
        check_depth(depth).map_err(|cause| self.error(0, cause))?;
        let mut compound = Compound::new();
        loop {
            let kind = self.kind()?;
            if kind == Kind::End {
                return Ok(compound);
            }
            compound.push(self.text()?, self.tag(kind, depth + 1)?);
        }
    }
}

pub(super) fn write(roots: &[Root]) -> Vec<u8> {
    let mut out = Vec::new();
    for root in roots {
        write_named(&mut out, &root.name, &root.tag);
    }
    out
}

fn write_named(out: &mut Vec<u8>, name: &Text, tag: &Tag) {
    out.push(tag.kind() as u8);
    write_text(out, name);
    write_tag(out, tag);
}

fn write_text(out: &mut Vec<u8>, text: &Text) {
    out.extend((text.0.len() as u16).to_le_bytes());
    out.extend(&text.0);
}

fn write_array<T: Copy, const N: usize>(out: &mut Vec<u8>, items: &[T], bytes: fn(T) -> [u8; N]) {
    out.extend((items.len() as u32).to_le_bytes());
    out.extend(items.iter().flat_map(|&item| bytes(item)));
}

fn write_tag(out: &mut Vec<u8>, tag: &Tag) {
    match tag {
        Tag::Byte(value) => out.extend(value.to_le_bytes()),
        Tag::Short(value) => out.extend(value.to_le_bytes()),
        Tag::Int(value) => out.extend(value.to_le_bytes()),
        Tag::Long(value) => out.extend(value.to_le_bytes()),
        Tag::Float(value) => out.extend(value.to_le_bytes()),
        Tag::Double(value) => out.extend(value.to_le_bytes()),
        Tag::ByteArray(items) => write_array(out, items, i8::to_le_bytes),
        Tag::IntArray(items) => write_array(out, items, i32::to_le_bytes),
        Tag::LongArray(items) => write_array(out, items, i64::to_le_bytes),
        Tag::String(text) => write_text(out, text),
        Tag::List(list) => {
            out.push(list.kind() as u8);
            out.extend((list.items().len() as u32).to_le_bytes());
            list.items().iter().for_each(|item| write_tag(out, item));
        }
        Tag::Compound(compound) => {
            compound
                .iter()
                .for_each(|(name, tag)| write_named(out, name, tag));
            out.push(Kind::End as u8);
        }
    }
}

#[test]
fn tags_are_counted_exactly_before_any_is_kept() {
    // Twelve tags, with a list of each sort.
    let bytes =
        crate::testing::binary(r#"{a: [1, 2], b: [{c: "x"}], d: [I; 1, 2], e: [[1d]], f: 1b}"#);
    let check = |tags_left| {
        Reader {
            tags_left,
            ..Reader::new(&bytes)
        }
        .check_tags(1)
    };
    assert!(check(12).is_ok());
    assert!(check(11).unwrap_err().to_string().contains("limit"));
}
