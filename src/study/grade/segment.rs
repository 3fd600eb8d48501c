//! Cuts a file into short segments, so that each can be predicted from its own first row.

use super::point::Point;
use super::thinned::Thinned;
use crate::physics::problem::Problem;

/// A segment ends after a rotation of this many radians: long enough to rise above the file's rounding,
/// and too short for a sensitive motion to magnify it.
pub(super) const SEGMENT_ROTATION: f64 = 0.12;
/// Or after this share of the duration, or when the angular velocity has changed by this share of itself.
pub(super) const SHARE_OF_DURATION: f64 = 1.0 / 24.0;
pub(super) const OMEGA_CHANGE: f64 = 0.25;
const MOST_STORED: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub from: Point,
    pub to: Point,
    /// The program's largest step size in it.
    pub h: f64,
}

pub(super) struct Segmenter<'a> {
    problem: &'a Problem,
    open: Option<Segment>,
    stored: Thinned<Segment>,
    /// The segment in which the error grew most, which an even selection could miss.
    steepest: Option<Segment>,
}

/// Whether a load switches within a step or so of the times from `from` to `to`. A program may put
/// that a step earlier or later than we do.
pub(super) fn is_near_a_switch(problem: &Problem, from: f64, to: f64, h: f64) -> bool {
    problem.schedule.next_edge((from - 1.01 * h).max(0.0)) <= to + 1.01 * h
}

impl<'a> Segmenter<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, open: None, stored: Thinned::new(MOST_STORED), steepest: None }
    }

    pub fn push(&mut self, point: &Point) {
        let open = self.open.get_or_insert(Segment { from: *point, to: *point, h: 0.0 });
        (open.to, open.h) = (*point, open.h.max(point.h));
        let [before, after] = [&open.from, point].map(|it| it.truth.state.angular_velocity_body);
        let (time, angular_speed) = (point.row.t - open.from.row.t, before.norm().max(after.norm()));
        let is_long = angular_speed * time >= SEGMENT_ROTATION
            || open.from.orientation.dot(&point.orientation).abs()
                < 1.0 - SEGMENT_ROTATION * SEGMENT_ROTATION / 8.0
            || (after - before).norm() > OMEGA_CHANGE * angular_speed
            || time >= SHARE_OF_DURATION * self.problem.clock.duration;
        if is_long {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(segment) = self.open.filter(|it| it.to.row.t > it.from.row.t) else { return };
        if is_near_a_switch(self.problem, segment.to.row.t, segment.to.row.t, segment.h) {
            return;
        }
        let growth = |it: &Segment| it.to.error - it.from.error;
        if self.steepest.as_ref().is_none_or(|steepest| growth(&segment) > growth(steepest)) {
            self.steepest = Some(segment);
        }
        self.stored.push(segment);
        self.open = Some(Segment { from: segment.to, h: 0.0, ..segment });
    }

    /// In order of time.
    pub fn finish(mut self) -> Vec<Segment> {
        self.close();
        let mut segments = self.stored.finish();
        segments.extend(self.steepest);
        segments.sort_by(|a, b| a.from.row.t.total_cmp(&b.from.row.t));
        segments.dedup_by_key(|it| it.from.row.t);
        segments
    }
}
