//! `vary` over two values: a panel of colour for each method.

use std::ops::Range;

use super::canvas::{Area, Canvas, Colour, Look, Point};
use super::chart::{Chart, Extras, Legend, Pen, Swatch, page};
use super::colour_scale::{ColourScale, name_height, name_panel};
use super::heading;
use super::timeline::UNTRUSTED;
use super::value_axis::ValueAxis;
use super::vary_curves::REFUSED;
use crate::method::Method;
use crate::study::{Measure, Variation, VariedPoint};

const BOUND: Pen = Pen::dashed(Colour::INK.fixed(), 3.0);

impl Variation {
    pub(super) fn grid(&self, look: &Look, some: Range<usize>, measure: Measure) -> Canvas {
        let methods = &self.methods[some];
        let error = |point: &VariedPoint, method: &Method| {
            let outcome =
                point.outcome(method).filter(|it| it.stayed_bounded() && !point.is_too_sensitive())?;
            if measure == Measure::Energy {
                self.energy_error(point, outcome)
            } else {
                outcome.orientation_error.max
            }
        };
        let what = if measure == Measure::Energy {
            format!("worst {} error", self.energy_name())
        } else {
            "worst drift".to_owned()
        };
        let errors = |method| self.points.iter().filter_map(|point| error(point, method)).collect();
        let scale = ColourScale::new(look, measure, &what, self.methods.iter().map(errors));
        let is_unbounded = |point: &VariedPoint, method: &Method| {
            point.outcome(method).is_some_and(|it| !it.stayed_bounded())
        };
        let [across, up] = [0, 1].map(|index| ValueAxis::new(look, &self.over[index], true));
        let (x, columns, y, rows) = (across.axis, across.places, up.axis, up.places);
        let bound = self.stability_bound(rows.len());

        let notes = [
            (
                self.points.iter().any(|it| methods.iter().any(|method| is_unbounded(it, method))),
                Swatch::Striped,
                "blew up, diverged or failed",
            ),
            (
                !bound.is_empty(),
                Swatch::Line(Pen { colour: Colour::INK, ..BOUND }),
                "the semi-implicit step's bound, by theory",
            ),
            (
                self.points.iter().any(VariedPoint::is_too_sensitive),
                Swatch::Patch(UNTRUSTED),
                "too sensitive to compare",
            ),
            (self.points.iter().any(|it| it.error.is_some()), Swatch::Patch(REFUSED), "refused"),
        ];
        let mut legend: Legend =
            notes.into_iter().filter(|it| it.0).map(|(_, swatch, text)| (swatch, text.to_owned())).collect();
        for (over, key) in self.over.iter().zip([across.key, up.key]) {
            legend.extend(key.into_iter().map(|(swatch, text)| (swatch, format!("{} {text}", over.path))));
        }
        let (mut canvas, area) = page(look, &heading(&self.scenario, self.subject(), String::new()), &legend);
        let area = scale.draw(&mut canvas, area);

        // The arrangement that gives the panels the longest short side.
        let side = |across: usize| {
            let cell = area.cell(across, methods.len().div_ceil(across), 0);
            (cell.width() - 130.0).min(cell.height() - 110.0)
        };
        let across = (1..=methods.len()).max_by(|a, b| side(*a).total_cmp(&side(*b))).unwrap_or(1);
        for (index, method) in methods.iter().enumerate() {
            let cell = area.cell(across, methods.len().div_ceil(across), index);
            let top =
                cell.top + name_height(look, methods.iter().map(Method::name), cell.width() - 16.0) - 8.0;
            let chart = Chart::new(look, Area { top, ..cell }, x.clone(), y.clone(), Extras::default());
            name_panel(
                &mut canvas,
                method.name(),
                Point::new(cell.centre().x, chart.area.top - 4.0),
                cell.width() - 16.0,
            );
            chart.draw_axes(&mut canvas);
            let size = Point::new(
                chart.area.width() / columns.len() as f64,
                chart.area.height() / rows.len() as f64,
            );
            for (number, point) in self.points.iter().enumerate() {
                let corner =
                    chart.point(columns[number / rows.len()], rows[number % rows.len()]) - size / 2.0;
                let area = Area {
                    left: corner.x,
                    top: corner.y,
                    right: corner.x + size.x,
                    bottom: corner.y + size.y,
                };
                match error(point, method) {
                    Some(error) => canvas.rectangle(area, scale.colour(error)),
                    None if is_unbounded(point, method) => canvas.stripes(area),
                    None => {
                        canvas.rectangle(area, if point.is_too_sensitive() { UNTRUSTED } else { REFUSED })
                    }
                }
            }
            let first = chart.point(columns[0], rows[0]);
            let step = (chart.point(columns[columns.len() - 1], rows[rows.len() - 1]) - first)
                .component_div(&Point::new(columns.len() as f64 - 1.0, rows.len() as f64 - 1.0));
            for piece in &bound {
                let points: Vec<_> = piece.iter().map(|at| first + at.component_mul(&step)).collect();
                Pen::solid(Colour::WHITE.fixed(), 6.0).stroke(&mut canvas, &points);
                BOUND.stroke(&mut canvas, &points);
            }
            canvas.line(chart.area.outline(), Colour::MUTED, 2.0);
        }
        canvas
    }

    /// Where the step equals the largest stable one, as lines in columns and rows of the grid.
    ///
    /// Each square of four neighbours that the bound crosses gives one piece (marching squares),
    /// and pieces that meet are joined, so that dashes run on along them.
    fn stability_bound(&self, rows: usize) -> Vec<Vec<Point>> {
        let excess =
            |(column, row): (usize, usize)| Some(self.points[column * rows + row].step_over_limit?.ln());
        let crossing = |from: (usize, usize), to: (usize, usize)| {
            let (a, b) = (excess(from)?, excess(to)?);
            let [from, to] = [from, to].map(|(column, row)| Point::new(column as f64, row as f64));
            ((a > 0.0) != (b > 0.0)).then(|| from.lerp(&to, a / (a - b)))
        };
        let mut lines: Vec<Vec<Point>> = Vec::new();
        for (c, r) in (1..self.points.len() / rows).flat_map(|column| (1..rows).map(move |row| (column, row)))
        {
            let sides = [
                ((c - 1, r - 1), (c - 1, r)),
                ((c - 1, r - 1), (c, r - 1)),
                ((c - 1, r), (c, r)),
                ((c, r - 1), (c, r)),
            ];
            let ends: Vec<_> = sides.into_iter().filter_map(|(from, to)| crossing(from, to)).collect();
            for piece in ends.chunks_exact(2) {
                let mut line = piece.to_vec();
                // Each end of the new piece may meet an end of an earlier line.
                for _ in 0..2 {
                    let tip = line[line.len() - 1];
                    if let Some(index) = lines.iter().position(|it| it[0] == tip || it[it.len() - 1] == tip) {
                        let mut other = lines.swap_remove(index);
                        if other[0] != tip {
                            other.reverse();
                        }
                        line.extend(&other[1..]);
                    }
                    line.reverse();
                }
                lines.push(line);
            }
        }
        lines
    }
}
