#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use retick_codec::recording::Reader;
use retick_fuzz::container::Container;

const MOST_TICKS: usize = 100;
const ROOM_TO_GROW_BYTES: usize = 64;

fuzz_target!(|bytes: &[u8]| {
    let Ok(reader) = Reader::from_bytes(bytes.to_vec()) else {
        return;
    };
    _ = (reader.check(), reader.sources(), reader.warnings());
    for played in reader
        .play(0)
        .into_iter()
        .flatten()
        .take(MOST_TICKS)
        .flatten()
    {
        _ = (played.snapshot.digest(), played.log.occurrence_hash());
    }
    for tick in reader.keyframes().into_iter().chain(reader.last_tick()) {
        _ = reader.state_at(tick);
    }
});

// Seven mutations in eight change one head or column and seal the file again.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if !seed.is_multiple_of(8)
        && let Some(mut container) = Container::parse(&data[..size])
    {
        let piece = container.piece(seed / 8);
        let (length, room) = (piece.len(), piece.len() + ROOM_TO_GROW_BYTES);
        piece.resize(room, 0);
        let length = fuzzer_mutate(piece, length, room);
        piece.truncate(length);
        let sealed = container.seal();
        if sealed.len() <= max_size {
            data[..sealed.len()].copy_from_slice(&sealed);
            return sealed.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
});
