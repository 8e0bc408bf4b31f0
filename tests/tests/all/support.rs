use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use retick_sim::{Games, Options, Scenario, Session};

pub static GAMES: LazyLock<Games> = LazyLock::new(Games::default);

/// A path from the project's root.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn shared(path: &str) -> PathBuf {
    project("../shared").join(path)
}

pub fn vanilla() -> PathBuf {
    shared("data/vanilla/1.26.40")
}

/// A scenario's text, ready to run on these packs.
#[track_caller]
pub fn session(scenario: &str, packs: &[PathBuf]) -> Session {
    let mut options = Options::default();
    options.packs = packs.to_vec();
    let scenario = Scenario::parse(scenario, project("scene.json")).unwrap();
    scenario.prepare(&GAMES, options).unwrap()
}

pub fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(work)
}
