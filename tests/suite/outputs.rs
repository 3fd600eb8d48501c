//! Nothing is lost: outputs are whole, stay under `--out`, and spare the inputs.

use crate::common::*;

#[test]
fn a_failed_write_leaves_earlier_results_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble");
    let before = sandbox.read("plots/tumble/drift.png");
    sandbox
        .write("plots/upright", "a file where a folder should go")
        .refuses("run tumble upright --rate 30", &["cannot write", "--out"]);
    assert_eq!(sandbox.read("plots/tumble/drift.png"), before);
    assert_eq!(sandbox.list("plots/tumble"), ["drift.png", "energy.png", "motion.png"]);
}

#[test]
fn an_unwritable_folder_is_found_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "").write("taken/tumble", "");
    // Each study refuses these flags as it begins, which shows whether it was started.
    for (command, refusal) in [
        ("run --samples 1", "2 samples"),
        ("run --overlay --samples 1", "2 samples"),
        ("vary --over rate=30..60 --max-steps 1", "past the limit"),
        ("sweep --max-steps 1", "past the limit"),
        ("map --max-steps 1", "past the limit"),
        ("view --max-steps 1", "past the limit"),
        ("animate --max-steps 1", "past the limit"),
    ] {
        sandbox.refuses(
            &format!("{command} tumble --out file/plots"),
            &["cannot write", "file is not a folder"],
        );
        sandbox.refuses(&format!("{command} tumble --out new/plots"), &[refusal]);
    }
    sandbox.refuses("run tumble --out taken --csv --no-plots", &["cannot write", "tumble is not a folder"]);
    for command in ["lab", "lecture", "grade tumble absent.csv", "grade tumble a.csv b.csv --no-plots"] {
        sandbox.refuses(&format!("{command} --out file/plots"), &["file is not a folder"]);
    }
    // A command that writes nothing needs no folder.
    sandbox.ok("run tumble --no-plots --out file/plots");
    sandbox.ok("run tumble --no-plots --out new/plots");
    assert_eq!(sandbox.list(""), ["file", "taken"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_earlier_results_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble");
    let before = sandbox.read("plots/tumble/drift.png");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run tumble --rate 30";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_polhode")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cannot write"]);
    assert_eq!((sandbox.read("plots/tumble/drift.png"), sandbox.list("plots/tumble").len()), (before, 3));
}

#[test]
fn two_scenarios_with_one_stem_both_keep_their_results() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a/top.ron", PLAIN)
        .write("b/top.ron", PLAIN.replace("rate: 60", "rate: 30"))
        .write("b/top-2.ron", PLAIN);
    assert_has(&sandbox.ok("run a b a/top.ron").err, &["under `top-3`"]);
    assert_eq!(sandbox.list("plots"), ["top", "top-2", "top-3"]);
    assert_ne!(sandbox.read("plots/top/drift.png"), sandbox.read("plots/top-3/drift.png"));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_outside_the_out_folder() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write("...ron", PLAIN).write("elsewhere/keep", "mine").ok("run ...ron --out in/plots");
    assert_eq!(sandbox.list("in"), ["plots"]);
    symlink(sandbox.path("elsewhere"), sandbox.path("in/plots/tumble")).unwrap();
    sandbox.refuses("run tumble --out in/plots", &["is a link"]);
    sandbox.write("plots/tumble/other", "");
    symlink(sandbox.path("elsewhere/keep"), sandbox.path("plots/tumble/drift.png")).unwrap();
    sandbox.ok("run tumble");
    assert_eq!(
        (sandbox.list("elsewhere"), sandbox.text("elsewhere/keep")),
        (vec!["keep".to_owned()], "mine".to_owned())
    );
}

#[test]
fn no_input_is_overwritten() {
    let (sandbox, csv) = (Sandbox::new(), crate::grading::recording("drake_discrete-B"));
    let input = "plots/tumble/grade-errors/errors.csv";
    sandbox.write(input, &csv).refuses(&format!("grade tumble {input} --csv"), &["inputs"]);
    assert_eq!(sandbox.text(input), csv);
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_files_written() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("run tumble --json").stdout(writer).output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.len(), sandbox.list("plots/tumble").len()),
        (Some(0), 0, 3)
    );
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let path = sandbox.write("plots/tumble/drift.png", "old").path("plots/tumble/drift.png");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.ok("run tumble");
    assert!(sandbox.read("plots/tumble/drift.png").starts_with(b"\x89PNG"));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::new();
    (0..400).for_each(|n| _ = sandbox.write(&format!("many/{n:03}.ron"), PLAIN));
    let is_temporary = |name: &String| name.starts_with(".polhode-");
    // The signal must come while the files are being written, which can take a few attempts.
    let was_caught_writing = |attempt: i32| {
        let out = format!("out-{attempt}");
        let command = format!("run many --csv --no-plots --quiet --out {out}");
        let mut child = sandbox.command(&command).spawn().unwrap();
        let script = format!("until [ -d {out}/000 ]; do :; done; kill -INT {}", child.id());
        std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        let signal = child.wait().unwrap().signal();
        let files: Vec<_> =
            sandbox.list(&out).iter().flat_map(|it| sandbox.list(&format!("{out}/{it}"))).collect();
        assert!(!files.iter().any(is_temporary) && [0, 1200].contains(&files.len()), "{}", files.len());
        signal == Some(2) && files.is_empty()
    };
    assert!((0..20).any(was_caught_writing));
}

#[test]
fn every_stale_file_is_named_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble --method bullet --csv --format svg");
    for name in ["motion-2.png", "energy-3.png", "map.png", "notes.csv", "drift-mine.png"] {
        sandbox.write(&format!("plots/tumble/{name}"), "");
    }
    let left = "drift.svg, energy-3.png, energy.svg, momentum.svg, motion-2.png, motion.svg, bullet.csv and reference.csv";
    assert_has(&sandbox.ok("run tumble").err, &[&format!("left {left}, which")]);
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = std::fs::read_to_string(in_repo("README.md")).unwrap();
    let between = |open, close| readme.split_once(open).unwrap().1.split_once(close).unwrap().0;
    let sandbox = Sandbox::new();
    let output = sandbox.ok(between("cargo run --release -- ", '#').trim());
    assert_eq!((output.out + &output.err).replace('\\', "/"), between("```text\n", '`'));
    for figure in ["drift.png", "energy.png"] {
        assert!(sandbox.read(&format!("plots/tennis-racket/{figure}")).starts_with(b"\x89PNG"));
    }
}

#[test]
fn rounding_noise_is_shown_as_zero_and_the_legend_says_so() {
    let table = run(&with(built_in("tumble"), &["quaternion+gyro-midpoint"])).to_string();
    let row = table.lines().find(|line| line.trim_start().starts_with("quaternion+gyro-midpoint  ")).unwrap();
    assert_eq!(row.matches(" 0%").count(), 3, "{row}");
    assert_has(&table, &["An error below 1e-10% is shown as 0%."]);
}
