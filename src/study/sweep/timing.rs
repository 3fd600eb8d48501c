//! How long a run takes.

use std::hint::black_box;

use crate::method::Method;
use crate::physics::problem::Problem;
use crate::study::stopwatch::Stopwatch;

/// The quickest of several runs, repeated until the two quickest agree to 2%.
///
/// Noise only ever adds time. A run of over 50 ms averages it out, and is not repeated.
pub(super) fn seconds(method: &Method, problem: &Problem) -> f64 {
    let (mut best, mut second, began) = (f64::INFINITY, f64::INFINITY, Stopwatch::start());
    let steps = problem.steps();
    loop {
        let start = Stopwatch::start();
        let mut stepper = method.stepper(problem);
        // A run that stops has its time too, and the ladder has already recorded the stop.
        let _ = black_box(stepper.run_to(&problem.body, &problem.clock, steps));
        black_box(stepper.snapshot());
        let took = start.seconds();
        if took.is_nan() {
            return took;
        }
        (best, second) = (best.min(took), second.min(best.max(took)));
        let spent = began.seconds();
        if second <= 1.02 * best && spent > 1e-3 || spent > 0.05 {
            return best;
        }
    }
}
