//! `drift`, `energy` and `momentum`.

use std::f64::consts::PI;

use super::Sheet;
use super::timeline::{Panel, Series};
use crate::figure::canvas::Canvas;
use crate::figure::chart::Axis;
use crate::measure::Envelope;
use crate::study::ErrorHistory;
use crate::text::listed;

/// Picks one of the errors.
type Error = fn(&ErrorHistory) -> &Envelope;

impl Sheet<'_> {
    fn size_panel(&self, label: &str, error: Error, also: Option<f64>) -> Panel {
        let curves = self.curves(|outcome| Some(error(&outcome.history.errors)), f64::abs);
        let error_estimate = error(&self.comparison.reference.history.error_estimate).points().to_vec();
        Panel { error_estimate, ..Panel::log(label, curves, also) }
    }

    pub(super) fn drift(&self) -> Canvas {
        let label = self.comparison.scenario.problem.body.planar.then_some("angle error (rad)");
        let drift =
            self.size_panel(label.unwrap_or("orientation error (rad)"), |it| &it.orientation, Some(PI));
        let mut panels = vec![Panel { weight: 1.7, ..drift }];
        let constraint = self.curves(|outcome| Some(&outcome.history.constraint_drift), f64::abs);
        let free = self
            .methods
            .iter()
            .map(|(outcome, _)| outcome)
            .filter(|outcome| outcome.constraint_drift.max.is_none());
        let free: Vec<_> = free.map(|outcome| &outcome.method).collect();
        let remark = match free.len() {
            _ if constraint.is_empty() => String::new(),
            0 => String::new(),
            1 => format!("{} has no constraint.", free[0]),
            2 => format!("{} have no constraint.", listed(free, "and")),
            _ => "Angles have no constraint.".to_owned(),
        };
        if !constraint.is_empty() {
            panels.push(Panel::log("constraint drift", constraint, None));
        }
        let (mut canvas, area) = self.page("Drift", &remark, Vec::new(), &panels, 1.0);
        self.stack(&mut canvas, area, &panels)[0].level(&mut canvas, PI, "π");
        canvas
    }

    /// An energy error with its sign, in per cent or else in joules. `None` if every method's is
    /// huge, since no linear scale would then show anything. And whether some curve leaves it.
    fn signed_panel(&self, label: &str, error: Error, is_relative: bool) -> Option<(Panel, bool)> {
        let factor = if is_relative { 100.0 } else { 1.0 };
        let curves = self.curves(|outcome| Some(error(&outcome.history.errors)), |error| factor * error);
        // One method that blows up must not flatten the others.
        let peak = |series: &Series| series.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
        let (tame, wild): (Vec<_>, Vec<_>) =
            curves.iter().partition(|(_, series)| !is_relative || peak(series) < 1000.0);
        let shown = tame.iter().flat_map(|(_, series)| series).map(|point| point.1);
        let exits = wild.iter().flat_map(|(_, series)| series).map(|point| point.1.clamp(-100.0, 100.0));
        // Nor may rounding be blown up until it looks like an error.
        let least = if is_relative { 1e-10 } else { 0.0 };
        let y = Axis::linear(label, shown.chain(exits).chain([-least, least]));
        let (has_tame, has_wild) = (!tame.is_empty(), !wild.is_empty());
        has_tame.then(|| (Panel { y, ..Panel::linear(label, curves) }, has_wild))
    }

    /// The error with its sign above its size. Where flight dilutes the total, both are of the
    /// energy of spin, and the total's size comes last.
    pub(super) fn energy(&self) -> Canvas {
        let comparison = self.comparison;
        let (is_relative, of_spin) =
            (comparison.reference.scales.energy().is_some(), comparison.leads_with_spin_energy());
        let subject = match () {
            () if of_spin => "Error in the energy of spin, over its peak",
            () if !is_relative => "Energy error",
            () if comparison.scenario.problem.has_loads() => "Energy error over the peak kinetic energy",
            () => "Energy error, E/E₀ − 1",
        };
        let (name, error): (_, Error) = if of_spin {
            ("spin energy error", |it| &it.spin_energy)
        } else {
            ("energy error", |it| &it.energy)
        };
        let (signed_unit, size_unit) = if is_relative { ("%", "fraction") } else { ("J", "J") };
        let (signed, has_exit) =
            self.signed_panel(&format!("{name} ({signed_unit})"), error, is_relative).unzip();
        let size = self.size_panel(&format!("size of the {name} ({size_unit})"), error, None);
        let has_total = of_spin && self.methods.iter().any(|(outcome, _)| outcome.energy_error.max.is_some());
        let total = has_total
            .then(|| self.size_panel("size of the total energy error (fraction)", |it| &it.energy, None));
        let exit =
            (has_exit == Some(true)).then(|| "A curve that leaves the upper panel goes on below.".to_owned());
        let remark = exit.or(comparison.dilution()).unwrap_or_default();
        let panels: Vec<_> = [signed, Some(size), total].into_iter().flatten().collect();
        let (mut canvas, area) = self.page(subject, &remark, Vec::new(), &panels, 1.0);
        self.stack(&mut canvas, area, &panels);
        canvas
    }

    pub(super) fn momentum(&self) -> Canvas {
        let label = match self.comparison.reference.scales.momentum() {
            Some(_) => "‖L − true L‖ over the peak of ‖L‖",
            None => "‖L − true L‖ (N·m·s)",
        };
        let panels = [self.size_panel(label, |it| &it.momentum, None)];
        let is_free = !self.comparison.scenario.problem.has_loads();
        let remark = if is_free { "A scheme that stores L keeps it by construction." } else { "" };
        let (mut canvas, area) = self.page("Momentum error", remark, Vec::new(), &panels, 1.0);
        self.stack(&mut canvas, area, &panels);
        canvas
    }
}
