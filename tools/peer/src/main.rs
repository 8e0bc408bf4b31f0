//! What a tick's bookkeeping costs for 100,000 entities on one thread: retick's write, log,
//! snapshot and digest, against bevy_ggrs's write, save and checksum.
#![expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]

mod ours;
mod theirs;

use std::time::Instant;

// The program's own, for both sides.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ENTITIES: usize = 100_000;
const ROUNDS: usize = 9;
const TICKS_PER_ROUND: usize = 5;

/// Whether an entity moves in a tick. The movers are spread evenly, and change from tick to tick.
fn moves(index: usize, tick: usize, percent: usize) -> bool {
    (index + tick).is_multiple_of(100 / percent)
}

fn microseconds_per_tick(mut tick: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..TICKS_PER_ROUND).for_each(|_| tick());
    start.elapsed().as_secs_f64() * 1e6 / TICKS_PER_ROUND as f64
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), rayon::ThreadPoolBuildError> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    println!("| Moving | retick, µs a tick | bevy_ggrs, µs a tick | Ratio |\n|---|---|---|---|");
    for percent in [1, 10, 100] {
        let (mut ours, mut theirs) = (ours::World::new(), theirs::World::new(percent));
        let round = |_| {
            (
                microseconds_per_tick(|| ours.tick(percent)),
                microseconds_per_tick(|| theirs.tick()),
            )
        };
        let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!(
            "| {percent}% | {ours:.0} | {theirs:.0} | {:.1} |",
            theirs / ours
        );
    }
    Ok(())
}
