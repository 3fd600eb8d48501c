//! Scenarios as people save them.

use polhode::Scenario;
use proptest::prelude::*;

use crate::common::*;

#[test]
fn every_way_of_saving_gives_the_same_result() {
    let marked = format!("\u{feff}{PLAIN}");
    let files: Vec<Vec<u8>> = vec![
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(PLAIN, u16::to_le_bytes),
        format!("// A comment\n{PLAIN}").replace('\n', "\r\n").into(),
        format!("// A comment\n{PLAIN}").replace('\n', "\r").into(),
        PLAIN.replace("    ", "\t").into(),
        format!("#![enable(implicit_some)]\n{PLAIN}// no line break after this").into(),
        PLAIN.replace("Scenario(", "(").into(),
        PLAIN
            .replace(
                "Scenario(",
                "Scenario /* 3D */ (format: 1, notes: None, title: Some(\"Волчок, 独楽, “toupie”\"),",
            )
            .into(),
        PLAIN.replace("Body(0.5, 2, -0.25)", "Body([0.5, 2, -0.25])").into(),
        PLAIN.replace("start: (", "start: (position: [0, 0, 0], velocity: World(0., .0, 0e0,), ").into(),
        PLAIN.replace("(1, 2, 3)", "( 1.0, /* middle */ 2,\n +3, // largest\n)").into(),
        PLAIN.replace("euler-angles", "Euler_Angles").replace("exp-map+gyro", "EXP_MAP + Gyro").into(),
    ];
    let sandbox = Sandbox::new();
    let result = |bytes: &[u8]| sandbox.write("same.ron", bytes).json("run same.ron --no-plots");
    let expected = result(PLAIN.as_bytes());
    for (index, bytes) in files.iter().enumerate() {
        assert_eq!(result(bytes), expected, "file {index}");
    }
}

#[test]
fn the_shipped_scenarios_and_the_template_run_with_no_warning() {
    let sandbox = Sandbox::new();
    let listed = sandbox.json("list")["scenarios"].as_array().unwrap().clone();
    assert_eq!(listed.len(), std::fs::read_dir(in_repo("configs")).unwrap().count());
    for name in listed.iter().map(|it| it["name"].as_str().unwrap()) {
        assert_eq!(run(&built_in(name)).warnings, [""; 0], "{name}");
    }
    assert_eq!(sandbox.write("mine.ron", sandbox.ok("new").out).ok("run mine.ron --no-plots").err, "");
    assert_has(&sandbox.ok("new heavy-top").out, &["pivot"]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_text_is_read_or_refused_with_a_line(
        name in prop::sample::select(vec!["free-compound", "free-tensor", "load-impulses", "load-upright", "planar-rolling"]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..8usize, r#"[-0-9e.,:/*()\[\]{}"'\\ \n#rS−“é]{0,4}"#), 1..4),
    ) {
        let mut text = std::fs::read_to_string(case_path(name)).unwrap();
        for (at, cut, new) in edits {
            let at = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(at..text.floor_char_boundary(at + cut), &new);
        }
        if let Err(error) = Scenario::from_ron("damaged", &text, &CATALOGUE) {
            prop_assert!(error.line().is_some_and(|line| line <= text.lines().count() + 1) && error.to_string().contains("help:"));
        }
    }

    #[test]
    fn a_method_name_is_refused_or_has_a_canonical_form_that_reads_back(
        name in "(quaternion|SKEW_MATRIX|split2|rapier|planar|\\PC{0,4})(\\+(rk4|polar|f32|no_repair|gyro-off|(substeps|repair-every)=[-0-9]{0,3}|mistake=(degrees|skew-typo)|\\PC{0,3})){0,4}",
    ) {
        match CATALOGUE.method(&name) {
            Ok(method) => prop_assert_eq!(CATALOGUE.method(method.name()).unwrap().to_string(), method.to_string()),
            Err(error) => prop_assert!(!error.remedy().is_empty()),
        }
    }
}
