//! Scenarios as people save them.

use polhode::Scenario;
use polhode::data::Document;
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

const USUAL: &str = r#"Scenario(
    format: 1,
    title: "a \"b\" (c",
    body: (mass: 1000, inertia: Compound([(mass: 1000, inertia: Box(size: (1, 2, 3)), at: (0, 1, 0))])),
    start: (orientation: Euler(yaw: Deg(90)), angular_velocity: Body(4, 5, 6), position: (7, 8, 9)),
    loads: [Gravity(), TorsionSpring(stiffness: 0.5, target_rate: (0, 0, 1))],
    rate: 60,
    duration: 2,
    methods: ["split2"],
)"#;

/// A usual spelling, and others that the first release reads as the same.
const ODD_SPELLINGS: &[(&str, &[&str])] = &[
    (
        "Scenario(",
        &[
            "(",
            "Scenario\n(",
            "/* a /* nested ) */ \" */ Scenario // (\n(",
            "#![enable(unwrap_newtypes, explicit_struct_names)] #![enable(unwrap_variant_newtypes)] Scenario(",
            "#![type = \"a]\"]\n(",
            "Scenario(dt: None, notes: None,\u{b}\u{85}\u{2028}",
        ],
    ),
    ("format: 1", &["format: 0x1", "format: 0b1", "format: +1", "format: 1u32", "format: Some(1)"]),
    (r#""a \"b\" (c""#, &[r##"r#"a "b" (c"#"##, r#""\x61 \u{22}b\" (c""#, r#"Some("a \"b\" (c")"#]),
    ("mass: 1000", &["mass: 1_000", "mass: 1e3", "mass: +1.E+3", "mass: 1000f64", "r#mass /**/ : 1000"]),
    ("0.5", &[".5", "5e-1", "00.50", "Some(0.5)", "Some /* */ ( 0.5, )"]),
    ("(1, 2, 3)", &["[1, 2, 3]", "((1, 2, 3))", "[[1, 2, 3,],]", "Some([1, 2, 3])"]),
    (
        "Body(4, 5, 6)",
        &["Body([4, 5, 6])", "Body((4, 5, 6),)", "Body /* ) */ (4, 5, 6)", "Some(Body(4, 5, 6))"],
    ),
    (
        "(7, 8, 9)",
        &["[7, 8, 9]", "World(7, 8, 9)", "World ([7, 8, 9])", "Some(World(7, 8, 9)), velocity: None"],
    ),
    ("(0, 1, 0)", &["Body(0, 1, 0)", "Body([0, 1, 0]), orientation: None"]),
    ("(0, 0, 1)", &["World(0, 0, 1)", "[0, 0, 1], damping: None, from: None"]),
    ("Body(4, 5, 6)", &["Body(Rad(4), 5, Rad(6))"]),
    ("Deg(90)", &["Deg (90,)", "Some(Deg(90)), pitch: None"]),
    ("Gravity()", &["Gravity( )", "Gravity(/* down */)", "Gravity(acceleration: None)"]),
    ("[\"split2\"]", &["(\"split2\")", "(r\"split2\",)", "Some([\"split2\"])"]),
    ("duration: 2", &["duration: Some(2)", "duration:2"]),
];

#[test]
fn odd_spellings_read_as_the_usual_ones() {
    let read = |text: &str| Document::from_ron("odd", text).unwrap();
    assert_eq!(read(&USUAL.replace('[', "(").replace(']', ")")), read(USUAL));
    for (usual, spellings) in ODD_SPELLINGS {
        assert_has(USUAL, &[usual]);
        for odd in *spellings {
            assert_eq!(read(&USUAL.replace(usual, odd)), read(USUAL), "{odd}");
        }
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
    #![proptest_config(seeded(size(500, 3000)))]

    #[test]
    fn damaged_text_is_read_or_refused_with_a_line(
        name in prop::sample::select(vec!["free-compound", "free-tensor", "load-impulses", "load-upright", "planar-rolling", "driven-profiles"]),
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
        if let Ok(document) = Document::from_ron("damaged", &text) {
            prop_assert_eq!(Document::from_ron("written", &document.to_ron().unwrap()).unwrap(), document);
        }
    }

    #[test]
    fn a_method_name_is_refused_or_has_a_canonical_form_that_reads_back(
        name in "(quaternion|SKEW_MATRIX|split2|rapier|jolt|cannon|planar|\\PC{0,4})(\\+(rk4|polar|f32|no_repair|gyro-off|gyro=(on|off)|(damping|max-spin)=(off|[-0-9.e]{0,5})|(substeps|repair-every)=[-0-9]{0,3}|mistake=(degrees|skew-typo)|\\PC{0,3})){0,4}",
    ) {
        match CATALOGUE.method(&name) {
            Ok(method) => prop_assert_eq!(CATALOGUE.method(method.name()).unwrap().to_string(), method.to_string()),
            Err(error) => prop_assert!(!error.remedy().is_empty()),
        }
    }
}
