//! Best-of-several timing. Noise only ever adds time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

const ROUNDS: usize = 9;
const BURST: Duration = Duration::from_millis(50);

/// The work's result, and its time in seconds.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let start = Instant::now();
    let result = black_box(work()?);
    Ok((result, start.elapsed().as_secs_f64()))
}

/// The least of the times that `measure` gives in a burst of repeats.
pub fn quickest(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let began = Instant::now();
    let mut best = measure()?;
    while began.elapsed() < BURST {
        best = best.min(measure()?);
    }
    Ok(best)
}

/// Each side's least time. They take turns, so that a slow spell of the machine falls on both.
pub fn in_turns(
    mut peer: impl FnMut() -> Result<f64>,
    mut ours: impl FnMut() -> Result<f64>,
) -> Result<(f64, f64)> {
    (0..ROUNDS)
        .try_fold((f64::INFINITY, f64::INFINITY), |best, _| Ok((best.0.min(peer()?), best.1.min(ours()?))))
}

pub fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}
