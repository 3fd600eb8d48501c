//! `motion`: what the body does, beside where each method takes it.

use nalgebra::Vector3;

use super::Sheet;
use super::timeline::{Panel, Series};
use crate::problem::State;
use crate::render::canvas::{Canvas, Colour};
use crate::render::chart::{Legend, Pen, Swatch};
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
            if !problem.is_free() && states.iter().any(|state| state.position != states[0].position) {
                panels.push(self.components("centre of mass (m)", |state| state.position));
            }
            panels
        };
        legend.push((
            Swatch::Line(if problem.body.planar { PLANAR_TRUTH } else { TRUTH }),
            "true motion".to_owned(),
        ));
        let remark = if self.aliases() { "The body turns too far between samples to join them." } else { "" };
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
        let panel = |label: &str, series: fn(Vec<&State>) -> Series| {
            let truth = (PLANAR_TRUTH, series(self.comparison.reference.states().collect()));
            let mut curves: Vec<_> = self
                .methods
                .iter()
                .map(|(outcome, pen)| (*pen, series(outcome.states().collect())))
                .collect();
            // The range follows the truth and the methods that stay near it.
            let near = self.methods.iter().zip(&curves).filter(|((outcome, _), _)| stays_near(outcome));
            let y =
                Panel::linear(label, near.map(|(_, curve)| curve.clone()).chain([truth.clone()]).collect()).y;
            curves.insert(0, truth);
            Panel { y, ..Panel::linear(label, curves) }
        };
        let spin = |states: Vec<&State>| {
            states.iter().map(|state| (state.t, state.angular_velocity_body.z)).collect()
        };
        vec![panel("angle (rad)", unwrapped_angles), panel("spin (rad/s)", spin)]
    }
}

pub(super) fn stays_near(outcome: &crate::study::Outcome) -> bool {
    outcome.stopped_at.is_none() && outcome.energy_error.max.is_none_or(|error| error < 10.0)
}

/// The angle with its whole turns, which the spin tells even across a wide gap between samples.
fn unwrapped_angles<'a>(states: Vec<&'a State>) -> Series {
    let mut before: Option<(&State, f64)> = None;
    let point = |state: &'a State| {
        let mut angle = planar_angle(&state.orientation);
        if let Some((last, last_angle)) = before {
            let spin = 0.5 * (last.angular_velocity_body.z + state.angular_velocity_body.z);
            let expected = last_angle + if spin.is_nan() { 0.0 } else { spin * (state.t - last.t) };
            angle += std::f64::consts::TAU * ((expected - angle) / std::f64::consts::TAU).round();
        }
        before = Some((state, angle));
        (state.t, angle)
    };
    states.into_iter().map(point).collect()
}
