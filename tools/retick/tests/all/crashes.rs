//! The recorder, killed, interrupted and starved of disk.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use retick_codec::recording::{Ending, Reader};
use retick_store::{Digest, Stream};
use serde_json::Value;

use crate::Scratch;

const FLOCK: &str = r#"{"seed": 3, "ticks": 400, "ground": {"block": "stone"},
  "entities": [{"type": "retick:grazer", "at": [0, 1, 0], "count": 6, "spread": 6},
               {"type": "retick:stalker", "at": [9, 1, 0]}],
  "inputs": [{"tick": 300, "do": "spawn", "type": "retick:keeper", "at": [5, 1, 5]}]}"#;
const RECORD: &str = "record scene.json -o b.rtk";
const RESUME: &str = "record --resume b.rtk";
const SIGKILL: i32 = 9;

/// A recorder at work.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    fn start(scratch: &Scratch, words: &str) -> Self {
        let mut command = scratch.command(&format!("{words} --report-durable --json"));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, lines }
    }

    /// Waits for so many reports, or for the end, and gives the last tick reported durable.
    fn durable_after(&mut self, reports: usize) -> Option<u64> {
        let tick = |line: String| serde_json::from_str::<Value>(&line).ok()?["durable"].as_u64();
        self.lines
            .by_ref()
            .take(reports)
            .map(Result::unwrap)
            .filter_map(tick)
            .last()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The digest of each tick, from its changes played back.
fn played(scratch: &Scratch, name: &str) -> Vec<Digest> {
    let reader = Reader::open(&scratch.0.path().join(name)).unwrap();
    reader
        .play(0)
        .unwrap()
        .map(|played| played.unwrap().snapshot.digest())
        .collect()
}

#[test]
fn a_hundred_kills_lose_no_durable_tick_and_resume_to_the_unbroken_digests() {
    let scratch = Scratch::recorded(FLOCK);
    let (unbroken, path) = (played(&scratch, "a.rtk"), scratch.0.path().join("b.rtk"));
    let (dice, mut kills, mut durable) = (&mut Stream::seeded(1), 0, None);
    while kills < 100 {
        let words = if path.exists() { RESUME } else { RECORD };
        let sync = if dice.chance(0.8) { " --sync" } else { "" };
        let mut running = Running::start(&scratch, &format!("{words}{sync}"));
        durable = durable.max(running.durable_after(dice.below(12) as usize));
        std::thread::sleep(Duration::from_micros(dice.below(20_000).into()));
        running.child.kill().unwrap();
        durable = durable.max(running.durable_after(usize::MAX));
        let status = running.child.wait().unwrap();

        let kept = if path.exists() {
            played(&scratch, "b.rtk")
        } else {
            Vec::new()
        };
        assert!(
            durable.is_none_or(|tick| kept.len() as u64 > tick),
            "kill {kills}"
        );
        assert!(unbroken.starts_with(&kept), "kill {kills}");
        if status.success() {
            assert_eq!(kept, unbroken);
            std::fs::remove_file(&path).unwrap();
            durable = None;
        } else {
            assert_eq!(status.signal(), Some(SIGKILL));
            kills += 1;
        }
    }
    scratch.expect(0, RESUME);
    assert_eq!(played(&scratch, "b.rtk"), unbroken);
}

#[test]
fn ctrl_c_ends_a_recording_cleanly_and_until_then_a_second_writer_is_refused() {
    let scratch = Scratch::new();
    scratch.write("scene.json", FLOCK.replace("400", "1000000"));
    let mut last_tick = 0;
    for words in [RECORD, RESUME] {
        let mut running = Running::start(&scratch, &format!("{words} --sync"));
        running.durable_after(3);
        for rival in [RECORD, RESUME] {
            assert!(
                scratch
                    .refusal(rival)
                    .contains("another program is writing")
            );
        }
        let interrupt = format!("kill -INT {}", running.child.id());
        assert_eq!(scratch.shell(&interrupt).status, 0);
        let durable = running.durable_after(usize::MAX);
        assert!(running.child.wait().unwrap().success());

        let reader = Reader::open(&scratch.0.path().join("b.rtk")).unwrap();
        assert_eq!(reader.ending(), &Ending::Finished);
        assert!(reader.last_tick() >= durable.max(Some(last_tick + 2)));
        last_tick = reader.last_tick().unwrap();
    }
    scratch.expect(
        0,
        &format!("record scene.json -o a.rtk --ticks {last_tick}"),
    );
    assert_eq!(played(&scratch, "b.rtk"), played(&scratch, "a.rtk"));
}

#[test]
fn after_a_full_disk_every_reader_warns_and_the_run_resumes() {
    let scratch = Scratch::recorded(FLOCK);
    // A bound on the size of files fails a write part-way, as a full disk does.
    let ran = scratch.shell(&format!(
        "trap '' XFSZ; ulimit -f 16; exec \"$RETICK\" {RECORD}"
    ));
    assert!(
        ran.status == 2 && ran.stderr.contains("b.rtk: "),
        "{}",
        ran.stderr
    );
    for (status, words) in [
        (0, "digests b.rtk"),
        (0, "state b.rtk"),
        (0, "log b.rtk"),
        (0, "verify b.rtk"),
        (0, "save b.rtk -o b.nbt"),
        (0, "why b.rtk --entity 1 --field position"),
        (1, "diff a.rtk b.rtk"),
    ] {
        let ran = scratch.run(words);
        assert!(
            ran.status == status && ran.stderr.contains("unfinished"),
            "{words}: {}",
            ran.stderr
        );
    }
    scratch.expect(0, RESUME);
    assert_eq!(played(&scratch, "b.rtk"), played(&scratch, "a.rtk"));
}
