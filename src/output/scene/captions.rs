//! What a player says and plots beside a film: names, colours, error curves, the key to the arrows, and warnings.

use serde_json::{Value, json};

use super::film::{ALIASING, Film, Shoot};
use super::props::PropKind;
use crate::base::text::{rounded, step_size};
use crate::input::scenario::data::Theme;
use crate::output::figure::chart::Pen;
use crate::study::{Comparison, Outcome};
use crate::truth::measure::{Envelope, LOST};

/// A curve keeps its lowest and its highest point in each of at most this many stretches of time.
const STRETCHES: usize = 500;

impl Film {
    /// The bytes of a film of some runs of one scenario, with its captions, in about `bytes` at most.
    pub fn shot(runs: &[&Comparison], bytes: usize) -> Vec<u8> {
        // Two frames show what each will cost.
        let trial = Shoot::new(runs, 2).film;
        let room = bytes.saturating_sub(trial.bytes(Value::Null).len() + 1000 * trial.tracks.len());
        let stretches = (room / (5 * 32 * trial.tracks.len())).clamp(20, STRETCHES);
        let affordable = room.saturating_sub(32 * stretches * trial.tracks.len()) / (2 * trial.numbers.len());
        // Sixty frames a second are enough, unless the spin needs more.
        let wanted = (60.0 * runs[0].scenario.duration()).max(5.0 * runs[0].whole_turn()).max(600.0) + 1.0;
        let mut shoot = Shoot::new(runs, affordable.min(wanted as usize));
        let captions = shoot.captions(stretches);
        shoot.film.bytes(captions)
    }
}

impl Shoot<'_> {
    fn captions(&mut self, stretches: usize) -> Value {
        let (run, runs) = (self.runs[0], self.runs);
        let (scenario, scales, of_spin) =
            (&run.scenario, &run.reference.scales, run.leads_with_spin_energy());
        let outcomes: Vec<(&Comparison, &Outcome)> =
            runs.iter().flat_map(|&run| run.methods.iter().map(move |it| (run, it))).collect();
        let [light, dark] = [Theme::Light, Theme::Dark]
            .map(|theme| Pen::for_methods(theme, outcomes.iter().map(|it| it.1.source.as_ref())));
        let mut curve = |envelope: &Envelope| {
            json!(self.film.record(thinned(envelope, scenario.duration(), stretches).into_iter()))
        };
        let doubt = curve(&run.reference.history.error_estimate.orientation);
        let mut tracks = Vec::new();
        for (index, (run, outcome)) in outcomes.into_iter().enumerate() {
            let errors = &outcome.history.errors;
            let (energy, history) = if of_spin {
                (outcome.spin_energy_error, &errors.spin_energy)
            } else {
                (outcome.energy_error, &errors.energy)
            };
            let lost = outcome.lost_track_at.filter(|&t| run.reference.is_trusted_at(t));
            let events = [
                ("lost track", lost),
                ("blew up", outcome.blew_up_at),
                (outcome.status.word(), outcome.stopped_at),
            ];
            let event = |(what, t): (&str, Option<f64>)| {
                Some(json!({ "t": t?, "text": format!("{what} at {} s", rounded(t?, 3)) }))
            };
            tracks.push(json!({
                "name": outcome.method,
                "colours": [light[index].colour.css(), dark[index].colour.css()],
                "dashes": light[index].dashes,
                "drift": curve(&errors.orientation),
                "energy": energy.max.map(|_| curve(history)),
                "last": [outcome.orientation_error.last, energy.last],
                "worst": outcome.orientation_error.max,
                "stoppedAt": outcome.stopped_at,
                "events": Value::from_iter(events.into_iter().filter_map(event)),
            }));
        }
        let aliasing = format!(
            "the body turns up to {} rad between frames, so its spin is aliased",
            rounded(self.turn, 2)
        );
        let peak = if of_spin { scales.spin_energy() } else { scales.energy() };
        json!({
            "duration": scenario.duration(),
            "dt": scenario.dt(),
            "step": step_size(scenario.dt()),
            "tracks": tracks,
            "doubt": doubt,
            "lost": LOST,
            "gaps": scenario.problem.log().map(|log| &log.gaps_until(scenario.duration())[..log.gaps_until(scenario.duration()).len().min(200)]),
            "trustedUntil": run.reference.trusted_until,
            "energy": scenario.problem.gyro.is_none().then(|| json!({ "name": if of_spin { "spin energy" } else { "energy" }, "isShare": peak.is_some() })),
            "ghost": scenario.of_its_reference("the true motion".to_owned()),
            "key": Value::from_iter(self.key().into_iter().map(|(kind, text)| json!({ "symbol": kind.symbol(), "text": text, "colours": ([false, true].map(|is_dark| kind.colour(is_dark).css())) }))),
            "warnings": Value::from_iter(run.warnings.iter().cloned().chain((self.turn > ALIASING).then_some(aliasing))),
        })
    }

    /// Each kind of prop that shows, with what it is and what its full length stands for.
    pub(super) fn key(&self) -> Vec<(PropKind, String)> {
        let mut key: Vec<(PropKind, String)> = Vec::new();
        for &kind in self.film.tracks.iter().flat_map(|track| &track.props) {
            let text = match (kind.meaning(), self.staging.full_size(kind)) {
                _ if key.iter().any(|known| known.0 == kind) => continue,
                ((what, Some(unit)), Some(size)) => format!("{what} ({} {unit})", rounded(size, 2)),
                ((what, None), _) => what.to_owned(),
                _ => continue,
            };
            key.push((kind, text));
        }
        key
    }
}

/// Points (time over the duration, value), with no peak lost.
fn thinned(envelope: &Envelope, duration: f64, stretches: usize) -> Vec<[f64; 2]> {
    let stretch = |t: f64| (t / duration * stretches as f64) as usize;
    let mut points = Vec::new();
    for part in envelope.points().chunk_by(|a, b| stretch(a.0) == stretch(b.0)) {
        let by_value = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
        let mut ends: Vec<_> =
            part.iter().min_by(by_value).into_iter().chain(part.iter().max_by(by_value)).collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        ends.dedup();
        points.extend(ends.into_iter().map(|&(t, value)| [t / duration, value]));
    }
    points
}
