#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(Some(cube)) = retick_codec::world::read_subchunk(bytes) {
        assert!(!cube.palette().is_empty());
    }
});
