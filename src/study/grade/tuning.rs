//! The damping and the limit with which an engine's preset might reproduce a file.

use super::budget::Budget;
use super::replay::Replayer;
use super::restart::Restart;
use super::thinned::spread;
use crate::base::text::rounded;
use crate::method::Method;
use crate::method::engine::{ENGINES, Preset, SpeedLimit};

/// A setting is tried at each of these numbers of digits, since people type few.
const DIGITS: [usize; 6] = [1, 2, 3, 4, 6, 12];

/// The presets with a damping to set, with the gyroscopic term either way.
pub(super) fn tunable() -> Vec<Preset> {
    let presets = ENGINES.iter().map(|engine| engine.preset()).filter(|it| it.tuning.damping.is_some());
    let mut all: Vec<_> = presets.flat_map(|it| [it, it.with_gyro(!it.tumbles())]).collect();
    all.dedup();
    all
}

fn with(mut preset: Preset, damping: f64, limit: Option<SpeedLimit>) -> Preset {
    let most = if preset.damps_by_share() { 1.0 } else { f64::INFINITY };
    preset.tuning.damping = Some(damping.clamp(0.0, most));
    preset.tuning.speed_limit = match (preset.tuning.speed_limit, limit) {
        (Some(SpeedLimit::At(_)), Some(limit)) => Some(limit),
        (Some(_), Some(SpeedLimit::Off)) => limit,
        (own, _) => own,
    };
    preset
}

/// The preset with each damping and limit, to ever more digits. Its defaults are tried beside them.
pub(super) fn rounded_settings(preset: Preset, damping: Option<f64>, limit: Option<f64>) -> Vec<Method> {
    let mut all: Vec<Preset> = Vec::new();
    for digits in DIGITS {
        let short = |value: f64| rounded(value, digits).parse().unwrap_or(value);
        for damping in [preset.damping(), 0.0].into_iter().chain(damping.map(short)) {
            for limit in [None, limit.map(|it| SpeedLimit::At(short(it))), Some(SpeedLimit::Off)] {
                let tuned = with(preset, damping, limit);
                all.extend((!all.contains(&tuned)).then_some(tuned));
            }
        }
    }
    all.into_iter().map(|preset| Method::from_preset(preset, false)).collect()
}

/// The same, with the values that bring the preset's angular velocity nearest to the file's.
pub(super) fn tuned(
    replayer: &Replayer,
    preset: Preset,
    restarts: &[Restart],
    budget: &mut Budget,
) -> Vec<Method> {
    let mut solve = |restart: &Restart, mut value: f64, tuned: &dyn Fn(f64) -> Preset| {
        for _ in 0..5 {
            let nudge = 1e-4 * value.abs().max(1e-2);
            let [here, there] = [value, value + nudge]
                .map(|it| replayer.gap(&Method::from_preset(tuned(it), false), restart, budget));
            let slope = (there?.omega - here?.omega) / nudge;
            value = Some((value - slope.dot(&here?.omega) / slope.norm_squared()).max(0.0))
                .filter(|it| it.is_finite())?;
        }
        Some(value)
    };
    // The slowest segments, where a limit is least likely to act.
    let mut slowest = restarts.to_vec();
    slowest.sort_by(|a, b| a.angular_speed().total_cmp(&b.angular_speed()));
    let sample = spread(&slowest[..slowest.len().div_ceil(2)], 5);
    let mut dampings: Vec<f64> =
        sample.filter_map(|it| solve(it, 0.05, &|c| with(preset, c, None))).collect();
    dampings.sort_by(f64::total_cmp);
    let damping = dampings.get(dampings.len() / 2).copied();

    let fastest = slowest.last().filter(|_| matches!(preset.tuning.speed_limit, Some(SpeedLimit::At(_))));
    let mut all = Vec::new();
    for assumed in [damping, Some(preset.damping()), Some(0.0)].into_iter().flatten() {
        // A limit under the last row's angular velocity is sure to act, so the solve has a slope to follow.
        let limit = fastest.and_then(|it| {
            solve(it, 0.55 * it.to.omega.norm(), &|m| with(preset, assumed, Some(SpeedLimit::At(m))))
        });
        all.extend(rounded_settings(preset, damping, limit.filter(|&limit| limit > 0.0)));
    }
    let mut seen = std::collections::HashSet::new();
    all.retain(|method| seen.insert(method.name().to_owned()));
    all
}
