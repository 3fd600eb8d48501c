//! `convergence` and `cost`.

use super::canvas::{Align, Canvas, Colour, Look, Point};
use super::chart::{Axis, Chart, Extras, Legend, Pen, Swatch, page, with_power};
use super::timeline::{REFERENCE_ERROR, reference_error_name};
use super::{Figure, heading, pages};
use crate::base::text::rounded;
use crate::input::scenario::SWEEP_FIGURES;
use crate::study::{Convergence, Sweep, Trial};

const GUIDE: Pen = Pen::solid(Colour::hex(0xb0b0b0), 2.0);
const TOLERANCE: Pen = Pen::dashed(Colour::INK, 2.5);

/// A run's error in the unit that is drawn. One that blew up gets a cross, however well it held its orientation.
fn error(look: &Look, trial: &Trial) -> f64 {
    if trial.blew_up { f64::INFINITY } else { trial.error * look.angles.per_radian() }
}

impl Sweep {
    /// `convergence`, the error against the step, and `cost`, the error against the time taken.
    pub fn figures(&self) -> Vec<Figure> {
        let (style, look) = (&self.scenario.style, &Look::of(&self.scenario.style));
        let pens = Pen::for_methods(look.theme, self.methods.iter().map(|it| Some(&it.source)));
        let methods: Vec<_> = self.methods.iter().zip(pens).collect();
        let draw = |name: &str, methods: &[(&Convergence, Pen)]| {
            if name == "cost" {
                let subject = "Cost, on the machine that drew this";
                return self.plot(look, methods, subject, "time for the run (s)", |trial| trial.seconds).0;
            }
            let (mut canvas, chart) = self.plot(look, methods, "Convergence", "step (s)", |trial| trial.dt);
            slope_guides(&mut canvas, &chart, methods);
            canvas
        };
        let figure = |name| pages(name, methods.len(), 48, |some| Some(draw(name, &methods[some])));
        style.chosen(&SWEEP_FIGURES, &SWEEP_FIGURES).into_iter().flat_map(figure).collect()
    }

    fn plot(
        &self,
        look: &Look,
        methods: &[(&Convergence, Pen)],
        subject: &str,
        label: &str,
        x: fn(&Trial) -> f64,
    ) -> (Canvas, Chart) {
        let trials = || methods.iter().flat_map(|(it, _)| it.points.iter().chain(&it.largest_step));
        let (angles, errors) = (look.angles, || trials().map(|trial| error(look, trial)));
        let (half_turn, half_turn_name) = angles.half_turn();
        let (tolerance, own_error) =
            (self.tolerance.map(|it| it * angles.per_radian()), self.reference_error * angles.per_radian());
        let y = Axis::log(
            &format!("worst orientation error ({})", angles.name()),
            errors().chain([half_turn]).chain(tolerance),
        );
        let shows_reference_error = y.fraction(own_error) > 0.0;
        let entry = |(it, pen): &(&Convergence, Pen)| {
            let at = if it.source.group() > 1 { " at its turns" } else { "" };
            let order = it.observed_order.map_or(String::new(), |order| format!(" (order {order:.1}{at})"));
            (Swatch::Line(*pen), format!("{}{order}", it.method))
        };
        let mut legend: Legend = methods.iter().map(entry).collect();
        let notes = [
            self.tolerance.map(|it| {
                (Swatch::Line(TOLERANCE), format!("tolerance, {}", with_power(&angles.written_exactly(it))))
            }),
            shows_reference_error
                .then(|| (Swatch::Patch(REFERENCE_ERROR), reference_error_name(&self.scenario).to_owned())),
            errors()
                .any(f64::is_infinite)
                .then(|| (Swatch::Cross(Colour::INK), "blew up, diverged or failed".to_owned())),
        ];
        legend.extend(notes.into_iter().flatten());
        let subject = format!("{subject}. Runs of {} s.", rounded(self.scenario.duration(), 6));
        let details = format!(
            "The reference is {}.",
            self.scenario.accuracy_in_words(&with_power(&angles.written(self.reference_error)))
        );
        let (mut canvas, area) = page(look, &heading(&self.scenario, subject, details), &legend);

        let extras = Extras { zero_band: errors().any(|error| error == 0.0), ..Extras::default() };
        let chart = Chart::new(look, area, Axis::snug_log(label, trials().map(x), 0.1), y, extras);
        let (left, right) = chart.x.range();
        if shows_reference_error {
            chart.shade_below(&mut canvas, REFERENCE_ERROR, &[(left, own_error), (right, own_error)]);
        }
        chart.draw_axes(&mut canvas);
        chart.level(&mut canvas, half_turn, half_turn_name);
        tolerance
            .into_iter()
            .for_each(|level| chart.path(&mut canvas, TOLERANCE, [(left, level), (right, level)]));
        for (row, (method, pen)) in methods.iter().enumerate() {
            let values: Vec<_> = method.points.iter().map(|trial| (x(trial), error(look, trial))).collect();
            chart.path(&mut canvas, *pen, values.iter().copied());
            chart.dots(&mut canvas, pen.colour, pen.width + 2.0, &values);
            // Staggered, so that methods that fail together both show.
            let height = chart.area.top
                + canvas.weight * (14.0 + 22.0 * row as f64) % (0.5 * chart.area.height()).max(1.0);
            for &(x, _) in values.iter().filter(|(_, error)| error.is_infinite()) {
                canvas.cross(Point::new(chart.point(x, 1.0).x, height), pen.colour);
            }
        }
        (canvas, chart)
    }
}

/// A line of each whole order that some method shows, a little below that method's curve.
fn slope_guides(canvas: &mut Canvas, chart: &Chart, methods: &[(&Convergence, Pen)]) {
    let (look, mut labels) = (canvas.look, Vec::<Point>::new());
    for order in 1..=8 {
        // The curve of a rule that turns once in a group does not show its order.
        let of_order = methods
            .iter()
            .filter(|(it, _)| it.source.group() == 1)
            .filter(|(it, _)| it.observed_order.is_some_and(|found| found.round() == f64::from(order)));
        // Of each method, its last point that is still on the slope; of those, the lowest.
        let on_slope = |it: &Convergence| {
            let is_steep =
                |pair: &&[Trial]| ((pair[0].error / pair[1].error).log2() - f64::from(order)).abs() < 0.3;
            it.points.windows(2).rfind(is_steep).map(|pair| pair[0]).filter(|trial| !trial.blew_up)
        };
        let constant = |trial: &Trial| trial.error.ln() - f64::from(order) * trial.dt.ln();
        let Some(from) =
            of_order.filter_map(|(it, _)| on_slope(it)).min_by(|a, b| constant(a).total_cmp(&constant(b)))
        else {
            continue;
        };
        let ends = [1.0, 10f64.powf(1.5 / f64::from(order).sqrt())].map(|factor: f64| {
            let steepness = (chart.point(from.dt * 2.0, error(&look, &from) * 2f64.powi(order))
                - chart.point(from.dt, error(&look, &from)))
            .normalize();
            chart.point(from.dt * factor, error(&look, &from) * factor.powi(order))
                + Point::new(-steepness.y, steepness.x) * 22.0 * canvas.weight
        });
        GUIDE.trace(canvas, &chart.area, &ends);
        let (text, at) = (format!("slope {order}"), (ends[0] + ends[1]) / 2.0 + Point::new(8.0, 16.0));
        let is_clear =
            labels.iter().all(|other| (other.x - at.x).abs() > 90.0 || (other.y - at.y).abs() > 24.0);
        if is_clear
            && chart.area.holds(&at)
            && chart.area.holds(&(at + Point::new(look.notes().width(&text), 10.0)))
        {
            canvas.text(text, at, look.notes(), Align::Left, Colour::MUTED);
            labels.push(at);
        }
    }
}
