//! `attitude`: each method's Euler angles and angular velocity, beside the true ones.

use super::canvas::Canvas;
use super::chart::{Legend, Series, Swatch};
use super::motion::BROAD_TRUTH;
use super::sheet::Sheet;
use super::timeline::scaled;
use crate::study::Motion;

impl Sheet<'_> {
    pub(super) fn attitude(&self) -> Canvas {
        let (is_planar, unit) = (self.is_planar(), self.look.angles);
        let angle = |index: usize, name: &str| {
            let series = |motion: &Motion| scaled(&motion.euler_angles[index], unit.per_radian());
            let label = format!("{name} ({})", unit.name());
            self.beside_truth(&label, &|motion| broken_at_wraps(series(motion), unit.largest_error().0))
        };
        let left = match is_planar {
            true => vec![angle(0, "angle")],
            false => vec![angle(2, "roll angle"), angle(1, "pitch angle"), angle(0, "yaw angle")],
        };
        let (right, mut legend) = (self.angular_velocity_panels(), Legend::default());
        legend.add(Swatch::Line(BROAD_TRUTH), self.truth_name());
        let (subject, remark) = match is_planar {
            true => ("Angle and angular velocity", ""),
            false => ("Euler angles and angular velocity", "R\u{a0}=\u{a0}Rz(yaw)·Ry(pitch)·Rx(roll)."),
        };
        let (mut canvas, area) = self.page(subject, remark, legend, &left, 0.5);
        for (area, panels) in area.split_columns(0.5).into_iter().zip([left, right]) {
            self.stack(&mut canvas, area, &panels);
        }
        canvas
    }
}

/// An angle that passes ±`limit` comes back in at the other side, and no line should join the two.
fn broken_at_wraps(series: Series, limit: f64) -> Series {
    let mut broken: Series = Vec::with_capacity(series.len());
    for (t, angle) in series {
        if broken.last().is_some_and(|last| (angle - last.1).abs() > limit) {
            broken.push((t, f64::NAN));
        }
        broken.push((t, angle));
    }
    broken
}
