//! From an engine's name and options to its step loop.

use super::family::{Entry, Kernel};
use super::name::{Recipe, whole_number};
use super::resolve;
use crate::backend::{ExpMap, QuaternionDerivative};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{listed, quoted};
use crate::method::Method;
use crate::method::engine::{
    Engine, EngineScheme, ExactExpMap, Piece, Preset, Richardson, SpeedLimit, Step, Tuning,
};
use crate::method::scheme::{GyroForward, GyroRk4, NoSquish};
use crate::method::step_loop::engine_batch::run_block;
use crate::method::step_loop::engine_loop::launch;

/// Each option of a preset, as it is written, and what it does.
pub(crate) const PRESET_OPTIONS: [(&str, &str); 4] = [
    ("gyro=on|off", "Switch the gyroscopic term"),
    ("damping=C", "Set the angular damping, in 1/s"),
    ("max-spin=W|off", "Set the limit on the angular speed, in rad/s, or remove it"),
    ("substeps=N", "Set the number of substeps"),
];

impl Method {
    pub(crate) fn from_preset(preset: Preset, single: bool) -> Self {
        let entry = match preset.engine.step {
            Step::Pieces(_) => Entry {
                facts: preset.facts(),
                backend: std::any::TypeId::of::<Preset>(),
                double: Kernel { launch: launch::<f64>, run_block: Some(run_block::<f64>) },
                single: Kernel { launch: launch::<f32>, run_block: Some(run_block::<f32>) },
            },
            Step::Scheme(EngineScheme::GyroRk4OnExactExpMap) => {
                let mut entry = Entry::vectorised::<ExactExpMap, GyroRk4>();
                entry.facts.cost.free = ExactExpMap::RK4_COST;
                entry
            }
            Step::Scheme(EngineScheme::GyroForwardOnQuaternion) => {
                Entry::vectorised::<QuaternionDerivative, GyroForward>()
            }
            Step::Scheme(EngineScheme::Richardson) => Entry::vectorised::<QuaternionDerivative, Richardson>(),
            Step::Scheme(EngineScheme::NoSquish) => Entry::vectorised::<ExpMap, NoSquish>(),
        };
        let plain = Recipe::plain(preset.engine.name);
        resolve::assemble(
            &entry,
            Recipe { preset: Some(preset), substeps: preset.substeps(), single, ..plain },
        )
    }
}

/// The method that an engine's name stands for, with the `options` that follow it.
pub(super) fn with_options(engine: &'static Engine, options: &[String]) -> Result<Method> {
    let (mut preset, mut single, mut made) = (engine.preset(), false, Vec::new());
    let Tuning { gyro, damping, speed_limit, substeps } = &mut preset.tuning;
    for option in options {
        let (key, value) = super::name::key_and_value(option);
        match (key, value, &mut *gyro, &mut *damping, &mut *speed_limit, &mut *substeps) {
            ("f32", None, ..) => single = true,
            ("gyro", _, Some(gyro), ..) => *gyro = switch(value)?,
            ("damping", _, _, Some(damping), ..) => *damping = read_damping(engine, *damping, value)?,
            ("max-spin", .., Some(speed_limit), _) => {
                *speed_limit = read_speed_limit(engine, *speed_limit, value)?
            }
            ("substeps", .., Some(substeps)) => {
                *substeps = whole_number(key, value, limits::ENGINE_SUBSTEPS)?
            }
            _ => return Err(refusal(engine, key, option)),
        }
        super::name::choose_once(&mut made, key, option)?;
    }
    Ok(Method::from_preset(preset, single))
}

fn switch(value: Option<&str>) -> Result<bool> {
    match value {
        Some("on") => Ok(true),
        Some("off") => Ok(false),
        _ => Err(Error::input("`gyro` needs `on` or `off`", "write it as `gyro=on`")),
    }
}

/// A number that is the default to the digits of an `f32` is that default, as in the engines.
fn number_or_default(value: Option<&str>, default: f64) -> Option<f64> {
    // Adding zero changes −0 into 0.
    let number = value?.parse::<f64>().ok()? + 0.0;
    Some(if default > 0.0 && number as f32 == default as f32 { default } else { number })
}

fn read_damping(engine: &'static Engine, default: f64, value: Option<&str>) -> Result<f64> {
    let (most, why) = match engine.preset().damps_by_share() {
        true => (
            1.0,
            format!(
                ": in `{}` it is the fraction of the angular velocity that is lost in one second",
                engine.name
            ),
        ),
        false => (limits::ENGINE_SETTING, ", in 1/s".to_owned()),
    };
    number_or_default(value, default).filter(|c| (0.0..=most).contains(c)).ok_or_else(|| {
        let message = format!("`damping` needs a number from 0 to {}{why}", crate::base::text::count(most));
        Error::input(message, "write it as `damping=0.1`, with no `+` in an exponent")
    })
}

fn read_speed_limit(engine: &Engine, default: SpeedLimit, value: Option<&str>) -> Result<SpeedLimit> {
    match (value, default) {
        (Some("off"), _) => Ok(SpeedLimit::Off),
        (_, SpeedLimit::At(default)) => {
            let limit = number_or_default(value, default).filter(|&m| m > 0.0 && m <= limits::ENGINE_SETTING);
            limit.map(SpeedLimit::At).ok_or_else(|| {
                let most = crate::base::text::count(limits::ENGINE_SETTING);
                let message = format!("`max-spin` needs a number above 0 and up to {most}, in rad/s");
                Error::input(message, "write it as `max-spin=200`, or `max-spin=off`")
            })
        }
        _ => Err(Error::input(
            format!("the limit of `{}` is π/4 rad per step, and the engine can only remove it", engine.name),
            format!("use `{}+max-spin=off`, or raise the limit with a smaller step size", engine.name),
        )),
    }
}

fn is_near(key: &str, option: &str) -> bool {
    strsim::damerau_levenshtein(key, super::name::key_and_value(option).0) <= 2
}

fn refusal(engine: &'static Engine, key: &str, option: &str) -> Error {
    let has = |piece| engine.pieces().any(|it| it == piece);
    let reason = match key {
        "gyro" if engine.has_gyroscopic_term() => "its step always has the gyroscopic term",
        "gyro" => "the engine has no gyroscopic term to switch",
        "damping" => "its step has no damping",
        "max-spin" if has(Piece::Clamp) => {
            "its limit is always π/4 rad per step, so only a smaller step size raises it"
        }
        "max-spin" if has(Piece::LimitedExp) => {
            "it limits the rotation in one step, and never the angular velocity"
        }
        "max-spin" => "its step has no limit on the angular velocity",
        "substeps" => "its step has no substeps",
        _ if let Some((meant, _)) = PRESET_OPTIONS.iter().find(|(it, _)| is_near(key, it)) => {
            return Error::input(
                format!("unknown option {}", quoted(option)),
                format!("did you mean `{meant}`?"),
            );
        }
        _ => "a preset is its engine's own step",
    };
    let Tuning { gyro, damping, speed_limit, substeps } = engine.defaults;
    let is_there = [gyro.is_some(), damping.is_some(), speed_limit.is_some(), substeps.is_some()];
    let options =
        PRESET_OPTIONS.iter().zip(is_there).filter(|(_, is_there)| *is_there).map(|((it, _), _)| *it);
    let options = listed(options.chain(["f32"]).map(|it| format!("`{it}`")), "and");
    let instead = match key {
        "damping" => "; to damp every method, add a `Damping` load".to_owned(),
        "substeps" => "; use a smaller step size instead".to_owned(),
        "gyro" | "max-spin" => String::new(),
        _ => (engine.preset().general_method()).map_or(String::new(), |name| {
            format!("; for other options, start from the method with the same steps, `{name}`")
        }),
    };
    Error::input(
        format!("the preset `{}` does not take {}: {reason}", engine.name, quoted(option)),
        format!("it takes {options}{instead}"),
    )
}
