//! `convergence` and `cost`.

use std::f64::consts::PI;

use super::timeline::REFERENCE_ERROR;
use super::{Figure, PER_PAGE};
use crate::figure::canvas::{Align, Canvas, Colour, Point};
use crate::figure::chart::{Axis, Chart, Extras, Legend, NOTES, Pen, Swatch, page, with_power};
use crate::study::{Convergence, Sweep, Trial};
use crate::text::{rounded, scientific};

const GUIDE: Pen = Pen::solid(Colour::hex(0xb0b0b0), 2.0);
const TOLERANCE: Pen = Pen::dashed(Colour::INK, 2.5);

fn is_unbounded(trial: &Trial) -> bool {
    trial.error.is_infinite() || trial.blew_up
}

/// A run that blew up gets a cross, however well it held its orientation.
fn error(trial: &Trial) -> f64 {
    if is_unbounded(trial) { f64::INFINITY } else { trial.error }
}

impl Sweep {
    /// `convergence`, the error against the step, and `cost`, the error against the time taken.
    pub fn figures(&self) -> Vec<Figure> {
        let pens = Pen::for_methods(self.methods.iter().map(|it| Some(&it.source)));
        let methods: Vec<_> = self.methods.iter().zip(pens).collect();
        let both = |(page, methods)| {
            let (mut convergence, chart) = self.plot(methods, "Convergence", "step (s)", |trial| trial.dt);
            slope_guides(&mut convergence, &chart, methods);
            let (cost, _) =
                self.plot(methods, "Cost, on the machine that drew this", "time for the run (s)", |trial| {
                    trial.seconds
                });
            [Figure::new("convergence", page, convergence), Figure::new("cost", page, cost)]
        };
        methods.chunks(PER_PAGE).enumerate().flat_map(both).collect()
    }

    fn plot(
        &self,
        methods: &[(&Convergence, Pen)],
        subject: &str,
        label: &str,
        x: fn(&Trial) -> f64,
    ) -> (Canvas, Chart) {
        let trials = || methods.iter().flat_map(|(it, _)| it.points.iter().chain(&it.largest_step));
        let y =
            Axis::log("worst orientation error (rad)", trials().map(error).chain([PI]).chain(self.tolerance));
        let shows_reference_error = y.fraction(self.reference_error) > 0.0;
        let entry = |(it, pen): &(&Convergence, Pen)| {
            let order = it.observed_order.map_or(String::new(), |order| format!(" (order {order:.1})"));
            (Swatch::Line(*pen), format!("{}{order}", it.method))
        };
        let mut legend: Legend = methods.iter().map(entry).collect();
        legend.extend(
            self.tolerance.map(|it| {
                (Swatch::Line(TOLERANCE), format!("tolerance, {} rad", with_power(&rounded(it, 3))))
            }),
        );
        legend.extend(
            shows_reference_error
                .then(|| (Swatch::Patch(REFERENCE_ERROR), "the reference's own error".to_owned())),
        );
        let stops = if trials().any(is_unbounded) {
            " A cross is a run that blew up, diverged or failed."
        } else {
            ""
        };
        let accuracy = with_power(&scientific(self.reference_error));
        let subtitle = format!(
            "{subject}. Runs of {} s; reference good to {accuracy} rad.{stops}",
            rounded(self.scenario.duration(), 6)
        );
        let (mut canvas, area) = page(&self.scenario.title(), &subtitle, &legend);

        let extras = Extras { zero_band: trials().any(|trial| error(trial) == 0.0), ..Extras::default() };
        let chart = Chart::new(area, Axis::snug_log(label, trials().map(x), 0.1), y, extras);
        let (left, right) = chart.x.range();
        if shows_reference_error {
            chart.shade_below(
                &mut canvas,
                REFERENCE_ERROR,
                &[(left, self.reference_error), (right, self.reference_error)],
            );
        }
        chart.draw_axes(&mut canvas);
        chart.level(&mut canvas, PI, "π");
        self.tolerance
            .into_iter()
            .for_each(|level| chart.path(&mut canvas, TOLERANCE, [(left, level), (right, level)]));
        for (method, pen) in methods {
            let values: Vec<_> = method.points.iter().map(|trial| (x(trial), error(trial))).collect();
            chart.path(&mut canvas, *pen, values.iter().copied());
            chart.dots(&mut canvas, pen.colour, pen.width + 2.0, &values);
            for &(x, _) in values.iter().filter(|(_, error)| error.is_infinite()) {
                canvas.cross(Point::new(chart.point(x, 1.0).x, chart.area.top + 14.0), pen.colour);
            }
        }
        (canvas, chart)
    }
}

/// A line of each whole order that some method shows, a little below that method's curve.
fn slope_guides(canvas: &mut Canvas, chart: &Chart, methods: &[(&Convergence, Pen)]) {
    let mut labels: Vec<Point> = Vec::new();
    for order in 1..=8 {
        let of_order = methods
            .iter()
            .filter(|(it, _)| it.observed_order.is_some_and(|found| found.round() == f64::from(order)));
        // Of each method, its last point that is still on the slope; of those, the lowest.
        let on_slope = |it: &Convergence| {
            let is_steep =
                |pair: &&[Trial]| ((pair[0].error / pair[1].error).log2() - f64::from(order)).abs() < 0.3;
            it.points.windows(2).rfind(is_steep).map(|pair| pair[0])
        };
        let constant = |trial: &Trial| trial.error.ln() - f64::from(order) * trial.dt.ln();
        let Some(from) =
            of_order.filter_map(|(it, _)| on_slope(it)).min_by(|a, b| constant(a).total_cmp(&constant(b)))
        else {
            continue;
        };
        let ends = [1.0, 10f64.powf(1.5 / f64::from(order).sqrt())].map(|factor: f64| {
            let steepness = (chart.point(from.dt * 2.0, from.error * 2f64.powi(order))
                - chart.point(from.dt, from.error))
            .normalize();
            chart.point(from.dt * factor, from.error * factor.powi(order))
                + Point::new(-steepness.y, steepness.x) * 22.0
        });
        GUIDE.trace(canvas, &chart.area, &ends);
        let (text, at) = (format!("slope {order}"), (ends[0] + ends[1]) / 2.0 + Point::new(8.0, 16.0));
        let is_clear =
            labels.iter().all(|other| (other.x - at.x).abs() > 90.0 || (other.y - at.y).abs() > 24.0);
        if is_clear && chart.area.holds(&at) && chart.area.holds(&(at + Point::new(NOTES.width(&text), 10.0)))
        {
            canvas.text(text, at, NOTES, Align::Left, Colour::MUTED);
            labels.push(at);
        }
    }
}
