//! Finds the records by walking from head to head, and tells a torn tail from damage.

use std::io;

use super::Problem;
use super::medium::Medium;
use super::record::{
    BASE, END, FRAME, HEAD_BYTES, Head, INDEX, KEYFRAME, PREAMBLE_BYTES, RECORD_MAGIC, Record,
};

const SEARCH_BYTES: usize = 1 << 20;

/// The first whole record that begins at or after `offset`.
pub(super) fn search(medium: &Medium, mut offset: u64, length: u64) -> io::Result<Option<Record>> {
    while offset < length {
        let wanted = (length - offset).min((SEARCH_BYTES + HEAD_BYTES - 1) as u64);
        let bytes = medium.read(offset, wanted as usize)?;
        for (place, window) in bytes.windows(HEAD_BYTES).enumerate() {
            if window[0] == RECORD_MAGIC[0]
                && let Some(head) = Head::parse(window)
                && let record = (Record {
                    offset: offset + place as u64,
                    head,
                })
                && record.end() <= length
                && medium.is_whole(&record)?
            {
                return Ok(Some(record));
            }
        }
        offset += SEARCH_BYTES as u64;
    }
    Ok(None)
}

/// What a scan found.
pub(super) struct Scan {
    /// The records that can be used, without the indexes.
    pub(super) records: Vec<Record>,
    /// The bytes after them.
    pub(super) ignored_bytes: u64,
}

/// Goes on from `records`, which are known to be whole.
///
/// A flaw is damage if some head says that its place had been synced. If not, a crash can have
/// left it, and the recording ends there.
pub(super) fn scan(
    medium: &Medium,
    length: u64,
    mut records: Vec<Record>,
) -> Result<Scan, Problem> {
    let known = records.len();
    let mut offset = records.last().map_or(PREAMBLE_BYTES, Record::end);
    let (mut flaw, mut synced_bytes) = (None, 0);
    while offset < length {
        let found = match medium.record_at(offset)? {
            Some(record) => Some(record),
            None => {
                flaw.get_or_insert(offset);
                search(medium, offset, length)?
            }
        };
        let Some(record) = found else { break };
        synced_bytes = record.head.synced_bytes.max(synced_bytes);
        if record.end() > length {
            flaw.get_or_insert(record.offset);
            break;
        }
        records.push(record);
        offset = if record.head.kind == END {
            length
        } else {
            record.end()
        };
    }
    if let Some(offset) = flaw.filter(|offset| *offset < synced_bytes) {
        return Err(damage_at(offset, &records));
    }
    let mut end = flaw.unwrap_or(length);
    for record in &records[known..] {
        if (synced_bytes..end).contains(&record.offset) && !medium.is_whole(record)? {
            end = record.offset;
        }
    }
    records.retain(|record| record.offset < end && record.head.kind != INDEX);
    Ok(Scan {
        records,
        ignored_bytes: length - end,
    })
}

/// Names the ticks between the frames on the two sides of `offset`.
pub(super) fn damage_at(offset: u64, records: &[Record]) -> Problem {
    let (before, after) =
        records.split_at(records.partition_point(|record| record.offset < offset));
    let Some(base) = before.iter().find(|record| record.head.kind == BASE) else {
        return match after.iter().find(|record| record.head.kind == BASE) {
            Some(base) if !before.is_empty() => Problem::Damaged {
                offset,
                ticks: base.ticks(),
                cause: "the pack files cannot be read".to_owned(),
            },
            _ => Problem::NoStart,
        };
    };
    let last_frame = before.iter().rfind(|record| record.head.kind == FRAME);
    let first_lost = last_frame.map_or(base.head.tick, |frame| frame.last_tick() + 1);
    let last_lost = after.iter().find_map(|record| match record.head.kind {
        FRAME => Some(record.head.tick.saturating_sub(1)),
        KEYFRAME => Some(record.head.tick),
        _ => None,
    });
    let (last_lost, cause) = match last_lost {
        Some(tick) => (tick, "a record cannot be read"),
        None => (
            first_lost,
            "the records from there to the end cannot be read",
        ),
    };
    Problem::Damaged {
        offset,
        ticks: first_lost.min(last_lost)..=first_lost.max(last_lost),
        cause: cause.to_owned(),
    }
}
