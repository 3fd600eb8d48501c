//! What the restarts show of a file under one reading, before any method is replayed.

use super::budget::Budget;
use super::differences;
use super::explain::{Explanation, explain, spin_limit};
use super::fault::Fault;
use super::miss::{Blur, Miss};
use super::point::Point;
use super::restart::{Restart, Seen, needs_translation};
use super::stretch::{Stretch, is_near_a_switch};
use super::thinned::spread;
use super::trace::Trace;
use super::verdict::{Doubt, Verdict};
use crate::input::recording::Reading;
use crate::physics::problem::Problem;
use crate::physics::rotation::angle_between;

/// A right step of order 1 misses by half its allowance at most, and few wrong equations by less than all of it.
const SMALL: f64 = 0.6;
const LARGE: f64 = 1.1;
/// A right step that logs its spin a step late can miss by this much, but a fit then knows it for a bias.
const LARGEST_BIAS: f64 = 2.0;
/// One miss of this size is as telling as several that are merely large.
const HUGE: f64 = 10.0;

pub(super) struct Local<'a> {
    problem: &'a Problem,
    trace: &'a Trace,
    reading: &'a Reading,
    pub misses: Vec<Miss>,
    /// How many restarts were tried, which is more than were measured if the rows are far apart.
    tried: usize,
    ran_out: bool,
}

impl<'a> Local<'a> {
    pub fn new(problem: &'a Problem, trace: &'a Trace, reading: &'a Reading, budget: &mut Budget) -> Self {
        let restarts = match trace.has_spin() {
            true => trace.stretches.iter().filter_map(|it| Restart::of(it, reading)).collect(),
            false => differences::restarts(problem, &trace.points, reading),
        };
        let mut local =
            Self { problem, trace, reading, misses: Vec::new(), tried: restarts.len(), ran_out: false };
        (local.misses, local.ran_out) = (local.measure(&restarts, budget), budget.ran_out);
        local
    }

    fn lacks_translation(&self) -> bool {
        needs_translation(self.problem)
            && self.trace.points.iter().any(|point| point.row.translation.is_none())
    }

    fn measure(&self, restarts: &[Restart], budget: &mut Budget) -> Vec<Miss> {
        let restarts = if self.lacks_translation() { &[] } else { restarts };
        restarts
            .iter()
            .filter_map(|it| Miss::measure(self.problem, it, self.trace.arithmetic(), budget))
            .collect()
    }

    /// From some of the first rows to the very next, for a program that may take one step between them.
    pub fn row_misses(&self, budget: &mut Budget) -> Vec<Miss> {
        let pairs: Vec<_> =
            self.trace.head().windows(2).filter(|pair| pair[1].row.t > pair[0].row.t).collect();
        let restart = |pair: &&[Point]| {
            Restart::of(
                &Stretch { from: pair[0], to: pair[1], h: pair[1].row.t - pair[0].row.t },
                self.reading,
            )
        };
        self.measure(&spread(&pairs, 60).filter_map(restart).collect::<Vec<_>>(), budget)
    }

    /// The causes that a fit believes, with any limit on the spin.
    pub fn explain(&self, budget: &mut Budget) -> Explanation {
        let limit = spin_limit(&self.misses, self.trace.arithmetic());
        let mut explanation = explain(self.problem, &self.misses, limit, self.trace.has_spin(), budget);
        if let Some(fault @ Fault::TurnScale { .. }) = self.start() {
            // Any other cause would only restate a wrong pace, and under a load so may damping.
            explanation.faults.retain(|it| matches!(it, Fault::Damping { .. }) && !self.problem.has_loads());
            explanation.faults.insert(0, fault);
        }
        // Without the gyroscopic term ‖ω‖ stays as it is wherever no torque acts, which is no limit.
        let is_kept = |fault: &Fault| {
            matches!(fault, Fault::NoGyroscopicTerm { .. }) && !self.problem.schedule.edges().is_empty()
        };
        let limit = limit.filter(|_| !explanation.faults.iter().any(is_kept));
        explanation.faults.extend(limit.map(|spin| Fault::spin_limit(spin, self.problem.clock.dt)));
        explanation
    }

    /// How the first row differs from the truth at its time, if it is the start and does.
    pub fn start(&self) -> Option<Fault> {
        let first = self.trace.points.first().filter(|first| first.row.t == 0.0)?;
        let (truth, noise) = (&first.truth.state, 1e-6 + 2.0 * first.rounding);
        let angle = angle_between(&first.row.orientation(self.reading), &truth.orientation);
        if angle > noise {
            return Some(Fault::StartOrientation(angle));
        }
        let right = truth.angular_velocity_body;
        if let Some(seen) = Seen::of(first, self.reading) {
            let gap = (seen.omega - right).norm();
            return (gap > 10.0 * noise * right.norm().max(0.1) + seen.spin_rounding)
                .then_some(Fault::StartSpin(gap));
        }
        let (seen, miss) =
            (differences::first_row(self.problem, &self.trace.points, self.reading)?, self.misses.first()?);
        let is_struck = self.problem.schedule.impulses_at(0.0).is_some()
            || is_near_a_switch(self.problem, 0.0, miss.restart.to.t, first.h);
        // The turn runs up to a step ahead of the spin, or behind it.
        let allowed = 2.0 * miss.allowed_turn_rate() + seen.spin_rounding + 1e-3 * right.norm();
        let (gap, factor) = ((seen.omega - right).norm(), seen.omega.dot(&right) / right.norm_squared());
        (gap > allowed && miss.is_resolved() && !is_struck).then_some(())?;
        let is_scaled = (seen.omega - right * factor).norm() <= 0.3 * gap && right.norm() > 3.0 * allowed;
        let scaled = Fault::TurnScale { factor, is_whole_step: true, or_start: true };
        // From rest, a wrong torque looks like a wrong start.
        if is_scaled { Some(scaled) } else { (!self.problem.has_loads()).then_some(Fault::StartTurn(gap)) }
    }

    /// What the misses after the time `since` say by their size. `is_bias` if a right step's bias explains them.
    pub fn verdict(&self, is_bias: bool, since: f64) -> Verdict {
        let misses: Vec<_> = self.misses.iter().filter(|miss| miss.restart.to.t > since).collect();
        // A spin that is found from differences has errors of its own.
        let slack = if self.trace.has_spin() { 1.0 } else { 2.0 };
        let resolved = || {
            misses
                .iter()
                .filter(|miss| miss.is_resolved())
                .map(|miss| (miss.ratio() / slack, miss.restart.to.t))
        };
        let (worst, t) = resolved().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, 0.0));
        let is_biased = is_bias && worst <= LARGEST_BIAS;
        let large = resolved().filter(|(ratio, _)| *ratio > LARGE).count();
        if !is_biased && (large >= 3 || worst > HUGE) {
            return Verdict::LargeMiss { t, ratio: worst * slack };
        }
        let sharp = misses.iter().filter(|miss| miss.blur().is_none()).count();
        if sharp > 0 && 2 * sharp >= self.tried {
            return match worst <= SMALL || is_biased {
                true => Verdict::SmallMiss {
                    restarts: sharp,
                    is_rounding: self.trace.has_spin()
                        && 2 * misses.iter().filter(|it| it.is_rounding()).count() > misses.len(),
                },
                false => Verdict::Unclear(Doubt::Borderline),
            };
        }
        let blurs: Vec<_> = misses.iter().filter_map(|miss| miss.blur()).collect();
        Verdict::Unclear(match blurs.get(blurs.len() / 2) {
            _ if self.lacks_translation() => Doubt::NoTranslation,
            _ if self.ran_out => Doubt::Limit,
            Some(&blur @ Blur::LongStep(_)) => Doubt::Blurred(blur),
            _ if self.trace.rows < 2 => Doubt::NoRows,
            _ if !self.trace.has_spin() => Doubt::NoSpin,
            blur => Doubt::Blurred(blur.copied().unwrap_or(Blur::SparseRows)),
        })
    }

    /// Whether `points` stay as near the truth as a step of order 1 would: within h ∫ s² dt, and well short of lost.
    pub fn stays_within_a_steps_error(&self, points: &[Point], share: f64) -> bool {
        let mut allowed = 0.0;
        let is_within = |pair: &[Point]| {
            let [before, after] = [0, 1].map(|i| pair[i].truth.state.angular_velocity_body);
            let time = pair[1].row.t - pair[0].row.t;
            allowed += pair[1].h
                * (before.norm_squared().max(after.norm_squared()) * time + (after - before).norm());
            let error =
                angle_between(&pair[1].row.orientation(self.reading), &pair[1].truth.state.orientation);
            error <= (share * allowed).min(0.1) + pair[1].rounding
        };
        points.len() > 1 && points.windows(2).all(is_within)
    }
}
