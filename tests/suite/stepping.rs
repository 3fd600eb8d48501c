//! The stepping API, and loads of one's own.

use polhode::nalgebra::{Vector3, vector};
use polhode::{Body, ErrorKind, Framed, Kinematics, Load, Simulation, Start, Timing, Wrench};

use crate::common::*;

fn puck() -> Simulation {
    Simulation::new(Body::planar(2.0, 0.5).unwrap(), Start::default(), &CATALOGUE.method("exp-map").unwrap())
        .unwrap()
}

#[test]
fn a_force_and_a_torque_last_for_one_step() {
    let mut puck = puck();
    puck.apply_force(Framed::World(vector![0.0, 4.0, 0.0]), Framed::Body(Vector3::x()));
    puck.apply_torque(Framed::World(Vector3::z()));
    (0..3).for_each(|_| puck.step(0.25).unwrap());
    assert_eq!((puck.state().velocity.y, puck.state().angular_velocity_body.z), (0.5, 2.5));
    assert_eq!(puck.point_velocity(Framed::World(Vector3::x())), vector![0.0, 3.0, 0.0]);
}

#[test]
fn a_timed_impulse_arrives_whole_over_uneven_steps() {
    for over in [0.0, 0.01, 0.25] {
        let mut puck = puck();
        puck.step(0.1).unwrap();
        puck.apply_impulse(Framed::World(vector![3.0, 0.0, 0.0]), Framed::CENTRE, over).unwrap();
        for dt in [0.07, 0.07, 0.013, 0.4, 0.1] {
            puck.apply_torque(Framed::World(Vector3::z()));
            puck.step(dt).unwrap();
        }
        assert_near(puck.state().velocity.x, 1.5, 1e-14);
    }
}

#[test]
fn stepping_by_hand_gives_what_a_run_gives_and_a_reset_gives_it_again() {
    let scenario = case("load-impulses");
    let mut simulation = scenario.simulation(&CATALOGUE.method("skew-matrix+substeps=3").unwrap()).unwrap();
    let expected = outcome(&scenario, "skew-matrix+substeps=3").last;
    for _ in 0..2 {
        (0..120).for_each(|_| simulation.step(1.0 / 60.0).unwrap());
        assert!(angle(&simulation.state().orientation, &expected.orientation) < 1e-12);
        simulation.apply_impulse(Framed::Body(Vector3::x()), Framed::Body(Vector3::y()), 9.0).unwrap();
        simulation.reset();
    }
}

#[test]
fn bad_steps_and_divergence_are_errors_that_keep_the_last_good_state() {
    let mut puck = puck();
    for dt in [0.0, -1.0, f64::NAN] {
        assert_eq!(puck.step(dt).unwrap_err().kind(), ErrorKind::Input);
    }
    puck.apply_torque(Framed::World(Vector3::z() * f64::NAN));
    assert_eq!(puck.step(0.1).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(puck.step(0.1).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(puck.state().energy, 0.0);
    puck.reset();
    puck.step(0.1).unwrap();
}

struct Brake;

impl Load for Brake {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        Wrench::torque(body.angular_velocity_world * -2.0)
    }
    fn timing(&self) -> Timing {
        Timing::Between(0.123, 0.623)
    }
}

#[test]
fn a_load_of_ones_own_gets_the_reference_and_its_window() {
    let scenario =
        planar("body: (inertia: Moment(1)), start: (spin: 1), dt: 0.05, duration: 1").with_load(Brake);
    let comparison = run(&with(scenario, &["quaternion+rk4"]));
    assert_near(comparison.reference.last.angular_velocity_body.z, (-1f64).exp(), 1e-13);
    assert_near(comparison.methods[0].last.angular_velocity_body.z, (-1f64).exp(), 1e-6);
}

#[test]
fn a_step_that_fails_leaves_none_of_itself_behind() {
    let mut struck = puck();
    struck.apply_impulse(Framed::World(Vector3::x() * f64::NAN), Framed::CENTRE, 0.0).unwrap();
    assert!(struck.step(0.1).is_err() && struck.state() == puck().state());

    let method = CATALOGUE.method("quaternion+substeps=4").unwrap();
    let start = Start::default().angular_velocity(Framed::Body(Vector3::z())).velocity(Vector3::x());
    let mut wheel = Simulation::new(Body::planar(1.0, 1.0).unwrap(), start, &method).unwrap();
    wheel.add_load(|body: &Kinematics| Wrench::torque(Vector3::z() * (1.6 - body.t).sqrt()));
    wheel.step(1.0).unwrap();
    let before = wheel.state();
    assert!(wheel.step(1.0).is_err());
    assert_eq!((wheel.time(), wheel.state()), (1.0, before));
}

#[test]
fn a_planar_body_stays_in_its_plane_whatever_pushes_it() {
    for method in ["planar", "quaternion", "split2", "exp-map+gyro-rk4"] {
        let method = CATALOGUE.method(method).unwrap();
        let mut puck = Simulation::new(Body::planar(2.0, 0.5).unwrap(), Start::default(), &method).unwrap();
        puck.add_load(|_: &Kinematics| Wrench::force_at(vector![2.0, 0.0, 5.0], Vector3::x()));
        puck.apply_impulse(Framed::World(Vector3::z()), Framed::Body(Vector3::y()), 0.0).unwrap();
        puck.step(1.0).unwrap();
        let state = puck.state();
        assert_eq!((state.position.z, state.velocity.z, state.orientation.angle()), (0.0, 0.0, 0.0));
        assert_near(state.velocity.x, 1.0, 1e-15);
    }
}
