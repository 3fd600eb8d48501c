//! Every stated limit, from both sides.

use std::io::Read;

use polhode::{ErrorKind, Measure, Reading, Scenario, Settings, compare, grade, map};

use crate::common::*;

#[track_caller]
fn assert_limit_between(within: &str, past: &str) {
    Scenario::from_ron("within", within, &CATALOGUE).unwrap();
    let error = Scenario::from_ron("past", past, &CATALOGUE).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.line().is_some(), "{error}");
}

#[test]
fn a_scenarios_contents_are_limited() {
    let loads = |n: usize| PLAIN.replace("[]", &format!("[{}]", "Gravity(),".repeat(n)));
    assert_limit_between(&loads(1000), &loads(1001));
    let methods = |n: usize| {
        PLAIN.replace(
            "\"euler-angles\",",
            &(2..=n).map(|i| format!("\"quaternion+substeps={i}\",")).collect::<String>(),
        )
    };
    assert_limit_between(&methods(64), &methods(65));
    let nested = |n: usize| {
        PLAIN.replace(
            "Principal(1, 2, 3)",
            &format!("{}Principal(1, 2, 3){}", "Compound([(inertia: ".repeat(n), ")])".repeat(n)),
        )
    };
    assert_limit_between(&nested(8), &nested(9));
    assert_limit_between(&PLAIN.replace("0.5", "-1e60"), &PLAIN.replace("0.5", "-1.1e60"));
    assert_limit_between(&PLAIN.replace("mass: 1", "mass: 1e-60"), &PLAIN.replace("mass: 1", "mass: 9e-61"));
    assert_has(
        Scenario::from_ron("deep", &"(a:[".repeat(100_000), &CATALOGUE).unwrap_err().message(),
        &["too deeply"],
    );
}

#[test]
fn a_scenario_file_may_have_one_mebibyte() {
    let sandbox = Sandbox::new();
    let padded = |bytes: usize| PLAIN.to_owned() + &" ".repeat(bytes - PLAIN.len());
    sandbox.write("big.ron", padded(1 << 20)).ok("check big.ron");
    sandbox.write("big.ron", padded((1 << 20) + 1)).refuses("check big.ron", &["big.ron:1", "1 MiB"]);
}

#[test]
fn steps_are_counted_over_methods_substeps_bodies_and_scenarios() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", PLAIN).write("b.ron", PLAIN);
    let commands = [
        ("run a.ron", 120),
        ("run a.ron b.ron", 240),
        ("run a.ron --method rapier", 240),
        ("map a.ron --directions 10", 1200),
        ("view a.ron", 120),
        ("animate a.ron --duration 0.1", 12),
    ];
    for (command, steps) in commands {
        sandbox.refuses(
            &format!("{command} --max-steps {}", steps - 1),
            &["steps, past the limit", "--max-steps"],
        );
        sandbox.ok(&format!("{command} --max-steps {steps}"));
    }
    sandbox.ok("check a.ron --method quaternion --dt 1e-10");
    sandbox.refuses(
        "check a.ron --method quaternion --dt 1e-10 --duration 1.0000000001",
        &["10,000,000,001 steps"],
    );
    sandbox.ok("check a.ron --dt 1e-10 --max-steps 2e10");
}

#[test]
fn samples_are_limited_and_do_not_grow_with_the_steps() {
    let kept = |samples, dt| {
        let mut settings = Settings::default();
        settings.samples = samples;
        compare(&with(case("free-b").with_dt(dt).unwrap(), &["quaternion"]), &settings)
            .map(|it| it.methods[0].states().len())
            .map_err(|it| it.kind())
    };
    assert_eq!(
        [kept(4001, size(1.25e-3, 1e-5)), kept(4001, 1.0), kept(2, 1e-3), kept(usize::MAX, 1.0)],
        [Ok(4001), Ok(11), Ok(2), Ok(11)]
    );
    let many = size(5_000, 500_000);
    assert_eq!(
        [kept(1, 1.0), kept(many, 10.0 / (many - 1) as f64), kept(500_001, 1e-5)],
        [Err(ErrorKind::Input), Ok(many), Err(ErrorKind::Limit)]
    );
}

#[test]
fn a_maps_directions_are_limited() {
    let scenario = with(case("free-sphere").with_duration(0.01).unwrap(), &["quaternion"]);
    let kind = |directions| {
        map(&scenario, directions, Measure::Energy, &Settings::default()).err().map(|error| error.kind())
    };
    assert_eq!(
        [0, 1, size(1_000, 1_000_000), 1_000_001].map(kind),
        [Some(ErrorKind::Limit), None, None, Some(ErrorKind::Limit)]
    );
}

#[test]
fn a_trajectory_may_have_one_gibibyte_and_a_row_one_mebibyte() {
    /// Comment lines of a given length, without end.
    struct Comments(usize, usize);
    impl Read for Comments {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let count = buffer.len().min(self.0 + 1 - self.1);
            buffer[..count].fill(b'#');
            self.1 = (self.1 + count) % (self.0 + 1);
            if self.1 == 0 {
                buffer[count - 1] = b'\n';
            }
            Ok(count)
        }
    }
    let head = "t,qw,qx,qy,qz\n0,1,0,0,0\n";
    let kind = |line: usize, bytes: u64| {
        let stream = head.as_bytes().chain(Comments(line, 0)).take(bytes);
        grade(&case("free-b"), "stream", stream, &Reading::default(), &CATALOGUE, &Settings::default())
            .err()
            .map(|error| error.kind())
    };
    assert_eq!(kind(1 << 20, size(1 << 22, 1 << 30)), None);
    // A stream's length is known only once all of it has been read.
    if size(false, true) {
        assert_eq!(kind(1 << 20, (1 << 30) + 1), Some(ErrorKind::Limit));
    }
    assert_eq!(kind((1 << 20) + 1, 1 << 22), Some(ErrorKind::Limit));
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.csv")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.refuses("grade tumble huge.csv", &["1 GiB"]);
}
