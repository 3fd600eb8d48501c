//! A program written against the release that has the lab. It names every public item that `../client.rs` does not.

use std::path::Path;

use polhode::data::*;
use polhode::nalgebra::{Matrix3, UnitQuaternion, Vector3};
use polhode::{
    Catalogue, Comparison, Error, ErrorKind, ErrorSample, Extent, Grade, Kinematics, Outcome, Reading,
    ReferenceKind, Scenario, Settings, Simulation, Trial, Wrench, compare,
};

/// Compiles only while each type has these public fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $kind:ty),* })*) => {
        $(const _: fn($owner) = |it| { $(let _: $kind = it.$field;)* };)*
    };
}

fields! {
    Body<Solid> { mass: Option<f64>, inertia: Inertia, pivot: Option<[f64; 3]> }
    Damping { rate: f64, from: Option<f64>, until: Option<f64> }
    Drag { angular: f64, quadratic: f64, linear: f64, from: Option<f64>, until: Option<f64> }
    Figures { theme: Option<Theme>, size: Option<String>, format: Option<Format>, angles: Option<AngleUnit>, time: Option<(f64, f64)>, title: Option<bool>, only: Option<Vec<String>> }
    Force<Solid> { force: Framed<[f64; 3]>, at: Option<Framed<[f64; 3]>>, profile: Option<Profile>, from: Option<f64>, until: Option<f64> }
    Gravity<Solid> { acceleration: Option<[f64; 3]>, from: Option<f64>, until: Option<f64> }
    GravityGradient { orbit_rate: Rate, from: Option<f64>, until: Option<f64> }
    Ground { stiffness: f64, damping: f64, friction: f64, slip_speed: Option<f64>, from: Option<f64>, until: Option<f64> }
    Impulse<Solid> { impulse: Framed<[f64; 3]>, at: Option<Framed<[f64; 3]>>, time: f64, over: Option<f64> }
    Log { file: String, columns: Option<String>, degrees_per_second: Option<bool>, increments: Option<bool>, time_unit: Option<String>, instance: Option<u32> }
    Part { mass: Option<f64>, inertia: Inertia, at: Option<[f64; 3]>, orientation: Option<Orientation> }
    PlanarStart { angle: Option<Angle>, spin: Option<Rate>, angular_momentum: Option<f64>, position: Option<[f64; 2]>, velocity: Option<[f64; 2]> }
    Prescribed { format: Option<u32>, title: Option<String>, notes: Option<String>, motion: Motion, sensor: Option<Sensor>, start: PrescribedStart, dt: Option<f64>, rate: Option<f64>, duration: Option<f64>, methods: Option<Vec<String>>, figures: Figures }
    PrescribedStart { orientation: Option<Orientation> }
    Setup<Solid> { format: Option<u32>, title: Option<String>, notes: Option<String>, body: Body<Solid>, start: Start, loads: Vec<Load<Solid>>, dt: Option<f64>, rate: Option<f64>, duration: f64, methods: Option<Vec<String>>, figures: Figures }
    Spring<Solid> { at: Option<Framed<[f64; 3]>>, anchor: [f64; 3], stiffness: f64, damping: f64, rest_length: f64, from: Option<f64>, until: Option<f64> }
    Start { orientation: Option<Orientation>, angular_velocity: Option<Framed<[Rate; 3]>>, angular_momentum: Option<Framed<[f64; 3]>>, position: Option<[f64; 3]>, velocity: Option<[f64; 3]> }
    Tensor { xx: f64, yy: f64, zz: f64, xy: f64, xz: f64, yz: f64 }
    Torque<Solid> { torque: Framed<[f64; 3]>, profile: Option<Profile>, from: Option<f64>, until: Option<f64> }
    TorsionSpring<Solid> { stiffness: f64, damping: f64, target: Option<Orientation>, target_rate: Option<[Rate; 3]>, from: Option<f64>, until: Option<f64> }
    Upright<Solid> { axis: Option<[f64; 3]>, direction: Option<[f64; 3]>, stiffness: f64, damping: f64, from: Option<f64>, until: Option<f64> }
    Comparison { dt: f64 }
    Outcome { blew_up_at: Option<f64>, spin_energy_error: Extent }
    ErrorSample { t: f64, orientation_error: f64, energy_error: Option<f64>, spin_energy_error: Option<f64>, momentum_error: Option<f64>, constraint_drift: Option<f64> }
    Grade { verdict: &'static str, warnings: Vec<String>, blew_up_at: Option<f64>, spin_energy_error: Extent }
    Kinematics { inertia: Matrix3<f64> }
    Reading { degrees_per_second: bool, wxyz: bool, euler: Option<String>, zero_time: bool, start_from_file: bool, frames: bool, log: bool }
    Trial { blew_up: bool }
}

fn name_each_form() {
    let _: fn(f64) -> Angle = Angle::Deg;
    let _: fn(f64) -> Angle = Angle::Rad;
    let _ = AngleUnit::Rad;
    let _ = AngleUnit::Deg;
    let _: fn(Setup<Solid>) -> Document = Document::Scenario;
    let _: fn(Setup<Plane>) -> Document = Document::Planar;
    let _: fn(Prescribed) -> Document = Document::Prescribed;
    let _ = Format::Png;
    let _ = Format::Svg;
    let _ = Format::Pdf;
    let _: fn(f64) -> Framed<f64> = Framed::Body;
    let _: fn(f64) -> Framed<f64> = Framed::World;
    let _: fn([f64; 3]) -> Inertia = Inertia::Principal;
    let _: fn(Tensor) -> Inertia = Inertia::Tensor;
    let _: fn(Tensor) -> Inertia = Inertia::Products;
    let _ = |size: [f64; 3]| Inertia::Box { size };
    let _ = |radius: f64| Inertia::Sphere { radius };
    let _ = |radius: f64, height: f64| Inertia::Cylinder { radius, height };
    let _ = |radius: f64| Inertia::Disc { radius };
    let _ = |radius: f64| Inertia::Ring { radius };
    let _ = |length: f64| Inertia::Rod { length };
    let _: fn(Vec<Part>) -> Inertia = Inertia::Compound;
    let _: fn(Gravity<Solid>) -> Load<Solid> = Load::Gravity;
    let _: fn(Torque<Solid>) -> Load<Solid> = Load::Torque;
    let _: fn(Force<Solid>) -> Load<Solid> = Load::Force;
    let _: fn(Impulse<Solid>) -> Load<Solid> = Load::Impulse;
    let _: fn(Spring<Solid>) -> Load<Solid> = Load::Spring;
    let _: fn(TorsionSpring<Solid>) -> Load<Solid> = Load::TorsionSpring;
    let _: fn(Upright<Solid>) -> Load<Solid> = Load::Upright;
    let _: fn(Ground) -> Load<Solid> = Load::Ground;
    let _: fn(Drag) -> Load<Solid> = Load::Drag;
    let _: fn(Damping) -> Load<Solid> = Load::Damping;
    let _: fn(GravityGradient) -> Load<Solid> = Load::GravityGradient;
    let _ = |half_angle: Angle, frequency: f64| Motion::Coning { half_angle, frequency };
    let _: fn(Log) -> Motion = Motion::Log;
    let _ = |axis: [f64; 3], angle: Angle| Orientation::AxisAngle { axis, angle };
    let _ = |yaw: Angle, pitch: Angle, roll: Angle| Orientation::Euler { yaw, pitch, roll };
    let _ = |w: f64, x: f64, y: f64, z: f64| Orientation::Quaternion { w, x, y, z };
    let _ = |axes: String, angles: [Angle; 3]| Orientation::Turns { axes, angles };
    let _: fn(f64) -> PlanarInertia = PlanarInertia::Moment;
    let _ = |size: [f64; 2]| PlanarInertia::Box { size };
    let _ = |radius: f64| PlanarInertia::Disc { radius };
    let _ = |radius: f64| PlanarInertia::Ring { radius };
    let _ = |length: f64| PlanarInertia::Rod { length };
    let _ = |frequency: f64, phase: Angle| Profile::Sine { frequency, phase };
    let _: fn(Vec<(f64, f64)>) -> Profile = Profile::Table;
    let _: fn(f64) -> Rate = Rate::Deg;
    let _: fn(f64) -> Rate = Rate::Rpm;
    let _: fn(f64) -> Rate = Rate::Rad;
    let _ = Sensor::Rates;
    let _ = Sensor::Increments;
    let _ = Theme::Light;
    let _ = Theme::Dark;
    let _ = Theme::Paper;
    let _: fn(Inertia) -> Body<Solid> = <Body<Solid>>::new;
    let _: fn(f64) -> Damping = <Damping>::new;
    let _: fn(Framed<[f64; 3]>) -> Force<Solid> = <Force<Solid>>::new;
    let _: fn(Rate) -> GravityGradient = <GravityGradient>::new;
    let _: fn(f64) -> Ground = <Ground>::new;
    let _: fn(Framed<[f64; 3]>) -> Impulse<Solid> = <Impulse<Solid>>::new;
    let _: fn(String) -> Log = <Log>::new;
    let _: fn(Inertia) -> Part = <Part>::new;
    let _: fn(Motion) -> Prescribed = <Prescribed>::new;
    let _: fn(Inertia, f64) -> Setup<Solid> = <Setup<Solid>>::new;
    let _: fn([f64; 3], f64) -> Spring<Solid> = <Spring<Solid>>::new;
    let _: fn(Framed<[f64; 3]>) -> Torque<Solid> = <Torque<Solid>>::new;
    let _: fn(f64) -> TorsionSpring<Solid> = <TorsionSpring<Solid>>::new;
    let _: fn(f64) -> Upright<Solid> = <Upright<Solid>>::new;
}

fn is_shared<T: Clone + Sync>() {}

fn default_start<S: Space>() -> S::Start {
    S::Start::default()
}

pub fn exercise(folder: &Path) -> Result<(), Error> {
    name_each_form();
    is_shared::<Simulation>();
    let _: PlanarStart = default_start::<Plane>();
    let _: (Drag, Figures, Gravity<Solid>, PrescribedStart) = Default::default();
    let (catalogue, settings) = (Catalogue::standard(), Settings::default());
    let logged = compare(&Scenario::load(folder.join("scenarios/logged.ron"), &catalogue)?, &settings)?;
    assert_eq!(logged.reference.kind, ReferenceKind::InterpolatedLog);
    assert!(logged.figures()[0].pdf().starts_with(b"%PDF"));

    let document = Scenario::load(folder.join("scenarios/every-new-form.ron"), &catalogue)?.data()?;
    assert_eq!(Document::from_ron("copy", &document.to_ron()?)?, document);
    let brake = |body: &Kinematics| Wrench::torque(-body.angular_velocity_world);
    let scenario = Scenario::from_data("copy", &document, &catalogue)?.with_load(brake);
    assert_eq!(compare(&scenario, &settings)?.methods[0].errors().len(), 101);
    let spin = polhode::Framed::Body(Vector3::x());
    let seen = Kinematics::new(&polhode::Body::planar(1.0, 1.0)?, UnitQuaternion::identity(), spin);
    assert_eq!(seen.t, 0.0);
    settings.cancel();
    assert_eq!(compare(&scenario, &settings).err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
    Ok(())
}
