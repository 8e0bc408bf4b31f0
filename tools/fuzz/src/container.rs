//! A recording taken apart into heads and columns, as `docs/format.md` describes them, so that a
//! mutation lands behind the checksums and the compression.

use crc32c::crc32c;

const PREAMBLE_BYTES: usize = 12;
const HEAD_BYTES: usize = 48;
/// A head up to its lengths and checksums.
const STATED_BYTES: usize = 28;
const LARGEST_COLUMN_BYTES: u64 = 1 << 20;

/// Each present column's number and bytes.
type Columns = Vec<(u64, Vec<u8>)>;

/// A recording whose pieces may be changed freely.
pub struct Container {
    preamble: Vec<u8>,
    records: Vec<(Vec<u8>, [Columns; 2])>,
}

impl Container {
    /// Reads as many records as make sense, if any do.
    pub fn parse(mut bytes: &[u8]) -> Option<Self> {
        let preamble = bytes.split_off(..PREAMBLE_BYTES)?.to_vec();
        let records: Vec<_> = std::iter::from_fn(|| {
            let head = bytes.split_off(..HEAD_BYTES)?;
            let mut part = |at: usize| {
                let length = u32::from_le_bytes(*head[at..].first_chunk()?);
                unpack(bytes.split_off(..length as usize)?)
            };
            let parts = [part(STATED_BYTES)?, part(STATED_BYTES + 4)?];
            Some((head[..STATED_BYTES].to_vec(), parts))
        })
        .collect();
        (!records.is_empty()).then_some(Self { preamble, records })
    }

    /// One head or column, chosen by `seed`.
    pub fn piece(&mut self, seed: u32) -> &mut Vec<u8> {
        let mut pieces = Vec::new();
        for (head, parts) in &mut self.records {
            pieces.push(head);
            pieces.extend(parts.iter_mut().flatten().map(|(_, column)| column));
        }
        pieces.swap_remove(seed as usize % pieces.len())
    }

    /// The file, uncompressed and with lengths and checksums that match.
    pub fn seal(&self) -> Vec<u8> {
        let mut file = self.preamble.clone();
        for (head, parts) in &self.records {
            let (mut head, parts) = (head.clone(), parts.each_ref().map(pack));
            head.resize(STATED_BYTES, 0);
            head.extend(
                parts
                    .iter()
                    .flat_map(|part| (part.len() as u32).to_le_bytes()),
            );
            head.extend(parts.iter().flat_map(|part| crc32c(part).to_le_bytes()));
            head.extend(crc32c(&head).to_le_bytes());
            file.extend([head, parts.concat()].concat());
        }
        file
    }
}

fn unpack(mut part: &[u8]) -> Option<Columns> {
    let present = varint(&mut part).unwrap_or(0);
    let read = |number| {
        let (raw, stored) = (varint(&mut part)?, varint(&mut part)?);
        let bytes = part.split_off(..stored as usize)?;
        let column = if raw == stored {
            bytes.to_vec()
        } else {
            zstd::bulk::decompress(bytes, raw.min(LARGEST_COLUMN_BYTES) as usize).ok()?
        };
        Some((number, column))
    };
    (0..64)
        .filter(|number| present >> number & 1 == 1)
        .map(read)
        .collect()
}

fn pack(columns: &Columns) -> Vec<u8> {
    let mut part = Vec::new();
    if !columns.is_empty() {
        put_varint(
            &mut part,
            columns.iter().map(|(number, _)| 1 << number).sum(),
        );
    }
    for (_, column) in columns {
        put_varint(&mut part, column.len() as u64);
        put_varint(&mut part, column.len() as u64);
        part.extend(column);
    }
    part
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let last = bytes.iter().take(9).position(|byte| *byte < 0x80)?;
    let groups = bytes.split_off(..=last)?.iter().rev();
    Some(groups.fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)))
}

fn put_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
