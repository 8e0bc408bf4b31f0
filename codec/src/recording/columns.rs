//! Bytes of one sort kept together, and compressed apart from the other sorts.

use zstd::bulk::{Compressor, Decompressor};

use super::Problem;
use super::error::Malformed;
use crate::limits::MAX_RECORDING_RECORD_BYTES;

/// A column's number is part of the format.
pub(super) type Column = usize;

pub(super) const COUNTS: Column = 0;
pub(super) const DIGESTS: Column = 1;
pub(super) const OCCURRENCES: Column = 2;
pub(super) const OPERATIONS: Column = 3;
pub(super) const ENTITIES: Column = 4;
pub(super) const TAGS: Column = 5;
pub(super) const NUMBERS: Column = 6;
pub(super) const NAMES: Column = 7;
pub(super) const WORDS: Column = 8;
pub(super) const TEXT: Column = 9;
pub(super) const CELLS: Column = 10;
/// Each of these three is followed by a column for each axis.
pub(super) const POSITION: Column = 11;
pub(super) const VELOCITY: Column = 15;
pub(super) const ROTATION: Column = 19;
pub(super) const COLUMNS: usize = 22;

/// zstd's own framing eats what it would save on less.
const SMALLEST_COMPRESSED_BYTES: usize = 32;
const CUT_SHORT: Malformed = Malformed("a column ends too soon");

#[inline]
pub(super) fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

#[inline]
pub(super) fn unzigzag(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

#[inline(always)]
fn put_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Columns being written.
#[derive(Default)]
pub(super) struct Columns(pub(super) [Vec<u8>; COLUMNS]);

/// Columns as they are stored.
pub(super) struct Packed {
    pub(super) bytes: Vec<u8>,
    pub(super) position_bytes: usize,
}

impl Columns {
    #[inline]
    pub(super) fn byte(&mut self, column: Column, byte: u8) {
        self.0[column].push(byte);
    }

    #[inline]
    pub(super) fn bytes(&mut self, column: Column, bytes: &[u8]) {
        self.0[column].extend_from_slice(bytes);
    }

    #[inline]
    pub(super) fn varint(&mut self, column: Column, number: u64) {
        put_varint(&mut self.0[column], number);
    }

    #[inline]
    pub(super) fn signed(&mut self, column: Column, number: i64) {
        self.varint(column, zigzag(number));
    }

    /// A varint whose first byte goes to one column and whose others, which are rarer, to another.
    #[inline(always)]
    pub(super) fn split(&mut self, first: Column, rest: Column, number: u64) {
        if number < 0x80 {
            self.byte(first, number as u8);
        } else {
            self.byte(first, number as u8 | 0x80);
            self.varint(rest, number >> 7);
        }
    }

    pub(super) fn lengths(&self) -> [usize; COLUMNS] {
        self.0.each_ref().map(Vec::len)
    }

    pub(super) fn truncate(&mut self, lengths: [usize; COLUMNS]) {
        for (column, length) in self.0.iter_mut().zip(lengths) {
            column.truncate(length);
        }
    }

    pub(super) fn check_size(&self) -> Result<usize, Problem> {
        let bytes: usize = self.lengths().iter().sum();
        // The lengths before the columns must fit as well.
        if bytes + 256 > MAX_RECORDING_RECORD_BYTES {
            return Err(Problem::Refused(format!(
                "{bytes} bytes in one record are over the limit of {MAX_RECORDING_RECORD_BYTES}"
            )));
        }
        Ok(bytes)
    }

    pub(super) fn pack(&self, zstd: &mut Compressor<'_>) -> Result<Packed, Problem> {
        self.check_size()?;
        let present = || self.0.iter().enumerate().filter(|(_, raw)| !raw.is_empty());
        let (mut bytes, mut position_bytes) = (Vec::new(), 0);
        put_varint(&mut bytes, present().map(|(column, _)| 1 << column).sum());
        for (column, raw) in present() {
            let compressed = (raw.len() >= SMALLEST_COMPRESSED_BYTES && column != DIGESTS)
                .then(|| zstd.compress(raw))
                .transpose()?
                .filter(|compressed| compressed.len() < raw.len());
            let stored = compressed.as_ref().unwrap_or(raw);
            put_varint(&mut bytes, raw.len() as u64);
            put_varint(&mut bytes, stored.len() as u64);
            bytes.extend_from_slice(stored);
            if (POSITION..VELOCITY).contains(&column) {
                position_bytes += stored.len();
            }
        }
        Ok(Packed {
            bytes,
            position_bytes,
        })
    }
}

/// One column being read.
#[derive(Default)]
pub(super) struct Cursor<B = Vec<u8>> {
    bytes: B,
    next: usize,
}

impl<B: AsRef<[u8]>> Cursor<B> {
    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8, Malformed> {
        let byte = *self.bytes.as_ref().get(self.next).ok_or(CUT_SHORT)?;
        self.next += 1;
        Ok(byte)
    }

    pub(super) fn take(&mut self, length: u64) -> Result<&[u8], Malformed> {
        let length = usize::try_from(length).map_err(|_| CUT_SHORT)?;
        let taken = self.bytes.as_ref()[self.next..]
            .get(..length)
            .ok_or(CUT_SHORT)?;
        self.next += length;
        Ok(taken)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        self.take(N as u64)?.try_into().map_err(|_| CUT_SHORT)
    }

    #[inline]
    pub(super) fn varint(&mut self) -> Result<u64, Malformed> {
        let (mut number, mut shift) = (0, 0);
        while shift < u64::BITS {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
            shift += 7;
        }
        Err(Malformed("a number is too long"))
    }

    #[inline]
    pub(super) fn signed(&mut self) -> Result<i64, Malformed> {
        self.varint().map(unzigzag)
    }

    pub(super) fn rest(&self) -> &[u8] {
        &self.bytes.as_ref()[self.next..]
    }
}

impl From<Vec<u8>> for Cursor {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, next: 0 }
    }
}

pub(super) type Cursors = [Cursor; COLUMNS];

/// The bytes that each column takes in the file.
pub(super) fn stored_lengths(packed: &[u8]) -> Result<[u64; COLUMNS], Malformed> {
    let mut input = Cursor {
        bytes: packed,
        next: 0,
    };
    let (present, mut lengths) = (input.varint()?, [0; COLUMNS]);
    for column in (0..COLUMNS).filter(|column| present >> column & 1 == 1) {
        (_, lengths[column]) = (input.varint()?, input.varint()?);
        input.take(lengths[column])?;
    }
    Ok(lengths)
}

pub(super) fn unpack(packed: &[u8]) -> Result<Cursors, Malformed> {
    let mut input = Cursor {
        bytes: packed,
        next: 0,
    };
    let present = input.varint()?;
    let mut cursors = Cursors::default();
    let mut zstd: Option<Decompressor<'_>> = None;
    let mut budget = MAX_RECORDING_RECORD_BYTES as u64;
    for (column, cursor) in cursors.iter_mut().enumerate() {
        if present >> column & 1 == 0 {
            continue;
        }
        let (raw_bytes, stored_bytes) = (input.varint()?, input.varint()?);
        budget = budget.checked_sub(raw_bytes).ok_or(Malformed(
            "the decompressed size is over the limit for a record",
        ))?;
        let stored = input.take(stored_bytes)?;
        cursor
            .bytes
            .try_reserve_exact(raw_bytes as usize)
            .map_err(|_| Malformed("the decompressed size does not fit in memory"))?;
        if stored_bytes == raw_bytes {
            cursor.bytes.extend_from_slice(stored);
        } else {
            let written = zstd
                .get_or_insert_default()
                .decompress_to_buffer(stored, &mut cursor.bytes);
            if written.ok() != Some(raw_bytes as usize) {
                return Err(Malformed("a column does not decompress to its stated size"));
            }
        }
    }
    Ok(cursors)
}
