//! `grade` on several files.

use crate::common::*;

#[test]
fn each_file_is_a_row_with_a_folder_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble --duration 1 --method split2 --method godot --csv --no-plots");
    let [right, wrong] = ["split2", "godot"].map(|name| sandbox.read(&format!("plots/tumble/{name}.csv")));
    sandbox
        .write("a/out.csv", &right)
        .write("b/OUT.csv", &wrong)
        .write("=1+1,\"x\".csv", &right)
        .write("bad.csv", "t,qw,qx,qy,qz\n0,one,0,0,0\n");
    let command = "grade tumble a/out.csv bad.csv b/OUT.csv =1+1,\"x\".csv gone.csv --duration 1 --figure drift --format svg";
    let marked = sandbox.run(&format!("{command} --expect split2"));
    assert_eq!(marked.code, 1);
    assert_has(&marked.out, &["other-equation", "damping 0.1", "bad.csv: row 2, column 2", "marks.csv"]);
    assert!(
        sandbox.read("plots/tumble/grade-out/drift.svg")
            != sandbox.read("plots/tumble/grade-OUT-2/drift.svg")
    );

    let marks = sandbox.text("plots/tumble/marks.csv");
    let rows: Vec<_> = csv::Reader::from_reader(marks.as_bytes()).records().map(Result::unwrap).collect();
    let cells: Vec<_> = rows.iter().map(|row| [&row[0], &row[1], &row[2], &row[9]]).collect();
    let expected = [
        ["a/out.csv", "step-error", "true", "grade-out"],
        ["bad.csv", "", "false", ""],
        ["b/OUT.csv", "other-equation", "false", "grade-OUT-2"],
        ["'=1+1,\"x\".csv", "step-error", "true", "grade-=1+1,\"x\""],
        ["gone.csv", "", "false", ""],
    ];
    assert_eq!(cells, expected);
    assert_has(&rows[2][10], &["split2, does not reproduce"]);

    let unasked = sandbox.run(&format!("{command} --json"));
    let json: serde_json::Value = serde_json::from_str(&unasked.out).unwrap();
    assert!(
        unasked.code == 2 && json["files"][1]["error"].is_string() && json["files"][2]["file"] == "b/OUT.csv",
        "{json}"
    );
    assert_eq!(
        sandbox.ok("grade tumble a/out.csv a/out.csv --duration 1 --expect split2 --no-plots").err,
        ""
    );
    assert_eq!(sandbox.run("grade tumble a/out.csv --duration 1 --expect split4 --no-plots").code, 1);
}

#[test]
fn one_program_at_several_steps_shows_its_order() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble --duration 2 --rate 25 --rate 50 --rate 110 --method quaternion --method buss --method cf4 --method godot --csv --no-plots");
    for (method, order) in [("quaternion", 1.0), ("buss", 2.0), ("cf4", 4.0)] {
        let files = [25, 50, 110].map(|rate| format!("plots/tumble/rate-{rate}/{method}.csv")).join(" ");
        let json = sandbox.json(&format!("grade tumble {files} --order --duration 2 --no-plots"));
        assert_near(json["observed_order"].as_f64().unwrap(), order, 0.1);
        assert!(
            json["files"].as_array().unwrap().iter().all(|it| it["matches"][0]["method"] == method),
            "{json}"
        );
    }
    let same = "grade tumble plots/tumble/rate-50/buss.csv plots/tumble/rate-50/cf4.csv --order --no-plots";
    assert_has(&sandbox.ok(same).out, &["No order"]);
    sandbox.refuses("grade tumble plots/tumble/rate-50/buss.csv --order", &["two files or more"]);
}
