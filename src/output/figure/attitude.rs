//! `attitude`: each method's Euler angles and body rates, beside the true ones.

use std::f64::consts::PI;

use super::canvas::Canvas;
use super::chart::Swatch;
use super::motion::BROAD_TRUTH;
use super::sheet::Sheet;
use super::timeline::{Panel, Series, scaled};
use crate::study::Motion;

impl Sheet<'_> {
    /// Roll, pitch and yaw, or the one angle of the plane.
    fn angle_panels(&self) -> Vec<Panel> {
        let angles = self.look.angles;
        let angle = |(index, name): (usize, &str)| {
            let series = |motion: &Motion| {
                broken_at_wraps(
                    scaled(&motion.euler_angles[index], angles.per_radian()),
                    PI * angles.per_radian(),
                )
            };
            self.beside_truth(&format!("{name} ({})", angles.name()), series)
        };
        if self.is_planar() {
            vec![angle((0, "angle"))]
        } else {
            [(2, "roll"), (1, "pitch"), (0, "yaw")].map(angle).into()
        }
    }

    pub(super) fn attitude(&self) -> Canvas {
        let is_planar = self.is_planar();
        let (left, right) = (self.angle_panels(), self.spin_panels(if is_planar { 2..3 } else { 0..3 }));
        let legend = vec![(Swatch::Line(BROAD_TRUTH), self.truth_name().to_owned())];
        let remark = if is_planar {
            ""
        } else {
            "R = Rz(yaw)·Ry(pitch)·Rx(roll), and the spins are about the body's axes."
        };
        let (mut canvas, area) = self.page("Attitude", remark, legend, &left, 0.5);
        for (area, panels) in area.split_columns(0.5).into_iter().zip([left, right]) {
            self.stack(&mut canvas, area, &panels);
        }
        canvas
    }
}

/// An angle that passes ±`half_turn` comes back in at the other side, and no line should join the two.
fn broken_at_wraps(series: Series, half_turn: f64) -> Series {
    let mut broken: Series = Vec::with_capacity(series.len());
    for (t, angle) in series {
        if broken.last().is_some_and(|last| (angle - last.1).abs() > half_turn) {
            broken.push((t, f64::NAN));
        }
        broken.push((t, angle));
    }
    broken
}
