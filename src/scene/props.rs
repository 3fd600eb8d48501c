//! The arrows, springs and rings that are drawn with each sampled state.

use nalgebra::{Matrix3, Vector3};
use serde::Serialize;

use crate::backend::EulerAngles;
use crate::load::{AnyLoad, Framed, Kinematics, Timing, Varying};
use crate::problem::Scheduled;
use crate::rotation::{about_z, euler_angles, length};
use crate::study::{Comparison, Outcome, Sample};

/// More loads than this would hide the body.
const MOST_LOADS: usize = 8;

/// Something drawn beside the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PropKind {
    Spin,
    Momentum,
    Force,
    Torque,
    Target,
    Spring,
    Ring,
    /// From the pivot to the centre of mass.
    Stem,
}

/// Both vectors are in world axes. An arrow has its offset from the centre of mass and its unit
/// direction, which is zero while it is off. A spring or a stem has the offsets of its two ends, and a gimbal
/// ring two unit vectors in its plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prop {
    pub kind: PropKind,
    pub a: Vector3<f64>,
    pub b: Vector3<f64>,
}

fn unit(vector: Vector3<f64>) -> Vector3<f64> {
    Some(vector / length(vector.as_slice())).filter(|unit| unit.sum().is_finite()).unwrap_or_default()
}

impl Comparison {
    /// The same kinds, in the same order, for every sample of one method.
    pub(crate) fn props(&self, outcome: &Outcome, sample: &Sample) -> Vec<Prop> {
        let (problem, state) = (&self.scenario.problem, &sample.state);
        let matrix: Matrix3<f64> = sample.matrix.cast();
        let seen = Kinematics { body_to_world: matrix, ..state.kinematics(&problem.body) };
        let stem = |pivot| Prop { kind: PropKind::Stem, a: Vector3::zeros(), b: matrix * pivot };
        let mut props: Vec<_> = problem.body.pivot.map(stem).into_iter().collect();
        if !problem.body.planar {
            let from = matrix * problem.body.pivot.unwrap_or_default();
            props.push(Prop { kind: PropKind::Spin, a: from, b: unit(seen.angular_velocity_world) });
            let momentum = Prop { kind: PropKind::Momentum, a: from, b: unit(state.angular_momentum_world) };
            props.extend(problem.gyro.is_none().then_some(momentum));
        }
        if !problem.body.planar
            && outcome.source.as_ref().is_some_and(|method| method.has_backend::<EulerAngles>())
        {
            // Each ring holds the axis that it turns on, and the axis of the next ring in.
            let pitch_axis = about_z(euler_angles(&state.orientation)[0]) * Vector3::y();
            let (roll_axis, body_z) = (state.orientation * Vector3::x(), state.orientation * Vector3::z());
            let rings = [(Vector3::z(), pitch_axis), (pitch_axis, roll_axis), (roll_axis, body_z)];
            props.extend(rings.map(|(a, b)| Prop { kind: PropKind::Ring, a, b }));
        }
        let glimpse = 0.04 * problem.clock.duration;
        props.extend(
            problem.schedule.loads().iter().filter_map(|load| prop(load, &seen, glimpse)).take(MOST_LOADS),
        );
        props
    }
}

/// A brief load is shown for a `glimpse` at least, or it would fall between two frames.
fn prop(load: &Scheduled, seen: &Kinematics, glimpse: f64) -> Option<Prop> {
    let arrow = |kind, at: Framed, vector: Framed| Prop {
        kind,
        a: seen.in_world(at),
        b: unit(seen.in_world(vector)),
    };
    let central = |kind, vector| arrow(kind, Framed::CENTRE, Framed::World(vector));
    // An arrow has unit length, so a profile can only reverse it or switch it off.
    let scaled = |arrow: Prop, factor: f64| Prop { b: unit(arrow.b * factor), ..arrow };
    let prop = match &load.load {
        AnyLoad::Gravity(gravity) => central(PropKind::Force, gravity.acceleration),
        AnyLoad::Force(force) => arrow(PropKind::Force, force.at, force.force),
        AnyLoad::Impulse(impulse) => arrow(PropKind::Force, impulse.at, impulse.impulse),
        AnyLoad::Torque(torque) => arrow(PropKind::Torque, Framed::CENTRE, torque.torque),
        AnyLoad::VaryingForce(Varying { load, profile }) => {
            scaled(arrow(PropKind::Force, load.at, load.force), profile.factor(seen.t))
        }
        AnyLoad::VaryingTorque(Varying { load, profile }) => {
            scaled(arrow(PropKind::Torque, Framed::CENTRE, load.torque), profile.factor(seen.t))
        }
        AnyLoad::GravityGradient(gradient) => central(PropKind::Target, gradient.outward(seen.t)),
        AnyLoad::TorsionSpring(spring) => central(PropKind::Target, spring.target_at(seen.t) * Vector3::x()),
        AnyLoad::Upright(upright) => central(PropKind::Target, upright.direction),
        AnyLoad::Spring(spring) => {
            Prop { kind: PropKind::Spring, a: seen.in_world(spring.at), b: spring.anchor - seen.position }
        }
        AnyLoad::Ground(_) | AnyLoad::Drag(_) | AnyLoad::Damping(_) | AnyLoad::Custom(_) => return None,
    };
    let shown = match load.timing {
        Timing::Between(from, until) if until > from => Timing::Between(from, until.max(from + glimpse)),
        Timing::Instant(time) => Timing::Between(time, time + glimpse),
        other => other,
    };
    Some(if shown.is_on(seen.t) { prop } else { Prop { a: Vector3::zeros(), b: Vector3::zeros(), ..prop } })
}
