//! The adaptive reference and its estimate, against a fine integration that shares no code with it.

use std::f64::consts::TAU;

use polhode::nalgebra::{Quaternion, SVector, UnitQuaternion, Vector3, vector};
use polhode::{Kinematics, Wrench};
use proptest::prelude::*;

use crate::common::*;

/// q, Ω, p and v.
type Y = SVector<f64, 13>;

/// A box of 1 kg over the ground, which a bell-shaped pulse of torque may twist.
#[derive(Clone, Debug)]
struct Drop {
    size: Vector3<f64>,
    orientation: UnitQuaternion<f64>,
    omega: Vector3<f64>,
    height: f64,
    gravity: f64,
    /// Stiffness, damping and friction.
    ground: [f64; 3],
    /// Its total, its middle and its σ.
    pulse: Option<(Vector3<f64>, f64, f64)>,
    duration: f64,
}

fn pulse_torque((total, middle, sigma): (Vector3<f64>, f64, f64), t: f64) -> Vector3<f64> {
    total * (-0.5 * ((t - middle) / sigma).powi(2)).exp() / (sigma * TAU.sqrt())
}

fn rotation(y: &Y) -> UnitQuaternion<f64> {
    UnitQuaternion::new_normalize(Quaternion::new(y[0], y[1], y[2], y[3]))
}

impl Drop {
    /// Each corner's offset, velocity, depth and damping factor.
    fn corners(&self, y: &Y) -> [(Vector3<f64>, Vector3<f64>, f64, f64); 8] {
        let r = rotation(y).to_rotation_matrix();
        let omega = r * y.fixed_rows::<3>(4).into_owned();
        std::array::from_fn(|corner| {
            let offset = r * Vector3::from_fn(|i, _| self.size[i] * ((corner >> i & 1) as f64 - 0.5));
            let velocity = y.fixed_rows::<3>(10) + omega.cross(&offset);
            (offset, velocity, -(y[9] + offset.z), 1.0 - self.ground[1] * velocity.z)
        })
    }

    fn pushing(&self, y: &Y) -> [bool; 8] {
        self.corners(y).map(|(_, _, depth, factor)| depth > 0.0 && factor > 0.0)
    }

    fn slope(&self, t: f64, y: &Y, pushing: [bool; 8]) -> Y {
        let mut force = Vector3::z() * -self.gravity;
        let mut torque = self.pulse.map_or(Vector3::zeros(), |pulse| pulse_torque(pulse, t));
        if pushing.contains(&true) {
            for ((offset, u, depth, factor), _) in self.corners(y).into_iter().zip(pushing).filter(|it| it.1)
            {
                let slip = vector![u.x, u.y, 0.0];
                let direction = Vector3::z() - slip * self.ground[2] / (slip.norm_squared() + 0.0025).sqrt();
                force += direction * (self.ground[0] * depth * factor);
                torque += offset.cross(&direction) * (self.ground[0] * depth * factor);
            }
        }
        let inertia = self.size.map(|edge| (self.size.norm_squared() - edge * edge) / 12.0);
        let w = y.fixed_rows::<3>(4).into_owned();
        let a =
            (rotation(y).inverse() * torque - w.cross(&inertia.component_mul(&w))).component_div(&inertia);
        let q = Quaternion::new(y[0], y[1], y[2], y[3]) * Quaternion::from_imag(w) * 0.5;
        Y::from([q.w, q.i, q.j, q.k, a.x, a.y, a.z, y[10], y[11], y[12], force.x, force.y, force.z])
    }

    /// Classical RK4 in equal steps. One in which a corner starts or stops pushing is cut there.
    fn integrate(&self, steps: u32) -> UnitQuaternion<f64> {
        let (q, w) = (self.orientation, self.omega);
        let mut y = Y::from([q.w, q.i, q.j, q.k, w.x, w.y, w.z, 0.0, 0.0, self.height, 0.0, 0.0, 0.0]);
        // Kahan's summation, so that rounding does not grow with the number of steps.
        let (mut t, mut lost) = (0.0, Y::zeros());
        for end in (1..=steps).map(|step| self.duration * f64::from(step) / f64::from(steps)) {
            while t < end {
                let pushing = self.pushing(&y);
                let change = |h: f64| {
                    let a = self.slope(t, &y, pushing);
                    let b = self.slope(t + h / 2.0, &(y + a * (h / 2.0)), pushing);
                    let c = self.slope(t + h / 2.0, &(y + b * (h / 2.0)), pushing);
                    (a + (b + c) * 2.0 + self.slope(t + h, &(y + c * h), pushing)) * (h / 6.0) + lost
                };
                let (mut before, mut after, mut step) = (t, end, change(end - t));
                if self.pushing(&(y + step)) != pushing {
                    for _ in 0..40 {
                        let middle = 0.5 * (before + after);
                        let is_before = self.pushing(&(y + change(middle - t))) == pushing;
                        *(if is_before { &mut before } else { &mut after }) = middle;
                    }
                    step = change(after - t);
                }
                (lost, y, t) = (step - ((y + step) - y), y + step, after);
            }
        }
        rotation(&y)
    }

    /// The reference's real error, its estimate, and the fine integration's own error.
    fn errors(&self, dt: f64, steps: u32) -> [f64; 3] {
        let Self { size, orientation: q, omega: w, height, gravity, ground: [k, c, mu], duration, .. } = self;
        let mut scenario = solid(&format!(
            "body: (inertia: Box(size: {:?})), dt: {dt:e}, duration: {duration:e}, methods: [\"quaternion\"], \
             start: (orientation: Quaternion(w: {:e}, x: {:e}, y: {:e}, z: {:e}), angular_velocity: Body({:?}), position: (0, 0, {height:e})), \
             loads: [Gravity(acceleration: (0, 0, -{gravity})), Ground(stiffness: {k}, damping: {c}, friction: {mu})]",
            size.as_slice(),
            q.w,
            q.i,
            q.j,
            q.k,
            w.as_slice(),
        ));
        if let Some(pulse) = self.pulse {
            scenario =
                scenario.with_load(move |body: &Kinematics| Wrench::torque(pulse_torque(pulse, body.t)));
        }
        let (reference, fine) = (run(&scenario).reference, self.integrate(steps));
        // RK4's error falls 16-fold with half the step, so a quarter of this gap is ample.
        let own_error = angle(&fine, &self.integrate(steps / 2)) / 4.0;
        [angle(&reference.last.orientation, &fine), reference.error_estimate, own_error]
    }
}

fn tumbling_box() -> impl Strategy<Value = Drop> {
    let three = |range: std::ops::Range<f64>| prop::array::uniform3(range).prop_map(Vector3::from);
    let ground = (2.5..4.0, prop_oneof![Just(0.0), 0.0..1.5], 0.0..0.8);
    (three(0.3..1.0), three(-2.0..2.0), three(-6.0..6.0), ground).prop_map(
        |(size, turn, omega, (k, c, mu))| Drop {
            size,
            orientation: UnitQuaternion::from_scaled_axis(turn),
            omega,
            height: size.norm() / 2.0 + 0.05,
            gravity: 9.81,
            ground: [10f64.powf(k), c, mu],
            pulse: None,
            duration: 0.7,
        },
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_estimate_bounds_the_error_of_a_drop(drop in tumbling_box()) {
        let [error, estimate, own_error] = drop.errors(0.01, 60_000);
        prop_assert!(error <= estimate + own_error && estimate < 1e-7, "{error:e}, {estimate:e}, {own_error:e}");
    }

    #[test]
    fn the_estimate_bounds_the_error_of_a_graze(drop in tumbling_box(), dip in -6.0..-3.0, spin in 15.0..30.0) {
        // Spinning about y, each corner comes this far down, once a turn.
        let height = drop.size.xz().norm() / 2.0 - 10f64.powf(dip);
        let (orientation, omega) = (UnitQuaternion::identity(), Vector3::y() * spin);
        let graze = Drop { orientation, omega, height, gravity: 0.0, duration: 0.25, ..drop };
        let [error, estimate, own_error] = graze.errors(0.01, 20_000);
        let untouched = angle(&graze.integrate(20_000), &UnitQuaternion::from_scaled_axis(omega * 0.25));
        prop_assert!(error <= estimate + own_error && estimate < 1e-7, "{error:e}, {estimate:e}, {own_error:e}");
        prop_assert!(graze.ground[2] < 0.05 || untouched > 10.0 * (estimate + own_error), "{untouched:e}");
    }

    #[test]
    fn the_estimate_bounds_the_error_of_a_brief_pulse(drop in tumbling_box(), middle in 0.1..0.6, steps in 0.5..4.0) {
        let pulse = Some((drop.omega.zxy() * 0.05, middle, steps * 5e-4));
        let [error, estimate, own_error] = Drop { pulse, height: 100.0, ..drop }.errors(5e-4, 40_000);
        prop_assert!(error <= estimate + own_error && estimate < 1e-7, "{error:e}, {estimate:e}, {own_error:e}");
    }
}

#[test]
fn corners_that_dip_seven_microns_are_felt() {
    let reference = run(&verdict("graze")).reference;
    let published = UnitQuaternion::from_scaled_axis(Vector3::z() * 5.999_997_689_273_464);
    assert!(angle(&reference.last.orientation, &published) <= reference.error_estimate);
    assert!(reference.error_estimate < 1e-7);
}

#[test]
fn a_load_of_ones_own_is_felt_if_it_lasts_a_step_whether_smooth_or_not() {
    let sphere = solid("body: (inertia: Principal(1, 1, 1)), dt: 1e-4, duration: 10");
    let bell = |body: &Kinematics| Wrench::torque(pulse_torque((Vector3::z(), 4.1, 1.4e-3), body.t));
    assert_near(sphere.clone().with_load(bell).true_state(10.0).unwrap().angular_velocity_body.z, 1.0, 1e-12);
    for from in [0.123_45, 1.700_01, 4.1] {
        let square = move |body: &Kinematics| {
            Wrench::torque(Vector3::z() * if (from..from + 1e-4).contains(&body.t) { 1e4 } else { 0.0 })
        };
        let spin = sphere.clone().with_load(square).true_state(from + 0.1).unwrap().angular_velocity_body.z;
        assert_near(spin, 1.0, 1e-9);
    }
}

#[test]
fn work_goes_where_it_is_needed() {
    assert_eq!(run(&verdict("hard-ground")).reference.last.t, 2.27);
    // Nearly all the work is in the first ten-thousandth of the time.
    let flight = solid(
        "body: (inertia: Sphere(radius: 1)), start: (position: (0, 0, 1e-3)), \
         loads: [Spring(anchor: (0, 0, 0), stiffness: 1e9, until: 1)], dt: 100, duration: 10000",
    );
    assert_near(flight.true_state(1e4).unwrap().energy, 500.0 * 1e9f64.sqrt().sin().powi(2), 1e-5);
}

#[test]
fn a_box_that_lies_exactly_on_the_ground_stays_there() {
    let resting = solid(
        "body: (inertia: Box(size: (1, 1, 0.2))), start: (position: (0, 0, 0.1), angular_velocity: Body(0, 0, 3)), \
         loads: [Ground(stiffness: 1e6, friction: 1)], rate: 60, duration: 10",
    );
    assert_near(resting.true_state(10.0).unwrap().angular_velocity_body.z, 3.0, 1e-9);
}
