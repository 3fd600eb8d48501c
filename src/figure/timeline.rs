//! What a comparison's figures share: headings, the legend, and stacked panels against time.

use super::Sheet;
use crate::figure::canvas::{Area, Canvas, Colour, Point};
use crate::figure::chart::{Axis, Chart, Extras, Legend, Pen, Swatch, page, with_power};
use crate::measure::Envelope;
use crate::study::Outcome;
use crate::text::{rounded, scientific, step_size};

pub(super) const REFERENCE_ERROR: Colour = Colour::hex(0xd9d9d9);
const UNTRUSTED: Colour = Colour::hex(0xfbeed5);

pub(super) type Series = Vec<(f64, f64)>;

/// One panel against time.
pub(super) struct Panel {
    pub y: Axis,
    /// Its share of the height.
    pub weight: f64,
    pub curves: Vec<(Pen, Series)>,
    /// The reference's own error, to shade.
    pub error_estimate: Series,
}

impl Panel {
    pub fn linear(label: &str, curves: Vec<(Pen, Series)>) -> Self {
        let y = Axis::linear(label, curves.iter().flat_map(|(_, series)| series).map(|point| point.1));
        Self { y, weight: 1.0, curves, error_estimate: Vec::new() }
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
        Self { y, weight: 1.0, curves, error_estimate: Vec::new() }
    }

    fn shows_reference_error(&self) -> bool {
        self.error_estimate.iter().any(|point| self.y.fraction(point.1) > 0.01)
    }

    fn has_zeros(&self) -> bool {
        self.y.is_log() && self.curves.iter().flat_map(|(_, series)| series).any(|point| point.1 == 0.0)
    }
}

impl Sheet<'_> {
    /// One curve for each method that has it. The start is left out where it has no error yet.
    pub(super) fn curves(
        &self,
        curve: impl Fn(&Outcome) -> Option<&Envelope>,
        value: impl Fn(f64) -> f64,
    ) -> Vec<(Pen, Series)> {
        let series = |envelope: &Envelope| {
            let points = envelope.points().iter().filter(|&&(t, y)| t > 0.0 || y.abs() > 1e-14);
            points.map(|&(t, y)| (t, value(y))).collect()
        };
        let curves = self.methods.iter().filter_map(|(outcome, pen)| Some((*pen, series(curve(outcome)?))));
        curves.filter(|(_, series): &(Pen, Series)| !series.is_empty()).collect()
    }

    /// The headings and the legend, which starts with `legend` and goes on with the methods. The
    /// panels will take the share `width` of the page.
    pub(super) fn page(
        &self,
        subject: &str,
        remark: &str,
        mut legend: Legend,
        panels: &[Panel],
        width: f64,
    ) -> (Canvas, Area) {
        let (scenario, reference) = (&self.comparison.scenario, &self.comparison.reference);
        for &(outcome, pen) in &self.methods {
            legend.push(match outcome.mishap() {
                None => (Swatch::Line(pen), outcome.method.clone()),
                Some(mishap) => (Swatch::Crossed(pen), format!("{}: {mishap}", outcome.method)),
            });
        }
        if panels.iter().any(Panel::shows_reference_error) {
            legend.push((Swatch::Patch(REFERENCE_ERROR), "the reference's own error".to_owned()));
        }
        // The legend takes room from the panels, so their bands are judged at about their size.
        let rough = Area { left: 0.0, top: 0.0, right: width * 1530.0, bottom: 780.0 };
        let charts = self.charts(rough, panels);
        let has_band =
            |(chart, panel): (&Chart, &Panel)| panel.curves.iter().any(|(_, series)| chart.has_band(series));
        if charts.iter().zip(panels).any(has_band) {
            let tint = Colour { opacity: 0.18, ..Colour::INK };
            legend.push((Swatch::Patch(tint), "shaded: swings too fast to draw".to_owned()));
        }
        let accuracy = match reference.trusted_until {
            None => format!("good to {} rad", with_power(&scientific(reference.error_estimate))),
            Some(t) => {
                legend.push((Swatch::Patch(UNTRUSTED), "too sensitive to compare".to_owned()));
                format!("trusted until {} s", rounded(t, 3))
            }
        };
        let step = step_size(scenario.dt().min(scenario.duration()));
        let subtitle =
            format!("{subject}. Step {step}; {} reference, {accuracy}. {remark}", reference.kind.word());
        page(&scenario.title(), &subtitle, &legend)
    }

    /// Draws panels one above the other, and returns their charts.
    pub(super) fn stack(&self, canvas: &mut Canvas, area: Area, panels: &[Panel]) -> Vec<Chart> {
        let charts = self.charts(area, panels);
        charts.iter().zip(panels).for_each(|(chart, panel)| self.draw(canvas, chart, panel));
        charts
    }

    fn charts(&self, mut area: Area, panels: &[Panel]) -> Vec<Chart> {
        let reference = &self.comparison.reference;
        let stops = self.methods.iter().filter_map(|(outcome, _)| outcome.stopped_at);
        let time =
            Axis::between("time (s)", reference.samples[0].state.t, stops.fold(reference.last.t, f64::max));
        let pitch = (area.height() - 62.0) / panels.iter().map(|panel| panel.weight).sum::<f64>();
        let mut places = Vec::new();
        for (index, panel) in panels.iter().enumerate() {
            let shares_x = index + 1 < panels.len();
            let bottom = if shares_x { area.top + pitch * panel.weight } else { area.bottom };
            places.push((
                Area { bottom, ..area },
                Extras { shares_x, zero_band: panel.has_zeros(), gutter: 0.0 },
                panel,
            ));
            area.top = bottom;
        }
        let chart = |&(area, extras, panel): &(Area, Extras, &Panel), gutter| {
            Chart::new(area, time.clone(), panel.y.clone(), Extras { gutter, ..extras })
        };
        let gutter = places.iter().map(|place| chart(place, 0.0).least_gutter()).fold(0.0, f64::max);
        places.iter().map(|place| chart(place, gutter)).collect()
    }

    fn draw(&self, canvas: &mut Canvas, chart: &Chart, panel: &Panel) {
        let frame = chart.frame();
        let x = |t: f64| chart.point(t, 1.0).x;
        if let Some(t) = self.comparison.reference.trusted_until {
            canvas.rectangle(Area { left: x(t), ..frame }, UNTRUSTED);
        }
        if panel.shows_reference_error() {
            chart.shade_below(canvas, REFERENCE_ERROR, &panel.error_estimate);
        }
        chart.draw_axes(canvas);
        for (pen, series) in &panel.curves {
            chart.curve(canvas, *pen, series);
            if series.len() <= 12 {
                chart.dots(canvas, pen.colour, pen.width + 2.0, series);
            }
        }
        let stops = self
            .methods
            .iter()
            .filter_map(|(outcome, pen)| Some((x(outcome.blew_up_at.or(outcome.stopped_at)?), pen.colour)));
        for (index, (x, colour)) in stops.enumerate() {
            Pen::dashed(colour, 2.0).stroke(canvas, &[Point::new(x, frame.top), Point::new(x, frame.bottom)]);
            // Staggered, so that methods that stop together both show.
            canvas.cross(
                Point::new(x, frame.top + 16.0 + (26.0 * index as f64) % (frame.height() - 32.0).max(1.0)),
                colour,
            );
        }
    }
}
