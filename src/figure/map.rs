//! `map`: one equal-area panel for each method.

use nalgebra::Vector3;

use super::globe::{Globe, separatrix};
use super::{Figure, PER_PAGE};
use crate::body::Inertia;
use crate::figure::canvas::{Align, Area, Canvas, Colour, Font, Point, circle};
use crate::figure::chart::{Axis, LABELS, Legend, NOTES, Pen, Swatch, TICKS, page, with_power};
use crate::parallel::*;
use crate::study::{Measure, MethodMap, SpinMap, lattice};
use crate::text::{count, rounded, scientific, step_size};

const SHADES: usize = 64;
const CELL: f64 = 3.0;
const DIVERGED: Colour = Colour::hex(0xe8202a);
const SEPARATRIX: Pen = Pen::dashed(Colour::INK, 2.0);

impl SpinMap {
    /// `map`, with a further page for every twelve methods.
    pub fn figures(&self) -> Vec<Figure> {
        // The few luckiest directions would stretch the scale for all the rest.
        let low = |it: &MethodMap| {
            let mut sizes: Vec<f64> = it.errors.iter().copied().filter(|error| error.is_normal()).collect();
            sizes.sort_unstable_by(f64::total_cmp);
            sizes.get(sizes.len() / 100).copied().into_iter().chain(sizes.last().copied())
        };
        let label = match self.measure {
            Measure::Orientation => "final orientation error (rad)",
            Measure::Energy => "size of the final energy error (fraction)",
        };
        let scale = Axis::snug_log(label, self.methods.iter().flat_map(low), 0.0);
        let draw =
            |(page, methods)| Figure { colours: 256, ..Figure::new("map", page, self.page(methods, &scale)) };
        self.methods.chunks(PER_PAGE).enumerate().map(draw).collect()
    }

    fn page(&self, methods: &[MethodMap], scale: &Axis) -> Canvas {
        let problem = &self.scenario.problem;
        let separatrix = separatrix(&problem.body.inertia);
        let mut legend: Legend =
            vec![(Swatch::Crossed(Pen::solid(Colour::INK, 0.0)), "the worst spin".to_owned())];
        legend.extend(
            (!separatrix.is_empty())
                .then(|| (Swatch::Line(SEPARATRIX), "separatrix of the free body".to_owned())),
        );
        legend.extend(
            methods
                .iter()
                .any(|it| it.diverged > 0)
                .then(|| (Swatch::Patch(DIVERGED), "diverged or failed".to_owned())),
        );
        let subtitle = format!(
            "{} directions of a {} rad/s spin, after {} s at a step of {}; references good to {}. I₁ ≤ I₂ ≤ I₃ mark the principal axes{}.",
            count(self.directions as f64),
            with_power(&rounded(problem.start.omega_body.norm(), 3)),
            rounded(problem.clock.duration, 6),
            step_size(problem.clock.dt),
            with_power(&scientific(self.reference_error)),
            axis_names(&problem.body.inertia),
        );
        let (mut canvas, area) = page(&self.scenario.title(), &subtitle, &legend);
        colour_bar(&mut canvas, Area { top: area.bottom - 96.0, ..area }, scale);

        let panels = Area { bottom: area.bottom - 104.0, ..area };
        let half_height = |columns: usize| {
            let cell = panels.cell(columns, methods.len().div_ceil(columns), 0);
            ((cell.width() - 44.0) / 4.0).min((cell.height() - 62.0) / 2.0)
        };
        let columns =
            (1..=methods.len()).rev().max_by(|a, b| half_height(*a).total_cmp(&half_height(*b))).unwrap_or(1);
        let radius = (half_height(columns) / CELL).floor() * CELL;
        let cells = self.cells(radius);
        for (index, method) in methods.iter().enumerate() {
            let cell = panels.cell(columns, methods.len().div_ceil(columns), index);
            let centre = (cell.centre() + Point::y() * 22.0).map(f64::round);
            let lines = Font::plain(20.0).wrap(&method.method, cell.width() - 16.0, &['+']);
            for (row, line) in lines.iter().rev().take(2).enumerate() {
                let (font, text) = LABELS.fit(line, cell.width() - 16.0, 20.0);
                let font = if lines.len() > 1 { Font::plain(20.0) } else { font };
                canvas.text(
                    text,
                    centre - Point::y() * (radius + 20.0 + 21.0 * row as f64),
                    font,
                    Align::Centre,
                    Colour::INK,
                );
            }
            self.panel(&mut canvas, method, &Globe { centre, radius }, &cells, scale, &separatrix);
        }
        canvas
    }

    /// For each row of cells, each cell's corner and the direction nearest to it.
    fn cells(&self, radius: f64) -> Vec<Vec<(Point, usize)>> {
        let (n, globe) = (self.directions, Globe { centre: Point::zeros(), radius });
        let directions: Vec<_> = (0..n).map(|index| lattice(index, n)).collect();
        let nearest = |toward: Vector3<f64>| {
            // The lattice is sorted by z, so the nearest lies within a narrow band of it.
            let (middle, reach) =
                (((1.0 - toward.z) / 2.0 * n as f64) as usize, (1.6 * (n as f64).sqrt()) as usize + 2);
            let closeness = (middle.saturating_sub(reach)..n.min(middle + reach))
                .map(|index| (index, directions[index].dot(&toward)));
            closeness.fold((0, -2.0), |best, next| if next.1 > best.1 { next } else { best }).0
        };
        let half = (radius / CELL) as i32;
        let row = |row: i32| {
            let corners =
                (-2 * half..2 * half).map(|column| Point::new(f64::from(column), f64::from(row)) * CELL);
            corners
                .filter_map(|corner| Some((corner, nearest(globe.direction(corner.add_scalar(CELL / 2.0))?))))
                .collect()
        };
        (-half..half).into_par_iter().map(row).collect()
    }

    fn panel(
        &self,
        canvas: &mut Canvas,
        method: &MethodMap,
        globe: &Globe,
        cells: &[Vec<(Point, usize)>],
        scale: &Axis,
        separatrix: &[Vec<Vector3<f64>>],
    ) {
        let colour = |index: usize| match method.errors[index] {
            f64::INFINITY => DIVERGED,
            error => shade((scale.fraction(error) * SHADES as f64) as usize),
        };
        for run in cells.iter().flat_map(|row| row.chunk_by(|a, b| colour(a.1) == colour(b.1))) {
            let corner = globe.centre + run[0].0;
            let area = Area {
                left: corner.x,
                top: corner.y,
                right: corner.x + CELL * run.len() as f64,
                bottom: corner.y + CELL,
            };
            canvas.rectangle(area, colour(run[0].1));
        }
        // With more directions than cells, a lone divergence could fall between them.
        if method.diverged <= 2000 {
            let diverged = (0..self.directions).filter(|&index| method.errors[index].is_infinite());
            diverged
                .for_each(|index| canvas.dot(globe.point(&lattice(index, self.directions)), 2.0, DIVERGED));
        }
        let rim: Vec<_> = circle(Point::zeros(), globe.radius)
            .iter()
            .map(|p| globe.centre + Point::new(2.0 * p.x, p.y))
            .collect();
        canvas.line(rim, Colour::MUTED, 3.5);
        for curve in separatrix {
            let points: Vec<_> = curve.iter().map(|direction| globe.point(direction)).collect();
            Pen::solid(Colour::WHITE, 3.5).stroke(canvas, &points);
            SEPARATRIX.stroke(canvas, &points);
        }
        let marks = [(0, 1.0, "I₁"), (0, -1.0, "I₁"), (1, 1.0, "I₂"), (2, 1.0, "I₃"), (2, -1.0, "I₃")];
        for (axis, sign, name) in marks {
            let at = globe.point(&Vector3::ith(axis, sign));
            canvas.dot(at, 6.5, Colour::WHITE);
            canvas.dot(at, 4.5, Colour::INK);
            let aside = if axis == 2 {
                Point::new(24.0, 16.0 * sign)
            } else {
                Point::new(if axis == 1 { 0.0 } else { 24.0 }, if axis == 1 { -24.0 } else { 0.0 })
            };
            canvas.label(name, at + aside, NOTES, Colour::INK);
        }
        let worst =
            self.scenario.problem.body.inertia.axes.tr_mul(&Vector3::from(method.worst_angular_velocity));
        canvas.cross(globe.point(&(worst / worst.amax()).normalize()), Colour::INK);
    }
}

/// " (x, z, y)" if the principal axes are the body's own.
fn axis_names(inertia: &Inertia) -> String {
    let name = |axis: usize| {
        inertia.axes.column(axis).iter().position(|part| part.abs() > 0.9999).map(|at| ["x", "y", "z"][at])
    };
    (0..3)
        .map(name)
        .collect::<Option<Vec<_>>>()
        .map_or(String::new(), |names| format!(" ({})", names.join(", ")))
}

fn shade(index: usize) -> Colour {
    Colour { rgb: colorous::VIRIDIS.eval_rational(index.min(SHADES - 1), SHADES).into_array(), opacity: 1.0 }
}

fn colour_bar(canvas: &mut Canvas, area: Area, scale: &Axis) {
    let bar = Area {
        left: area.left + 300.0,
        right: area.right - 300.0,
        top: area.top + 34.0,
        bottom: area.top + 60.0,
    };
    canvas.text(
        &scale.label,
        Point::new(bar.centre().x, area.top + 14.0),
        LABELS,
        Align::Centre,
        Colour::INK,
    );
    canvas.text("or less", Point::new(bar.left - 10.0, bar.centre().y), NOTES, Align::Right, Colour::MUTED);
    (0..SHADES).for_each(|index| canvas.rectangle(bar.cell(SHADES, 1, index), shade(index)));
    for (fraction, text) in scale.ticks(9) {
        let x = bar.left + fraction * bar.width();
        canvas.line([Point::new(x, bar.bottom), Point::new(x, bar.bottom + 7.0)], Colour::INK, 2.0);
        canvas.text(text, Point::new(x, bar.bottom + 24.0), TICKS, Align::Centre, Colour::INK);
    }
}
