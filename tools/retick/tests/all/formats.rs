//! Files of every released format open, and those of a later one are refused.

use crate::Scratch;

#[test]
fn a_newer_format_is_refused_with_both_versions_named() {
    let scratch = Scratch::recorded(r#"{"ticks": 2}"#);
    let mut recording = scratch.read("a.rtk");
    recording[8] = 7;
    scratch.write("new.rtk", recording);
    scratch.expect(0, "save a.rtk -o a.snbt");
    let save = String::from_utf8(scratch.read("a.snbt")).unwrap();
    scratch.write("new.snbt", save.replace("retickSave: 1", "retickSave: 7"));
    let list = scratch.expect(0, "digests a.rtk");
    scratch.write("new.digests", format!("# retick format 7\n{list}"));
    for words in [
        "state new.rtk",
        "repair new.rtk -o b.rtk",
        "record --resume new.rtk",
        "state new.snbt",
        "diff a.rtk new.digests",
    ] {
        let error = scratch.refusal(words);
        assert!(
            error.contains("version 7, and this build reads up to version 1")
                && error.contains("new."),
            "{error}"
        );
    }
}
