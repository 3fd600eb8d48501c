//! Cuts a file into short stretches, so that each can be predicted from its own first row.

use super::point::Point;
use super::thinned::Thinned;
use crate::physics::problem::Problem;

/// A stretch ends after a turn of this many radians: long enough to rise above the file's rounding,
/// and too short for a sensitive motion to magnify it.
pub(super) const TURN: f64 = 0.12;
/// Or after this share of the duration, or when the spin has changed by this share of itself.
pub(super) const SHARE_OF_DURATION: f64 = 1.0 / 24.0;
pub(super) const SPIN_CHANGE: f64 = 0.25;
const MOST_KEPT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub from: Point,
    pub to: Point,
    /// The program's longest step in it.
    pub h: f64,
}

pub(super) struct Cutter<'a> {
    problem: &'a Problem,
    open: Option<Stretch>,
    kept: Thinned<Stretch>,
    /// The stretch in which the error grew most, which an even selection could miss.
    steepest: Option<Stretch>,
}

/// Whether a load switches within a step or so of the times from `from` to `to`. A program may put
/// that a step earlier or later than we do.
pub(super) fn is_near_a_switch(problem: &Problem, from: f64, to: f64, h: f64) -> bool {
    problem.schedule.next_edge((from - 1.01 * h).max(0.0)) <= to + 1.01 * h
}

impl<'a> Cutter<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, open: None, kept: Thinned::new(MOST_KEPT), steepest: None }
    }

    pub fn push(&mut self, point: &Point) {
        let open = self.open.get_or_insert(Stretch { from: *point, to: *point, h: 0.0 });
        (open.to, open.h) = (*point, open.h.max(point.h));
        let [before, after] = [&open.from, point].map(|it| it.truth.state.angular_velocity_body);
        let (time, spin) = (point.row.t - open.from.row.t, before.norm().max(after.norm()));
        let is_long = spin * time >= TURN
            || open.from.orientation.dot(&point.orientation).abs() < 1.0 - TURN * TURN / 8.0
            || (after - before).norm() > SPIN_CHANGE * spin
            || time >= SHARE_OF_DURATION * self.problem.clock.duration;
        if is_long {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some(stretch) = self.open.filter(|it| it.to.row.t > it.from.row.t) else { return };
        if is_near_a_switch(self.problem, stretch.to.row.t, stretch.to.row.t, stretch.h) {
            return;
        }
        let growth = |it: &Stretch| it.to.error - it.from.error;
        if self.steepest.as_ref().is_none_or(|steepest| growth(&stretch) > growth(steepest)) {
            self.steepest = Some(stretch);
        }
        self.kept.push(stretch);
        self.open = Some(Stretch { from: stretch.to, h: 0.0, ..stretch });
    }

    /// In order of time.
    pub fn finish(mut self) -> Vec<Stretch> {
        self.close();
        let mut stretches = self.kept.finish();
        stretches.extend(self.steepest);
        stretches.sort_by(|a, b| a.from.row.t.total_cmp(&b.from.row.t));
        stretches.dedup_by_key(|it| it.from.row.t);
        stretches
    }
}
