#![no_main]

use retick_codec::nbt::Encoding;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    retick_fuzz::check_nbt(bytes, Encoding::Snbt, "fuzz.snbt");
    retick_fuzz::check_nbt(bytes, Encoding::Json, "fuzz.json");
});
