//! What the commands print and write.

use crate::common::*;

#[test]
fn run_prints_a_table_and_writes_three_slides() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.ok("run tumble").out,
        &["final drift", "gained 2.1% energy", "skew-matrix lost 3.8% energy"],
    );
    assert_eq!(sandbox.list("plots/tumble"), ["drift.png", "energy.png", "motion.png"]);
    assert_eq!(
        sandbox.read("plots/tumble/drift.png")[16..24],
        [1600u32, 1000].map(u32::to_be_bytes).concat()
    );
}

#[test]
fn flags_replace_the_files_choices() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("run tumble --method Bullet --rate 10 --duration 2 --samples 5 --csv --format svg --quiet --out here").out, "");
    assert_eq!(
        sandbox.list("here/tumble"),
        ["bullet.csv", "drift.svg", "energy.svg", "momentum.svg", "motion.svg", "reference.csv"]
    );
    let csv = sandbox.text("here/tumble/bullet.csv");
    assert_eq!(
        csv.lines().map(|line| line.split(',').next().unwrap()).collect::<Vec<_>>(),
        ["t", "0.0", "0.5", "1.0", "1.5", "2.0"]
    );
    assert!(csv.starts_with("t,qw,qx,qy,qz,wx,wy,wz,"));
    assert_has(&sandbox.ok("run tumble --format svg --out here").err, &["an earlier run left momentum.svg"]);
}

#[test]
fn divergence_is_marked_in_the_table_the_json_and_the_figures() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.ok("run no-repair --format svg").out, &["diverged at 27.1 s"]);
    for figure in ["drift", "energy", "motion"] {
        assert_has(
            &sandbox.text(&format!("plots/no-repair/{figure}.svg")),
            &["skew-matrix+no-repair: diverged at 27.1 s"],
        );
    }
    let methods = &sandbox.json("run no-repair --no-plots")["scenarios"][0]["methods"];
    assert!(methods[3]["status"] == "diverged" && methods[3]["orientation_error"]["final"].is_null());
    assert!(methods[2]["status"] == "ok" && methods[2]["final"]["t"] == 30.0);
}

#[test]
fn run_is_the_same_byte_for_byte_on_any_threads() {
    let outputs = ["1", "4"].map(|threads| {
        let sandbox = Sandbox::new();
        let json = sandbox
            .command("run upright tumble --json --csv")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout;
        (
            json,
            sandbox
                .list("plots/upright")
                .iter()
                .map(|name| sandbox.read(&format!("plots/upright/{name}")))
                .collect::<Vec<_>>(),
        )
    });
    assert!(outputs[0] == outputs[1] && outputs[0].1.len() == 8);
}

#[test]
fn a_title_stays_text_in_a_terminal_an_svg_and_a_page() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.ron", PLAIN.replace("rate:", r#"title: "../</script><b>&\u{1b}[31m\"", rate:"#));
    assert!(!sandbox.ok("run odd.ron --format svg").out.contains('\x1b'));
    sandbox.ok("view odd.ron");
    for file in ["drift.svg", "view.html"] {
        let text = sandbox.text(&format!("plots/odd/{file}"));
        assert!(
            text.contains("&lt;/script&gt;&lt;b&gt;&amp;") && !text.contains("<b>") && !text.contains('\x1b')
        );
    }
}

#[test]
fn a_title_that_the_font_lacks_is_warned_of() {
    assert_has(
        &Sandbox::new()
            .write("top.ron", PLAIN.replace("rate:", "title: \"独楽\", rate:"))
            .ok("run top.ron")
            .err,
        &["`独`", "SVG"],
    );
}

#[test]
fn colour_obeys_the_environment() {
    let coloured = |variables: &[&str]| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("run nothing");
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stderr.contains(&0x1b)
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(coloured),
        [false, true, false]
    );
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let sandbox = Sandbox::new();
    let script = sandbox.ok("completions bash").out;
    for command in ["run", "sweep", "map", "grade", "view", "animate", "lecture", "list", "new", "check"] {
        assert_has(
            &sandbox.ok(&format!("{command} --help")).out,
            &["Example", &format!("  polhode {command}")],
        );
        assert_has(&script, &[command]);
    }
    assert_has(&sandbox.ok("list").out, &["gyro-midpoint", "rapier3d-f64 0.36.1", "tennis-racket"]);
}

#[test]
fn a_player_page_stays_under_two_megabytes_and_owns_up_to_aliasing() {
    let sandbox = Sandbox::new();
    for (arguments, is_aliased) in
        [("long-run", true), ("schemes --method all --duration 40", false), ("heavy-top", false)]
    {
        sandbox.ok(&format!("view {arguments}"));
        let page = sandbox.text(&format!("plots/{}/view.html", arguments.split(' ').next().unwrap()));
        assert!(page.len() < 2_000_000, "{arguments}: {}", page.len());
        let data =
            page.split("class=\"data\">").nth(1).and_then(|rest| rest.split_once("</script>")).unwrap().0;
        let data: serde_json::Value = serde_json::from_str(data).unwrap();
        let warns = |film: &serde_json::Value| {
            let bytes =
                base64::Engine::decode(&base64::prelude::BASE64_STANDARD, film.as_str().unwrap()).unwrap();
            String::from_utf8_lossy(&bytes).contains("is aliased")
        };
        assert_eq!(data["films"].as_array().unwrap().iter().any(warns), is_aliased, "{arguments}");
    }
}

#[test]
fn animate_writes_a_gif_that_moves() {
    let sandbox = Sandbox::new();
    sandbox.ok("animate planar-wheel");
    let bytes = sandbox.read("plots/planar-wheel/animation.gif");
    let frames: Vec<_> =
        gif::Decoder::new(bytes.as_slice()).unwrap().into_iter().map(Result::unwrap).collect();
    assert!(
        frames.len() > 60
            && frames.iter().all(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent))
    );
}
