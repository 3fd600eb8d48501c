//! `vary` over one value: each error against it.

use std::ops::Range;

use super::canvas::{Area, Canvas, Colour, Look, Point};
use super::chart::{Legend, Pen, Swatch, page, stacked};
use super::timeline::{Panel, REFERENCE_ERROR, Series, UNTRUSTED, reference_error_name};
use super::value_axis::ValueAxis;
use super::{Figure, heading, pages};
use crate::physics::gyro::Gyro;
use crate::study::{Measure, Outcome, Variation, VariedPoint};
use crate::truth::measure::Extent;

pub(super) const REFUSED: Colour = Colour::hex(0xececec);

impl Variation {
    /// `vary`, with a further page for every twelve methods. Over two values it shows one `measure`.
    pub(crate) fn figures(&self, measure: Measure) -> Vec<Figure> {
        let (look, count) = (Look::of(&self.scenario.style), self.methods.len());
        let pens = Pen::for_methods(look.theme, self.methods.iter().map(Some));
        match self.over.len() {
            1 => pages("vary", count, 48, |some| Some(self.curves(&look, some, &pens))),
            _ => pages("vary", count, 256, |some| Some(self.grid(&look, some, measure))),
        }
    }

    fn curves(&self, look: &Look, some: Range<usize>, pens: &[Pen]) -> Canvas {
        let (ValueAxis { axis: x, places, key }, angles) =
            (ValueAxis::new(look, &self.over[0], false), look.angles);
        let series = |value: &dyn Fn(&VariedPoint) -> Option<f64>| -> Series {
            places.iter().zip(&self.points).map(|(&x, point)| (x, value(point).unwrap_or(f64::NAN))).collect()
        };
        let panel = |label: &str, error: &dyn Fn(&VariedPoint, &Outcome) -> Option<f64>, also| {
            let curve = |index: usize| {
                let bounded = |it: &VariedPoint| {
                    error(it, it.outcome(&self.methods[index]).filter(|it| it.stayed_bounded())?)
                };
                (pens[index], series(&bounded))
            };
            Panel::log(label, some.clone().map(curve).collect(), also)
        };
        let (half_turn, half_turn_name) = angles.half_turn();
        let in_unit = |error: Extent| Some(error.max? * angles.per_radian());
        let drift = panel(
            &format!(
                "worst {} ({})",
                if self.scenario.problem.gyro.is_some() { "error" } else { "drift" },
                angles.name()
            ),
            &|_, it| in_unit(it.orientation_error),
            Some(half_turn),
        );
        let error_estimates =
            vec![series(&|it| Some(it.reference.as_ref()?.error_estimate * angles.per_radian()))];
        let mut panels = vec![Panel { error_estimates, ..drift }];
        let energy_label = format!("worst {} error (%)", self.energy_name());
        match self.scenario.problem.gyro {
            None => panels.push(panel(
                &energy_label,
                &|point, it| Some(100.0 * self.energy_error(point, it)?),
                None,
            )),
            Some(Gyro::Coning(..)) => {
                panels.push(panel("coning drift (°/h)", &|_, it| it.coning_drift?.measured, None))
            }
            Some(Gyro::Log(_)) => {}
        }
        if self.has_momentum_error && !look.is_compact() {
            let share = |point: &VariedPoint, it: &Outcome| {
                point.reference.as_ref()?.scales.momentum().and(it.momentum_error.max)
            };
            panels.push(panel("worst error in L (%)", &|point, it| Some(100.0 * share(point, it)?), None));
        }

        let is_unbounded = |point: &VariedPoint, index: usize| {
            point.outcome(&self.methods[index]).is_some_and(|it| !it.stayed_bounded())
        };
        let unbounded: Vec<_> =
            some.clone().filter(|&index| self.points.iter().any(|it| is_unbounded(it, index))).collect();
        let mut legend: Legend =
            some.clone().map(|index| (Swatch::Line(pens[index]), self.methods[index].to_string())).collect();
        let notes = [
            (!unbounded.is_empty(), Swatch::Cross(Colour::INK), "blew up, diverged or failed"),
            (
                panels[0].shows_reference_error(),
                Swatch::Patch(REFERENCE_ERROR),
                reference_error_name(&self.scenario),
            ),
            (
                self.points.iter().any(VariedPoint::is_too_sensitive),
                Swatch::Patch(UNTRUSTED),
                "too sensitive to compare",
            ),
            (self.points.iter().any(|it| it.error.is_some()), Swatch::Patch(REFUSED), "refused"),
        ];
        legend.extend(notes.into_iter().filter(|it| it.0).map(|(_, swatch, text)| (swatch, text.to_owned())));
        legend.extend(key);
        let (mut canvas, area) = page(look, &heading(&self.scenario, self.subject(), String::new()), &legend);

        // Crosses have rows of their own above the panels, where none can be read as an error's size.
        let pitch = 24.0 * canvas.weight;
        let charts = stacked(
            look,
            Area { top: area.top + pitch * unbounded.len() as f64, ..area },
            &x,
            panels.iter().map(Panel::slot),
        );
        for (row, &index) in unbounded.iter().enumerate() {
            for (&place, _) in places.iter().zip(&self.points).filter(|(_, point)| is_unbounded(point, index))
            {
                let at = Point::new(charts[0].point(place, 1.0).x, area.top + pitch * (row as f64 + 0.7));
                canvas.cross(at, pens[index].colour);
            }
        }
        for (chart, panel) in charts.iter().zip(&panels) {
            let (frame, x) = (chart.frame(), |index: usize| chart.point(places[index], 1.0).x);
            let half_gap = 0.5 * frame.width() / places.len() as f64;
            for (index, point) in
                self.points.iter().enumerate().filter(|(_, it)| it.error.is_some() || it.is_too_sensitive())
            {
                let (left, right) =
                    ((x(index) - half_gap).max(frame.left), (x(index) + half_gap).min(frame.right));
                canvas.rectangle(
                    Area { left, right, ..frame },
                    if point.error.is_some() { REFUSED } else { UNTRUSTED },
                );
            }
            for known in panel.error_estimates.iter().flat_map(|it| it.split(|point| point.1.is_nan())) {
                chart.shade_below(&mut canvas, REFERENCE_ERROR, known);
            }
            chart.draw_axes(&mut canvas);
            for (pen, series) in &panel.curves {
                chart.path(&mut canvas, *pen, series.iter().copied());
                // Among many points only those that no line reaches need a dot.
                let is_alone = |i: usize| {
                    [i.wrapping_sub(1), i + 1]
                        .iter()
                        .all(|&j| series.get(j).is_none_or(|it| !it.1.is_normal()))
                };
                let dotted =
                    (0..series.len()).filter(|&i| series.len() <= 25 || is_alone(i) || series[i].1 == 0.0);
                chart.dots(
                    &mut canvas,
                    pen.colour,
                    pen.width + 2.0,
                    &dotted.map(|i| series[i]).collect::<Vec<_>>(),
                );
            }
        }
        charts[0].level(&mut canvas, half_turn, half_turn_name);
        canvas
    }
}
