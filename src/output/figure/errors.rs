//! `drift`, `energy` and `momentum`, and their single panels.

use super::canvas::Canvas;
use super::chart::{Axis, Chart, Pen};
use super::sheet::{Curve, Sheet};
use super::timeline::{Panel, Series, scaled};
use crate::base::text::{listed, printable};
use crate::study::{Comparison, ErrorHistory};
use crate::truth::measure::{Envelope, Scales};

/// One of the errors that is a share of a true peak.
#[derive(Clone, Copy)]
struct Relative {
    name: &'static str,
    history: fn(&ErrorHistory) -> &Envelope,
    peak: fn(&Scales) -> Option<f64>,
    /// Where there is no peak.
    unit: &'static str,
}

const ENERGY: Relative =
    Relative { name: "energy error", history: |it| &it.energy, peak: Scales::energy, unit: "J" };
const SPIN_ENERGY: Relative = Relative {
    name: "spin energy error",
    history: |it| &it.spin_energy,
    peak: Scales::spin_energy,
    unit: "J",
};
const MOMENTUM: Relative = Relative {
    name: "angular momentum error",
    history: |it| &it.momentum,
    peak: Scales::momentum,
    unit: "N·m·s",
};

impl Sheet<'_> {
    fn finish(&self, subject: &str, remark: &str, panels: &[Panel]) -> (Canvas, Vec<Chart>) {
        let (mut canvas, area) = self.page(subject, remark, Vec::new(), panels, 1.0);
        let charts = self.stack(&mut canvas, area, panels);
        (canvas, charts)
    }

    pub(super) fn drift(&self, with_orientation: bool, with_constraint: bool) -> Option<Canvas> {
        let (angles, mut panels) = (self.look.angles, Vec::new());
        let (half_turn, half_turn_name) = angles.half_turn();
        if with_orientation {
            let label = format!(
                "{} error ({})",
                if self.is_planar() { "angle" } else { "orientation" },
                angles.name()
            );
            let curves = self.error_curves(
                |it| Some(&it.outcome.history.errors.orientation),
                |it| it * angles.per_radian(),
            );
            let estimate = |run: &Comparison| {
                scaled(&run.reference.history.error_estimate.orientation, angles.per_radian())
            };
            let error_estimates = self.truths().into_iter().map(estimate).collect();
            panels.push(Panel {
                weight: 1.7,
                error_estimates,
                ..Panel::log(&label, curves, Some(half_turn))
            });
        }
        let has_constraint = |curve: &&Curve| curve.outcome.constraint_drift.max.is_some();
        let (constrained, free): (Vec<_>, Vec<_>) = self.curves.iter().partition(has_constraint);
        let mut remark = String::new();
        if with_constraint && !constrained.is_empty() {
            let curves = self.error_curves(|it| Some(&it.outcome.history.constraint_drift), f64::abs);
            panels.push(Panel::log("constraint drift", curves, None));
            let mut free: Vec<_> = free.iter().map(|curve| &curve.outcome.method).collect();
            free.sort();
            free.dedup();
            remark = match free.len() {
                0 => String::new(),
                1 => format!("{} has no constraint.", free[0]),
                2 => format!("{} have no constraint.", listed(free, "and")),
                _ => "Angles have no constraint.".to_owned(),
            };
        }
        let subject = if with_orientation { "Drift" } else { "Constraint drift, before each repair" };
        let (mut canvas, charts) = (!panels.is_empty()).then(|| self.finish(subject, &remark, &panels))?;
        if with_orientation {
            charts[0].level(&mut canvas, half_turn, half_turn_name);
        }
        Some(canvas)
    }

    /// The unit that an error is drawn in, and whether that is per cent. A run that has no peak to
    /// be a share of cannot be drawn beside one that has.
    fn unit(&self, error: Relative) -> (&'static str, bool) {
        let is_share = self.curves.iter().any(|curve| (error.peak)(&curve.run.reference.scales).is_some());
        (if is_share { "%" } else { error.unit }, is_share)
    }

    /// Each curve that has the error in that unit.
    fn relative_curves(&self, error: Relative, value: fn(f64) -> f64) -> Vec<(Pen, Series)> {
        let (_, is_share) = self.unit(error);
        let factor = if is_share { 100.0 } else { 1.0 };
        let is_drawn = |curve: &Curve| {
            (error.peak)(&curve.run.reference.scales).is_some() == is_share
                && curve.run.scenario.problem.gyro.is_none()
        };
        self.error_curves(
            |it| is_drawn(it).then(|| (error.history)(&it.outcome.history.errors)),
            |it| factor * value(it),
        )
    }

    /// Says which scenarios [`relative_curves`](Self::relative_curves) leaves out.
    fn left_out(&self, error: Relative) -> Option<String> {
        let runs = self.truths().into_iter().filter(|run| (error.peak)(&run.reference.scales).is_none());
        let names = listed(runs.map(|run| printable(&run.name)), "and");
        (self.unit(error).1 && !names.is_empty())
            .then(|| format!("Not drawn: {names}, with no true peak to be a share of."))
    }

    fn size_panel(&self, name: &str, error: Relative) -> Panel {
        let (unit, is_share) = self.unit(error);
        let runs =
            self.truths().into_iter().filter(|run| (error.peak)(&run.reference.scales).is_some() == is_share);
        let estimate = |run: &Comparison| {
            scaled((error.history)(&run.reference.history.error_estimate), if is_share { 100.0 } else { 1.0 })
        };
        let panel = Panel::log(&format!("{name} ({unit})"), self.relative_curves(error, f64::abs), None);
        Panel { error_estimates: runs.map(estimate).collect(), ..panel }
    }

    /// An energy error with its sign; whether any curve is small enough for a linear scale to show;
    /// and whether any is too large.
    fn signed_panel(&self, error: Relative) -> (Panel, bool, bool) {
        let ((unit, is_share), curves) = (self.unit(error), self.relative_curves(error, |it| it));
        let label = format!("{} ({unit})", error.name);
        // One method that blows up must not flatten the others.
        let peak = |series: &Series| series.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
        let (tame, wild): (Vec<_>, Vec<_>) =
            curves.iter().partition(|(_, series)| !is_share || peak(series) < 1000.0);
        let shown = tame.iter().flat_map(|(_, series)| series).map(|point| point.1);
        let reach = if tame.is_empty() { 1e4 } else { 100.0 };
        let exits = wild.iter().flat_map(|(_, series)| series).map(|point| point.1.clamp(-reach, reach));
        // Nor may rounding be blown up until it looks like an error.
        let least = if is_share { 1e-10 } else { 0.0 };
        let y = Axis::linear(&label, shown.chain(exits).chain([-least, least]));
        let (has_tame, has_wild) = (!tame.is_empty(), !wild.is_empty());
        (Panel { y, ..Panel::linear(&label, curves) }, has_tame, has_wild)
    }

    /// The error with its sign above its size. Where flight dilutes the total, both are of the
    /// energy of spin, and the total's size comes last.
    pub(super) fn energy(&self, with_sign: bool, with_size: bool) -> Option<Canvas> {
        let runs = &self.overlay.runs;
        let of_spin = runs.iter().any(|run| run.leads_with_spin_energy());
        let has_total = self.curves.iter().any(|curve| curve.outcome.energy_error.max.is_some());
        let error = if of_spin { SPIN_ENERGY } else { has_total.then_some(ENERGY)? };
        let subject = match () {
            () if of_spin => "Error in the energy of spin, over its peak",
            () if !self.unit(error).1 => "Energy error",
            () if runs.iter().any(|run| run.scenario.problem.has_loads()) => {
                "Energy error over the peak kinetic energy"
            }
            () => "Energy error, E/E₀ − 1",
        };
        let (signed, has_tame, has_wild) = self.signed_panel(error);
        let is_whole = with_sign && with_size;
        let panels = [
            (with_sign && (has_tame || !with_size)).then_some(signed),
            with_size.then(|| self.size_panel(&format!("size of the {}", error.name), error)),
            (is_whole && of_spin && has_total && !self.look.is_compact())
                .then(|| self.size_panel("size of the total energy error", ENERGY)),
        ];
        let exit = (is_whole && has_tame && has_wild)
            .then(|| "A curve that leaves the upper panel goes on below.".to_owned());
        let dilution = || runs[0].dilution().filter(|_| runs.len() == 1);
        let remark = self.left_out(error).or(exit).or_else(dilution).unwrap_or_default();
        Some(self.finish(subject, &remark, &panels.into_iter().flatten().collect::<Vec<_>>()).0)
    }

    pub(super) fn momentum(&self) -> Option<Canvas> {
        self.curves.iter().find(|curve| curve.outcome.momentum_error.max.is_some())?;
        let is_free = self.curves.iter().all(|curve| !curve.run.scenario.problem.has_loads());
        let kept = is_free.then(|| "A scheme that stores L keeps it by construction.".to_owned());
        let subject = if self.unit(MOMENTUM).1 {
            "Momentum error, ‖L − true L‖ over the peak of ‖L‖"
        } else {
            "Momentum error"
        };
        let remark = self.left_out(MOMENTUM).or(kept).unwrap_or_default();
        Some(self.finish(subject, &remark, &[self.size_panel(MOMENTUM.name, MOMENTUM)]).0)
    }
}
