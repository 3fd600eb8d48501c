//! Curves that share a y axis, and several such panels on one x axis.

use super::{Axis, Chart, Extras, Pen};
use crate::output::figure::canvas::{Area, Look};
use crate::output::figure::sorted;

pub(crate) type Series = Vec<(f64, f64)>;

pub(crate) struct Panel {
    pub y: Axis,
    /// Its share of the height.
    pub weight: f64,
    pub curves: Vec<(Pen, Series)>,
    /// Each reference's error estimate, to shade.
    pub error_estimates: Vec<Series>,
}

pub(crate) fn y_values(series: &Series) -> Vec<f64> {
    series.iter().map(|point| point.1).collect()
}

impl Panel {
    pub fn new(y: Axis, curves: Vec<(Pen, Series)>) -> Self {
        Self { y, weight: 1.0, curves, error_estimates: Vec::new() }
    }

    /// Sizes on a log axis that includes `also`. Brief dips run off the bottom, and a blow-up off the top.
    pub fn log(label: &str, curves: Vec<(Pen, Series)>, also: Option<f64>) -> Self {
        let (mut ends, mut lowest) = (Vec::new(), f64::NAN);
        for (_, series) in &curves {
            let mut sizes = sorted(y_values(series));
            sizes.retain(|&size| size > 0.0);
            if let Some(&high) = sizes.last() {
                let low = sizes[sizes.len() / 40];
                lowest = lowest.min(low);
                ends.extend([low.max(1e-6 * high.min(1e-14)), high]);
            }
        }
        let ceiling = 1e6 * lowest.max(1.0);
        ends.iter_mut().for_each(|end| *end = end.min(0.9 * ceiling));
        ends.extend(ends.is_empty().then_some(1e-15));
        ends.extend(also);
        Self::new(Axis::log(label, &ends), curves)
    }

    pub fn shows_reference_error(&self) -> bool {
        self.error_estimates.iter().any(|series| series.iter().any(|point| self.y.fraction(point.1) > 0.01))
    }
}

/// A chart for each panel, one above the other on one x axis.
pub(crate) fn stacked(look: &Look, area: Area, x: &Axis, panels: &[Panel]) -> Vec<Chart> {
    let pitch =
        (area.height() - look.pick(62.0, 42.0)) / panels.iter().map(|panel| panel.weight).sum::<f64>();
    let charts = |gutter: f64| {
        let (mut charts, mut top) = (Vec::new(), area.top);
        for (index, panel) in panels.iter().enumerate() {
            let shares_x = index + 1 < panels.len();
            let bottom = if shares_x { top + pitch * panel.weight } else { area.bottom };
            let has_zeros = panel.curves.iter().any(|(_, series)| series.iter().any(|point| point.1 == 0.0));
            let extras = Extras { shares_x, zero_band: panel.y.is_log && has_zeros, gutter };
            charts.push(Chart::new(look, Area { top, bottom, ..area }, x.clone(), panel.y.clone(), extras));
            top = bottom;
        }
        charts
    };
    charts(charts(0.0).iter().map(Chart::least_gutter).fold(0.0, f64::max))
}
