//! A fifth backend, written with the public API alone: modified Rodrigues parameters.
//!
//! `cargo run --release --example custom_backend` plots it beside the others. With arguments it is
//! the whole `polhode` command, with `mrp` in its catalogue.

use std::process::ExitCode;

use polhode::nalgebra::{Matrix3, UnitQuaternion, Vector3};
use polhode::{Backend, Catalogue, Real, Spin, command_line};

/// σ = n̂ tan(angle/4), and σ′ = ¼ ((1 − σ²) Ω + 2 σ × Ω + 2 σ (σ·Ω)).
struct Mrp;

impl Backend for Mrp {
    const NAME: &'static str = "mrp";
    const SUMMARY: &'static str = "Modified Rodrigues parameters, switched to their shadow set past 180°";

    type State<T: Real> = Vector3<T>;
    type Increment<T: Real> = Vector3<T>;

    fn from_rotation<T: Real>(q: &UnitQuaternion<f64>) -> Vector3<T> {
        (q.imag() / (1.0 + q.w.abs()).copysign(q.w)).map(T::of)
    }

    fn matrix<T: Real>(sigma: &Vector3<T>) -> Matrix3<T> {
        let (one, cross, squared) = (T::one(), sigma.cross_matrix(), sigma.norm_squared());
        Matrix3::identity()
            + (cross * cross * T::of(8.0) + cross * (T::of(4.0) * (one - squared))) / (one + squared).powi(2)
    }

    fn rate<T: Real>(sigma: &Vector3<T>, omega: &Spin<T>) -> Vector3<T> {
        let omega = omega.body;
        let along = omega * (T::one() - sigma.norm_squared());
        along * T::of(0.25) + (sigma.cross(&omega) + sigma * sigma.dot(&omega)) * T::of(0.5)
    }

    fn advance<T: Real>(sigma: &Vector3<T>, increment: &Vector3<T>) -> Vector3<T> {
        sigma + increment
    }

    /// −σ/σ² is the same rotation, and stays clear of the singularity at 360°.
    fn repair<T: Real>(sigma: &Vector3<T>) -> Vector3<T> {
        if sigma.norm_squared() > T::one() { -sigma / sigma.norm_squared() } else { *sigma }
    }
}

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 {
        arguments.extend(
            ["run", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/custom-backend.ron")].map(Into::into),
        );
    }
    command_line(&Catalogue::standard().with::<Mrp>(), arguments)
}

#[test]
fn it_gets_every_one_step_scheme_at_its_declared_order() {
    let catalogue = Catalogue::standard().with::<Mrp>();
    let on_quaternion = catalogue
        .methods()
        .into_iter()
        .filter_map(|method| Some(format!("mrp{}", method.name().strip_prefix("quaternion")?)));
    let (methods, lacking): (Vec<_>, Vec<_>) = on_quaternion.partition(|name| catalogue.method(name).is_ok());
    assert_eq!(lacking, ["mrp+gyro-ab2", "mrp+gyro-ab3"]);
    assert_eq!(methods.len(), 13);

    let methods = methods.iter().map(|name| catalogue.method(name).unwrap());
    let scenario =
        polhode::Scenario::from_ron("own", include_str!("custom-backend.ron"), &catalogue).unwrap();
    let sweep = polhode::sweep(&scenario.with_methods(methods).unwrap(), None, &Default::default()).unwrap();
    for found in &sweep.methods {
        match found.declared_order {
            polhode::Order::Power(order) => {
                assert!((found.observed_order.unwrap() - f64::from(order)).abs() < 0.25, "{found:?}");
            }
            _ => assert_eq!(found.method, "mrp+gyro-off"),
        }
    }
}

#[test]
fn it_takes_a_gyroscopes_rules_too() {
    let catalogue = Catalogue::standard().with::<Mrp>();
    let methods =
        ["mrp+coning+substeps=10", "mrp+coning+substeps=100"].map(|name| catalogue.method(name).unwrap());
    let exact = catalogue.method("exp-map+coning").unwrap();
    let cone = polhode::Scenario::built_in("coning", &catalogue).unwrap();
    let found = polhode::compare(
        &cone.with_methods(methods.into_iter().chain([exact])).unwrap(),
        &Default::default(),
    );
    let ends: Vec<_> = found.unwrap().methods.iter().map(|it| it.last.orientation).collect();
    // Its update is of order 1, so ten times as many short substeps come ten times as near to the exact rotation.
    let ratio = ends[0].angle_to(&ends[2]) / ends[1].angle_to(&ends[2]);
    assert!((ratio - 10.0).abs() < 0.3, "{ratio}");
}
