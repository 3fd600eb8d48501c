//! The observed order: a slope through the step sizes at which it means something.

use super::rung::Rung;

/// Above this error, in radians, the bound of π bends the curve.
pub(super) const SATURATED: f64 = 0.2;

/// The least-squares slope through the finest few rungs between saturation and the floor.
pub(super) fn order(rungs: &[Rung]) -> Option<f64> {
    // A sensitive motion magnifies rounding beyond the floor's estimate. The curve then shows the
    // real floor, by rising again.
    let least = rungs.iter().map(|rung| rung.order_error).fold(f64::INFINITY, f64::min);
    let has_risen = rungs.last().is_some_and(|last| last.order_error > 1.1 * least);
    let best = rungs.iter().position(|rung| rung.order_error == least)?;
    let above_floor =
        |rung: &&Rung| rung.order_error > (3.0 * rung.floor).max(if has_risen { 8.0 * least } else { 0.0 });
    let end = if has_risen { best + 1 } else { rungs.len() };
    let finest_first = rungs[..end].iter().rev().skip_while(|rung| !above_floor(rung));
    let usable = finest_first
        .take_while(|rung| rung.order_error < SATURATED && !rung.run.blew_up)
        .filter(above_floor)
        .take(4);
    let mut points: Vec<_> = usable.map(|rung| (rung.run.dt.ln(), rung.order_error.ln())).collect();
    if points.len() < 3 {
        return None;
    }
    // A term of higher order steepens the coarse end. A steep line has few points to spare, and needs few.
    let slope = |pair: &[(f64, f64)]| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0);
    loop {
        let slopes: Vec<_> = points.windows(2).map(slope).collect();
        let is_bending = slopes.is_sorted() && slopes[slopes.len() - 1] > slopes[0] + 0.5;
        if !is_bending || points.len() == 3 && slopes[0] < 5.0 {
            break;
        }
        points.pop();
    }
    slope_through(&points)
}

/// The least-squares slope, if the points have more than one x.
pub(crate) fn slope_through(points: &[(f64, f64)]) -> Option<f64> {
    let mean = points.iter().map(|point| point.0).sum::<f64>() / points.len() as f64;
    let spread: f64 = points.iter().map(|(x, _)| (x - mean).powi(2)).sum();
    (spread > 1e-6).then(|| points.iter().map(|(x, y)| (x - mean) * y).sum::<f64>() / spread)
}
