//! `motion`: what the body does, beside where each method takes it.

use std::ops::Range;

use super::canvas::{Canvas, Colour};
use super::chart::{Legend, Pen, Swatch};
use super::sheet::{Curve, Sheet};
use super::timeline::{Panel, Series, scaled};
use crate::study::{Comparison, Motion, Outcome};
use crate::truth::measure::Envelope;

/// The share of the page's width that the panels against time take.
const PANELS: f64 = 0.53;

pub(super) const TRUTH: Pen = Pen::solid(Colour::INK, 2.5);

/// Where the methods lie on the truth, it is a broad band beneath them.
pub(super) const BROAD_TRUTH: Pen = Pen::solid(Colour::hex(0xc4c4c4), 14.0);

/// In greys, since colours belong to the methods.
const COMPONENTS: [(&str, Pen); 3] = [
    ("x", Pen::solid(Colour::hex(0xa8a8a8), 5.5)),
    ("y", Pen { colour: Colour::INK, width: 3.5, dashes: &[16.0, 7.0] }),
    ("z", Pen { colour: Colour::MUTED, width: 4.0, dashes: &[4.0, 5.0] }),
];

impl Sheet<'_> {
    pub(super) fn motion(&self) -> Canvas {
        let (angles, is_planar) = (self.look.angles, self.is_planar());
        let mut legend: Legend = Vec::new();
        let panels = match self.truths()[..] {
            _ if is_planar => {
                let label = format!("angle ({})", angles.name());
                let angle = self.beside_truth(&label, |motion| scaled(&motion.angle, angles.per_radian()));
                [angle].into_iter().chain(self.spin_panels(2..3)).collect()
            }
            [run] => {
                legend.extend(COMPONENTS.map(|(name, pen)| (Swatch::Line(pen), format!("true {name}"))));
                self.true_components(run)
            }
            _ => self.spin_panels(0..3),
        };
        let (truth, name) = if legend.is_empty() { (BROAD_TRUTH, "true motion") } else { (TRUTH, "true L") };
        legend.push((Swatch::Line(truth), name.to_owned()));
        let is_spinless =
            |it: &Curve| it.outcome.momentum_error.max.is_none() && it.outcome.stopped_at.is_none();
        let remark = match () {
            () if self.curves.iter().any(is_spinless) => {
                "The file has no angular velocity, so its spin and its L are not drawn."
            }
            () if is_planar && self.curves.iter().any(|it| it.outcome.history.motion.has_lost_count) => {
                "A method's angle ends where it turns too far at a time to count its turns."
            }
            () => "",
        };
        let (mut canvas, area) = self.page("Motion", remark, legend, &panels, PANELS);
        let [left, right] = area.split_columns(PANELS);
        self.stack(&mut canvas, left, &panels);
        if is_planar {
            self.plane(&mut canvas, right)
        } else {
            self.sphere(&mut canvas, right, truth)
        }
        canvas
    }

    fn true_components(&self, run: &Comparison) -> Vec<Panel> {
        let panel = |label: &str, vector: &[Envelope; 3], factor: f64| {
            let curves = COMPONENTS.iter().zip(vector).map(|((_, pen), axis)| (*pen, scaled(axis, factor)));
            Panel::linear(label, curves.collect())
        };
        let (angles, history) = (self.look.angles, &run.reference.history);
        let label = format!("{} ({}/s)", self.look.pick("body angular velocity", "body spin"), angles.name());
        let mut panels = vec![panel(&label, &history.motion.spin, angles.per_radian())];
        let changes = |axis: &Envelope| axis.points().iter().any(|point| point.1 != axis.points()[0].1);
        if run.scenario.problem.has_loads() && history.position.iter().any(changes) {
            panels.push(panel("centre of mass (m)", &history.position, 1.0));
        }
        panels
    }

    /// A panel for the spin about each of these axes of the body.
    pub(super) fn spin_panels(&self, axes: Range<usize>) -> Vec<Panel> {
        let (angles, is_only_one) = (self.look.angles, axes.len() == 1);
        let panel = |axis: usize| {
            let about = if is_only_one { String::new() } else { format!("{} ", COMPONENTS[axis].0) };
            let label = format!("{about}spin ({}/s)", angles.name());
            self.beside_truth(&label, |motion| scaled(&motion.spin[axis], angles.per_radian()))
        };
        axes.map(panel).collect()
    }

    /// Each method's curve on top of its true one.
    pub(super) fn beside_truth(&self, label: &str, series: impl Fn(&Motion) -> Series) -> Panel {
        let truths =
            self.truths().into_iter().map(|run| (BROAD_TRUTH, series(&run.reference.history.motion)));
        let curve = |it: &Curve| (it.pen, series(&it.outcome.history.motion));
        // The range follows the truth and the methods that stay near it.
        let near = self.curves.iter().filter(|it| stays_near(it.outcome)).map(curve);
        let y = Panel::linear(label, truths.clone().chain(near).collect()).y;
        Panel { y, ..Panel::linear(label, truths.chain(self.curves.iter().map(curve)).collect()) }
    }
}

pub(super) fn stays_near(outcome: &Outcome) -> bool {
    outcome.stopped_at.is_none() && outcome.energy_error.max.is_none_or(|error| error < 10.0)
}
