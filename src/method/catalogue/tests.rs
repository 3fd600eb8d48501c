//! What the catalogue and the step loop do for a scheme with a memory, on one whose results are exact in binary.

use nalgebra::Vector3;

use super::Catalogue;
use super::family::{Entry, Family};
use crate::backend::{Backend, ExpMap, QuaternionDerivative, Spin};
use crate::base::real::Real;
use crate::method::Simulation;
use crate::method::scheme::{Facts, Scheme, SemiImplicit, Step};
use crate::physics::body::Body;
use crate::physics::dynamics::Stores;
use crate::physics::load::{Framed, Kinematics, Load, Timing, Wrench};
use crate::physics::problem::Start;
use crate::pipeline::{Phase, Pipeline};

/// Adams and Bashforth's two-step rule on the torque: L += h (3 τₙ − τₙ₋₁)/2.
struct TwoStep;

impl Scheme<ExpMap> for TwoStep {
    const FACTS: Facts = Facts::on_momentum("two-step", 1, "");

    type Memory<T: Real> = Option<Vector3<T>>;

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        last_torque: &mut Option<Vector3<T>>,
    ) -> Step<ExpMap, T> {
        let r = ExpMap::matrix(&y.attitude);
        let torque = pipeline.loads(Stores::Momentum, t, &r, y).map_or(Vector3::zeros(), |load| load.torque);
        let before = last_torque.replace(torque).unwrap_or(torque);
        let attitude = y.rotated(&Spin::from_world(&r, y.angular), h);
        Ok(Phase { attitude, angular: y.angular + (torque * T::of(1.5) - before * T::of(0.5)) * h, ..*y })
    }
}

/// Not the standard catalogue, whose step loops the unit tests would then compile a second time.
fn catalogue() -> Catalogue {
    let mut families = vec![Family::empty::<QuaternionDerivative>(), Family::empty::<ExpMap>()];
    families[0].add(Entry::new::<QuaternionDerivative, SemiImplicit>());
    families[1].add(Entry::new::<ExpMap, TwoStep>());
    Catalogue { families, whole_methods: Vec::new() }
}

fn wheel(load: impl Load) -> Simulation {
    let method = catalogue().method("exp-map+two-step").unwrap();
    let mut wheel = Simulation::new(Body::planar(1.0, 1.0).unwrap(), Start::default(), &method).unwrap();
    wheel.add_load(load);
    wheel
}

fn omega_after(wheel: &mut Simulation, steps: usize) -> f64 {
    (0..steps).for_each(|_| wheel.step(0.25).unwrap());
    wheel.state().angular_velocity_body.z
}

#[test]
fn a_scheme_remembers_its_last_step_and_so_does_a_clone() {
    let mut wheel = wheel(|body: &Kinematics| Wrench::torque(Vector3::z() * body.t));
    // The first step has no past and lacks h²/2. After it the rule is exact for τ = t.
    assert_eq!(omega_after(&mut wheel, 4), 0.5 - 0.031_25);
    assert_eq!(omega_after(&mut wheel.clone(), 4), 2.0 - 0.031_25);
}

#[test]
fn a_scheme_is_told_when_a_load_switches() {
    struct Burst;
    impl Load for Burst {
        fn wrench(&self, _: &Kinematics) -> Wrench {
            Wrench::torque(Vector3::z())
        }
        fn timing(&self) -> Timing {
            Timing::Between(0.5, 1.125)
        }
    }
    // Remembering the torque from before either edge would add or take half a step's worth.
    let mut wheel = wheel(Burst);
    assert_eq!([3, 5].map(|steps| omega_after(&mut wheel, steps)), [0.25, 0.625]);
    wheel.apply_torque(Framed::World(Vector3::z()));
    assert_eq!([1, 2].map(|steps| omega_after(&mut wheel, steps)), [0.875; 2]);
}

#[test]
fn a_backend_that_lacks_a_scheme_refuses_it() {
    let error = catalogue().method("quaternion+two-step").unwrap_err();
    assert_eq!(error.message(), "the backend `quaternion` does not have the scheme `two-step`");
    assert_eq!(error.remedy(), "use `exp-map+two-step`");
}
