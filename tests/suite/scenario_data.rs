//! Scenarios as data: built, changed, written and read back.

use polhode::data::{
    Angle, AngleUnit, Damping, Document, Drag, Figures, Force, Format, Framed, Gravity, GravityGradient,
    Ground, Impulse, Inertia, Load, Orientation, Part, PlanarInertia, PlanarStart, Plane, Profile, Rate,
    Setup, Solid, Space, Spring, Tensor, Theme, Torque, TorsionSpring, Upright,
};
use polhode::nalgebra::{Matrix3, UnitQuaternion, Vector3};
use polhode::{Body, ErrorKind, Kinematics, Scenario, Start, State, Wrench};
use proptest::array::{uniform, uniform2, uniform3};
use proptest::collection::vec;
use proptest::option::of as maybe;
use proptest::prelude::*;

use crate::common::*;

fn from_data(document: &Document) -> Result<Scenario, polhode::Error> {
    Scenario::from_data("data", document, &CATALOGUE)
}

/// Every digit of every number, and the sign of zero, which `==` would miss.
fn exactly(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}")
}

/// Where each method is after `steps` steps, with the scenario's clock and title.
fn results(scenario: &Scenario, steps: usize) -> String {
    let end = |method| {
        // Prescribed motion has no simulation to step, so it is run whole.
        let Ok(mut simulation) = scenario.simulation(method) else {
            return (method, 0, outcome(scenario, &method.to_string()).last);
        };
        let taken = (0..steps).take_while(|_| simulation.step(scenario.dt()).is_ok()).count();
        (method, taken, simulation.state())
    };
    let ends: Vec<_> = scenario.methods().iter().map(end).collect();
    exactly(&(ends, scenario.dt(), scenario.duration(), scenario.title(), scenario.warnings().len()))
}

/// Takes a document through a scenario file, through JSON and through the `ron` crate's defaults.
#[track_caller]
fn assert_survives_writing(document: &Document) {
    let text = document.to_ron().unwrap();
    let copies: [Document; 3] = [
        Document::from_ron("written", &text).unwrap(),
        serde_json::from_str(&serde_json::to_string(document).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(document).unwrap()).unwrap(),
    ];
    for copy in copies {
        assert_eq!(exactly(&copy), exactly(document), "{text}");
    }
}

#[test]
fn every_shipped_and_frozen_scenario_survives_being_written_and_read() {
    for folder in ["configs", "tests/data/format-1/scenarios", "tests/data/cases"] {
        let files = std::fs::read_dir(in_repo(folder)).unwrap().map(|entry| entry.unwrap().path());
        let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
        assert!(files.len() > 20, "{folder}");
        for path in files {
            let text = std::fs::read_to_string(&path).unwrap();
            let document = Document::from_ron("data", &text).unwrap();
            assert_survives_writing(&document);

            let original = Scenario::from_ron("data", &text, &CATALOGUE).unwrap();
            let written = original.data().unwrap().to_ron().unwrap();
            let steps =
                (original.duration() / original.dt()).ceil().min(crate::common::size(200.0, 2000.0)) as usize;
            let expected = results(&original, steps);
            for copy in [from_data(&document), Scenario::from_ron("data", &written, &CATALOGUE)] {
                assert_eq!(results(&copy.unwrap(), steps), expected, "{}", path.display());
            }
        }
    }
}

#[test]
fn written_text_is_tidy() {
    let tidy = r#"Scenario(
    title: "Euler's \"top\", 独楽\n",
    body: (
        inertia: Compound([
            (mass: 1e-9, inertia: Tensor(xx: 2, yy: 3, zz: 4, xy: 0.1), at: (0, -0, 1e60)),
            (inertia: Ring(radius: 0.30000000000000004), orientation: Euler(pitch: Deg(90))),
        ]),
    ),
    loads: [Gravity(until: 2), TorsionSpring(stiffness: 5000, target_rate: (0, 0, 1))],
    rate: 60,
    duration: 1,
    figures: (theme: Dark, size: "3.4inx2.6in", angles: Deg, time: (2, 5), title: false),
)
"#;
    let untidy = tidy
        .replace("Scenario(", "(notes: None, start: (), // a comment")
        .replace("5000", "5e3, damping: 0.0")
        .replace("xy: 0.1", "xy: Some(0.10), yz: 0")
        .replace("(0, 0, 1)", "World([0., 0, +1,])");
    assert_eq!(Document::from_ron("untidy", &untidy).unwrap().to_ron().unwrap(), tidy);
}

#[test]
fn data_follows_a_change_of_clock_or_methods() {
    let plain = Scenario::from_ron("plain", PLAIN, &CATALOGUE).unwrap();
    let read = |text: &str| Document::from_ron("expected", text).unwrap();
    assert_eq!(plain.data().unwrap(), read(PLAIN));
    let changed = with(plain.with_dt(0.25).unwrap().with_duration(3.0).unwrap(), &["Split2"]);
    let expected = PLAIN
        .replace("rate: 60", "dt: 0.25")
        .replace("duration: 1", "duration: 3")
        .replace("\"euler-angles\", \"exp-map+gyro-implicit\"", "\"split2\"");
    assert_eq!(changed.data().unwrap(), read(&expected));

    let unnamed = solid("body: (inertia: Rod(length: 1)), dt: 1, duration: 1");
    assert!(!unnamed.data().unwrap().to_ron().unwrap().contains("methods"));
    assert_has(
        &with(unnamed, &["quaternion"]).data().unwrap().to_ron().unwrap(),
        &["methods: [\"quaternion\"]"],
    );
}

#[test]
fn a_scenario_made_from_a_body_and_a_start_has_data_too() {
    let (x, z) = (Vector3::x(), Vector3::z());
    let turned =
        |axis: Vector3<f64>| Start::default().orientation(UnitQuaternion::from_scaled_axis(axis * 4.0));
    let tensor = Matrix3::new(2.0, 0.1, 0.2, 0.1, 3.0, 0.3, 0.2, 0.3, 4.0);
    let cases = [
        (Body::new(2.0, tensor), turned(x).angular_momentum(polhode::Framed::World(x + z)).velocity(z)),
        (Body::principal(0.0, x + z + Vector3::y()), turned(z).angular_velocity(polhode::Framed::Body(x))),
        (
            Body::cuboid(3.0, Vector3::new(1.0, 2.0, 3.0)).and_then(|body| body.with_pivot(z)),
            turned(x).angular_velocity(polhode::Framed::World(x - z)).position(x),
        ),
        (Body::planar(2.0, 3.0), turned(z).angular_velocity(polhode::Framed::World(z)).velocity(x)),
        (
            Body::planar(2.0, 3.0).and_then(|body| body.with_pivot(x)),
            turned(-z).angular_momentum(polhode::Framed::Body(z)).position(x),
        ),
    ];
    for (body, start) in cases {
        let original = Scenario::new("own", body.unwrap(), start, 0.1, 2.0).unwrap();
        let text = original.data().unwrap().to_ron().unwrap();
        let copy = Scenario::from_ron("own", &text, &CATALOGUE).unwrap();
        let [a, b]: [State; 2] = [&original, &copy].map(|it| it.true_state(it.duration()).unwrap());
        let gap = angle(&a.orientation, &b.orientation)
            + (a.position - b.position).norm()
            + (a.angular_momentum_world - b.angular_momentum_world).norm()
            + (a.energy - b.energy).abs();
        assert!(gap < 1e-13 && copy.dt() == 0.1, "{gap:e}: {text}");
    }
}

#[test]
fn what_a_file_cannot_hold_is_an_error_and_is_not_dropped() {
    struct Nothing;
    impl polhode::Load for Nothing {
        fn wrench(&self, _: &Kinematics) -> Wrench {
            Wrench::default()
        }
    }
    assert_has(
        built_in("heavy-top").with_load(Nothing).data().unwrap_err().message(),
        &["a load of your own"],
    );
    let raised = Start::default().position(Vector3::z());
    let scenario = Scenario::new("raised", Body::planar(1.0, 1.0).unwrap(), raised, 0.1, 1.0).unwrap();
    assert_has(scenario.data().unwrap_err().message(), &["off the x–y plane"]);
}

#[test]
fn a_bad_value_has_a_path_in_data_and_a_caret_in_text() {
    // What to replace in the plain scenario, by what, the path, and the value under the caret.
    let faults = [
        ("[]", "[Gravity(), Upright(stiffness: -7)]", "loads.1.stiffness", "-7"),
        ("Body(0.5, 2, -0.25)", "Some(Body([0.5, NaN, 0]))", "start.angular_velocity.1", "NaN"),
        ("Principal(1, 2, 3)", "Box(size: (1, 2, -7))", "body.inertia.size.2", "-7"),
        (
            "Principal(1, 2, 3)",
            "Compound([(inertia: Rod(length: -7))])",
            "body.inertia.0.inertia.length",
            "-7",
        ),
        ("start: (", "start: (orientation: Euler(roll: Deg(1e99)), ", "start.orientation.roll.0", "1e99"),
        (
            "rate: 60",
            r##"notes: r#"rate: "(", "#, /* (rate: /* ] */ 0) */ title: "\"]", r#rate: -7"##,
            "rate",
            "-7",
        ),
        ("\"euler-angles\"", "\"split2\", \"nothing\"", "methods.1", "\"nothing\""),
    ];
    for (old, new, path, value) in faults {
        let text = PLAIN.replace(old, new);
        let in_text = Scenario::from_ron("bad", &text, &CATALOGUE).unwrap_err();
        let in_data = from_data(&Document::from_ron("bad", &text).unwrap()).unwrap_err();
        assert_eq!(in_data.message(), format!("{path}: {}", in_text.message()));
        assert_eq!(
            (in_data.kind(), in_data.remedy(), in_data.line()),
            (in_text.kind(), in_text.remedy(), None)
        );
        let (line, column) =
            text.lines().enumerate().find_map(|(at, it)| Some((at, it.find(value)?))).unwrap();
        let caret = format!(" {}\n", "^".repeat(value.len()));
        assert_has(&in_text.to_string(), &[&format!("bad:{}:{}", line + 1, column + 1), &caret]);
    }
}

#[test]
fn data_is_held_to_the_format_and_the_limits_of_a_file() {
    let nested = |depth| {
        let inertia =
            (0..depth).fold(Inertia::Sphere { radius: 1.0 }, |it, _| Inertia::Compound(vec![Part::new(it)]));
        let mut setup = Setup::<Solid>::new(inertia, 1.0);
        setup.rate = Some(60.0);
        setup
    };
    assert_survives_writing(&from_data(&Document::Scenario(nested(8))).unwrap().data().unwrap());
    let deep = Document::Scenario(nested(500));
    assert_eq!(
        [from_data(&deep).unwrap_err().kind(), deep.to_ron().unwrap_err().kind()],
        [ErrorKind::Limit; 2]
    );
    let mut later = nested(0);
    later.format = Some(2);
    assert_has(from_data(&Document::Scenario(later)).unwrap_err().message(), &["format 1"]);
}

type Random<T> = BoxedStrategy<T>;

fn number() -> Random<f64> {
    prop_oneof![6 => -3.0..3.0, 1 => Just(0.0), 1 => Just(-0.0), 1 => Just(2.0), 1 => -1e-9..1e-9].boxed()
}

fn size() -> Random<f64> {
    (0.1..3.0).boxed()
}

fn rate() -> Random<Rate> {
    prop_oneof![number().prop_map(Rate::from), number().prop_map(Rate::Deg), number().prop_map(Rate::Rpm)]
        .boxed()
}

fn profile() -> Random<Profile> {
    let rising = |gaps: Vec<(f64, f64)>| {
        let points = gaps.into_iter().scan(-0.1, |time, (gap, factor)| {
            *time += gap / 10.0;
            Some((*time, factor))
        });
        Profile::Table(points.collect())
    };
    prop_oneof![
        (size(), any_angle()).prop_map(|(frequency, phase)| Profile::Sine { frequency, phase }),
        vec((size(), number()), 1..12).prop_map(rising),
    ]
    .boxed()
}

fn figures() -> Random<Figures> {
    use proptest::sample::select;
    let choices = (
        maybe(select(vec![Theme::Light, Theme::Dark, Theme::Paper])),
        maybe(select(vec![Format::Png, Format::Svg, Format::Pdf])),
        maybe(select(vec![AngleUnit::Rad, AngleUnit::Deg])),
    );
    let texts = (maybe(Just("3.4inx2.6in".to_owned())), maybe(Just(vec!["attitude".to_owned()])));
    (choices, texts, maybe((0.0..0.5, 0.5..1.0)), maybe(any::<bool>()))
        .prop_map(|(choices, texts, time, title)| {
            let mut it = Figures::default();
            ((it.theme, it.format, it.angles), (it.size, it.only), it.time, it.title) =
                (choices, texts, time, title);
            it
        })
        .boxed()
}

fn any_angle() -> Random<Angle> {
    prop_oneof![(-400.0..400.0).prop_map(Angle::Deg), number().prop_map(Angle::Rad)].boxed()
}

fn framed<V: std::fmt::Debug + 'static>(vector: Random<V>) -> Random<Framed<V>> {
    prop_oneof![vector.clone().prop_map(Framed::Body), vector.prop_map(Framed::World)].boxed()
}

fn orientation() -> Random<Orientation> {
    prop_oneof![
        (uniform3(size()), any_angle()).prop_map(|(axis, angle)| Orientation::AxisAngle { axis, angle }),
        uniform3(any_angle()).prop_map(|[yaw, pitch, roll]| Orientation::Euler { yaw, pitch, roll }),
        ("zxz|xyz|yzy", uniform3(any_angle())).prop_map(|(axes, angles)| Orientation::Turns { axes, angles }),
        uniform3(number()).prop_map(|turn| {
            let q = UnitQuaternion::from_scaled_axis(Vector3::from(turn));
            Orientation::Quaternion { w: q.w, x: q.i, y: q.j, z: q.k }
        }),
    ]
    .boxed()
}

fn inertia() -> Random<Inertia> {
    let tensor = (uniform3(2.0..3.0), uniform3(number())).prop_map(|([xx, yy, zz], [xy, xz, yz])| Tensor {
        xx,
        yy,
        zz,
        xy: xy / 9.0,
        xz: xz / 9.0,
        yz: yz / 9.0,
    });
    let simple = prop_oneof![
        uniform3(size()).prop_map(Inertia::Principal),
        tensor.clone().prop_map(Inertia::Tensor),
        tensor.prop_map(Inertia::Products),
        uniform3(size()).prop_map(|size| Inertia::Box { size }),
        size().prop_map(|radius| Inertia::Sphere { radius }),
        (size(), size()).prop_map(|(radius, height)| Inertia::Cylinder { radius, height }),
        size().prop_map(|radius| Inertia::Disc { radius }),
        size().prop_map(|radius| Inertia::Ring { radius }),
        size().prop_map(|length| Inertia::Rod { length }),
    ];
    let compound = |inner: Random<Inertia>| {
        let part = (inner, maybe(size()), maybe(uniform3(number())), maybe(orientation()));
        let part = part.prop_map(|(inertia, mass, at, orientation)| {
            let mut part = Part::new(inertia);
            part.mass = mass.filter(|_| !matches!(part.inertia, Inertia::Compound(_)));
            (part.at, part.orientation) = (at, orientation);
            part
        });
        vec(part, 1..3).prop_map(Inertia::Compound)
    };
    simple.prop_recursive(2, 6, 2, compound).boxed()
}

fn load<S: Space + 'static>(
    vector: Random<S::Vector>,
    torque: Random<S::Torque>,
    target: Random<S::Orientation>,
    target_rate: Random<S::TargetRate>,
) -> Random<Load<S>> {
    let points =
        (framed(vector.clone()), maybe(framed(vector.clone())), vector.clone(), uniform2(maybe(vector)));
    let turns = (torque, maybe(target), maybe(target_rate));
    let amounts = (uniform3(prop_oneof![Just(0.0), size()]), maybe(size()));
    let window = (maybe(0.0..0.1), maybe(0.1..0.2));
    (0..11, points, turns, amounts, window, maybe(profile()), rate())
        .prop_map(|(kind, points, turns, amounts, window, profile, orbit_rate)| {
            let ((push, at, anchor, [first, second]), (torque, target, target_rate)) = (points, turns);
            let ([a, b, c], optional) = amounts;
            match kind {
                0 => {
                    let mut it = Gravity::default();
                    (it.acceleration, (it.from, it.until)) = (first, window);
                    Load::Gravity(it)
                }
                1 => {
                    let mut it = Torque::new(torque);
                    (it.profile, (it.from, it.until)) = (profile, window);
                    Load::Torque(it)
                }
                2 => {
                    let mut it = Force::new(push);
                    (it.at, it.profile, (it.from, it.until)) = (at, profile, window);
                    Load::Force(it)
                }
                3 => {
                    let mut it = Impulse::new(push);
                    (it.at, it.time, it.over) = (at, a / 20.0, optional);
                    Load::Impulse(it)
                }
                4 => {
                    let mut it = Spring::new(anchor, a);
                    (it.at, it.damping, it.rest_length, (it.from, it.until)) = (at, b, c, window);
                    Load::Spring(it)
                }
                5 => {
                    let mut it = TorsionSpring::new(a);
                    (it.damping, it.target, it.target_rate, (it.from, it.until)) =
                        (b, target, target_rate, window);
                    Load::TorsionSpring(it)
                }
                6 => {
                    let mut it = Upright::new(a);
                    (it.axis, it.direction, it.damping, (it.from, it.until)) = (first, second, b, window);
                    Load::Upright(it)
                }
                7 => {
                    let mut it = Drag::default();
                    (it.angular, it.quadratic, it.linear, (it.from, it.until)) = (a, b, c, window);
                    Load::Drag(it)
                }
                8 => {
                    let mut it = Damping::new(a);
                    (it.from, it.until) = window;
                    Load::Damping(it)
                }
                9 => {
                    let mut it = GravityGradient::new(orbit_rate);
                    (it.from, it.until) = window;
                    Load::GravityGradient(it)
                }
                _ => {
                    let mut it = Ground::new(a);
                    (it.damping, it.friction, it.slip_speed, (it.from, it.until)) = (b, c, optional, window);
                    Load::Ground(it)
                }
            }
        })
        .boxed()
}

fn setup<S: Space + 'static>(
    inertia: Random<S::Inertia>,
    vector: Random<S::Vector>,
    start: Random<S::Start>,
    load: Random<Load<S>>,
) -> Random<Setup<S>> {
    let body = (inertia, maybe(size()), proptest::option::weighted(0.2, vector));
    let text = uniform2(maybe(r#"(?s).{0,8}|[\\"'#/*()r\r\n]{0,8}"#));
    let methods = maybe(proptest::sample::subsequence(vec!["quaternion", "exp-map+rk4", "split2"], 1..3));
    let fields = (body, start, vec(load, 0..4), text, any::<bool>(), 0.01..0.02f64, methods);
    fields
        .prop_map(|((inertia, mass, pivot), start, loads, [title, notes], as_rate, dt, methods)| {
            let mut setup = Setup::new(inertia, 1.0);
            (setup.body.mass, setup.body.pivot, setup.start, setup.loads) = (mass, pivot, start, loads);
            (setup.title, setup.notes) = (title, notes);
            (setup.dt, setup.rate) = if as_rate { (None, Some(1.0 / dt)) } else { (Some(dt), None) };
            setup.methods = methods.map(|names| names.into_iter().map(String::from).collect());
            setup
        })
        .boxed()
}

fn solid_document() -> Random<Document> {
    let (vector, rates) = (uniform(number()).boxed(), uniform(rate()).boxed());
    let spins = (0..3, framed(rates.clone()), framed(vector.clone()));
    let start = (maybe(orientation()), spins, uniform2(maybe(vector.clone())));
    let start = start.prop_map(|(orientation, (kind, spin, momentum), [position, velocity])| {
        let mut start = polhode::data::Start::default();
        (start.orientation, start.position, start.velocity) = (orientation, position, velocity);
        (start.angular_velocity, start.angular_momentum) =
            ((kind == 1).then_some(spin), (kind == 2).then_some(momentum));
        start
    });
    let load = load::<Solid>(vector.clone(), framed(vector.clone()), orientation(), rates);
    setup(inertia(), vector, start.boxed(), load).prop_map(Document::Scenario).boxed()
}

fn planar_document() -> Random<Document> {
    let vector = uniform(number()).boxed();
    let inertia = prop_oneof![
        size().prop_map(PlanarInertia::Moment),
        uniform2(size()).prop_map(|size| PlanarInertia::Box { size }),
        size().prop_map(|radius| PlanarInertia::Disc { radius }),
        size().prop_map(|radius| PlanarInertia::Ring { radius }),
        size().prop_map(|length| PlanarInertia::Rod { length }),
    ];
    let start = (maybe(any_angle()), 0..3, number(), uniform2(maybe(vector.clone())));
    let start = start.prop_map(|(angle, kind, spin, [position, velocity])| {
        let mut start = PlanarStart::default();
        (start.angle, start.position, start.velocity) = (angle, position, velocity);
        (start.spin, start.angular_momentum) =
            ((kind == 1).then_some(spin.into()), (kind == 2).then_some(spin));
        start
    });
    let load = load::<Plane>(vector.clone(), number(), any_angle(), rate());
    setup(inertia.boxed(), vector, start.boxed(), load).prop_map(Document::Planar).boxed()
}

proptest! {
    #![proptest_config(seeded(crate::common::size(100, 500)))]

    /// A scenario that is refused must be refused alike as text, and does not count as a case.
    #[test]
    fn random_scenarios_survive_being_written_and_read(document in prop_oneof![solid_document(), planar_document()]) {
        assert_survives_writing(&document);
        match (from_data(&document), Scenario::from_ron("data", &document.to_ron().unwrap(), &CATALOGUE)) {
            (Ok(built), Ok(read)) => {
                prop_assert_eq!(results(&built, 20), results(&read, 20));
                prop_assert_eq!(exactly(&read.data().unwrap()), exactly(&document));
            }
            (Err(built), Err(read)) => {
                prop_assert!(built.message().ends_with(read.message()) && read.line().is_some());
                prop_assume!(false);
            }
            (built, read) => prop_assert!(false, "{built:?} and {read:?}"),
        }
    }

    #[test]
    fn figure_settings_survive_being_written_and_read(figures in figures()) {
        let mut setup = Setup::new(PlanarInertia::Moment(1.0), 1.0);
        setup.figures = figures;
        assert_survives_writing(&Document::Planar(setup));
    }

    #[test]
    fn any_number_is_written_exactly(duration in any::<u64>().prop_map(f64::from_bits)) {
        let document = Document::Planar(Setup::new(PlanarInertia::Moment(1.0), duration));
        let copy = Document::from_ron("number", &document.to_ron().unwrap()).unwrap();
        prop_assert_eq!(exactly(&copy), exactly(&document));
    }
}
