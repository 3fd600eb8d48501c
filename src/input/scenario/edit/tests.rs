//! Edits, from the argument to the scenario or the error. None needs a catalogue.

use super::{Draft, Edit};
use crate::base::error::{ErrorKind, Result};
use crate::input::scenario::data::Document;
use crate::input::scenario::lower::lower_without_methods;
use crate::input::scenario::{Scenario, differences};

const FILE: &str = "Scenario(
    body: (inertia: Box(size: (1, 2, 3))),
    start: (angular_velocity: Body([1, Deg(2), 3])), // spun
    loads: [Gravity(), TorsionSpring(stiffness: 4) /* last */],
    dt: Some(0.5), duration: 5,
)";
const BARE: &str = "(body: (inertia: Principal(1, 2, 3)), rate: 1, duration: 1)";
const FLAT: &str = "Planar(body: (inertia: Moment(1)), start: (spin: 2), loads: [Upright(stiffness: 1)], dt: 1, duration: 1)";

fn draft(text: &str, arguments: &[&str]) -> Result<Draft> {
    let edit = |draft: Draft, argument: &&str| draft.edited(&Edit::parse("--set", argument)?);
    arguments.iter().try_fold(Draft::from_text("file", text)?, edit)
}

fn scenario(text: &str, arguments: &[&str]) -> Result<Scenario> {
    draft(text, arguments)?.lowered_by(&|it| lower_without_methods(it, &Default::default()))
}

/// The file or flag, the line and column, and the text under the caret: `--set:1:6 -1`.
fn caret(shown: &str) -> String {
    let lines: Vec<_> = shown.lines().collect();
    let marks = lines.iter().position(|line| line.contains('^')).unwrap();
    let marked = lines[marks - 1].chars().zip(lines[marks].chars()).filter(|(_, mark)| *mark == '^');
    format!("{} {}", lines[1].trim_start_matches([' ', '-', '>']), marked.map(|(c, _)| c).collect::<String>())
}

#[track_caller]
fn assert_refused(text: &str, arguments: &[&str], place: &str, words: &str) {
    let shown = scenario(text, arguments).unwrap_err().to_string();
    assert!(caret(&shown) == place && shown.contains(words), "{place}, {words}:\n{shown}");
}

#[test]
fn an_edit_gives_what_the_edited_file_gives() {
    // The file, the argument, and the same change by hand.
    let edits = [
        (FILE, "start.angular_velocity.1=8", "Deg(2)", "8"),
        (FILE, "start.angular_velocity.1.0=8", "Deg(2)", "Deg(8)"),
        (FILE, "body.inertia.size.2=0.5", "2, 3)", "2, 0.5)"),
        (FILE, "loads.1.stiffness=40", "4)", "40)"),
        (FILE, "body.inertia=Ring(radius: 1)", "Box(size: (1, 2, 3))", "Ring(radius: 1)"),
        (FILE, "rate=30", "dt: Some(0.5)", "rate: 30"),
        (FILE, "rate=None", "", ""),
        (FILE, "body.mass = 2 // kg", "(inertia", "(mass: 2, inertia"),
        (FILE, "loads.1.damping=1", "4)", "4, damping: 1)"),
        (FILE, "loads.0.acceleration.0=1", "Gravity()", "Gravity(acceleration: (1, 0, -9.81))"),
        (FILE, "loads.0=None", "Gravity(),", ""),
        (FILE, "loads.1=None", "TorsionSpring(stiffness: 4)", ""),
        (FILE, "loads.2=Damping(rate: 1)", "4)", "4), Damping(rate: 1)"),
        (FILE, "start=None", "angular_velocity: Body([1, Deg(2), 3])", ""),
        (
            FILE,
            "start.angular_momentum=World(1, 0, 0)",
            "velocity: Body([1, Deg(2), 3])",
            "momentum: World(1, 0, 0)",
        ),
        (BARE, "dt=2", "rate: 1", "dt: 2"),
        (BARE, "start.velocity=(1,0,0)", "rate", "start: (velocity: (1, 0, 0)), rate"),
        (BARE, "start.position.2=1", "rate", "start: (position: (0, 0, 1)), rate"),
        (BARE, "start.orientation.yaw=Deg(5)", "rate", "start: (orientation: Euler(yaw: Deg(5))), rate"),
        (BARE, "figures.theme=Dark", "rate", "figures: (theme: Dark), rate"),
        (BARE, "loads.0=Gravity()", "rate", "loads: [Gravity()], rate"),
        (BARE, "methods.0=\"a\"", "rate", "methods: [\"a\", \"quaternion\", \"skew-matrix\"], rate"),
        (BARE, "title=\"a=b), // c\"", "rate", "title: \"a=b), // c\", rate"),
        (FLAT, "body.inertia.0=2", "Moment(1)", "Moment(2)"),
        (FLAT, "start.angular_momentum=3", "spin: 2", "angular_momentum: 3"),
        (FLAT, "loads.0.axis.0=2", "Upright(", "Upright(axis: (2, 1), "),
    ];
    for (text, argument, old, new) in edits {
        let expected = Document::from_ron("expected", &text.replacen(old, new, 1)).unwrap();
        assert_eq!(*scenario(text, &[argument]).unwrap().original.unwrap(), expected, "{argument}");
    }
}

#[test]
fn edits_build_on_each_other_and_are_recorded() {
    let arguments = [
        "loads.0=Torque(torque: 1, profile: Table([(0, 1)]))",
        "loads.0.profile.1=(2, 3)",
        "loads.0.profile.0.1=5",
    ];
    let edited = scenario(FLAT, &arguments).unwrap();
    assert_eq!(
        edited.changes.iter().map(|(path, value)| format!("{path}={value}")).collect::<Vec<_>>(),
        arguments
    );
    assert!(edited.original.unwrap().to_ron().unwrap().contains("Table([(0, 5), (2, 3)])"));
}

#[test]
fn a_path_that_cannot_exist_is_refused_at_once() {
    for (text, argument, place, words) in [
        (FILE, "body.mas=2", "set:1:6 mas", "did you mean `mass`?"),
        (BARE, "start.velocty.0=2", "set:1:7 velocty", "did you mean `velocity`?"),
        (FILE, "body.inertia.radius=2", "set:1:14 radius", "use `size`"),
        (FILE, "body.inertia.size.3=2", "set:1:19 3", "from 0 to 2"),
        (FILE, "loads.3=Gravity()", "set:1:7 3", "or 2 to add"),
        (FILE, "loads.2.stiffness=1", "set:1:7 2", "from 0 to 1"),
        (FILE, "loads.2=None", "set:1:7 2", "from 0 to 1"),
        (FILE, "duration.0=1", "set:1:10 0", "no parts"),
        (BARE, "start.angular_velocity.1=8", "set:1:24 1", "`Body(…)` or `World(…)`"),
        (FILE, "body.mass", "set:1:1 body.mass", "PATH=VALUE"),
        (FILE, "loads[0].from=1", "set:1:1 loads[0].from", "`loads.0.stiffness`"),
        (FILE, "rate=", "set:1:5 =", "no value"),
        ("Senario(rate: 1)", "rate=2", "file:1:1 Senario", "did you mean `Scenario`?"),
    ] {
        assert!(draft(text, &[argument]).is_err(), "{argument}");
        assert_refused(text, &[argument], place, words);
    }
}

#[test]
fn a_bad_value_is_found_on_reading_and_points_into_the_argument() {
    for (text, argument, place, words) in [
        (FILE, "body.mass=-1", "set:1:11 -1", "negative"),
        (FILE, "body.inertia=Box(size: (1, -2, 3))", "set:1:28 -2", "negative"),
        (FILE, "body.inertia=Rnig(radius: 1)", "set:1:14 Rnig", "did you mean `Ring`?"),
        (BARE, "body.inertia.0=-1", "set:1:16 -1", "principal moment is negative"),
        (FILE, "body.inertia=Rod(length: 1)", "set:1:14 Rod(length: 1)", "locked axis"),
        (FILE, "duration=None", "set:1:10 None", "no `duration`"),
        (FILE, "dt=None", "set:1:4 None", "no step size"),
        (FILE, "dt=1/60", "set:1:4 1/60", "no arithmetic"),
        (FILE, "dt=0,5", "set:1:4 0,5", "`0.5`"),
        (FILE, "title=My box", "set:1:7 My box", "'title=\"My box\"'"),
        (FILE, "methods.0=split2", "set:1:11 split2", "'methods.0=\"split2\"'"),
        (FILE, "body.mass=1), foo: (2", "set:1:12 )", "after the end of the value"),
        (FILE, "start.position=(1, 2", "set:1:20 2", "not finished"),
    ] {
        assert!(draft(text, &[argument]).is_ok(), "{argument}");
        assert_refused(text, &[argument], place, words);
    }
    assert_refused(BARE, &["title=\"a\"", "body.inertia.0=-1", "rate=5"], "set:1:16 -1", "negative");
}

#[test]
fn the_rest_of_the_file_keeps_its_lines_and_columns() {
    let edits = ["body.mass=2", "rate=\n30", "loads.0=None", "body.inertia=Principal(1,\n1,\n9)"];
    assert_refused(&FILE.replace("duration: 5", "duration: -5"), &edits, "file:5:30 -5", "negative");
    assert_refused(&FILE.replace("stiffness", "stifness"), &edits, "file:4:38 stifness", "did you mean");
    // An edit that mends one fault is not blamed for the next.
    let twice_wrong = FILE.replace("4)", "-4)").replace("duration: 5", "duration: -5");
    assert_refused(&twice_wrong, &["loads.1.stiffness=1"], "file:5:30 -5", "negative");

    let warnings = scenario(FILE, &[&edits[..], &["loads.0.from=9"]].concat()).unwrap().warnings();
    assert!(warnings[0].starts_with("--set:1: the principal moments"), "{warnings:?}");
    assert!(warnings[1].starts_with("file:4: load 1 never acts"), "{warnings:?}");
}

#[test]
fn a_list_of_values_is_split_at_its_own_commas() {
    let over = |argument| Edit::parse("--over", argument).unwrap();
    assert_eq!(
        over("a=[1, Box(size: (1, 2)), \"],\",]").items().unwrap(),
        ["1", "Box(size: (1, 2))", "\"],\""]
    );
    assert_eq!(caret(&over("a=[1 2]").items().unwrap_err().to_string()), "over:1:6 2");
    assert_eq!(caret(&over("a=1").with_value("(7, 8)").items().unwrap_err().to_string()), "over:1:3 (7, 8)");
}

#[test]
fn a_stream_is_decoded_and_limited_as_a_file_is() {
    let utf16: Vec<u8> = BARE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let read = Draft::from_reader("stdin", utf16.as_slice())
        .unwrap()
        .lowered_by(&|it| lower_without_methods(it, &Default::default()));
    assert_eq!(read.unwrap().name(), "stdin");
    assert_eq!(Draft::from_reader("stdin", std::io::repeat(b' ')).err().unwrap().kind(), ErrorKind::Limit);
}

#[test]
fn differences_are_at_the_smallest_paths() {
    let between = |text, arguments: &[&str]| {
        let found = differences(&[&scenario(text, &[]).unwrap(), &scenario(text, arguments).unwrap()]);
        let line = |(path, values): (String, Vec<Option<String>>)| {
            let values: Vec<_> = values.iter().map(|value| value.as_deref().unwrap_or("-")).collect();
            format!("{path}: {}", values.join(" / "))
        };
        found.into_iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(between(FILE, &["rate=9", "title=\"a\"", "body.mass=1"]), [""; 0]);
    assert_eq!(
        between(
            FILE,
            &[
                "body.inertia.size.2=0.50",
                "start.angular_velocity.1=Deg(3)",
                "loads.1.damping=1",
                "duration=6"
            ]
        ),
        [
            "body.inertia.size.2: 3 / 0.5",
            "start.angular_velocity.1: Deg(2) / Deg(3)",
            "loads.1.damping: - / 1",
            "duration: 5 / 6"
        ]
    );
    assert_eq!(
        between(BARE, &["body.inertia=Ring(radius: 1)", "start.position.2=1", "loads.0=Gravity()"]),
        [
            "body.inertia: Principal(1, 2, 3) / Ring(radius: 1)",
            "start.position: - / (0, 0, 1)",
            "loads.0: - / Gravity()"
        ]
    );
}

#[test]
fn threads_can_share_a_draft() {
    let (draft, edit) =
        (Draft::built_in("dropped-box").unwrap(), Edit::parse("--over", "body.mass=1").unwrap());
    let mass = |value: u32| {
        let edited = draft.edited(&edit.with_value(&value.to_string())).unwrap();
        edited.lowered_by(&|it| lower_without_methods(it, &Default::default())).unwrap().problem.body.mass
    };
    let total = std::thread::scope(|scope| scope.spawn(|| (1..=4096).map(mass).sum::<f64>()).join().unwrap());
    assert_eq!(total, 4096.0 * 4097.0 / 2.0);
}
