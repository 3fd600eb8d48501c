//! What happened in a comparison, in plain sentences.

use crate::study::{Comparison, Outcome, Status};
use crate::text::{listed, percent, rounded, scientific};

/// Passing closer than this to a pole, in degrees, is worth a remark.
const NEAR_GIMBAL_LOCK: f64 = 10.0;

impl Comparison {
    /// A few sentences on what happened, derived from the results.
    pub fn remarks(&self) -> Vec<String> {
        let trusted = self.reference.trusted_until.unwrap_or(f64::INFINITY);
        let stopped = self.sentence(|outcome| {
            let when = rounded(outcome.stopped_at?, 3);
            Some(match outcome.status {
                Status::Failed => format!("failed at {when} s, where an implicit solve did not converge"),
                _ => format!("diverged at {when} s"),
            })
        });
        let mut lost: Vec<_> = self
            .methods
            .iter()
            .filter_map(|it| Some((it.lost_track_at.filter(|&t| t <= trusted)?, &it.method)))
            .collect();
        lost.sort_by(|a, b| a.0.total_cmp(&b.0));
        let lost = listed(lost.iter().map(|(t, method)| format!("{method} at {} s", rounded(*t, 3))), "and");
        let lost = (!lost.is_empty()).then(|| format!("Lost track, by passing 1 rad: {lost}."));
        let gimbal = self.sentence(|outcome| {
            let (angle, t) = outcome.gimbal.filter(|(angle, _)| angle.to_degrees() < NEAR_GIMBAL_LOCK)?;
            Some(format!(
                "passed within {}° of gimbal lock at {} s",
                rounded(angle.to_degrees(), 2),
                rounded(t, 3)
            ))
        });
        let never_repairs = |outcome: &Outcome| {
            outcome.source.as_ref().is_some_and(|method| method.recipe.repair_every.is_none())
        };
        let unrepaired = self.sentence(|outcome| {
            let drift =
                outcome.constraint_drift.last.filter(|&drift| drift > 0.05 && never_repairs(outcome))?;
            Some(format!("ended with a constraint drift of {}", rounded(drift, 2)))
        });
        [stopped, self.ranking(), lost, self.energy(), self.dilution(), gimbal, unrepaired]
            .into_iter()
            .flatten()
            .collect()
    }

    /// "a and b gained 2% energy; c lost 1% energy."
    fn sentence(&self, predicate: impl Fn(&Outcome) -> Option<String>) -> Option<String> {
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for (outcome, said) in self.methods.iter().filter_map(|outcome| Some((outcome, predicate(outcome)?)))
        {
            match groups.iter_mut().find(|(earlier, _)| *earlier == said) {
                Some((_, names)) => names.push(&outcome.method),
                None => groups.push((said, vec![&outcome.method])),
            }
        }
        let clauses: Vec<_> =
            groups.iter().map(|(said, names)| format!("{} {said}", listed(names, "and"))).collect();
        (!clauses.is_empty()).then(|| clauses.join("; ") + ".")
    }

    /// A free body's straight flight is exact, and counts in the energy that errors are a share of.
    pub(crate) fn dilution(&self) -> Option<String> {
        let (problem, start) = (&self.scenario.problem, self.reference.states.first()?);
        let flight = 0.5 * problem.body.mass * problem.start.velocity.norm_squared() / start.kinetic_energy;
        let is_diluted = !problem.has_loads() && flight > 0.1 && start.angular_velocity_body.amax() > 0.0;
        is_diluted
            .then(|| format!("Straight flight is {} of the energy, and dilutes its error.", percent(flight)))
    }

    fn energy(&self) -> Option<String> {
        self.reference.scales.energy().filter(|_| self.reference.trusted_until.is_none())?;
        let errors = || self.methods.iter().filter_map(|outcome| outcome.energy_error.last);
        let extremes = [errors().fold(0.0, f64::max), errors().fold(0.0, f64::min)];
        // Of many methods, only the greatest gain and the greatest loss are told.
        let is_told = |error: f64| self.methods.len() <= 5 || extremes.iter().any(|most| error / most > 0.9);
        self.sentence(|outcome| {
            let error = outcome.energy_error.last.filter(|&error| error.abs() >= 1e-4 && is_told(error))?;
            let size = percent(error);
            Some(match (self.scenario.problem.has_loads(), error > 0.0) {
                (false, true) => format!("gained {size} energy"),
                (false, false) => format!("lost {size} energy"),
                (true, true) => format!("ended with {size} too much energy"),
                (true, false) => format!("ended with {size} too little energy"),
            })
        })
    }

    /// Names the most accurate methods, over the time in which the reference can tell.
    fn ranking(&self) -> Option<String> {
        if self.methods.len() < 2 {
            return None;
        }
        let trusted = self.reference.trusted_until.unwrap_or(f64::INFINITY);
        let judged = self.reference.states.partition_point(|state| state.t <= trusted);
        let worst = |outcome: &Outcome| {
            let errors = outcome.samples.get(..judged)?.iter().map(|sample| sample.errors.orientation);
            Some(errors.fold(0.0, f64::max)).filter(|_| outcome.lost_track_at.is_none_or(|t| t > trusted))
        };
        let Some(least) = self.methods.iter().filter_map(worst).min_by(f64::total_cmp) else {
            let longest =
                self.methods.iter().filter_map(|outcome| outcome.lost_track_at).max_by(f64::total_cmp)?;
            let held = |outcome: &Outcome| {
                (outcome.lost_track_at == Some(longest)).then(|| "kept track longest".to_owned())
            };
            return self
                .sentence(held)
                .filter(|_| self.methods.iter().any(|outcome| held(outcome).is_none()));
        };
        // Errors within a few times the reference's own cannot be told apart.
        let tie = (1.02 * least).max(3.0 * self.reference.error_estimates[judged - 1].orientation);
        let best: Vec<_> =
            self.methods.iter().filter(|outcome| worst(outcome).is_some_and(|error| error <= tie)).collect();
        let bound = best.iter().filter_map(|outcome| worst(outcome)).fold(0.0, f64::max);
        let until =
            self.reference.trusted_until.map_or(String::new(), |t| format!(" up to {} s", rounded(t, 3)));
        let within = format!("within {} rad of the true orientation{until}.", scientific(bound));
        Some(match best.len() == self.methods.len() {
            true => format!("Every method stayed {within}"),
            false => format!(
                "{} stayed closest: {within}",
                listed(best.iter().map(|outcome| &outcome.method), "and")
            ),
        })
    }
}
