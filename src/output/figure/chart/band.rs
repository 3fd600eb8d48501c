//! Finds where a curve oscillates too fast for its pixels. There it is drawn as the band that it sweeps.

use crate::output::figure::canvas::Point;

/// The width in pixels of the columns that a curve is judged in.
const COLUMN: f64 = 6.0;
/// How many columns to each side count in judging one, and in finding the band's edges.
const REACH: usize = 2;
/// Swinging up and down this many times within those columns would fill them with ink.
const SWINGS: f64 = 2.5;
/// A band thinner than this, in pixels, is as well drawn as a line.
const THINNEST: f64 = 8.0;

pub(super) enum Segment<'a> {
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
pub(super) fn segments(points: &[Point]) -> Vec<Segment<'_>> {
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
    let are_bands: Vec<bool> = (0..columns.len()).map(is_band).collect();
    let (mut segments, mut from) = (Vec::new(), 0);
    for run in are_bands.chunk_by(bool::eq) {
        let to = from + run.len();
        let (first, end) = (columns[from].points.start, columns[to - 1].points.end);
        if run[0] {
            let (mut top, mut bottom) = (Vec::new(), Vec::new());
            for index in from..=to {
                // The last column gives the band's end too.
                let point = columns[..to].get(index).map_or(end - 1, |column| column.points.start);
                let (highest, lowest, _) = around(index.min(to - 1));
                top.push(Point::new(points[point].x, highest));
                bottom.push(Point::new(points[point].x, lowest));
            }
            segments.push(Segment::Band { top, bottom });
        } else {
            // With the neighbouring points, so that it joins the bands beside it.
            segments.push(Segment::Line(&points[first.saturating_sub(1)..points.len().min(end + 1)]));
        }
        from = to;
    }
    segments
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
