use std::fmt::Display;
use std::time::Instant;

use anyhow::Result;

const ROUNDS: usize = 5;

pub type Job<'a> = &'a (dyn Fn() -> Result<()> + Sync);

pub fn row(measure: &str, figure: impl Display) {
    println!("| {measure} | {figure} |");
}

pub fn seconds(threads: usize, job: Job<'_>) -> Result<f64> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let start = Instant::now();
    pool.install(job)?;
    Ok(start.elapsed().as_secs_f64())
}

/// The best time of each job on its number of threads. The jobs take turns, so that a slow spell
/// of the machine falls on all alike.
pub fn best_seconds<const N: usize>(jobs: [(usize, Job<'_>); N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (best, (threads, job)) in best.iter_mut().zip(jobs) {
            *best = best.min(seconds(threads, job)?);
        }
    }
    Ok(best)
}
