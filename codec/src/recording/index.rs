//! The stored index: copies of the heads, so that opening a finished file takes few reads.

use std::io;

use super::columns::{Columns, NUMBERS, TEXT, unpack};
use super::medium::Medium;
use super::record::{END, HEAD_BYTES, Head, INDEX, Part, Record};

pub(super) fn write(records: &[Record]) -> Columns {
    let mut out = Columns::default();
    for record in records {
        out.varint(NUMBERS, record.offset);
        out.bytes(TEXT, &record.head.to_bytes());
    }
    out
}

fn read(packed: &[u8]) -> Option<Vec<Record>> {
    let mut input = unpack(packed).ok()?;
    let mut records = Vec::new();
    while !input[TEXT].rest().is_empty() {
        records.push(Record {
            offset: input[NUMBERS].varint().ok()?,
            head: Head::parse(&input[TEXT].array::<HEAD_BYTES>().ok()?)?,
        });
    }
    Some(records)
}

/// Every record but the indexes. `None` if the file is unfinished or anything is amiss, and
/// then a scan finds out what.
pub(super) fn load(medium: &Medium, length: u64) -> io::Result<Option<Vec<Record>>> {
    let last = medium.record_at(length.saturating_sub(HEAD_BYTES as u64))?;
    let Some(end) = last.filter(|end| end.head.kind == END && end.head.synced_bytes == end.offset)
    else {
        return Ok(None);
    };
    let (mut chunks, mut later) = (vec![vec![end]], end);
    while later.head.tick != 0 {
        let index = medium.record_at(later.head.tick)?;
        let Some(index) =
            index.filter(|index| index.head.kind == INDEX && index.end() <= later.offset)
        else {
            return Ok(None);
        };
        let is_before =
            |record: &Record| record.offset < index.offset && record.end() <= index.offset;
        match medium
            .part(&index, Part::Front)?
            .and_then(|packed| read(&packed))
        {
            Some(records) if records.iter().all(is_before) => chunks.push(records),
            _ => return Ok(None),
        }
        later = index;
    }
    Ok(Some(chunks.into_iter().rev().flatten().collect()))
}
