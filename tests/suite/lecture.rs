//! Building the lecture. The pages' behaviour is tested in `tests/browser`.

use crate::common::*;

#[test]
fn it_builds_outside_the_checkout_with_answers_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.ok("lecture");
    // The chapters' copies of numbers and code are current too.
    assert_eq!(sandbox.ok("lecture --answers").err, "");
    let (plain, answers) = (sandbox.text("plots/lecture.html"), sandbox.text("plots/lecture-answers.html"));
    assert_has(&plain, &["<math", "fn gram_schmidt", "class=\"player live\"", "data:image/png"]);
    assert!(!plain.contains("Answer") && !plain.contains("stiffness: 50"));
    assert!(answers.matches("<blockquote class=\"answer\">").count() >= 8 && answers.len() < 15_000_000);
}

#[test]
fn numbers_and_code_come_from_the_build_and_not_from_the_chapter() {
    let sandbox = Sandbox::new();
    let chapter = "# <b>Mine</b>\n\nIt gains [99%](tumble.ron \"energy methods=quaternion\").\n\n```rust src/backend/quaternion.rs#advance\nold\n```\n";
    assert_has(
        &sandbox.write("own/1.md", chapter).ok("lecture --chapters own").err,
        &["1.md:3:", "it is now 2.1%", "1.md:5:"],
    );
    let page = sandbox.text("plots/lecture.html");
    assert_has(&page, &["It gains 2.1%.", "q + increment", "&lt;b&gt;Mine"]);
    assert!(!page.contains("<b>"));
}

#[test]
fn a_fault_in_a_chapter_has_its_file_and_line() {
    let faults = [
        ("So $\\frac{1}{2$ and $\\nonsense{x}$.", "bad TeX"),
        ("$$\\sqrt{2} + \\nonsense$$", "bad TeX"),
        ("[Watch](../../configs/tumbel.ron \"view\")", "did you mean `tumble`?"),
        ("![Drift](../../plots/nowhere/drift.png)", "no built-in scenario"),
        ("![Drift](../../plots/tumble/drfit.png)", "did you mean `drift`?"),
        ("[1](tumble.ron \"enrgy\")", "did you mean `energy`?"),
        ("```rust src/backend/quaternion.rs#nothing\n```", "no function"),
        ("```ron mine\n(body: 3)\n```", "named fields"),
    ];
    for (text, words) in faults {
        Sandbox::new()
            .write("own/1.md", format!("# Mine\n\n{text}\n"))
            .refuses("lecture --chapters own", &["1.md:3:", words]);
    }
}

#[test]
fn the_released_chapters_still_build_with_their_own_copy_of_code_that_has_moved() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("lecture --chapters");
    let output = command.arg(in_repo("tests/data/format-1/lecture")).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    assert_has(&warnings, &["2-space.md:44: src/pipeline.rs has no function `angular_velocity`", "own copy"]);
    assert_has(&sandbox.text("plots/lecture.html"), &["self.inverse_inertia * r.tr_mul(momentum_world)"]);
}
