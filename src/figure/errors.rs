//! `drift`, `energy` and `momentum`.

use std::f64::consts::PI;

use super::Sheet;
use super::timeline::{Panel, Series};
use crate::figure::canvas::Canvas;
use crate::figure::chart::Axis;
use crate::measure::Errors;
use crate::text::listed;

impl Sheet<'_> {
    fn size_panel(&self, label: &str, error: fn(&Errors) -> f64, also: Option<f64>) -> Panel {
        let reference = &self.comparison.reference;
        let error_estimate: Series = reference
            .states
            .iter()
            .zip(&reference.error_estimates)
            .map(|(state, error_estimate)| (state.t, error(error_estimate)))
            .collect();
        Panel {
            error_estimate,
            ..Panel::log(label, self.curves(|sample| Some(error(&sample.errors).abs())), also)
        }
    }

    pub(super) fn drift(&self) -> Canvas {
        let label = self.comparison.scenario.problem.body.planar.then_some("angle error (rad)");
        let drift = self.size_panel(
            label.unwrap_or("orientation error (rad)"),
            |errors| errors.orientation,
            Some(PI),
        );
        let mut panels = vec![Panel { weight: 1.7, ..drift }];
        let constraint = self.curves(|sample| sample.constraint_drift.filter(|_| sample.state.t > 0.0));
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
        let (mut canvas, area) = self.page("Drift", &remark, Vec::new(), &panels);
        self.stack(&mut canvas, area, &panels)[0].level(&mut canvas, PI, "π");
        canvas
    }

    pub(super) fn energy(&self) -> Canvas {
        let relative = self.comparison.reference.scales.energy().is_some();
        let (subject, signed_label, size_label, factor) = match relative {
            true if !self.comparison.scenario.problem.has_loads() => {
                ("Energy error, E/E₀ − 1", "energy error (%)", "its size (fraction)", 100.0)
            }
            true => (
                "Energy error over the peak kinetic energy",
                "energy error (%)",
                "its size (fraction)",
                100.0,
            ),
            false => ("Energy error", "energy error (J)", "its size (J)", 1.0),
        };
        let mut signed =
            Panel::linear(signed_label, self.curves(|sample| Some(factor * sample.errors.energy)));
        // One method that blows up must not flatten the others.
        let peak = |series: &Series| series.iter().map(|point| point.1.abs()).fold(0.0, f64::max);
        let (tame, wild): (Vec<_>, Vec<_>) =
            signed.curves.iter().partition(|(_, series)| !relative || peak(series) < 1000.0);
        let shown = tame.iter().flat_map(|(_, series)| series).map(|point| point.1);
        let exits = wild.iter().flat_map(|(_, series)| series).map(|point| point.1.clamp(-100.0, 100.0));
        let exit = (!wild.is_empty() && !tame.is_empty())
            .then(|| "A curve that leaves the upper panel goes on below.".to_owned());
        let remark = exit.or(self.comparison.dilution()).unwrap_or_default();
        // Nor may rounding be blown up until it looks like an error.
        let least = if relative { 1e-10 } else { 0.0 };
        let has_tame = !tame.is_empty();
        signed.y = Axis::linear(signed_label, shown.chain(exits).chain([-least, least]));
        // If every method blows up, no linear scale shows anything.
        let size = self.size_panel(
            if has_tame { size_label } else { "size of the energy error" },
            |errors| errors.energy,
            None,
        );
        let panels: Vec<_> = has_tame.then_some(signed).into_iter().chain([size]).collect();
        let (mut canvas, area) = self.page(subject, &remark, Vec::new(), &panels);
        self.stack(&mut canvas, area, &panels);
        canvas
    }

    pub(super) fn momentum(&self) -> Canvas {
        let label = match self.comparison.reference.scales.momentum() {
            Some(_) => "‖L − true L‖ over the peak of ‖L‖",
            None => "‖L − true L‖ (N·m·s)",
        };
        let panels = [self.size_panel(label, |errors| errors.momentum, None)];
        let is_free = !self.comparison.scenario.problem.has_loads();
        let remark = if is_free { "A scheme that stores L keeps it by construction." } else { "" };
        let (mut canvas, area) = self.page("Momentum error", remark, Vec::new(), &panels);
        self.stack(&mut canvas, area, &panels);
        canvas
    }
}
