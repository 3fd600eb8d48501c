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
