//! `motion`: what the body does, beside where each method takes it.

use std::f64::consts::TAU;

use nalgebra::Vector3;

use super::Sheet;
use super::timeline::{ALIASING, Panel, Series};
use crate::figure::canvas::{Canvas, Colour};
use crate::figure::chart::{Legend, Pen, Swatch};
use crate::problem::State;
use crate::rotation::planar_angle;

pub(super) const TRUTH: Pen = Pen::solid(Colour::INK, 2.5);

/// In the plane the methods lie on the truth, so it is a broad band beneath them.
pub(super) const PLANAR_TRUTH: Pen = Pen::solid(Colour::hex(0xc4c4c4), 14.0);

/// In greys, since colours belong to the methods.
const COMPONENTS: [(&str, Pen); 3] = [
    ("x", Pen::solid(Colour::hex(0xa8a8a8), 5.5)),
    ("y", Pen { colour: Colour::INK, width: 3.5, dashes: &[16.0, 7.0] }),
    ("z", Pen { colour: Colour::MUTED, width: 4.0, dashes: &[4.0, 5.0] }),
];

impl Sheet<'_> {
    pub(super) fn motion(&self) -> Canvas {
        let problem = &self.comparison.scenario.problem;
        let mut legend: Legend = Vec::new();
        let panels = if problem.body.planar {
            self.planar_panels()
        } else {
            legend.extend(COMPONENTS.map(|(name, pen)| (Swatch::Line(pen), format!("true {name}"))));
            let mut panels =
                vec![self.components("body angular velocity (rad/s)", |state| state.angular_velocity_body)];
            let states = &self.comparison.reference.states;
            if problem.has_loads() && states.iter().any(|state| state.position != states[0].position) {
                panels.push(self.components("centre of mass (m)", |state| state.position));
            }
            panels
        };
        legend.push((
            Swatch::Line(if problem.body.planar { PLANAR_TRUTH } else { TRUTH }),
            "true motion".to_owned(),
        ));
        let is_spinless = self
            .methods
            .iter()
            .any(|(outcome, _)| outcome.momentum_error.max.is_none() && outcome.stopped_at.is_none());
        let remark = match (self.aliases(), problem.body.planar) {
            _ if is_spinless => "The file has no angular velocity, so its spin and its L are not drawn.",
            (true, true) => {
                "A method's angle ends where it turns too far between samples to count its turns."
            }
            (true, false) => "The body turns too far between samples to join them.",
            (false, _) => "",
        };
        let (mut canvas, area) = self.page("Motion", remark, legend, &panels);
        let [left, right] = area.split_columns(0.53);
        self.stack(&mut canvas, left, &panels);
        if problem.body.planar {
            self.plane(&mut canvas, right)
        } else {
            self.sphere(&mut canvas, right)
        }
        canvas
    }

    fn components(&self, label: &str, vector: fn(&State) -> Vector3<f64>) -> Panel {
        let states = &self.comparison.reference.states;
        let curve = |axis: usize| {
            (COMPONENTS[axis].1, states.iter().map(|state| (state.t, vector(state)[axis])).collect())
        };
        Panel { swings: true, ..Panel::linear(label, (0..3).map(curve).collect()) }
    }

    fn planar_panels(&self) -> Vec<Panel> {
        let panel = |label: &str, series: fn(Vec<&State>, bool) -> Series| {
            let truth = (PLANAR_TRUTH, series(self.comparison.reference.states().collect(), true));
            let mut curves: Vec<_> = self
                .methods
                .iter()
                .map(|(outcome, pen)| (*pen, series(outcome.states().collect(), false)))
                .collect();
            // The range follows the truth and the methods that stay near it.
            let near = self.methods.iter().zip(&curves).filter(|((outcome, _), _)| stays_near(outcome));
            let y =
                Panel::linear(label, near.map(|(_, curve)| curve.clone()).chain([truth.clone()]).collect()).y;
            curves.insert(0, truth);
            Panel { y, ..Panel::linear(label, curves) }
        };
        let spin = |states: Vec<&State>, _| {
            states.iter().map(|state| (state.t, state.angular_velocity_body.z)).collect()
        };
        vec![panel("angle (rad)", unwrapped_angles), panel("spin (rad/s)", spin)]
    }
}

pub(super) fn stays_near(outcome: &crate::study::Outcome) -> bool {
    outcome.stopped_at.is_none() && outcome.energy_error.max.is_none_or(|error| error < 10.0)
}

/// The angle with its whole turns.
///
/// The truth turns as its spin says, so its turns can be counted across a wide gap. A method may lag
/// its own spin by any amount, so its curve ends at the first gap in which a turn could hide.
fn unwrapped_angles(states: Vec<&State>, is_truth: bool) -> Series {
    let mut series: Series = Vec::new();
    for (index, state) in states.iter().enumerate() {
        let before = states[index.saturating_sub(1)];
        let [from, to] = [before, state].map(|end| end.angular_velocity_body.z * (state.t - before.t));
        if !is_truth && from.abs().max(to.abs()) > ALIASING {
            break;
        }
        let angle = planar_angle(&state.orientation);
        let expected =
            series.last().map_or(angle, |last| last.1 + if is_truth { 0.5 * (from + to) } else { 0.0 });
        series.push((state.t, angle + TAU * ((expected - angle) / TAU).round()));
    }
    series
}
