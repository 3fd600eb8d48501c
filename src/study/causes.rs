//! Whether an engine's damping, or its missing gyroscopic term, is what its error comes from.
//!
//! The engine is run again without either, and then with each alone.

use super::Outcome;
use super::truth::ReferenceSummary;
use crate::method::Method;
use crate::physics::problem::Problem;
use crate::truth::measure::{Errors, Observables, share};

/// The trial runs cover the start of a long run only.
const MOST_SUBSTEPS: u64 = 200_000;
/// The engine as it is, without either cause, with each alone, and with the remedy.
const TRIALS: u64 = 5;
/// A cause must make the error this many times as large as it is without any,
const GROWTH: f64 = 3.0;
/// and alone give at least this share of the engine's own error.
const SHARE: f64 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub is_damping: bool,
    pub lacks_gyroscopic_term: bool,
    /// The end of the time that the errors are taken over.
    pub until: f64,
    pub own: Worst,
    /// The engine with those causes switched off that can be, if any can.
    pub remedy: Option<(String, Worst)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worst {
    pub orientation: f64,
    /// The rotational energy error, relative to that energy's true peak in that time.
    pub rotational_energy: f64,
}

/// The true motion at the steps that a comparison measures.
pub(super) struct MeasuredTruth<'a> {
    pub problem: &'a Problem,
    pub steps: &'a [u64],
    pub truths: &'a [Observables],
    pub reference: &'a ReferenceSummary,
}

impl MeasuredTruth<'_> {
    /// `None` unless the method is a preset whose error has such a cause. It takes at most `budget` substeps.
    pub fn explain(&self, outcome: &Outcome, budget: u64) -> Option<Explanation> {
        let method = outcome.source.as_ref()?;
        let preset = method.recipe.preset.filter(|preset| preset.damping() > 0.0 || !preset.tumbles())?;
        // Past these an error says nothing more: it cannot exceed π, or be told from the reference's.
        let ends =
            [outcome.lost_track_at, outcome.blew_up_at, outcome.stopped_at, self.reference.trusted_until];
        let end = ends.into_iter().flatten().fold(f64::INFINITY, f64::min);
        let most = MOST_SUBSTEPS.min(budget / TRIALS) / u64::from(preset.substeps());
        let count = self.steps.partition_point(|&step| step <= most && self.problem.clock.time(step) <= end);
        let run = |preset| self.worst(&Method::from_preset(preset, method.recipe.single), count);

        let mut tumbling = preset;
        tumbling.tuning.gyro = Some(true);
        let (own, ideal) = (run(preset)?, run(tumbling.undamped()));
        let floor = 1e3 * method.rounding() + 10.0 * self.reference.error_while_trusted;
        let adds_error = |with: Worst, without: Worst| {
            let is_cause =
                |with: f64, without: f64, own: f64| with > GROWTH * without + floor && with > SHARE * own;
            is_cause(with.orientation, without.orientation, own.orientation)
                || is_cause(with.rotational_energy, without.rotational_energy, own.rotational_energy)
        };
        let undamped = run(preset.undamped())?;
        let lacks_gyroscopic_term =
            !preset.tumbles() && ideal.is_some_and(|ideal| adds_error(undamped, ideal));
        // In a fast rotation the gyroscopic term has a large error of its own, so the damping is tried without it too.
        let is_damping = preset.damping() > 0.0
            && (adds_error(own, undamped)
                || run(tumbling).zip(ideal).is_some_and(|(with, ideal)| adds_error(with, ideal)));

        let remedy = if is_damping { preset.undamped() } else { preset };
        let remedy = if lacks_gyroscopic_term { remedy.with_gyro(true) } else { remedy };
        let name = Method::from_preset(remedy, method.recipe.single).to_string();
        (is_damping || lacks_gyroscopic_term).then_some(Explanation {
            is_damping,
            lacks_gyroscopic_term,
            until: self.problem.clock.time(self.steps[count - 1]),
            own,
            remedy: if remedy == preset { None } else { Some((name, run(remedy)?)) },
        })
    }

    /// Over the first `count` measurements. `None` if the method stops before.
    fn worst(&self, method: &Method, count: usize) -> Option<Worst> {
        let (Problem { body, clock, .. }, mut worst) = (self.problem, Worst::default());
        let mut stepper = method.stepper(self.problem);
        for (&step, truth) in self.steps[..count].iter().zip(self.truths) {
            stepper.run_to(body, clock, step).ok()?;
            let state = self.problem.observe(clock.time(step), &stepper.snapshot());
            let errors = Errors::between(&Observables::of(body, &state), truth);
            worst.orientation = worst.orientation.max(errors.orientation);
            worst.rotational_energy = worst.rotational_energy.max(errors.rotational_energy.abs());
        }
        let peak = self.truths[..count].iter().map(|truth| truth.rotational_energy).fold(0.0, f64::max);
        Some(Worst {
            rotational_energy: if peak > 0.0 { share(worst.rotational_energy, Some(peak)) } else { 0.0 },
            ..worst
        })
    }
}
