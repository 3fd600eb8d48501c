//! `motion`: what the body does, beside where each method takes it.

use super::Sheet;
use super::timeline::Panel;
use crate::figure::canvas::{Canvas, Colour};
use crate::figure::chart::{Legend, Pen, Swatch};
use crate::measure::Envelope;
use crate::study::{Motion, Outcome};

/// The share of the page's width that the panels against time take.
const PANELS: f64 = 0.53;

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
            let history = &self.comparison.reference.history;
            let mut panels = vec![components("body angular velocity (rad/s)", &history.spin)];
            let changes = |axis: &Envelope| axis.points().iter().any(|point| point.1 != axis.points()[0].1);
            if problem.has_loads() && history.position.iter().any(changes) {
                panels.push(components("centre of mass (m)", &history.position));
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
        let loses_count = |(outcome, _): &(&Outcome, Pen)| {
            let Motion { angle, spin, .. } = &outcome.history.motion;
            angle.points().last().map(|it| it.0) != spin.points().last().map(|it| it.0)
        };
        let remark = match () {
            () if is_spinless => "The file has no angular velocity, so its spin and its L are not drawn.",
            () if self.methods.iter().any(loses_count) => {
                "A method's angle ends where it turns too far at a time to count its turns."
            }
            () => "",
        };
        let (mut canvas, area) = self.page("Motion", remark, legend, &panels, PANELS);
        let [left, right] = area.split_columns(PANELS);
        self.stack(&mut canvas, left, &panels);
        if problem.body.planar {
            self.plane(&mut canvas, right)
        } else {
            self.sphere(&mut canvas, right)
        }
        canvas
    }

    fn planar_panels(&self) -> Vec<Panel> {
        let panel = |label: &str, curve: fn(&Motion) -> &Envelope| {
            let series = |motion: &Motion| curve(motion).points().to_vec();
            let truth = (PLANAR_TRUTH, series(&self.comparison.reference.history.motion));
            let mut curves: Vec<_> =
                self.methods.iter().map(|(outcome, pen)| (*pen, series(&outcome.history.motion))).collect();
            // The range follows the truth and the methods that stay near it.
            let near = self.methods.iter().zip(&curves).filter(|((outcome, _), _)| stays_near(outcome));
            let y =
                Panel::linear(label, near.map(|(_, curve)| curve.clone()).chain([truth.clone()]).collect()).y;
            curves.insert(0, truth);
            Panel { y, ..Panel::linear(label, curves) }
        };
        vec![panel("angle (rad)", |motion| &motion.angle), panel("spin (rad/s)", |motion| &motion.spin)]
    }
}

fn components(label: &str, vector: &[Envelope; 3]) -> Panel {
    let curves = COMPONENTS.iter().zip(vector).map(|((_, pen), axis)| (*pen, axis.points().to_vec()));
    Panel::linear(label, curves.collect())
}

pub(super) fn stays_near(outcome: &Outcome) -> bool {
    outcome.stopped_at.is_none() && outcome.energy_error.max.is_none_or(|error| error < 10.0)
}
