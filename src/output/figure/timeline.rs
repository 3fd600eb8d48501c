//! What a run's figures share: the heading, the legend, and stacked panels against time.

use super::canvas::{Area, Canvas, Colour, Point};
use super::chart::{Axis, Chart, Heading, Legend, Pen, Swatch, page, stacked, with_power};
use super::sheet::{Curve, Sheet};
use crate::base::text::rounded;
use crate::input::scenario::Scenario;
use crate::physics::gyro::Gap;
use crate::truth::measure::Envelope;

pub(super) const REFERENCE_ERROR: Colour = Colour::hex(0xd9d9d9);
pub(super) const UNTRUSTED: Colour = Colour::hex(0xfbeed5);

const GAP: Colour = Colour::hex(0xf3c7a8);

pub(super) type Series = Vec<(f64, f64)>;

/// What the legend calls the shade below the reference's error.
pub(super) fn reference_error_name(scenario: &Scenario) -> &'static str {
    if scenario.problem.log().is_some() { "the reference's doubt" } else { "the reference's own error" }
}

/// One panel against time.
pub(super) struct Panel {
    pub y: Axis,
    /// Its share of the height.
    pub weight: f64,
    pub curves: Vec<(Pen, Series)>,
    /// Each reference's own error, to shade.
    pub error_estimates: Vec<Series>,
}

impl Panel {
    pub fn linear(label: &str, curves: Vec<(Pen, Series)>) -> Self {
        let y = Axis::linear(label, curves.iter().flat_map(|(_, series)| series).map(|point| point.1));
        Self { y, weight: 1.0, curves, error_estimates: Vec::new() }
    }

    /// Sizes on a log axis that includes `also`. Brief dips run off the bottom, and a blow-up off the top.
    pub fn log(label: &str, curves: Vec<(Pen, Series)>, also: Option<f64>) -> Self {
        let range = |(_, series): &(Pen, Series)| {
            let mut sizes: Vec<f64> = series.iter().map(|point| point.1).filter(|&size| size > 0.0).collect();
            sizes.sort_by(f64::total_cmp);
            Some((sizes.get(sizes.len() / 40).copied()?, sizes.last().copied()?))
        };
        let ranges: Vec<_> = curves.iter().filter_map(range).collect();
        let ceiling = 1e6 * ranges.iter().map(|range| range.0).reduce(f64::min).unwrap_or(1.0).max(1.0);
        let ends = ranges.iter().flat_map(|&(low, high)| {
            [low.max(1e-6 * high.min(1e-14)), high].map(|end| end.min(0.9 * ceiling))
        });
        let y = Axis::log(label, ends.chain(also).chain(ranges.is_empty().then_some(1e-15)));
        Self { y, weight: 1.0, curves, error_estimates: Vec::new() }
    }

    pub fn shows_reference_error(&self) -> bool {
        self.error_estimates.iter().flatten().any(|point| self.y.fraction(point.1) > 0.01)
    }

    /// The panel as [`stacked`] takes it.
    pub fn slot(&self) -> (Axis, f64, bool) {
        let has_zeros = self.curves.iter().flat_map(|(_, series)| series).any(|point| point.1 == 0.0);
        (self.y.clone(), self.weight, self.y.is_log() && has_zeros)
    }
}

/// A curve's points, in another unit.
pub(super) fn scaled(envelope: &Envelope, factor: f64) -> Series {
    envelope.points().iter().map(|&(t, y)| (t, factor * y)).collect()
}

impl Sheet<'_> {
    /// An error's curve for each method that has it. The start is left out where it has no error yet.
    pub(super) fn error_curves<'c>(
        &'c self,
        error: impl Fn(&'c Curve) -> Option<&'c Envelope>,
        value: impl Fn(f64) -> f64,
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
    fn gaps(&self) -> impl Iterator<Item = &Gap> {
        let scenarios = self.truths().into_iter().map(|run| &run.scenario);
        scenarios.filter_map(|it| Some(it.problem.log()?.gaps_until(it.duration()))).flatten()
    }

    fn time_axis(&self) -> Axis {
        let start =
            self.curves.iter().map(|it| it.run.reference.samples[0].state.t).fold(f64::INFINITY, f64::min);
        let ends =
            self.curves.iter().map(|it| it.outcome.stopped_at.unwrap_or(0.0).max(it.run.reference.last.t));
        let (end, window) = (ends.fold(0.0, f64::max), self.curves[0].run.scenario.style.time);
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
        let look = &self.look;
        legend.extend(self.curves.iter().map(|Curve { outcome, pen, label, .. }| match outcome.mishap() {
            None => (Swatch::Line(*pen), label.clone()),
            Some(mishap) => (Swatch::Crossed(*pen), format!("{label}: {mishap}")),
        }));
        if panels.iter().any(Panel::shows_reference_error) {
            legend.push((
                Swatch::Patch(REFERENCE_ERROR),
                reference_error_name(&self.curves[0].run.scenario).to_owned(),
            ));
        }
        if self.gaps().next().is_some() {
            legend.push((Swatch::Patch(GAP), "a gap in the log".to_owned()));
        }
        // The legend takes room from the panels, so their bands are judged at about their size.
        let rough =
            Area { left: 0.0, top: 0.0, right: 0.96 * width * look.width, bottom: 0.75 * look.height };
        let charts = stacked(look, rough, &self.time_axis(), panels.iter().map(Panel::slot));
        let has_band =
            |(chart, panel): (&Chart, &Panel)| panel.curves.iter().any(|(_, series)| chart.has_band(series));
        if charts.iter().zip(panels).any(has_band) {
            legend.push((
                Swatch::Band,
                look.pick("band: swings too fast to draw", "band: fast swings").to_owned(),
            ));
        }
        let references = self.truths().into_iter().map(|run| &run.reference);
        let accuracy = match self.trusted_until() {
            None => {
                let estimate = references.clone().map(|it| it.error_estimate).fold(0.0, f64::max);
                self.curves[0].run.scenario.accuracy_in_words(&with_power(&look.angles.written(estimate)))
            }
            Some(t) => {
                legend.push((Swatch::Patch(UNTRUSTED), "too sensitive to compare".to_owned()));
                format!("trusted until {} s", rounded(t, 3))
            }
        };
        let kind = self.curves[0].run.reference.kind;
        let source = match references.len() {
            1 => format!("The {} reference is", kind.word()),
            _ => "The references are".to_owned(),
        };
        let heading = Heading {
            title: self.overlay.title(),
            subject: format!("{subject}.{}", self.overlay.in_common()),
            details: format!("{source} {accuracy}. {remark}"),
            provisos: self
                .curves
                .iter()
                .map(|it| &it.run.scenario)
                .min_by_key(|it| it.problem.log().is_none())
                .and_then(|it| it.provisos()),
        };
        page(look, &heading, &legend)
    }

    /// Draws panels one above the other, and returns their charts.
    pub(super) fn stack(&self, canvas: &mut Canvas, area: Area, panels: &[Panel]) -> Vec<Chart> {
        let charts = stacked(&self.look, area, &self.time_axis(), panels.iter().map(Panel::slot));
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
        for (from, to) in self
            .gaps()
            .map(|gap| (x(gap.from), x(gap.to)))
            .filter(|&(from, to)| to > frame.left && from < frame.right)
        {
            // The shortest must show, and a thousand in one pixel need one mark.
            let (left, right) = (from.max(frame.left), to.max(from + 3.0).min(frame.right));
            if (right - drawn_until).abs() >= 2.0 {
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
        let mishap = |it: &Curve| Some((x(it.outcome.blew_up_at.or(it.outcome.stopped_at)?), it.pen.colour));
        let mishaps =
            self.curves.iter().filter_map(mishap).filter(|&(x, _)| frame.holds(&Point::new(x, frame.top)));
        for (index, (x, colour)) in mishaps.enumerate() {
            Pen::dashed(colour, 2.0).stroke(canvas, &[Point::new(x, frame.top), Point::new(x, frame.bottom)]);
            // Staggered, so that methods that stop together both show.
            let down = canvas.weight * 16.0
                + (canvas.weight * 26.0 * index as f64) % (frame.height() - 32.0).max(1.0);
            canvas.cross(Point::new(x, frame.top + down), colour);
        }
    }
}
