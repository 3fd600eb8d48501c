//! Trajectories as people save them, and as they break.

use polhode::Reading;
use proptest::prelude::*;

use crate::common::*;
use crate::grading::{full, graded, recording, rewritten};

const HEADER: &str = "t,qw,qx,qy,qz,wx,wy,wz";

fn with_columns(columns: &str) -> Reading {
    let mut reading = Reading::default();
    reading.columns = Some(columns.to_owned()).filter(|columns| !columns.is_empty());
    reading
}

#[test]
fn every_way_of_saving_gives_the_same_grade() {
    let clean = recording("drake_discrete-B");
    let named = |header: &str| clean.replace(HEADER, header);
    let reversed = rewritten(&clean, "Note,W_Z,W_Y,W_X,quat.z,quat.y,quat.x,Q_W,Time", |row| {
        [vec!["\"a, \"\"b\"\"\nc\"".to_owned()], full(row.into_iter().rev())].concat()
    });
    let files: Vec<(Vec<u8>, &str)> = vec![
        (format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(), ""),
        (clean.replace('\n', "\r").into(), ""),
        (clean.trim_end().into(), ""),
        (utf16(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes), ""),
        (utf16(&clean, u16::to_be_bytes), ""),
        (format!("sep=;\n{}", clean.replace(',', ";").replace('.', ",")).into(), ""),
        (clean.replace(',', "   ").into(), ""),
        (
            named("time (s),qw,qx,qy,qz,omega_x [rad/s],omega_y [rad/s],omega_z [rad/s]")
                .replace(',', " ")
                .into(),
            "",
        ),
        (clean.replace(',', " , ").replace('\n', ",\n").into(), ""),
        (
            clean
                .lines()
                .map(|line| format!("\"{}\"\n", line.replace(',', "\",\"").replace('.', ",")))
                .collect::<String>()
                .into(),
            "",
        ),
        (
            [
                b"Caf\xe9 run, 5\" disc\n2026-01-01\n# by me\n\n",
                clean.replace('\n', "\n\n# a comment\n").as_bytes(),
            ]
            .concat(),
            "",
        ),
        (format!("60, 600\n{clean}").into(), ""),
        (format!("# {clean}").into(), ""),
        (named(&format!("{HEADER}\ns,-,-,-,-,rad/s,rad/s,rad/s")).into(), ""),
        (reversed.into(), ""),
        (named("Clock,q0,q1,q2,q3,a,b,c").into(), "t=clock,qw=q0,qx=q1,qy=q2,qz=q3,wx=a,wy=b,wz=8"),
        (named("a,b,c,d,e,f,g,h").into(), HEADER),
        (named("").into(), HEADER),
        (named("").replace(',', ";").replace('.', ",").into(), HEADER),
        (named("").replace(',', " ").replace('.', ",").into(), HEADER),
    ];
    let json = |bytes: &[u8], columns| {
        graded(&case("free-b"), bytes, &with_columns(columns))
            .map(|grade| serde_json::to_string(&grade).unwrap())
    };
    let expected = json(clean.as_bytes(), "").unwrap();
    for (index, (bytes, columns)) in files.iter().enumerate() {
        assert_eq!(
            json(bytes, columns).map_err(|error| error.to_string()),
            Ok(expected.clone()),
            "file {index}"
        );
    }
}

#[test]
fn units_in_a_name_are_a_declaration() {
    let scenario = planar("body: (inertia: Moment(1)), start: (spin: 1), dt: 0.5, duration: 1");
    let csv =
        "Time (ms),Angle [deg],spin_deg_s\n0,0,57.29578\n500,28.64789,57.29578\n1000,57.29578,57.29578\n";
    let grade = graded(&scenario, csv, &Reading::default()).unwrap();
    let mapped = graded(&scenario, csv.replace("Time", "Clock"), &with_columns("t=Clock (ms)")).unwrap();
    assert_eq!(mapped.orientation_error, grade.orientation_error);
    assert!(
        grade.exact_to_file_precision && grade.findings.is_empty() && grade.energy_error.max.unwrap() < 1e-7,
        "{grade}"
    );
}

#[test]
fn a_broken_file_gets_its_row_and_column() {
    let clean = recording("drake_discrete-B");
    let lines: Vec<_> = clean.lines().collect();
    let with_row = |row: &str| [&lines[..3], &[row], &lines[4..]].concat().join("\n");
    let files = [
        (clean[..clean.len() - 50].to_owned(), "row 62, column 7", "cut off"),
        (clean[..clean.len() - 9].to_owned(), "row 62, column 8", "cut off"),
        (with_row("0.1,1,0,0,0,0,0,0"), "row 4, column 1", "backwards"),
        (with_row("0.4,1,0,abc,0,0,0,0"), "row 4, column 4 (`qy`)", "not a number"),
        (with_row("0.4,1,0,,0,0,0,0"), "row 4, column 4", "empty"),
        (with_row("0,4,0,9,0,1,0,2,0,3,1,0,0"), "row 4, column 9", "decimal commas"),
        (with_row("nan,1,0,0,0,0,0,0"), "row 4, column 1", "finite"),
        (clean.replacen("qz", "zq", 1), "row 1", "no column `qz`"),
        (clean.replacen("wy", "yw", 1), "row 1", "no column `wy`"),
        (clean.replacen("t,", "frame,", 1), "row 1", "no column `t`"),
        (clean.replacen("wx", "qx", 1), "columns 3 and 6", "both hold"),
        (clean.replace("qw,qx,qy,qz", "q0,q1,q2,q3"), "ambiguous", "--columns qw=q0,qx=q1,qy=q2,qz=q3"),
        (lines[1..].join("\n"), "row 1", "--columns"),
        (format!("{HEADER}\n"), "row 2, column 1", "no rows"),
        (String::new(), "row 1, column 1", "empty"),
    ];
    for (csv, place, cause) in files {
        let sandbox = Sandbox::new();
        sandbox
            .write("mine.csv", csv)
            .refuses("grade tumble mine.csv", &["mine.csv:", place, cause, "help:"]);
        assert_eq!(sandbox.list(""), ["mine.csv"]);
    }
}

#[test]
fn a_column_mapped_past_the_end_of_the_rows_is_an_error() {
    let error =
        graded(&case("free-b"), "a,b,c,\n0,1,1\n", &with_columns("t=a,yaw=2,pitch=3,roll=4")).unwrap_err();
    assert_has(error.message(), &["row 2, column 4"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damaged_text_is_graded_or_refused_with_a_line(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "[-0-9eE.,;\t \"#\n\rqtwxn−é(]{0,4}"), 1..5),
        columns in prop::sample::select(vec!["", "", HEADER, "t=1,qw=2,qx=3,qy=4,qz=5", "t,_,yaw,pitch,roll"]),
    ) {
        let mut bytes = format!("{HEADER}\n0,1,0,0,0,1.8,0.4,-0.9\n0.05,0.999,0.045,0.01,-0.022,1.8,0.4,-0.9\n").into_bytes();
        for (at, cut, text) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + cut), text.bytes());
        }
        match graded(&case("free-b"), &bytes, &with_columns(columns)) {
            Ok(grade) => prop_assert!(grade.stopped_at.is_some() || grade.orientation_error.max.unwrap() <= std::f64::consts::PI),
            Err(error) => prop_assert!(error.line().is_some() && error.to_string().contains("help:")),
        }
    }
}
