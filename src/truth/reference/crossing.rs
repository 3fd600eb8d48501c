//! The first time at which one of several smooth functions goes below zero, however briefly.

/// The step is first cut into this many pieces, which also show how much each function bends.
const PIECES: usize = 4;
/// A function may bend this many times more than those pieces show.
const SAFETY: f64 = 4.0;

/// A time, with each function's value at it.
type Values = (f64, Vec<f64>);

/// For functions that are positive at `from`, over a step that a solver has resolved.
///
/// Looking only for a change of sign would miss a graze. So a piece is cleared only when no curve
/// with its ends and its bend could reach zero, and is halved otherwise.
pub(super) fn first_crossing(from: f64, until: f64, mut at: impl FnMut(f64) -> Vec<f64>) -> Option<f64> {
    let time =
        |piece| if piece == PIECES { until } else { from + (until - from) * piece as f64 / PIECES as f64 };
    let ends: Vec<Values> = (0..=PIECES).map(time).map(|t| (t, at(t))).collect();
    let bend = |i: usize| {
        let second_differences = ends.windows(3).map(|it| (it[0].1[i] - 2.0 * it[1].1[i] + it[2].1[i]).abs());
        SAFETY * second_differences.fold(0.0, f64::max)
    };
    let bends: Vec<f64> = (0..ends[0].1.len()).map(bend).collect();
    ends.windows(2).find_map(|piece| search(&piece[0], &piece[1], &bends, 1.0, &mut at))
}

/// `scale` is the square of this piece's length over that of the pieces that gave the `bends`.
fn search(
    left: &Values,
    right: &Values,
    bends: &[f64],
    scale: f64,
    at: &mut impl FnMut(f64) -> Vec<f64>,
) -> Option<f64> {
    let may_cross = |i: usize| lowest(left.1[i], right.1[i], bends[i] * scale) < 0.0;
    if !(0..bends.len()).any(may_cross) {
        return None;
    }
    let t = 0.5 * (left.0 + right.0);
    if t <= left.0 || t >= right.0 || scale < f64::EPSILON.powi(2) {
        return right.1.iter().any(|&value| value < 0.0).then_some(right.0);
    }
    let middle = (t, at(t));
    search(left, &middle, bends, scale / 4.0, at).or_else(|| search(&middle, right, bends, scale / 4.0, at))
}

/// The least of a + (b − a) s − ½ bend s (1 − s), for s from 0 to 1.
fn lowest(a: f64, b: f64, bend: f64) -> f64 {
    let s = 0.5 - (b - a) / bend;
    if s > 0.0 && s < 1.0 { a + (b - a) * s - 0.5 * bend * s * (1.0 - s) } else { a.min(b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dip_of_any_depth_is_found_and_a_close_approach_is_not() {
        for depth in [1e-2, 1e-6, 1e-14] {
            let first = |depth: f64| first_crossing(0.0, 1.0, |t| vec![1.0 + t, (t - 0.37).powi(2) - depth]);
            assert!((first(depth).unwrap() - (0.37 - depth.sqrt())).abs() < 1e-15);
            assert_eq!(first(-depth), None);
        }
    }
}
