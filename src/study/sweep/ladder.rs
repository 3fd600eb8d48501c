//! One method at ever smaller steps, until its error stops falling or the runs grow long.

use super::fit::{self, SATURATED};
use super::probes::Probes;
use super::rung::{Run, Rung};
use crate::method::Method;
use crate::method::scheme::Order;
use crate::physics::problem::Problem;
use crate::truth::measure::LOST;

/// The ladder usually ends with the first run past this much work, which is about 40 ms.
const ENOUGH_WORK: f64 = 1e6;
/// The work of the longest run that a sweep tries for every method: about a second.
pub(super) const USUAL_WORK: f64 = 2e7;
const FEWEST_RUNGS: usize = 7;

pub(super) struct Ladder<'a> {
    pub method: &'a Method,
    pub declared_order: Order,
    pub rungs: Vec<Rung>,
    pub order: Option<f64>,
    /// The runs that a search has made beyond the finest rung, none of which met the tolerance.
    pub beyond: Vec<Run>,
    /// The run at the largest step that met it.
    pub found: Option<Run>,
    duration: f64,
}

impl<'a> Ladder<'a> {
    pub fn climb(method: &'a Method, problem: &Problem, probes: &Probes, most_steps: f64) -> Self {
        let mut ladder = Self {
            method,
            declared_order: method.order_on(problem),
            rungs: Vec::new(),
            order: None,
            beyond: Vec::new(),
            found: None,
            duration: problem.clock.duration,
        };
        let is_log = problem.log().is_some();
        for power in probes.powers(is_log) {
            let rung = Rung::new(method, problem, power, probes);
            ladder.rungs.push(rung);
            ladder.order = fit::order(&ladder.rungs);
            let is_at_floor = |rung: &Rung| rung.run.is_bounded() && rung.run.error < rung.floor;
            let has_reached_floor =
                ladder.rungs.len() >= FEWEST_RUNGS && ladder.rungs.iter().rev().take(2).all(is_at_floor);
            let is_last_allowed = 2.0 * rung.steps * f64::from(method.recipe.substeps) > most_steps;
            let is_enough =
                rung.work > ENOUGH_WORK && !ladder.is_near_an_order() && !ladder.is_still_bending();
            // A log's own rate is the one that matters most.
            if is_last_allowed || !is_log && (has_reached_floor || is_enough) {
                break;
            }
        }
        ladder
    }

    /// Whether there is no order yet, and a few more rungs that are not too long promise one.
    fn is_near_an_order(&self) -> bool {
        let needed = self.extrapolate(SATURATED / 4.0).map(|dt| dt.min(self.finest().run.dt / 2.0));
        self.order.is_none() && needed.is_some_and(|dt| self.work_at(dt) < USUAL_WORK / 2.0)
    }

    /// Whether a term of higher order, such as a long run's error in phase, is still fading from the
    /// slope, and the next rung takes no more than a few seconds.
    fn is_still_bending(&self) -> bool {
        let (Order::Power(declared), Some(order), [.., a, b, c]) =
            (self.declared_order, self.order, &self.rungs[..])
        else {
            return false;
        };
        let [earlier, later] =
            [a.turned_error / b.turned_error, b.turned_error / c.turned_error].map(f64::log2);
        order > f64::from(declared) + 0.3 && later < earlier - 0.05 && 2.0 * c.work < 4.0 * USUAL_WORK
    }

    /// The rungs worth showing: of the coarse ones that have lost track, only the last two.
    pub fn shown(&self) -> &[Rung] {
        let lost = self.rungs.iter().take_while(|rung| rung.run.error > LOST).count();
        // A method that never finds the track shows best as a long flat line.
        let hidden = if lost == self.rungs.len() { 3 } else { lost.saturating_sub(2) };
        &self.rungs[hidden.min(self.rungs.len().saturating_sub(FEWEST_RUNGS))..]
    }

    fn finest(&self) -> &Rung {
        &self.rungs[self.rungs.len() - 1]
    }

    pub fn work_at(&self, dt: f64) -> f64 {
        self.finest().work * self.finest().run.dt / dt
    }

    /// Every run so far, the finest first.
    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.beyond.iter().rev().chain(self.rungs.iter().rev().map(|rung| &rung.run))
    }

    pub fn finest_run(&self) -> &Run {
        self.beyond.last().unwrap_or(&self.finest().run)
    }

    /// The error cannot pass π. Once a run has lost track, the time at which it did says how large
    /// the error would have grown, if it grows no faster than in proportion to the time.
    fn unbounded_error(&self, run: &Run) -> f64 {
        run.lost_track_at.map_or(run.error, |t| run.error.max(LOST * self.duration / t.max(run.dt)))
    }

    /// The power of the step at which the error was falling at the finest run, if it was.
    pub fn slope(&self) -> Option<f64> {
        let finest = self.finest_run();
        // Over a wide range of steps, since under contact the error falls unevenly.
        let coarser = self.runs().find(|run| run.dt > 3.9 * finest.dt)?;
        let slope = (self.unbounded_error(coarser) / self.unbounded_error(finest)).ln()
            / (coarser.dt / finest.dt).ln();
        let is_falling = finest.is_bounded() && finest.error > self.finest().floor && slope > 0.2;
        let declared = match self.declared_order {
            Order::Power(power) => f64::from(power),
            _ => slope.min(1.0),
        };
        let order = self.order.filter(|&order| order > 0.5).unwrap_or(declared);
        is_falling.then_some(if self.method.group() > 1 { order.min(slope) } else { order })
    }

    /// The step at which that slope would bring the error down to `target`.
    pub fn extrapolate(&self, target: f64) -> Option<f64> {
        let finest = self.finest_run();
        Some(finest.dt * (target / self.unbounded_error(finest)).powf(self.slope()?.recip()))
    }

    /// The next step to try, when no run has met the tolerance yet. `None` if there is no hope.
    pub fn next_step(&self, tolerance: f64) -> Option<f64> {
        let finest = self.finest_run();
        if !finest.is_bounded() {
            // The true motion is bounded, so a method that solves its equation has a stable step.
            return (self.declared_order != Order::None).then_some(finest.dt / 4.0);
        }
        let target = 0.95 * tolerance;
        Some(self.extrapolate(target).or_else(|| self.step_below_ceiling(target))?.min(0.9 * finest.dt))
    }

    /// An error that sits at π shows no slope, though the method converges. This is the step that its
    /// declared order would need if the error were about to start falling.
    fn step_below_ceiling(&self, target: f64) -> Option<f64> {
        let finest = self.finest_run();
        let power = match self.declared_order {
            Order::None => return None,
            Order::Power(power) => f64::from(power),
            _ => 1.0,
        };
        let share = (target / self.unbounded_error(finest)).powf(power.recip()).min(0.5);
        (finest.lost_track_at.is_some() && finest.error > self.finest().floor).then_some(share * finest.dt)
    }
}
