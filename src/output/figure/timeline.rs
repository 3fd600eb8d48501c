//! What a run's figures share: the heading, the legend, and stacked panels against time.

use super::canvas::{Area, Canvas, Colour, Point};
use super::chart::{Axis, Chart, Heading, Legend, Panel, Pen, Series, Swatch, page, stacked, with_power};
use super::sheet::{Curve, Sheet};
use crate::base::text::rounded;
use crate::physics::gyro::Gap;
use crate::study::Comparison;
use crate::truth::measure::Envelope;

pub(super) const REFERENCE_ERROR: Colour = Colour::hex(0xd9d9d9);
pub(super) const UNTRUSTED: Colour = Colour::hex(0xfbeed5);

const GAP: Colour = Colour::hex(0xf3c7a8);

pub(super) const REFERENCE_ERROR_NAME: &str = "estimated error of the reference";
pub(super) const UNBOUNDED: &str = "blew up, diverged or failed";
pub(super) const TOO_SENSITIVE: &str = "motion too sensitive to compare";

/// A curve's points, in another unit.
pub(super) fn scaled(envelope: &Envelope, factor: f64) -> Series {
    envelope.points().iter().map(|&(t, y)| (t, factor * y)).collect()
}

impl Sheet<'_> {
    /// An error's curve for each method that has it. The start is left out where it has no error yet.
    pub(super) fn error_curves<'c>(
        &'c self,
        error: &dyn Fn(&'c Curve) -> Option<&'c Envelope>,
        value: &dyn Fn(f64) -> f64,
    ) -> Vec<(Pen, Series)> {
        let series = |envelope: &Envelope| {
            let points = envelope.points().iter().filter(|&&(t, y)| t > 0.0 || y.abs() > 1e-14);
            points.map(|&(t, y)| (t, value(y))).collect()
        };
        self.curves.iter().filter_map(|curve| Some((curve.pen, series(error(curve)?)))).collect()
    }

    fn trusted_until(&self) -> Option<f64> {
        self.curves.iter().filter_map(|curve| curve.run.reference.trusted_until).reduce(f64::min)
    }

    /// Those of the logs on the page.
    fn gaps(&self) -> Vec<&Gap> {
        let mut gaps = Vec::new();
        for Comparison { scenario, .. } in self.truths() {
            gaps.extend(scenario.problem.log().map_or(&[][..], |log| log.gaps_until(scenario.duration())));
        }
        gaps
    }

    fn time_axis(&self) -> Axis {
        let (mut start, mut end, window) = (f64::INFINITY, 0f64, self.curves[0].run.scenario.style.time);
        for Curve { run, outcome, .. } in self.curves {
            start = start.min(run.reference.samples[0].state.t);
            end = end.max(outcome.stopped_at.unwrap_or(0.0)).max(run.reference.last.t);
        }
        let (from, to) =
            window.map_or((start, end), |(from, to)| (from, if end > from { to.min(end) } else { to }));
        Axis::exactly("time (s)", from, to)
    }

    /// The heading and the legend, which starts with `legend` and goes on with the methods. The
    /// panels will take the share `width` of the page.
    pub(super) fn page(
        &self,
        subject: &str,
        remark: &str,
        mut legend: Legend,
        panels: &[Panel],
        width: f64,
    ) -> (Canvas, Area) {
        let (look, first, truths) = (&self.look, self.curves[0].run, self.truths());
        for Curve { outcome, pen, label, .. } in self.curves {
            match outcome.mishap() {
                None => legend.add(Swatch::Line(*pen), label),
                Some(failure) => legend.add(Swatch::Crossed(*pen), &format!("{label}: {failure}")),
            }
        }
        let is_shaded = panels.iter().any(Panel::shows_reference_error);
        legend.add_if(is_shaded, Swatch::Patch(REFERENCE_ERROR), REFERENCE_ERROR_NAME);
        legend.add_if(!self.gaps().is_empty(), Swatch::Patch(GAP), "a gap in the log");
        // The legend takes room from the panels, so their bands are judged at about their size.
        let rough = Area::at(Point::zeros(), Point::new(0.96 * width * look.width, 0.75 * look.height));
        let charts = stacked(look, rough, &self.time_axis(), panels);
        let has_band =
            |(chart, panel): (&Chart, &Panel)| panel.curves.iter().any(|(_, series)| chart.has_band(series));
        let band = look.pick("band: oscillates too fast to draw", "band: fast oscillation");
        legend.add_if(charts.iter().zip(panels).any(has_band), Swatch::Band, band);
        legend.add_if(self.trusted_until().is_some(), Swatch::Patch(UNTRUSTED), TOO_SENSITIVE);

        let estimate = truths.iter().map(|run| run.reference.error_estimate).fold(0.0, f64::max);
        let accuracy = match self.trusted_until() {
            None => first.scenario.accuracy_in_words(&with_power(&look.angles.written(estimate))),
            Some(t) => format!("trusted until {} s", rounded(t, 3)),
        };
        let source = match truths.len() {
            1 => format!("The {} reference is", first.reference.kind.word()),
            _ => "The references are".to_owned(),
        };
        let of_log = self.curves.iter().find(|it| it.run.scenario.problem.log().is_some());
        let heading = Heading {
            title: self.overlay.title(),
            subject: format!("{subject}.{}", self.overlay.in_common()),
            details: format!("{source} {accuracy}. {remark}"),
            provisos: of_log.map_or(first, |it| it.run).scenario.provisos(),
        };
        page(look, &heading, &legend)
    }

    /// Draws panels one above the other, and returns their charts.
    pub(super) fn stack(&self, canvas: &mut Canvas, area: Area, panels: &[Panel]) -> Vec<Chart> {
        let charts = stacked(&self.look, area, &self.time_axis(), panels);
        charts.iter().zip(panels).for_each(|(chart, panel)| self.draw_panel(canvas, chart, panel));
        charts
    }

    fn draw_panel(&self, canvas: &mut Canvas, chart: &Chart, panel: &Panel) {
        let frame = chart.frame();
        let x = |t: f64| chart.point(t, 1.0).x;
        if let Some(left) = self.trusted_until().map(x).filter(|&left| left < frame.right) {
            canvas.rectangle(Area { left: left.max(frame.left), ..frame }, UNTRUSTED);
        }
        if panel.shows_reference_error() {
            panel
                .error_estimates
                .iter()
                .for_each(|series| chart.shade_below(canvas, REFERENCE_ERROR, series));
        }
        let mut drawn_until = frame.left;
        for gap in self.gaps() {
            let (from, to) = (x(gap.from), x(gap.to));
            // The shortest must show, and a thousand in one pixel need one patch.
            let (left, right) = (from.max(frame.left), to.max(from + 3.0).min(frame.right));
            if to > frame.left && from < frame.right && (right - drawn_until).abs() >= 2.0 {
                canvas.rectangle(Area { left, right, ..frame }, GAP);
                drawn_until = right;
            }
        }
        chart.draw_axes(canvas);
        for (pen, series) in &panel.curves {
            chart.curve(canvas, *pen, series);
            if series.len() <= 12 {
                chart.dots(canvas, pen.colour, pen.width + 2.0, series);
            }
        }
        let failure = |it: &Curve| Some((x(it.outcome.blew_up_at.or(it.outcome.stopped_at)?), it.pen.colour));
        let failures =
            self.curves.iter().filter_map(failure).filter(|&(x, _)| frame.holds(&Point::new(x, frame.top)));
        for (index, (x, colour)) in failures.enumerate() {
            Pen::dashed(colour, 2.0).stroke(canvas, &[Point::new(x, frame.top), Point::new(x, frame.bottom)]);
            // Staggered, so that methods that stop together both show.
            let down = canvas.weight * 16.0
                + (canvas.weight * 26.0 * index as f64) % (frame.height() - 32.0).max(1.0);
            canvas.cross(Point::new(x, frame.top + down), colour);
        }
    }
}
