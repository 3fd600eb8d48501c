//! Finds where a curve swings too fast for its pixels. There it is drawn as the band that it sweeps.

use crate::output::figure::canvas::Point;

/// The width in pixels of the columns that a curve is judged in.
const COLUMN: f64 = 6.0;
/// How many columns to each side count in judging one, and in finding the band's edges.
const REACH: usize = 2;
/// Swinging up and down this many times within those columns would fill them with ink.
const SWINGS: f64 = 2.5;
/// A band thinner than this, in pixels, is as well drawn as a line.
const THINNEST: f64 = 8.0;

pub(super) enum Stretch<'a> {
    Line(&'a [Point]),
    Band { top: Vec<Point>, bottom: Vec<Point> },
}

struct Column {
    /// Where its points are among all the curve's.
    points: std::ops::Range<usize>,
    number: f64,
    top: f64,
    bottom: f64,
    /// How far the curve moves up and down in it.
    travel: f64,
}

/// Cuts a curve with a rising x into lines and bands. Points that are not finite are gaps.
pub(super) fn stretches(points: &[Point]) -> Vec<Stretch<'_>> {
    let columns = columns(points);
    let around = |index: usize| {
        let near = columns[index.saturating_sub(REACH)..columns.len().min(index + REACH + 1)].iter();
        let near = near.filter(|it| (it.number - columns[index].number).abs() <= REACH as f64);
        near.fold((f64::INFINITY, f64::NEG_INFINITY, 0.0), |(top, bottom, travel), it| {
            (it.top.min(top), it.bottom.max(bottom), travel + it.travel)
        })
    };
    let is_busy = |index: usize| {
        let (top, bottom, travel) = around(index);
        bottom - top > THINNEST && travel > 2.0 * SWINGS * (bottom - top)
    };
    // By a vote among neighbours, so that a curve near the limit does not flicker between the two.
    let busy: Vec<bool> = (0..columns.len()).map(is_busy).collect();
    let is_band = |index: usize| {
        let voters = &busy[index.saturating_sub(4 * REACH)..busy.len().min(index + 4 * REACH + 1)];
        // A column beside a jump must not take the jump's height for its swing.
        let ((top, bottom, _), own) = (around(index), &columns[index]);
        let is_beside_jump = !busy[index] && own.bottom - own.top < 0.2 * (bottom - top);
        4 * voters.iter().filter(|&&is_busy| is_busy).count() > voters.len()
            && own.top.is_finite()
            && !is_beside_jump
    };
    let kinds: Vec<(usize, bool)> = (0..columns.len()).map(|index| (index, is_band(index))).collect();
    let stretch = |run: &[(usize, bool)]| {
        let (first, end) = (columns[run[0].0].points.start, columns[run[run.len() - 1].0].points.end);
        if !run[0].1 {
            // With the neighbouring points, so that it joins the bands beside it.
            return Stretch::Line(&points[first.saturating_sub(1)..points.len().min(end + 1)]);
        }
        let places = run.iter().map(|&(index, _)| (index, columns[index].points.start));
        let places = places.chain([(run[run.len() - 1].0, end - 1)]);
        let edges = |(index, point): (usize, usize)| {
            let ((top, bottom, _), x) = (around(index), points[point].x);
            (Point::new(x, top), Point::new(x, bottom))
        };
        let (top, bottom) = places.map(edges).unzip();
        Stretch::Band { top, bottom }
    };
    kinds.chunk_by(|a, b| a.1 == b.1).map(stretch).collect()
}

fn columns(points: &[Point]) -> Vec<Column> {
    let number = |point: &Point| (point.x / COLUMN).floor();
    let (mut start, mut before) = (0, None);
    let column = |group: &[Point]| {
        let points = start..start + group.len();
        start = points.end;
        let (top, bottom) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut column = Column { points, number: number(&group[0]), top, bottom, travel: 0.0 };
        for y in group.iter().map(|point| point.y).filter(|y| y.is_finite()) {
            (column.top, column.bottom) = (column.top.min(y), column.bottom.max(y));
            column.travel += (y - before.replace(y).unwrap_or(y)).abs();
        }
        column
    };
    points.chunk_by(|a, b| number(a) == number(b)).map(column).collect()
}
