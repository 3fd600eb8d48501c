//! What happened in a comparison, in plain sentences.

use crate::base::text::{listed, percent, rounded};
use crate::study::{Comparison, Outcome, Status};
use crate::truth::measure::{Extent, LOST};

/// Passing closer than this to a pole, in degrees, is worth a remark.
const NEAR_GIMBAL_LOCK: f64 = 10.0;

impl Comparison {
    /// A few sentences on what happened, derived from the results.
    pub fn remarks(&self) -> Vec<String> {
        let blown_up = self.sentence(|outcome| {
            let when = rounded(outcome.blew_up_at?, 3);
            Some(format!("blew up at {when} s"))
        });
        let blown_up =
            blown_up.map(|text| format!("{text} That is an energy error of over 100 times the true peak."));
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
            .filter_map(|it| {
                Some((it.lost_track_at.filter(|&t| self.reference.is_trusted_at(t))?, &it.method))
            })
            .collect();
        lost.sort_by(|a, b| a.0.total_cmp(&b.0));
        let lost = listed(lost.iter().map(|(t, method)| format!("{method} at {} s", rounded(*t, 3))), "and");
        let lost = (!lost.is_empty()).then(|| {
            format!("Lost track, by passing {}: {lost}.", self.scenario.style.angles.written_exactly(LOST))
        });
        let gimbal = self.sentence(|outcome| {
            let (angle, t) = outcome.gimbal.filter(|(angle, _)| angle.to_degrees() < NEAR_GIMBAL_LOCK)?;
            Some(format!(
                "passed within {}° of gimbal lock at {} s",
                rounded(angle.to_degrees(), 2),
                rounded(t, 3)
            ))
        });
        let (is_diluted, reference) = (self.leads_with_spin_energy(), &self.reference);
        let spin_energy =
            self.energy("energy of spin", reference.conserves_spin_energy, |it| it.spin_energy_error);
        let total = if is_diluted { "total energy" } else { "energy" };
        let energy = self.energy(total, !self.scenario.problem.has_loads(), |it| it.energy_error);
        let spin_energy = spin_energy.filter(|_| is_diluted);
        let never_repairs = |outcome: &Outcome| {
            outcome.source.as_ref().is_some_and(|method| method.recipe.repair_every.is_none())
        };
        let unrepaired = self.sentence(|outcome| {
            let drift =
                outcome.constraint_drift.last.filter(|&drift| drift > 0.05 && never_repairs(outcome))?;
            Some(format!("ended with a constraint drift of {}", rounded(drift, 2)))
        });
        [blown_up, stopped, self.ranking(), lost, spin_energy, self.dilution(), energy, gimbal, unrepaired]
            .into_iter()
            .flatten()
            .map(|remark| self.scenario.of_its_reference(remark))
            .chain(self.engine_remarks())
            .chain(self.gyro_remarks())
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

    /// Flight counts in the energy that the total's error is a share of.
    pub(crate) fn dilution(&self) -> Option<String> {
        let share = self.reference.scales.diluted_spin_share()?;
        let has_total = self.methods.iter().any(|outcome| outcome.energy_error.max.is_some());
        (has_total && self.leads_with_spin_energy()).then(|| {
            format!("The spin has at most {} of the peak kinetic energy, so flight dilutes its error in the total.", percent(share))
        })
    }

    /// An error in an energy that `is_constant` in the true motion is a plain gain or loss.
    fn energy(&self, what: &str, is_constant: bool, error: fn(&Outcome) -> Extent) -> Option<String> {
        self.reference.scales.energy().filter(|_| self.reference.trusted_until.is_none())?;
        let last = |outcome: &Outcome| error(outcome).last.filter(|_| outcome.stayed_bounded());
        let errors = || self.methods.iter().filter_map(last);
        let extremes = [errors().fold(0.0, f64::max), errors().fold(0.0, f64::min)];
        // Of many methods, only the greatest gain and the greatest loss are told.
        let is_told = |error: f64| self.methods.len() <= 5 || extremes.iter().any(|most| error / most > 0.9);
        self.sentence(|outcome| {
            let error = last(outcome).filter(|&error| error.abs() >= 1e-4 && is_told(error))?;
            let size = percent(error);
            Some(match (is_constant, error > 0.0) {
                (true, true) => format!("gained {size} {what}"),
                (true, false) => format!("lost {size} {what}"),
                (false, true) => format!("ended with {size} too much {what}"),
                (false, false) => format!("ended with {size} too little {what}"),
            })
        })
    }

    /// Names the most accurate methods, over the time in which the reference can tell. One that
    /// blew up or stopped is not among them, however well it held its orientation.
    fn ranking(&self) -> Option<String> {
        if self.methods.len() < 2 {
            return None;
        }
        let reference = &self.reference;
        let lost_at = |outcome: &Outcome| outcome.lost_track_at.filter(|&t| reference.is_trusted_at(t));
        let worst = |outcome: &Outcome| {
            (outcome.stayed_bounded() && lost_at(outcome).is_none()).then_some(outcome.worst_while_trusted)
        };
        let Some(least) = self.methods.iter().filter_map(worst).min_by(f64::total_cmp) else {
            let ended = |it: &Outcome| {
                [lost_at(it), it.blew_up_at, it.stopped_at].into_iter().flatten().reduce(f64::min)
            };
            let longest = self.methods.iter().filter_map(ended).max_by(f64::total_cmp)?;
            let held = |outcome: &Outcome| {
                (lost_at(outcome) == Some(longest)).then(|| "kept track longest".to_owned())
            };
            return self
                .sentence(held)
                .filter(|_| self.methods.iter().any(|outcome| held(outcome).is_none()));
        };
        // Errors within the reference's own cannot be told apart.
        let own_error = reference.error_while_trusted;
        let tie = (1.02 * least).max(least + own_error);
        let best: Vec<_> =
            self.methods.iter().filter(|outcome| worst(outcome).is_some_and(|error| error <= tie)).collect();
        // Nor can a method be shown to be closer to the truth than the reference is.
        let bound = best.iter().filter_map(|outcome| worst(outcome)).fold(own_error, f64::max);
        let until = reference.trusted_until.map_or(String::new(), |t| format!(" up to {} s", rounded(t, 3)));
        let within =
            format!("within {} of the true orientation{until}.", self.scenario.style.angles.written(bound));
        Some(match best.len() == self.methods.len() {
            true => format!("Every method stayed {within}"),
            false => format!(
                "{} stayed closest: {within}",
                listed(best.iter().map(|outcome| &outcome.method), "and")
            ),
        })
    }
}
