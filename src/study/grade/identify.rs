//! Searches the catalogue for what reproduces a file.

use super::budget::Budget;
use super::candidates::{self, in_single, with_other_substeps};
use super::miss::Miss;
use super::replay::{Found, Pace, RUNAWAY, Replayer};
use super::restart::{Gap, Restart};
use super::trace::{MOST_REPLAYED, Mark, Trace};
use super::tuning;
use crate::input::scenario::Scenario;
use crate::method::{Catalogue, Method};
use crate::physics::problem::{Clock, Problem};

/// The search ends after this much work, in plain steps, and spends no more on one of its rarer candidates.
const MOST_WORK: f64 = 2e7;
const MOST_FOR_ONE: f64 = 2e6;
const AT_A_TIME: usize = 16;

#[derive(Default)]
pub(super) struct Identity {
    /// Best first, once they are ranked.
    pub found: Vec<Found>,
    pub identification: Identification,
    pub nearest: Option<(Method, f64)>,
}

/// How the search for a method ended.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Identification {
    /// The file is the true motion to this many radians, so any good method would match. With the
    /// time after which the reference cannot tell, if there is one.
    Exact { precision: f64, only_until: Option<f64> },
    /// Its rows are not at the times of a gyro's samples.
    OffTheSamples,
    /// No row after the start comes within the steps that a replay may take.
    #[default]
    OutOfReach,
    /// The only matches could be down to `f32` rounding.
    WithinF32Rounding,
    /// Every method splits a step where a load switches, and few programs do, so such a time is a hint.
    Unmatched { pace: Pace, switch_inside_step: Option<f64> },
    /// With the time at which the replays ended, if the file goes on.
    Matched { pace: Pace, by_restarts: bool, only_until: Option<f64> },
}

pub(super) struct Search<'a> {
    problem: Problem,
    trace: &'a Trace,
    catalogue: &'a Catalogue,
    /// Each with what the true motion misses it by, the worst first. None, if the file has no spin.
    restarts: Vec<(Restart, Gap)>,
    /// The same, from each of the first rows to the next.
    row_restarts: Vec<(Restart, Gap)>,
    paces: Vec<Pace>,
}

struct Matches {
    found: Vec<Found>,
    /// Whether it took restarts to see them.
    by_restarts: bool,
    /// Whether some method stays within `f32`'s rounding of the file, which alone is no match.
    is_within_rounding: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        scenario: &Scenario,
        trace: &'a Trace,
        catalogue: &'a Catalogue,
        misses: &[Miss],
        row_misses: &[Miss],
    ) -> Self {
        let dt = scenario.dt();
        let (last, own) = (trace.points.last().map_or(0.0, |point| point.row.t), &scenario.problem);
        // Steps go on evenly past the scenario's end.
        let duration = if last <= scenario.duration() + 0.1 * dt || own.log().is_some() {
            scenario.duration()
        } else {
            (last / dt).round() * dt
        };
        let worst_first = |misses: &[Miss]| {
            let mut calm: Vec<_> = misses.iter().filter(|it| it.restart.spin() * dt <= RUNAWAY).collect();
            calm.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
            calm.into_iter().map(|miss| (miss.restart, miss.path.gap)).collect()
        };
        let is_on_clock = trace.marks.iter().all(|mark| mark.step.is_some());
        let paces = [
            (Pace::Clock, is_on_clock),
            (Pace::Rows, !trace.has_a_row_for_each_step() && own.gyro.is_none()),
        ];
        Self {
            problem: Problem { clock: Clock { dt, duration }, ..own.clone() },
            trace,
            catalogue,
            restarts: worst_first(misses),
            row_restarts: worst_first(row_misses),
            paces: paces.into_iter().filter_map(|(pace, is_possible)| is_possible.then_some(pace)).collect(),
        }
    }

    fn marks(&self, pace: Pace) -> &'a [Mark] {
        let marks = &self.trace.marks[..];
        if pace == Pace::Rows {
            marks
        } else {
            &marks[..marks.partition_point(|it| it.step <= Some(MOST_REPLAYED as u64))]
        }
    }

    fn replayer(&self, pace: Pace, in_single: bool) -> Replayer<'_> {
        Replayer { problem: &self.problem, pace, in_single, is_surely_single: self.trace.is_surely_single }
    }

    /// Tries each method, and then those that did not match with other substeps if that `is_wide`.
    fn each(
        &self,
        methods: &[Method],
        is_wide: bool,
        budget: &mut Budget,
        attempt: impl Fn(&Method, &mut Budget) -> Option<Found> + Sync,
    ) -> Vec<Found> {
        let mut run = |methods: &[Method], most: f64, most_work: f64| {
            let mut found = Vec::new();
            for some in methods.chunks(AT_A_TIME) {
                if budget.work > most_work || self.problem.cancellation.is_requested() {
                    budget.ran_out = true;
                    break;
                }
                found.extend(
                    budget
                        .share_out(some, |it| (most / it.facts.cost.free) as u64, &attempt)
                        .into_iter()
                        .flatten(),
                );
            }
            found
        };
        let mut found = run(methods, f64::INFINITY, MOST_WORK);
        if is_wide {
            let others: Vec<_> = methods.iter().filter(|it| !is_among(it, &found)).collect();
            // Loads can cost many times the step, and a second name for a known file is worth little.
            let most_work =
                if found.is_empty() || !self.problem.has_loads() { MOST_WORK } else { MOST_WORK / 20.0 };
            found.extend(run(&with_other_substeps(&others), MOST_FOR_ONE, most_work));
        }
        found
    }

    /// Those of `methods` that match at one pace.
    fn at_pace(&self, pace: Pace, methods: &[Method], is_wide: bool, budget: &mut Budget) -> Matches {
        let (trace, marks) = (self.trace, self.marks(pace));
        let (may_be_single, blows_up) =
            (trace.may_be_single, trace.blew_up_at.or(trace.stopped_at).is_some());
        let whole = |methods: &[Method], in_single: bool, budget: &mut Budget| match marks.last() {
            Some(last) if last.t > 0.0 => self.each(methods, is_wide, budget, |it, budget| {
                self.replayer(pace, in_single).whole(it, marks, blows_up, budget)
            }),
            _ => Vec::new(),
        };
        let mut found = whole(methods, false, budget);
        // Our own files of an f32 method are normalised in f64, so their digits do not show it.
        if may_be_single || found.is_empty() {
            let is_unmatched = |it: &&Method| !is_among(it, &found);
            let singles: Vec<_> =
                methods.iter().filter(is_unmatched).filter_map(|it| in_single(it, self.catalogue)).collect();
            let in_f64: Vec<_> = found.iter().map(|it| format!("{}+f32", it.method)).collect();
            found.extend(
                whole(&singles, false, budget)
                    .into_iter()
                    .filter(|it| !in_f64.iter().any(|name| name == it.method.name())),
            );
        }
        if !found.is_empty() {
            return Matches { found, by_restarts: false, is_within_rounding: false };
        }
        let doubles: Vec<_> = methods.iter().filter(|it| !it.recipe.single).cloned().collect();
        let mut loose = if may_be_single { whole(&doubles, true, budget) } else { Vec::new() };
        let is_within_rounding = !loose.is_empty();
        // So loose a bound would fit any accurate method. A match must therefore explain most of the
        // file's error, unless the digits show for certain that the program ran in f32.
        let is_certain = |it: &Found| trace.is_surely_single && it.method.recipe.substeps == 1;
        loose.retain(|it| {
            it.gap < 0.2 * trace.worst || it.early_gap < 0.2 * trace.early_error() || is_certain(it)
        });
        let mut restarted = self.by_restarts(pace, &doubles, is_wide, budget);
        restarted.retain(|it| !is_among(&it.method, &loose));
        let by_restarts = loose.is_empty();
        self.label(&mut loose, true);
        loose.extend(restarted);
        Matches { found: loose, by_restarts, is_within_rounding }
    }

    fn label(&self, found: &mut [Found], is_single: bool) {
        for it in found.iter_mut().filter(|_| is_single) {
            it.method = in_single(&it.method, self.catalogue).unwrap_or_else(|| it.method.clone());
        }
    }

    fn restarts(&self, pace: Pace) -> &[(Restart, Gap)] {
        if pace == Pace::Clock { &self.restarts } else { &self.row_restarts }
    }

    /// What `search` finds in f64 or, failing that and if the digits allow it, with `f32`'s rounding.
    fn in_either_precision(&self, pace: Pace, mut search: impl FnMut(Replayer) -> Vec<Found>) -> Vec<Found> {
        let found = if self.restarts(pace).is_empty() {
            return Vec::new();
        } else {
            search(self.replayer(pace, false))
        };
        if !found.is_empty() || !self.trace.may_be_single {
            return found;
        }
        let mut found = search(self.replayer(pace, true));
        self.label(&mut found, true);
        found
    }

    fn by_restarts(&self, pace: Pace, methods: &[Method], is_wide: bool, budget: &mut Budget) -> Vec<Found> {
        self.in_either_precision(pace, |replayer| {
            self.each(methods, is_wide, budget, |it, budget| {
                replayer.restarted(it, self.restarts(pace), budget)
            })
        })
    }

    /// Each engine with the damping and the limit that suit the restarts.
    fn tuned_presets(&self, pace: Pace, budget: &mut Budget) -> Vec<Found> {
        let restarts: Vec<_> = self.restarts(pace).iter().map(|it| it.0).collect();
        // Some damping cancels any torque at one spin, so a file that has only one shows none.
        let is_usual = |spin: f64| (spin - restarts[0].spin()).abs() <= 1e-6 * spin;
        let has_one_spin =
            restarts.iter().all(|it| is_usual(it.from.omega.norm()) && is_usual(it.to.omega.norm()));
        if has_one_spin || budget.work >= MOST_WORK {
            return Vec::new();
        }
        let mut presets = tuning::tunable();
        presets.retain(|&it| Method::from_preset(it, false).check(&self.problem).is_ok());
        self.in_either_precision(pace, |replayer| {
            let first_match = |preset: &_, budget: &mut Budget| {
                let methods = tuning::tuned(&replayer, *preset, &restarts, budget);
                methods.iter().find_map(|it| replayer.restarted(it, self.restarts(pace), budget))
            };
            budget.share_out(&presets, |_| MOST_FOR_ONE as u64, first_match).into_iter().flatten().collect()
        })
    }

    /// Searches `methods`. If that `is_wide`, it takes in their other substeps and the engines' other settings.
    pub fn identify(&self, methods: &[Method], is_wide: bool, budget: &mut Budget) -> Identity {
        let mut identification =
            if self.paces.is_empty() { Identification::OffTheSamples } else { Identification::OutOfReach };
        for (index, &pace) in self.paces.iter().enumerate() {
            // Sparse rows on the clock are one step each only if the scenario has the wrong step.
            let is_wide = is_wide && index == 0;
            let Matches { mut found, by_restarts, is_within_rounding } =
                self.at_pace(pace, methods, is_wide, budget);
            if found.is_empty() && is_wide {
                found = self.tuned_presets(pace, budget);
            }
            let (last, end) = (
                self.marks(pace).last().map_or(0.0, |it| it.t),
                self.trace.points.last().map_or(0.0, |it| it.row.t),
            );
            if !found.is_empty() {
                let ran_away = found.iter().filter_map(|it| it.ran_away_at).reduce(f64::min);
                let only_until = ran_away.or((last < end && !by_restarts).then_some(last));
                return Identity {
                    found,
                    identification: Identification::Matched { pace, by_restarts, only_until },
                    nearest: None,
                };
            }
            if index == 0 && (last > 0.0 || !self.restarts(pace).is_empty()) {
                let switch_inside_step = switch_inside_step(&self.problem).filter(|_| pace == Pace::Clock);
                identification = if is_within_rounding {
                    Identification::WithinF32Rounding
                } else {
                    Identification::Unmatched { pace, switch_inside_step }
                };
            }
        }
        Identity { identification, ..Identity::default() }
    }

    pub fn candidates(&self, asked: &[Method]) -> Vec<Method> {
        candidates::plain(&self.problem, self.catalogue, asked)
    }

    /// The method that stays closest to the file, with its largest angle from it.
    pub fn nearest(&self, methods: &[Method], budget: &mut Budget) -> Option<(Method, f64)> {
        let pace = *self.paces.first()?;
        let (marks, early) = (self.marks(pace), self.trace.early_points().len());
        let closest = |methods: &[Method], marks: &[Mark], budget: &mut Budget| {
            let most = |it: &Method| (MOST_FOR_ONE / it.facts.cost.free / methods.len() as f64 * 4.0) as u64;
            let gaps = budget.share_out(methods, most, |it, budget| {
                self.replayer(pace, false).distance(it, marks, budget)
            });
            let mut gaps: Vec<_> =
                methods.iter().cloned().zip(gaps).filter_map(|(it, gap)| Some((it, gap?))).collect();
            // Of two that are all but equally close, the plainer. A mistake must be close, and twice as close, to be named.
            let handicap = |it: &Method| if it.recipe.mistake.is_some() { 2.0 } else { 1.0 };
            gaps.retain(|(it, gap)| it.recipe.mistake.is_none() || *gap < 0.1);
            gaps.sort_by_key(|(it, gap)| ((gap.max(1e-300) * handicap(it)).ln() * 50.0) as i64);
            gaps
        };
        // The early rows choose, since later ones may all be a whole turn away.
        let few: Vec<_> = closest(methods, &marks[..early.min(marks.len())], budget)
            .into_iter()
            .take(4)
            .map(|it| it.0)
            .collect();
        closest(&few, marks, budget).into_iter().next().filter(|_| marks.len() > 1)
    }

    /// Whether a method blows up by the time `t`, at which a file's numbers stop being finite.
    pub fn blows_up_by(&self, method: &Method, t: f64, budget: &mut Budget) -> bool {
        let clock = Clock { duration: t, ..self.problem.clock };
        let mut stepper = method.stepper(&self.problem);
        let mut is_wild = || {
            stepper.run_to(&self.problem.body, &clock, clock.steps()).is_err()
                || !(0.0..=RUNAWAY).contains(
                    &(self.problem.observe(t, &stepper.snapshot()).angular_velocity_body.norm() * clock.dt),
                )
        };
        budget.pay_for(method, clock.steps()).is_some() && is_wild()
    }
}

fn is_among(method: &Method, found: &[Found]) -> bool {
    found.iter().any(|it| it.method.name() == method.name())
}

/// The first time at which a load switches that is not a step's end.
fn switch_inside_step(problem: &Problem) -> Option<f64> {
    let Clock { dt, duration } = problem.clock;
    let is_inside = |&t: &f64| t < duration && (t / dt - (t / dt).round()).abs() > 1e-6;
    problem.schedule.edges().iter().copied().find(is_inside)
}
