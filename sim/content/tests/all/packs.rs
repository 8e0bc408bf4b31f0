use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use retick_content::limits::MAX_FILE_BYTES;
use retick_content::{Diagnostics, Json, Pack, PackStack};
use zip::write::SimpleFileOptions;

type Files = Vec<(String, Vec<u8>)>;

fn files(prefix: &str, files: &[(&str, &str)]) -> Files {
    files
        .iter()
        .map(|(path, text)| (format!("{prefix}{path}"), text.as_bytes().to_vec()))
        .collect()
}

const BEHAVIOUR: [(&str, &str); 5] = [
    ("manifest.json", "{\"modules\": [{\"type\": \"data\"}]\n}"),
    ("entities/mobs/b.json", "{\"b\": [1, 2]\n}"),
    ("entities/a.json", "{\"a\": 1\n}"),
    ("loot_tables/entities/a.json", "{\"pools\": []\n}"),
    ("texts/languages.json", "[]"),
];
const RESOURCES: [(&str, &str); 3] = [
    ("manifest.json", r#"{"modules": [{"type": "resources"}]}"#),
    ("animations/a.json", "{}"),
    ("models/entities/a.json", "{}"),
];

fn zip(files: Files) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer
            .start_file(path, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn on_disk(files: Files) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn open_archive(bytes: Vec<u8>) -> Result<Vec<Pack>, retick_content::PackError> {
    Pack::open(
        on_disk(vec![("x.mcaddon".into(), bytes)])
            .path()
            .join("x.mcaddon"),
    )
}

fn parsed(packs: &[Pack]) -> Vec<(String, Json)> {
    let [pack] = packs else { panic!("{packs:?}") };
    assert_eq!(pack.diagnostics(), []);
    pack.files()
        .iter()
        .map(|file| (file.key().into(), Json::parse(file.text()).unwrap()))
        .collect()
}

#[test]
fn every_form_of_a_pack_parses_to_the_same_thing() {
    let expected = parsed(&[Pack::from_files("x", BEHAVIOUR)]);
    assert_eq!(expected.len(), 4);
    let from_windows = |(path, text): &(&str, &str)| {
        (
            path.to_uppercase(),
            format!("\u{feff}{}", text.replace("\n}", ",\r\n}")).into_bytes(),
        )
    };
    let windows: Files = BEHAVIOUR.iter().rev().map(from_windows).collect();
    let layouts = [
        files("", &BEHAVIOUR),
        [
            files("wrapper/", &BEHAVIOUR),
            files("__MACOSX/wrapper/", &BEHAVIOUR),
            files("wrapper/entities/", &[("._a.json", "")]),
        ]
        .concat(),
        [
            files("A RP/", &RESOURCES),
            files("A BP/", &BEHAVIOUR),
            files("A BP/subpacks/x/", &BEHAVIOUR[1..]),
        ]
        .concat(),
        vec![
            ("rp.mcpack".into(), zip(files("", &RESOURCES))),
            ("bp.MCPACK".into(), zip(files("bp/", &BEHAVIOUR))),
        ],
        [
            files("", &BEHAVIOUR),
            vec![("export.mcpack".into(), zip(files("", &BEHAVIOUR)))],
        ]
        .concat(),
        windows.clone(),
    ];
    for layout in layouts {
        assert_eq!(
            parsed(&Pack::open(on_disk(layout.clone()).path()).unwrap()),
            expected
        );
        assert_eq!(parsed(&open_archive(zip(layout)).unwrap()), expected);
    }
    let backslashes = windows
        .into_iter()
        .map(|(path, bytes)| (path.replace('/', "\\"), bytes));
    assert_eq!(
        parsed(&open_archive(zip(backslashes.collect())).unwrap()),
        expected
    );
}

#[test]
fn a_folder_of_packs_needs_no_manifests() {
    let folder = on_disk(
        [
            files("b/", &BEHAVIOUR[1..]),
            files("A/", &BEHAVIOUR),
            files("rp/", &RESOURCES[1..]),
        ]
        .concat(),
    );
    let packs = Pack::open(folder.path()).unwrap();
    let found: Vec<_> = packs
        .iter()
        .map(|pack| (pack.name(), pack.files().len()))
        .collect();
    assert_eq!(found, [("A", 4), ("b", 3)]);
}

#[test]
fn what_is_no_pack_is_refused_with_the_cause() {
    let cause = |bytes| open_archive(bytes).unwrap_err().to_string();
    assert!(cause(zip(files("", &RESOURCES))).contains("x.mcaddon: it holds no behaviour pack"));
    assert!(cause(b"hello".to_vec()).contains("not a readable zip"));
    let nested = (0..3).fold(zip(files("", &BEHAVIOUR)), |inner, _| {
        zip(vec![("x.zip".into(), inner)])
    });
    assert!(cause(nested).contains("nested deeper"));
    assert!(Pack::open("no/such/pack").is_err());
}

#[test]
fn an_unreadable_file_costs_only_itself() {
    let bad = vec![
        ("entities/latin.json".into(), b"\"\xe9\"".to_vec()),
        (
            "entities/huge.json".into(),
            vec![b' '; MAX_FILE_BYTES as usize + 1],
        ),
        ("entities/../../out.json".into(), b"{}".to_vec()),
        ("Entities/A.json".into(), b"{}".to_vec()),
    ];
    let packs = open_archive(zip([files("", &BEHAVIOUR), bad].concat())).unwrap();
    assert_eq!(packs[0].files().len(), 4);
    let messages: Vec<_> = packs[0]
        .diagnostics()
        .iter()
        .map(|found| &found.message)
        .collect();
    assert_eq!(messages.len(), 4);
    for (message, cause) in messages
        .iter()
        .zip(["same path", "outside", "limit", "UTF-8"])
    {
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_outside_the_pack() {
    let folder = on_disk(
        [
            files("pack/", &BEHAVIOUR),
            files("other/", &[("x.json", "{}")]),
        ]
        .concat(),
    );
    let links = [
        ("../../other/x.json", "out.json"),
        ("../../other", "out"),
        ("..", "loop"),
        ("a.json", "in.json"),
    ];
    for (target, name) in links {
        std::os::unix::fs::symlink(target, folder.path().join("pack/entities").join(name)).unwrap();
    }
    let packs = Pack::open(folder.path().join("pack")).unwrap();
    assert_eq!(
        (packs[0].files().len(), packs[0].diagnostics().len()),
        (5, 3)
    );
    assert!(packs[0].find("entities/in.json").is_some());
}

#[test]
fn the_top_pack_wins_a_path_in_any_letter_case() {
    let pack = |text| Pack::from_files("BP", [("Loot_Tables/A.json", text), ("items/a.json", "")]);
    let stack = PackStack::from_iter([pack("1"), pack("2")]);
    assert_eq!(stack.find(".\\loot_tables\\a.JSON").unwrap().text(), "2");
    assert_eq!(
        stack
            .files_in("loot_tables")
            .map(|file| file.pack())
            .collect::<Vec<_>>(),
        ["BP", "BP (2)"]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_file_parses() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let stack = PackStack::open([data.join("vanilla"), data.join("packs")]).unwrap();
    assert_eq!((stack.packs().len(), stack.diagnostics().count()), (7, 0));
    let diagnostics = Diagnostics::new();
    let parsed = stack
        .packs()
        .iter()
        .flat_map(Pack::files)
        .filter_map(|file| file.parse(&diagnostics))
        .count();
    assert!(
        parsed > 2800 && !diagnostics.has_errors(),
        "{:?}",
        diagnostics.to_vec()
    );
}
