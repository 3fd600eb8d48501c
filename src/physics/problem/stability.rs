//! The largest step size at which springs, dampers and contacts stay stable.
//!
//! A semi-implicit spring on one axis is stable while k h²/I + 2 c h/I < 4. For a whole body, k and
//! c become 6×6 matrices K and C over translation and rotation, and the bound is that
//! 4 − h² K − 2 h C stays positive definite, in coordinates scaled by the root of the inverse mass.
//! Where the direction of a spring or the touching face can change, the worst one is taken.

use nalgebra::{Matrix3, Matrix6, Vector3, Vector6};

use super::Problem;
use crate::physics::body::{Body, inverse_or_zero};
use crate::physics::load::{AnyLoad, Contact, Force, Framed, Ground, Load, Varying};

#[derive(Clone, Copy, Default)]
struct Stiffness {
    k: Matrix6<f64>,
    c: Matrix6<f64>,
}

impl Stiffness {
    fn add(&mut self, response: &Matrix6<f64>, stiffness: f64, damping: f64) {
        self.k += response * stiffness;
        self.c += response * damping;
    }

    fn is_stable(&self, h: f64) -> bool {
        (Matrix6::identity() * 4.0 - self.k * (h * h) - self.c * (2.0 * h)).cholesky().is_some()
    }

    /// The largest stable step size, if it is below `ceiling`.
    fn limit(&self, ceiling: f64) -> Option<f64> {
        if self.is_stable(ceiling) {
            return None;
        }
        let (mut stable, mut unstable) = (1e-150, ceiling);
        for _ in 0..48 {
            let middle = f64::sqrt(stable * unstable);
            *(if self.is_stable(middle) { &mut stable } else { &mut unstable }) = middle;
        }
        Some(stable)
    }
}

/// The largest stable step size, if some set of loads that are on together makes it less than `ceiling`.
pub(crate) fn step_limit(problem: &Problem, ceiling: f64) -> Option<f64> {
    let edges = problem.schedule.edges().iter().copied().filter(|&t| t > 0.0 && t < problem.clock.duration);
    let segments = std::iter::once(0.0).chain(edges).filter_map(|t| problem.schedule.on_from(t));
    let cases = segments.flat_map(|forces| worst_cases(problem, &forces.loads));
    cases.fold(None, |limit: Option<f64>, case| case.limit(limit.unwrap_or(ceiling)).or(limit))
}

fn worst_cases(problem: &Problem, loads: &[AnyLoad]) -> Vec<Stiffness> {
    let body = &problem.body;
    let gravity = |load: &AnyLoad| if let AnyLoad::Gravity(it) = load { Some(it.acceleration) } else { None };
    let weight = (loads.iter().filter_map(gravity).sum::<Vector3<f64>>() * body.mass).norm();
    let (start, mut springs) = (problem.start_state().kinematics(body), Stiffness::default());
    springs.add(&swing_response(body, &Vector3::zeros()), weight, 0.0);
    let mut grounds = Vec::new();
    for load in loads {
        match load {
            AnyLoad::Force(Force { force: Framed::World(force), at: Framed::Body(at) }) => {
                springs.add(&swing_response(body, at), force.norm(), 0.0);
            }
            AnyLoad::VaryingForce(Varying {
                load: Force { force: Framed::World(force), at: Framed::Body(at) },
                profile,
            }) => springs.add(&swing_response(body, at), force.norm() * profile.peak(), 0.0),
            AnyLoad::Spring(spring) => {
                let at = spring.at.in_body(&problem.start.orientation);
                // Hanging, the tension swings about the weight, as far above it as it starts below.
                let tension = weight + (spring.wrench(&start).force.norm() - weight).abs();
                springs.add(&swing_response(body, &at), tension, 0.0);
                springs.add(
                    &point_response(body, &at, &Matrix3::identity()),
                    spring.stiffness,
                    spring.damping,
                );
            }
            AnyLoad::TorsionSpring(spring) => {
                springs.add(&torsion_response(body, &Matrix3::identity()), spring.stiffness, spring.damping);
            }
            AnyLoad::Upright(spring) => {
                springs.add(&torsion_response(body, &across(&spring.axis)), spring.stiffness, spring.damping);
            }
            AnyLoad::Drag(drag) => {
                // The slope of the torque against the angular velocity, at the starting angular velocity.
                let slope = drag.angular + 2.0 * drag.quadratic * problem.start.omega_body.norm();
                springs.add(&torsion_response(body, &Matrix3::identity()), 0.0, slope);
                springs.add(&point_response(body, &Vector3::zeros(), &Matrix3::identity()), 0.0, drag.linear);
            }
            AnyLoad::Damping(damping) => {
                for (axis, moment) in body.inertia.axes.column_iter().zip(&body.inertia.moments) {
                    springs.add(&axis_response(body, &axis.into()), 0.0, damping.rate * moment);
                }
            }
            AnyLoad::GravityGradient(gradient) => {
                // About each principal axis, the stiffness is 3n² times the gap between the other two moments.
                let (moments, axes) = body.principal_axes();
                for (index, axis) in axes.column_iter().enumerate() {
                    let gap = (moments[(index + 1) % 3] - moments[(index + 2) % 3]).abs();
                    springs.add(
                        &axis_response(body, &axis.into()),
                        3.0 * gradient.orbit_rate.powi(2) * gap,
                        0.0,
                    );
                }
            }
            AnyLoad::Ground(ground) => grounds.push(ground),
            _ => {}
        }
    }
    let Some(first) = grounds.first() else { return vec![springs] };
    let resting = |(normal, points): (Vector3<f64>, Vec<Vector3<f64>>)| {
        let mut total = springs;
        let share = weight / points.len() as f64;
        for point in &points {
            let pressed = point_response(body, point, &(normal * normal.transpose()));
            let slid = point_response(body, point, &across(&normal));
            for ground in &grounds {
                // Resting, k δ is the point's share of the weight, and both dampings scale with it.
                total.add(&pressed, ground.stiffness, ground.damping * share);
                total.add(&slid, 0.0, ground.friction * share / ground.slip_speed);
            }
        }
        total
    };
    ways_to_rest(body, first).into_iter().map(resting).collect()
}

/// Each face's normal, with the points that touch when the body rests on it.
fn ways_to_rest(body: &Body, ground: &Ground) -> Vec<(Vector3<f64>, Vec<Vector3<f64>>)> {
    let axes = (0..if body.planar { 2 } else { 3 }).map(|axis| Vector3::ith(axis, 1.0));
    let face = |normal: Vector3<f64>| match &ground.contact {
        Contact::Corners(corners) => {
            (normal, corners.iter().copied().filter(|p| p.dot(&normal) <= 0.0).collect())
        }
        Contact::Round { radius } => (normal, vec![normal * -*radius]),
    };
    axes.flat_map(|axis| [axis, -axis]).map(face).collect()
}

fn across(axis: &Vector3<f64>) -> Matrix3<f64> {
    Matrix3::identity() - axis * axis.transpose()
}

/// The response to a unit spring at a body point, along the directions that `projection` keeps.
fn point_response(body: &Body, at: &Vector3<f64>, projection: &Matrix3<f64>) -> Matrix6<f64> {
    let lever = at - body.pivot.unwrap_or_default();
    projection.column_iter().map(|force| response(body, &force.into(), &lever.cross(&force))).sum()
}

/// A steady pull of one newton on a body point swings it like a pendulum.
fn swing_response(body: &Body, at: &Vector3<f64>) -> Matrix6<f64> {
    let lever = at - body.pivot.unwrap_or_default();
    lever
        .try_normalize(0.0)
        .map_or_else(Matrix6::zeros, |axis| torsion_response(body, &across(&axis)) * lever.norm())
}

fn torsion_response(body: &Body, projection: &Matrix3<f64>) -> Matrix6<f64> {
    projection.column_iter().map(|axis| axis_response(body, &axis.into())).sum()
}

/// The response to a unit torsion spring about one body axis.
fn axis_response(body: &Body, axis: &Vector3<f64>) -> Matrix6<f64> {
    response(body, &Vector3::zeros(), axis)
}

fn response(body: &Body, force: &Vector3<f64>, torque: &Vector3<f64>) -> Matrix6<f64> {
    let roots = body.inertia.moments.map(|moment| inverse_or_zero(moment).sqrt());
    let rotation = body.inertia.axes.tr_mul(torque).component_mul(&roots);
    let shift = force * body.inverse_mass().sqrt();
    let scaled = Vector6::new(shift.x, shift.y, shift.z, rotation.x, rotation.y, rotation.z);
    scaled * scaled.transpose()
}
