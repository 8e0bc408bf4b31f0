//! Names the build, so that `diff` can say that two recordings came from different ones.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git")
        .args(arguments)
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    // Only a repository that tracks this file is ours.
    let commit = git(&["ls-files", "--error-unmatch", "build.rs"])
        .and_then(|_| git(&["rev-parse", "--short=10", "HEAD"]));
    let history = commit
        .as_ref()
        .and_then(|_| git(&["rev-parse", "--git-path", "logs/HEAD"]));
    println!(
        "cargo::rerun-if-changed={}",
        history.as_deref().unwrap_or("build.rs")
    );
    let commit = commit
        .map(|commit| format!(" ({commit})"))
        .unwrap_or_default();
    println!(
        "cargo::rustc-env=RETICK_BUILD={}{commit}",
        env!("CARGO_PKG_VERSION")
    );
}
