//! Tests that drive the binary.

mod reading;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A folder to run in.
struct Scratch(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_retick"));
        command
            .args(words.split(' '))
            .current_dir(self.0.path())
            .env("NO_COLOR", "1");
        command
    }

    fn run(&self, words: &str) -> Ran {
        let output = self.command(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The stdout of a command that must exit with `status`.
    #[track_caller]
    fn expect(&self, status: i32, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, status, "{words}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }
}
