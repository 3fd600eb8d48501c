//! Themes, sizes, formats and single figures, from flags and from a scenario's `figures`.

use crate::common::*;

/// The width and the height in a PNG's header.
fn pixels(png: &[u8]) -> [u32; 2] {
    [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
}

#[test]
fn a_scenarios_figures_draw_what_the_flags_draw_and_a_flag_wins() {
    let sandbox = Sandbox::new();
    let figures = r#"figures: (theme: Dark, size: "1920x1080", angles: Deg, time: (0.2, 0.6), title: false, only: ["attitude", "map"]),"#;
    sandbox.write("in/a.ron", PLAIN.replace("loads: [],", figures)).write("a.ron", PLAIN);
    let flags = "--theme dark --size 1920x1080 --angles deg --time 0.2..0.6 --no-title --figure attitude";
    assert_has(
        &sandbox.ok(&format!("run a.ron {flags} --out flags")).out,
        &["(deg)  (deg)", "within 0.74 deg"],
    );
    sandbox.ok("run in/a.ron");
    assert_eq!(sandbox.list("plots/a"), ["attitude.png"]);
    assert!(sandbox.read("plots/a/attitude.png") == sandbox.read("flags/a/attitude.png"));
    assert_eq!(pixels(&sandbox.read("plots/a/attitude.png")), [1920, 1080]);
    sandbox.ok("run in/a.ron --size 4inx3in");
    assert_eq!(pixels(&sandbox.read("plots/a/attitude.png")), [1200, 900]);
}

#[test]
fn a_pdf_has_its_printed_size_and_its_fonts() {
    let sandbox = Sandbox::new();
    sandbox.ok("run tumble --figure orientation --theme paper --size 3.5inx2.5in --format pdf");
    let pdf = sandbox.read("plots/tumble/orientation.pdf");
    assert!(pdf.starts_with(b"%PDF-") && pdf.len() < 300_000);
    assert_has(&String::from_utf8_lossy(&pdf), &["/MediaBox [0 0 252 180]", "/FontFile2", "/ToUnicode"]);
    assert_has(&sandbox.ok("run tumble --figure drift").err, &["an earlier run left orientation.pdf"]);
}

#[test]
fn degrees_and_a_range_of_time_change_the_axes_and_no_result() {
    let sandbox = Sandbox::new();
    let close_up = sandbox.json("run tumble --angles deg --time 7.25..7.75 --format svg");
    assert_eq!(close_up, sandbox.json("run tumble --no-plots"));
    assert_has(&sandbox.text("plots/tumble/drift.svg"), &["orientation error (deg)", "180°", "7.5"]);
}

#[test]
fn a_methods_pen_does_not_depend_on_its_place_in_the_list() {
    let sandbox = Sandbox::new();
    let pens = |methods: &str| {
        sandbox.ok(&format!("run tumble --figure orientation --format svg {methods}"));
        let svg = sandbox.text("plots/tumble/orientation.svg");
        // A legend's entry follows its line.
        let pen = |name: &str| {
            let before =
                &svg[..svg.find(&format!("\n{name}\n")).or_else(|| svg.find(&format!(">{name}<"))).unwrap()];
            before.rsplit_once("stroke=\"").unwrap().1[..7].to_owned()
        };
        [pen("split2"), pen("quaternion+rk4")]
    };
    let [first, second] = pens("--method split2 --method quaternion+rk4");
    assert_ne!(first, second);
    assert_eq!([first, second], pens("--method quaternion+rk4 --method exp-map --method split2"));
}

#[test]
fn what_cannot_be_drawn_is_refused_or_named() {
    let sandbox = Sandbox::new();
    for (flags, words) in [
        ("--size 200x100", "too small"),
        ("--size 1inx1in", "too small"),
        ("--size 9000x1000", "past the limit of 8192"),
        ("--size 3.4x2.6", "is not a size"),
        ("--time 5..2", "earlier time first"),
        ("--time 11..12", "the run ends at 10 s"),
        ("--figure atitude", "did you mean `attitude`"),
    ] {
        sandbox.refuses(&format!("run tumble {flags}"), &[words]);
    }
    sandbox.refuses("sweep tumble --time 1..2", &["nothing against time"]);
    sandbox
        .write("a.ron", PLAIN.replace("loads: [],", "figures: (size: \"big\"),"))
        .refuses("run a.ron", &["a.ron:4", "not a size"]);
    assert_has(
        &sandbox.ok("run tumble --method euler-angles --figure constraint").err,
        &["`constraint` is not drawn"],
    );
}
