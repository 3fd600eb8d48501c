//! The HTML player's data. The page draws what is here, and computes no motion.

use nalgebra::{Matrix3, Vector3};
use serde_json::{Value, json};

use super::html::{base64, document, escaped};
use super::stage::{ALIASING, FACE_COLOURS, Stage, frames};
use crate::figure::chart::Pen;
use crate::scenario::data::Theme;
use crate::study::{Comparison, Outcome};
use crate::text::{rounded, step_size};

/// What a page of its own may spend on frames, to stay under 2 MB.
const PAGE_BYTES: usize = 1_750_000;
/// The numbers in a frame before its props: the matrix, the position and two errors.
const POSE: usize = 14;

/// A page with one player. The first run is at the scenario's own step.
pub(crate) fn player_page(runs: &[Comparison]) -> String {
    let scenario = &runs[0].scenario;
    let paragraph = |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>\n", escaped(text));
    let notes =
        scenario.notes.iter().cloned().chain(scenario.provisos()).map(|notes| paragraph("lead", &notes));
    let text: String =
        notes.chain(runs[0].warnings.iter().map(|warning| paragraph("warning", warning))).collect();
    let player = player(runs, PAGE_BYTES.saturating_sub(text.len()));
    let body =
        format!("<main class=\"view\">\n<h1>{}</h1>\n{text}{player}\n</main>", escaped(&scenario.title()));
    document(&scenario.title(), "", &body, "")
}

/// One player, as an element of about `bytes` at most.
pub(crate) fn player(runs: &[Comparison], bytes: usize) -> String {
    let stage = Stage::new(&runs[0]);
    let rounded = |corner: &Vector3<f64>| corner.iter().map(|x| (x * 1e3).round() / 1e3).collect::<Vec<_>>();
    let face =
        |face: &super::mesh::Face| json!([face.mark, face.corners.iter().map(rounded).collect::<Vec<_>>()]);
    let faces = Value::from_iter(stage.faces.iter().map(face));
    // The scenario's own step gets a double share of the room.
    let share = bytes.saturating_sub(faces.to_string().len()) / (runs.len() + 1);
    let mut all: Vec<_> = runs
        .iter()
        .enumerate()
        .map(|(index, run)| (run, if index == 0 { 2 * share } else { share }))
        .collect();
    all.sort_by(|a, b| b.0.scenario.dt().total_cmp(&a.0.scenario.dt()));

    let pens = Pen::for_methods(Theme::Light, runs[0].methods.iter().map(|outcome| outcome.source.as_ref()));
    let method = |(outcome, pen): (&Outcome, Pen)| json!({ "name": outcome.method, "colour": pen.colour.css(), "dashes": pen.dashes });
    let data = json!({
        "faces": faces,
        "faceColours": FACE_COLOURS.map(|colour| colour.rgb),
        "planar": stage.planar,
        "eye": stage.eye().as_slice(),
        "radius": stage.radius,
        "follows": stage.follows,
        "spoke": stage.spoke,
        "ground": stage.ground,
        "duration": runs[0].scenario.duration(),
        "energyUnit": if runs[0].reference.scales.energy().is_some() { "fraction" } else { "J" },
        "methods": Value::from_iter(runs[0].methods.iter().zip(pens).map(method)),
        "firstRun": all.iter().position(|(run, _)| std::ptr::eq(*run, &runs[0])),
        "runs": Value::from_iter(all.iter().map(|&(run, bytes)| run_data(run, &stage, bytes))),
    });
    // Inside a script element, only a "<" can end the text.
    format!(
        "<div class=\"player\"><script type=\"application/json\">{}</script></div>",
        data.to_string().replace('<', "\\u003c")
    )
}

fn run_data(run: &Comparison, stage: &Stage, bytes: usize) -> Value {
    let props = |outcome: &Outcome| {
        outcome.samples.first().map_or(Vec::new(), |sample| stage.props(run, outcome, sample))
    };
    let numbers = POSE + 2 + run.methods.iter().map(|outcome| POSE + 6 * props(outcome).len()).sum::<usize>();
    let room = bytes.saturating_sub(run.methods.len() * 1000) * 3 / (16 * numbers);
    // Sixty frames a second are enough, unless the spin needs more.
    let wanted = (60.0 * run.scenario.duration()).max(5.0 * run.whole_turn()).max(300.0) + 1.0;
    let (chosen, turn) = frames(run, room.min(wanted as usize));

    let pose = |matrix: Matrix3<f64>, position: &Vector3<f64>, errors: [f64; 2]| {
        matrix.iter().chain(&stage.point(position)).copied().chain(errors).collect::<Vec<_>>()
    };
    let states = || chosen.iter().map(|&index| &run.reference.samples[index].state);
    let track = |outcome: &Outcome| {
        let frame = |sample: &crate::study::Sample| {
            let ends = stage
                .props(run, outcome, sample)
                .into_iter()
                .flat_map(|(_, a, b)| [a.x, a.y, a.z, b.x, b.y, b.z]);
            pose(
                sample.matrix.cast(),
                &sample.state.position,
                [sample.errors.orientation, sample.errors.energy],
            )
            .into_iter()
            .chain(ends)
        };
        let kinds = props(outcome)
            .into_iter()
            .map(|(kind, ..)| json!({ "kind": kind, "colour": kind.colour().css(), "label": kind.label() }));
        json!({
            "props": Value::from_iter(kinds),
            "frames": packed(chosen.iter().filter_map(|&index| outcome.samples.get(index)).flat_map(frame)),
            "last": [outcome.orientation_error.last, outcome.energy_error.last],
            "stop": outcome.stopped_at.map(|t| format!("{} at {} s", outcome.status.word(), rounded(t, 3))),
        })
    };
    let aliasing =
        format!("The body turns up to {} rad between frames, so its spin is aliased.", rounded(turn, 2));
    let error_estimate = run
        .reference
        .trusted_until
        .map(|t| format!("After {} s the motion is too sensitive to compare.", rounded(t, 3)));
    json!({
        "step": step_size(run.scenario.dt()),
        "cautions": Value::from_iter((turn > ALIASING).then_some(aliasing).into_iter().chain(error_estimate)),
        "shares": packed(states().map(|state| state.t / run.scenario.duration())),
        "truth": packed(states().flat_map(|state| pose(state.orientation.to_rotation_matrix().into_inner(), &state.position, [0.0; 2]))),
        "tracks": Value::from_iter(run.methods.iter().map(track)),
    })
}

fn packed(numbers: impl Iterator<Item = f64>) -> String {
    base64(&numbers.flat_map(|number| (number as f32).to_le_bytes()).collect::<Vec<_>>())
}
