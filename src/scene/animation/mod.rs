//! The side-by-side view as a GIF.

mod view;

use std::borrow::Cow;

use nalgebra::Vector3;

use super::stage::{ALIASING, Stage, frames};
use crate::figure::Camera;
use crate::figure::canvas::{Align, Area, Canvas, Colour, Font, Look, Palette, Point};
use crate::figure::chart::Pen;
use crate::parallel::*;
use crate::scenario::data::Theme;
use crate::study::{Comparison, Outcome};
use crate::text::{rounded, step_size, two_digits};
use view::View;

const FRAMES_A_SECOND: u16 = 20;
const CAPTION: Font = Font::plain(20.0);
const HEADING: f64 = 76.0;
const CAPTIONS: f64 = 78.0;
const PANEL: f64 = 250.0;
/// Palette entries for colours; the next one stands for "as in the frame before".
const COLOURS: usize = 63;

struct Animation<'a> {
    comparison: &'a Comparison,
    stage: Stage,
    subtitle: String,
}

impl Comparison {
    /// The bytes of a GIF, and a warning if the spin is too fast for its frames.
    pub(crate) fn gif(&self) -> (Vec<u8>, Option<String>) {
        // In real time where that takes 3 to 15 s, and slower where the spin needs it.
        let (duration, rate) = (self.scenario.duration(), f64::from(FRAMES_A_SECOND));
        let (chosen, turn) = frames(
            self,
            (rate * duration).max(self.whole_turn() / 0.4).clamp(3.0 * rate, 15.0 * rate) as usize + 1,
        );
        let aliasing = (turn > ALIASING).then(|| {
            format!(
                "the body turns up to {} rad between frames, so its spin is aliased; shorten the duration",
                rounded(turn, 2)
            )
        });
        let remark = match () {
            () if self.scenario.problem.log().is_some() => {
                "The ghost is the interpolated log, not the truth."
            }
            () if aliasing.is_some() => "The spin is aliased.",
            () => "The ghost is the true motion.",
        };
        let speed = rounded(duration * rate / (chosen.len() - 1) as f64, 2);
        let subtitle = format!("Step {}, at {speed}× speed. {remark}", step_size(self.scenario.dt()));
        let animation = Animation { comparison: self, stage: Stage::new(self), subtitle };
        (animation.encode(&chosen).expect("encoding into memory cannot fail"), aliasing)
    }
}

impl Animation<'_> {
    fn encode(&self, chosen: &[usize]) -> Result<Vec<u8>, gif::EncodingError> {
        let typical: Vec<_> = chosen
            .par_iter()
            .step_by(chosen.len().div_ceil(8))
            .flat_map(|&at| self.frame(at).pixels())
            .collect();
        let palette = Palette::of(&typical, COLOURS);
        let first = self.frame(0);
        let (width, height) = first.look.size_in_pixels().map(|side| side as u16).into();
        let mut colours = palette.bytes();
        colours.resize(3 * (COLOURS + 1), 0);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut before = Vec::new();
        for batch in chosen.chunks(16) {
            let drawn: Vec<_> =
                batch.par_iter().map(|&at| (at, palette.indices(&self.frame(at).pixels()))).collect();
            for (at, indices) in drawn {
                let changed = |(pixel, &index): (usize, &u8)| {
                    if before.get(pixel) == Some(&index) { COLOURS as u8 } else { index }
                };
                encoder.write_frame(&gif::Frame {
                    width,
                    height,
                    delay: if Some(&at) == chosen.last() { 150 } else { 100 / FRAMES_A_SECOND },
                    transparent: Some(COLOURS as u8),
                    dispose: gif::DisposalMethod::Keep,
                    buffer: Cow::Owned(indices.iter().enumerate().map(changed).collect()),
                    ..gif::Frame::default()
                })?;
                before = indices;
            }
        }
        encoder.into_inner()
    }

    fn frame(&self, at: usize) -> Canvas {
        let (methods, reference) = (&self.comparison.methods, &self.comparison.reference);
        let rows = methods.len().div_ceil(if methods.len() > 12 { 8 } else { 4 });
        let columns = methods.len().div_ceil(rows);
        let mut canvas = Canvas::new(Look::pixels(
            (columns.max(3) as f64 * PANEL) as u32,
            (HEADING + rows as f64 * (PANEL + CAPTIONS)) as u32,
        ));
        canvas.weight = 1.0;
        let area = canvas.area();
        let (font, title) =
            Font::bold(26.0).fit(&self.comparison.scenario.title(), area.width() - 200.0, 20.0);
        canvas.text(title, Point::new(14.0, 24.0), font, Align::Left, Colour::INK);
        let t = reference.samples[at].state.t;
        let subtitle = if reference.trusted_until.is_some_and(|until| t > until) {
            "The motion is now too sensitive to compare."
        } else {
            &self.subtitle
        };
        canvas.text(subtitle, Point::new(14.0, 54.0), CAPTION, Align::Left, Colour::MUTED);
        let clock = if (0.5..1e4).contains(&reference.last.t) { format!("{t:.2}") } else { rounded(t, 3) };
        canvas.text(
            format!("t = {clock} s"),
            Point::new(area.right - 14.0, 24.0),
            Font::plain(22.0),
            Align::Right,
            Colour::INK,
        );
        let pens = Pen::for_methods(Theme::Light, methods.iter().map(|outcome| outcome.source.as_ref()));
        for (index, (outcome, pen)) in methods.iter().zip(pens).enumerate() {
            let cell = Area { top: HEADING, ..area }.cell(columns, rows, index);
            let panel = Area {
                left: cell.left + 4.0,
                right: cell.right - 4.0,
                bottom: cell.bottom - CAPTIONS,
                ..cell
            };
            self.panel(&mut canvas, panel, outcome, at);
            canvas.rectangle(Area { top: panel.bottom, bottom: panel.bottom + 5.0, ..panel }, pen.colour);
            let readout = match (outcome.samples.get(at), outcome.stopped_at) {
                (Some(sample), _) => format!("drift {} rad", two_digits(sample.errors.orientation)),
                (None, t) => format!("{} at {} s", outcome.status.word(), rounded(t.unwrap_or(0.0), 3)),
            };
            let name = CAPTION.wrap(&outcome.method, panel.width(), &['+', '=']);
            let rest = name.get(1..).map(<[String]>::concat).filter(|rest| !rest.is_empty());
            let lines = [
                name.first().cloned(),
                rest.map(|rest| CAPTION.fit(&rest, panel.width(), 14.0).1),
                Some(readout),
            ];
            for (row, line) in lines.into_iter().flatten().enumerate() {
                let at = Point::new(panel.centre().x, panel.bottom + 19.0 + 22.0 * row as f64);
                canvas.text(
                    line.clone(),
                    at,
                    CAPTION.fit(&line, panel.width(), 14.0).0,
                    Align::Centre,
                    Colour::INK,
                );
            }
        }
        canvas
    }

    fn panel(&self, canvas: &mut Canvas, area: Area, outcome: &Outcome, at: usize) {
        let (stage, truth, sample) =
            (&self.stage, &self.comparison.reference.samples[at].state, outcome.samples.get(at));
        let position = stage.point(&sample.map_or(truth.position, |sample| sample.state.position));
        let centre = if stage.follows { position } else { Vector3::zeros() };
        let mut view = View {
            canvas,
            area,
            camera: Camera::new(&stage.eye(), area.centre(), PANEL / 2.0 / stage.radius),
            centre,
        };
        stage.ground.into_iter().for_each(|level| view.ground(stage, level));
        if stage.follows {
            let trail: Vec<_> = self.comparison.reference.samples[..=at]
                .iter()
                .map(|it| stage.point(&it.state.position))
                .collect();
            view.line(Pen::solid(Colour::hex(0xbbbbbb), 1.5), &trail);
        }
        let props = sample.map_or(Vec::new(), |sample| stage.props(self.comparison, outcome, sample));
        view.props(&props, &position, false);
        if let Some(sample) = sample {
            view.body(stage, &sample.matrix.cast(), &position, false);
        }
        view.body(
            stage,
            truth.orientation.to_rotation_matrix().matrix(),
            &stage.point(&truth.position),
            true,
        );
        view.props(&props, &position, true);
    }
}
