//! A program written against the first release. It names every public item.

use std::path::Path;

use polhode::nalgebra::{Matrix3, UnitQuaternion, Vector3, vector};
use polhode::{
    Backend, Body, Catalogue, Comparison, Convergence, Error, ErrorKind, Extent, Figure, Finding, Framed,
    Grade, Invariant, Kinematics, Load, Match, Measure, Method, MethodMap, Order, Outcome, Reading, Real,
    Recommendation, ReferenceKind, ReferenceSummary, Scenario, Settings, Simulation, Spin, SpinMap, Start,
    State, Status, Sweep, Timing, Trial, Wrench, command_line, compare, grade, map, sweep,
};

struct Loose;

impl Backend for Loose {
    const NAME: &'static str = "loose";
    const SUMMARY: &'static str = "A matrix that is never repaired";
    const SECOND_ORDER_TURN: bool = false;
    type State<T: Real> = Matrix3<T>;
    type Increment<T: Real> = Matrix3<T>;

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> Matrix3<T> {
        rotation.to_rotation_matrix().matrix().map(T::of)
    }
    fn matrix<T: Real>(state: &Matrix3<T>) -> Matrix3<T> {
        *state
    }
    fn rate<T: Real>(state: &Matrix3<T>, spin: &Spin<T>) -> Matrix3<T> {
        (spin.world.cross_matrix() * state + state * spin.body.cross_matrix()) * T::of(0.5)
    }
    fn advance<T: Real>(state: &Matrix3<T>, increment: &Matrix3<T>) -> Matrix3<T> {
        state + increment
    }
    fn stage_rate<T: Real>(_: &Matrix3<T>, rate: Matrix3<T>) -> Matrix3<T> {
        rate
    }
    fn repair<T: Real>(state: &Matrix3<T>) -> Matrix3<T> {
        *state
    }
    fn constraint_drift<T: Real>(state: &Matrix3<T>) -> Option<T> {
        Some(T::of((state.determinant().to_f64() - 1.0).abs()))
    }
    fn gimbal_distance<T: Real>(_: &Matrix3<T>) -> Option<T> {
        None
    }
}

struct Tether;

impl Load for Tether {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        let at = Framed::Body(Vector3::x());
        let Wrench { force, torque } =
            Wrench::force_at(-body.position - body.point_velocity(at) * body.t, body.in_world(at));
        Wrench { force, torque: torque + Wrench::torque(body.angular_velocity_world * -0.1).torque }
    }
    fn potential_energy(&self, body: &Kinematics) -> f64 {
        body.mass * (body.velocity.norm() + body.body_to_world.trace() + body.orientation().w) * 1e-9
    }
    fn timing(&self) -> Timing {
        [Timing::Between(0.0, 0.5), Timing::Always, Timing::Instant(0.0)][0]
    }
    fn depends_on_velocity(&self) -> bool {
        true
    }
}

pub fn exercise(folder: &Path) -> Result<(), Error> {
    let catalogue = Catalogue::standard().with::<Loose>();
    let method: Method = catalogue.method("loose+rk4")?;
    assert_eq!(
        (method.name(), method.free_order(), method.loaded_order()),
        ("loose+rk4", Order::Power(4), Order::Power(4))
    );
    assert!(method.conserves() == [Invariant::Momentum] && catalogue.methods().len() > 60);
    let error = Scenario::from_ron("bad", "(", &catalogue).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.line() == Some(1) && error.message() != error.remedy());
    let _: Box<dyn std::error::Error + Send + Sync> = Box::new(error);
    stepping(&method)?;
    studies(folder, &catalogue, method)?;
    assert!(
        command_line(&catalogue, ["polhode", "check", "tumble", "--method", "loose", "--quiet"])
            == std::process::ExitCode::SUCCESS
    );
    Ok(())
}

fn stepping(method: &Method) -> Result<(), Error> {
    let start = Start::default().orientation(UnitQuaternion::identity()).position(Vector3::z());
    let start =
        start.angular_momentum(Framed::World(Vector3::z())).angular_velocity(Framed::Body(Vector3::z()));
    let bodies = [
        Body::new(1.0, Matrix3::identity())?,
        Body::planar(1.0, 1.0)?,
        Body::cuboid(1.0, vector![1.0, 2.0, 3.0])?.with_pivot(Vector3::x())?,
    ];
    for body in bodies {
        let mut simulation = Simulation::new(body, start.velocity(Vector3::zeros()), method)?;
        simulation.add_load(Tether);
        simulation.apply_force(Framed::World(Vector3::y()), Framed::CENTRE);
        simulation.apply_torque(Framed::Body(Vector3::z()));
        simulation.apply_impulse(Framed::World(Vector3::x()), Framed::Body(Vector3::y()), 0.25)?;
        simulation.step(0.01)?;
        let state: State = simulation.state();
        let State {
            t,
            orientation,
            angular_velocity_body,
            angular_momentum_world,
            position,
            velocity,
            kinetic_energy,
            energy,
            ..
        } = state;
        assert!(
            t == simulation.time() && orientation * angular_velocity_body == state.angular_velocity_world()
        );
        assert!(
            state.point_velocity(Framed::CENTRE) == velocity
                && simulation.point_velocity(Framed::CENTRE) == velocity
        );
        assert!(angular_momentum_world.z > 0.0 && position.z > 0.0 && (energy - kinetic_energy).abs() < 1e-6);
        simulation.reset();
    }
    Ok(())
}

fn studies(folder: &Path, catalogue: &Catalogue, method: Method) -> Result<(), Error> {
    let mut settings = Settings::default();
    (settings.samples, settings.max_steps) = (11, 10_000_000);
    let own =
        Scenario::new("own", Body::principal(1.0, vector![1.0, 2.0, 3.0])?, Start::default(), 0.1, 1.0)?
            .with_load(Tether);
    assert_eq!((own.name(), own.title().as_str(), own.dt(), own.duration()), ("own", "own", 0.1, 1.0));
    assert!(
        own.warnings().is_empty()
            && own.methods().len() == 3
            && own.simulation(&method)?.state() == own.true_state(0.0)?
    );
    Scenario::built_in("tumble", catalogue)?;
    let scenario = Scenario::load(folder.join("scenarios/tumble.ron"), catalogue)?
        .with_methods([method])?
        .with_dt(1.0 / 60.0)?
        .with_duration(0.5)?;

    let comparison: Comparison = compare(&scenario, &settings)?;
    let ReferenceSummary { kind, error_estimate, trusted_until, last, .. } = comparison.reference;
    assert!(
        kind == ReferenceKind::ClosedForm
            && error_estimate < 1e-12
            && trusted_until.is_none()
            && last.t == 0.5
    );
    let outcome: &Outcome = &comparison.methods[0];
    assert!(
        outcome.status == Status::Ok
            && outcome.stopped_at.or(outcome.lost_track_at).is_none()
            && outcome.last.t == 0.5
    );
    for Extent { last, max, .. } in
        [outcome.orientation_error, outcome.energy_error, outcome.momentum_error, outcome.constraint_drift]
    {
        assert!(last <= max && max < Some(1e-6));
    }
    assert_eq!(outcome.states().len(), comparison.reference.states().len());
    assert!(
        comparison.to_string().contains(&outcome.method)
            && comparison.name == "tumble"
            && comparison.warnings.len() + comparison.remarks().len() == 0
    );
    let figure: Figure = comparison.figures().remove(0);
    assert!(
        figure.name() == "drift" && figure.png().starts_with(b"\x89PNG") && figure.svg().starts_with("<svg")
    );

    let swept: Sweep = sweep(&scenario, Some(1e-6), &settings)?;
    let Recommendation { method, run: Trial { dt, error, seconds, .. }, .. } =
        swept.recommendation.clone().unwrap();
    let Convergence { declared_order, observed_order, points, largest_step, .. } = &swept.methods[0];
    assert!(
        method == "loose+rk4" && dt > 0.0 && error <= 1e-6 && seconds >= 0.0 && swept.figures().len() == 2
    );
    assert!(
        *declared_order == Order::Power(4)
            && *observed_order > Some(3.5)
            && !points.is_empty()
            && largest_step.is_some()
    );

    let mapped: SpinMap = map(&scenario, 40, Measure::Orientation, &settings)?;
    let MethodMap { best, median, worst, diverged, errors, .. } = &mapped.methods[0];
    assert!(
        best <= median
            && median <= worst
            && *diverged == 0
            && errors.len() == mapped.spins().len()
            && mapped.figures().len() == 1
    );

    let mut reading = Reading::default();
    (
        reading.columns,
        reading.xyzw,
        reading.inverse,
        reading.world_omega,
        reading.degrees,
        reading.degrees_per_second,
    ) = Default::default();
    let file = std::fs::File::open(folder.join("drake.csv")).unwrap();
    let graded: Grade = grade(&scenario, "drake.csv", file, &reading, catalogue, &Settings::default())?;
    let (Match { method, engines, gap, .. }, Finding { kind, message, .. }) =
        (&graded.matches[0], &graded.findings[0]);
    assert!(
        method == "quaternion+gyro-explicit"
            && engines[0] == "drake"
            && *gap < 1e-12
            && *kind == "energy-gained"
            && !message.is_empty()
    );
    assert!(graded.rows == 31 && !graded.exact_to_file_precision && graded.comparison.figures().len() == 4);
    Ok(())
}
