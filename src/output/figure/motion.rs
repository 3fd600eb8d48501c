//! `motion`: what the body does, beside where each method takes it.

use super::canvas::{Canvas, Colour};
use super::chart::{Axis, Legend, Panel, Pen, Series, Swatch, y_values};
use super::sheet::{Curve, Sheet};
use super::timeline::scaled;
use crate::study::{Comparison, Motion};
use crate::truth::measure::Envelope;

/// The share of the page's width that the panels against time take.
const PANELS: f64 = 0.53;

const TRUTH: Pen = Pen::solid(Colour::INK, 2.5);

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
        let (mut legend, mut truth) = (Legend::default(), (BROAD_TRUTH, "true motion"));
        let mut panels = match self.truths()[..] {
            [run] if !is_planar => {
                COMPONENTS
                    .iter()
                    .for_each(|(name, pen)| legend.add(Swatch::Line(*pen), &format!("true {name}")));
                truth = (TRUTH, self.look.pick("true angular momentum", "true L"));
                self.true_components(run)
            }
            _ => self.angular_velocity_panels(),
        };
        if is_planar {
            let label = format!("angle ({})", angles.name());
            panels.insert(0, self.beside_truth(&label, &|motion| scaled(&motion.angle, angles.per_radian())));
        }
        legend.add(Swatch::Line(truth.0), truth.1);
        let has_no_rates =
            |it: &Curve| it.outcome.momentum_error.max.is_none() && it.outcome.stopped_at.is_none();
        let remark = match () {
            () if self.curves.iter().any(has_no_rates) => {
                "The file has no angular velocity, so neither that nor its angular momentum is drawn."
            }
            () if is_planar && self.curves.iter().any(|it| it.outcome.history.motion.has_lost_count) => {
                "A method's angle ends where it rotates too far at a time for its revolutions to be counted."
            }
            () => "",
        };
        let (mut canvas, area) = self.page("Motion", remark, legend, &panels, PANELS);
        let [left, right] = area.split_columns(PANELS);
        self.stack(&mut canvas, left, &panels);
        if is_planar {
            self.plane(&mut canvas, right)
        } else {
            self.sphere(&mut canvas, right, truth.0)
        }
        canvas
    }

    fn true_components(&self, run: &Comparison) -> Vec<Panel> {
        let panel = |label: &str, vector: &[Envelope; 3], factor: f64| {
            let curves = [0, 1, 2].map(|axis| (COMPONENTS[axis].1, scaled(&vector[axis], factor)));
            let values = curves.each_ref().map(|(_, series)| y_values(series)).concat();
            Panel::new(Axis::linear(label, &values), curves.into())
        };
        let (angles, history) = (self.look.angles, &run.reference.history);
        let label = format!(
            "{} ({}/s)",
            self.look.pick("angular velocity in the body frame", "angular velocity"),
            angles.name()
        );
        let mut panels = vec![panel(&label, &history.motion.omega_body, angles.per_radian())];
        let changes = |axis: &Envelope| axis.points().iter().any(|point| point.1 != axis.points()[0].1);
        if run.scenario.problem.has_loads() && history.position.iter().any(changes) {
            panels.push(panel(
                self.look.pick("position of the centre of mass (m)", "position (m)"),
                &history.position,
                1.0,
            ));
        }
        panels
    }

    /// A panel for each component in the body frame. In the plane there is one.
    pub(super) fn angular_velocity_panels(&self) -> Vec<Panel> {
        let angles = self.look.angles;
        let panel = |axis: usize, name: &str| {
            let label = format!("{name} ({}/s)", angles.name());
            self.beside_truth(&label, &|motion| scaled(&motion.omega_body[axis], angles.per_radian()))
        };
        let name = self.look.pick("angular velocity, body", "body rate");
        match self.is_planar() {
            true => vec![panel(2, "angular velocity")],
            false => (0..3).map(|axis| panel(axis, &format!("{name} {}", COMPONENTS[axis].0))).collect(),
        }
    }

    /// Each method's curve on top of its true one. The range follows the truth and the methods that stay near it.
    pub(super) fn beside_truth(&self, label: &str, series: &dyn Fn(&Motion) -> Series) -> Panel {
        let (mut curves, mut shown) = (Vec::new(), Vec::new());
        for (pen, motion, is_near) in self.motions() {
            let series = series(motion);
            shown.extend(if is_near { y_values(&series) } else { Vec::new() });
            curves.push((pen, series));
        }
        Panel::new(Axis::linear(label, &shown), curves)
    }

    /// The true motions and then the methods', each with its pen, and whether it stays near the truth.
    pub(super) fn motions(&self) -> Vec<(Pen, &Motion, bool)> {
        let mut motions = Vec::new();
        for run in self.truths() {
            motions.push((BROAD_TRUTH, &run.reference.history.motion, true));
        }
        for Curve { outcome, pen, .. } in self.curves {
            let is_near =
                outcome.stopped_at.is_none() && outcome.energy_error.max.is_none_or(|error| error < 10.0);
            motions.push((*pen, &outcome.history.motion, is_near));
        }
        motions
    }
}
