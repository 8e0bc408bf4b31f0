#![no_main]

use retick_codec::nbt::Encoding;
use retick_codec::structure::Structure;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    retick_fuzz::check_nbt(bytes, Encoding::Binary, "fuzz.nbt");
    if let Ok(structure) = Structure::from_bytes(bytes, "fuzz.mcstructure") {
        structure.blocks().count();
    }
});
