//! `grade` on random bodies, starts, step sizes and loads: correct programs, and programs with a planted fault.

use polhode::nalgebra::{Quaternion, UnitQuaternion, Vector3};
use polhode::{Finding, Grade, Order, Reading, Scenario};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::*;
use crate::diagnosis::is_accusation;
use crate::grading::graded;

const STEPS: usize = 150;

#[derive(Clone, Debug)]
struct Setup {
    is_planar: bool,
    moments: Vector3<f64>,
    rotation: Vector3<f64>,
    omega: Vector3<f64>,
    /// In the world, and a torsion spring's stiffness and damping.
    torque: Vector3<f64>,
    spring: (f64, f64),
    h: f64,
    /// The file has one row in so many steps.
    stride: usize,
    has_omega: bool,
    digits: usize,
}

fn setups(count: usize) -> Vec<Setup> {
    let vector = |most: f64| {
        prop::array::uniform3((0.3 * most..most, any::<bool>()))
            .prop_map(|it| Vector3::from(it.map(|(x, up)| if up { x } else { -x })))
    };
    let body = (prop::bool::weighted(0.2), 0.15..0.6f64, 0.65..0.9f64, 0..3usize, vector(1.0), vector(2.0));
    let file = (
        0.008..0.08f64,
        prop::sample::select(vec![1, 1, 1, 5]),
        prop::bool::weighted(0.7),
        prop::sample::select(vec![6, 9, 16, 16]),
    );
    let strategy = (body, 0..3, vector(0.5), file).prop_map(
        |((is_planar, a, b, first, rotation, omega), load, torque, (sh, stride, has_omega, digits))| {
            let flat = |v: Vector3<f64>| if is_planar { Vector3::z() * v.z } else { v };
            // A box's moments, so that the body is a real one.
            let moments =
                Vector3::<f64>::from_fn(|i, _| [a * a + b * b, a * a + 1.0, b * b + 1.0][(i + first) % 3]);
            let (torque, spring) = (
                flat(torque) * f64::from(u8::from(load == 1)),
                if load == 2 { (6.0f64, 0.2) } else { (0.0, 0.0) },
            );
            let omega = flat(omega);
            let rate = (omega.norm_squared() + (torque.norm() + 2.0 * spring.0) / moments.min()).sqrt();
            Setup {
                is_planar,
                moments,
                rotation: flat(rotation) * 0.5,
                omega,
                torque,
                spring,
                h: sh / rate,
                stride,
                has_omega,
                digits,
            }
        },
    );
    let mut runner = TestRunner::new(seeded(1));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// How a program differs from the true equations.
#[derive(Clone, Copy, Debug)]
enum Planted {
    Rotation(f64),
    Damping(f64),
    Gyroscopic(f64),
    Torque(f64),
    Limit(f64),
    SwappedMoments,
}

impl Planted {
    /// Whether a finding names this very bug, with its value.
    fn is_named_by(self, finding: &Finding) -> bool {
        // These mistakes of the catalogue are the same program.
        let mistakes: &[&str] = match self {
            Self::Rotation(2.0) => &["`missing-half`", "`whole-angle`"],
            Self::Gyroscopic(-1.0) => &["`gyro-sign`"],
            _ => &[],
        };
        let has =
            |value: f64| finding.value.is_some_and(|it| (it - value).abs() <= (0.05 * value.abs()).max(0.01));
        match self {
            _ if finding.kind == "mistake" => mistakes.iter().any(|name| finding.message.contains(name)),
            _ if finding.kind != self.kind() => false,
            Self::SwappedMoments => finding.message.contains("the moments of y, x and z"),
            Self::Rotation(value)
            | Self::Damping(value)
            | Self::Gyroscopic(value)
            | Self::Torque(value)
            | Self::Limit(value) => has(value),
        }
    }

    fn kind(self) -> &'static str {
        match self {
            Self::Rotation(_) => "turn-scale",
            Self::Damping(_) => "damping",
            Self::Gyroscopic(_) => "gyroscopic-scale",
            Self::Torque(_) => "torque-scale",
            Self::Limit(_) => "spin-limit",
            Self::SwappedMoments => "different-inertia",
        }
    }
}

impl Setup {
    fn scenario(&self) -> Scenario {
        let Self { moments: m, rotation: u, omega: w, torque: t, spring: (k, c), h, .. } = self;
        let spring =
            if *k > 0.0 { format!("TorsionSpring(stiffness: {k}, damping: {c})") } else { String::new() };
        let loads = |torque: String| {
            if t.norm() > 0.0 { format!("Torque(torque: {torque})") } else { spring.clone() }
        };
        let clock = format!("dt: {h}, duration: {}", h * STEPS as f64);
        if self.is_planar {
            let start = format!("angle: Rad({}), spin: {}", u.z, w.z);
            return planar(&format!(
                "body: (inertia: Moment({})), start: ({start}), loads: [{}], {clock}",
                m.z,
                loads(t.z.to_string())
            ));
        }
        let list = |v: &Vector3<f64>| format!("({}, {}, {})", v.x, v.y, v.z);
        let start = format!(
            "orientation: AxisAngle(axis: {}, angle: Rad({})), angular_velocity: Body{}",
            list(u),
            u.norm(),
            list(w)
        );
        solid(&format!(
            "body: (inertia: Principal{}), start: ({start}), loads: [{}], {clock}",
            list(m),
            loads(format!("World{}", list(t)))
        ))
    }

    fn grade(&self, states: impl Iterator<Item = (UnitQuaternion<f64>, Vector3<f64>)>) -> Grade {
        let row = |(step, (q, w)): (usize, (UnitQuaternion<f64>, Vector3<f64>))| {
            let cells = [q.w, q.i, q.j, q.k, w.x, w.y, w.z].map(|x| format!(",{x:.*}", self.digits));
            format!("{}{}\n", step as f64 * self.h, cells[..if self.has_omega { 7 } else { 4 }].concat())
        };
        let rows: String = states.take(STEPS + 1).enumerate().step_by(self.stride).map(row).collect();
        let csv = format!("t,qw,qx,qy,qz{}\n{rows}", if self.has_omega { ",wx,wy,wz" } else { "" });
        graded(&self.scenario(), csv, &Reading::default()).unwrap()
    }

    /// A first-order loop that is in no catalogue: it changes Ω one component at a time, and rotates in one of four ways.
    fn own_loop(&self, style: usize, planted: Option<Planted>) -> Grade {
        let (mut i, [mut k, mut g, mut m], (mut c, mut limit)) =
            (self.moments, [1.0; 3], (0.0, f64::INFINITY));
        match planted {
            Some(Planted::Rotation(value)) => k = value,
            Some(Planted::Gyroscopic(value)) => g = value,
            Some(Planted::Torque(value)) => m = value,
            Some(Planted::Damping(value)) => c = value,
            Some(Planted::Limit(value)) => limit = value,
            Some(Planted::SwappedMoments) => i.swap_rows(0, 1),
            None => {}
        }
        let step = |&(q, old): &(UnitQuaternion<f64>, Vector3<f64>)| {
            let torque = q.inverse() * (self.torque - q.scaled_axis() * self.spring.0) - old * self.spring.1;
            let mut w = old;
            for axis in 0..3 {
                let seen = if style.is_multiple_of(2) { w } else { old };
                w[axis] +=
                    self.h * (m * torque[axis] - g * seen.cross(&i.component_mul(&seen))[axis]) / i[axis];
            }
            w = (w * (-c * self.h).exp()).cap_magnitude(limit);
            let (exp, kh) = (UnitQuaternion::from_scaled_axis, k * self.h);
            let rotation = match style % 4 {
                0 => exp(w * kh),
                1 => exp((old * 0.3 + w * 0.7) * kh),
                2 => UnitQuaternion::new_normalize(Quaternion::from_parts(1.0, old * (kh / 2.0))),
                _ => {
                    exp(Vector3::x() * w.x * kh) * exp(Vector3::y() * w.y * kh) * exp(Vector3::z() * w.z * kh)
                }
            };
            Some((q * rotation, w))
        };
        self.grade(std::iter::successors(
            Some((UnitQuaternion::from_scaled_axis(self.rotation), self.omega)),
            step,
        ))
    }
}

pub fn is_accused(grade: &Grade) -> bool {
    grade.verdict == "other-equation" || grade.findings.iter().any(|it| is_accusation(it.kind))
}

#[test]
fn no_right_program_is_called_wrong() {
    let methods: Vec<_> =
        CATALOGUE.methods().into_iter().filter(|it| it.free_order() != Order::None).collect();
    let (mut graded, mut unclear, mut accused) = (0, 0, Vec::new());
    for (index, setup) in setups(2 * methods.len()).iter().enumerate().step_by(size(11, 1)) {
        // Seven substeps are in no search, so that half of these rest on the restarts alone.
        let name = format!("{}+substeps=7", methods[index / 2]);
        let method =
            CATALOGUE.method(&name).ok().filter(|_| index % 2 == 1).unwrap_or(methods[index / 2].clone());
        let own = (index % 2 == 0).then(|| ("a loop".to_owned(), setup.own_loop(index / 2, None)));
        let listed = setup.scenario().simulation(&method).ok().map(|mut simulation| {
            let states = std::iter::repeat_with(|| {
                let state = simulation.state();
                simulation.step(setup.h).unwrap();
                (state.orientation, state.angular_velocity_body)
            });
            (method.to_string(), setup.grade(states))
        });
        for (name, grade) in own.into_iter().chain(listed) {
            (graded, unclear) = (graded + 1, unclear + usize::from(grade.verdict == "unclear"));
            accused.extend(is_accused(&grade).then(|| format!("{name}, {setup:?}\n{grade}")));
        }
    }
    println!("Of {graded} right programs, {} were called wrong and {unclear} unclear.", accused.len());
    assert!(accused.is_empty(), "{}", accused.join("\n"));
    // To call everything unclear would pass the check above.
    assert!(graded > size(20, 220) && 10 * unclear < graded, "{unclear} of {graded}");
}

#[test]
fn planted_faults_are_named_with_their_values() {
    // With an angular velocity in the file and without: how many were planted, and how many named.
    let (mut counts, mut missed, mut misnamed) = ([[0; 2]; 2], Vec::new(), Vec::new());
    for (index, mut setup) in setups(168).into_iter().enumerate().step_by(size(7, 1)) {
        let (which, rate) = (index / 6 % 4, setup.omega.norm());
        let planted = match index % 6 {
            0 => Planted::Rotation([0.9, 2.0, -1.0, 0.5][which]),
            1 => Planted::Damping([0.03, 0.1, 0.2, 0.4][which] * rate),
            2 => Planted::Gyroscopic([-1.0, 0.5, 2.0, 1.5][which]),
            3 => Planted::Torque([0.0, 0.5, -1.0, 2.0][which]),
            4 => Planted::Limit(1.05 * rate),
            _ => Planted::SwappedMoments,
        };
        if setup.is_planar && matches!(planted, Planted::Gyroscopic(_) | Planted::SwappedMoments) {
            continue;
        }
        if matches!(planted, Planted::Torque(_) | Planted::Limit(_)) {
            // Mostly along L, so that it is sure to reach the limit. Wholly along it, a torque is a damping.
            let along =
                UnitQuaternion::from_scaled_axis(setup.rotation) * setup.moments.component_mul(&setup.omega);
            let aside = along.cross(&setup.rotation) * 0.8;
            (setup.torque, setup.spring) = ((along + aside) * (0.6 / (setup.h * STEPS as f64)), (0.0, 0.0));
        }
        let grade = setup.own_loop(index / 24, Some(planted));
        let is_named =
            grade.verdict == "other-equation" && grade.findings.iter().any(|it| planted.is_named_by(it));
        let is_other_bug =
            |it: &Finding| is_accusation(it.kind) && it.kind != planted.kind() && !planted.is_named_by(it);
        let count = &mut counts[usize::from(!setup.has_omega)];
        *count = [count[0] + 1, count[1] + usize::from(is_named)];
        let report = format!("{index}: {planted:?}, {setup:?}\n{grade}");
        if grade.findings.iter().any(is_other_bug) {
            misnamed.push(report);
        } else if !is_named {
            missed.push(report);
        }
    }
    let [[with, named_with], [without, named_without]] = counts;
    println!(
        "Named: {named_with} of {with} with an angular velocity, and {named_without} of {without} without; {} misnamed.",
        misnamed.len()
    );
    assert!(misnamed.is_empty(), "{}", misnamed.join("\n"));
    assert!(100 * named_with >= 95 * with && 2 * named_without >= without, "{}", missed.join("\n"));
}
