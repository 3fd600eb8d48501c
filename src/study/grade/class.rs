//! Several files graded together, and the order that they show if they are one program at several step sizes.

use super::Grade;
use crate::study::sweep::slope_through;
use crate::truth::measure::LOST;

/// The slope of the files' worst errors against their step sizes, over the time that all of them cover.
///
/// A file that has lost track, stopped, or is exact to its digits has no error to fit. With the number that had.
pub(crate) fn observed_order(grades: &[&Grade]) -> (Option<f64>, usize) {
    let ended = grades.iter().filter(|it| it.stopped_at.is_none() && it.rows > 1);
    let end = ended.clone().map(|it| it.comparison.reference.last.t).fold(f64::INFINITY, f64::min);
    let point = |grade: &&Grade| {
        let errors = grade.comparison.methods[0].errors().filter(|it| it.t <= end * (1.0 + 1e-9));
        let error = errors.map(|it| it.orientation_error).fold(0.0, f64::max);
        (error > 3.0 * grade.precision && error < LOST).then(|| (grade.comparison.dt.ln(), error.ln()))
    };
    let points: Vec<_> = ended.filter_map(point).collect();
    (slope_through(&points), points.len())
}
