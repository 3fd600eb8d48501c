//! The side-by-side view as a GIF.

use std::borrow::Cow;

use super::film::{ALIASING, Shoot};
use super::ink::{Shape, View};
use super::picture::Projector;
use super::props::PropKind;
use crate::base::parallel::*;
use crate::base::text::{rounded, step_size, two_digits};
use crate::input::scenario::data::Theme;
use crate::output::figure::canvas::{Align, Area, Canvas, Colour, Font, Look, Palette, Point};
use crate::output::figure::chart::Pen;
use crate::study::{Comparison, Outcome};

const FRAMES_A_SECOND: u16 = 20;
const CAPTION: Font = Font::plain(20.0);
const HEADING: f64 = 76.0;
const CAPTIONS: f64 = 78.0;
const PANEL: f64 = 250.0;
const KEY: Font = Font::plain(16.0);
const KEY_PITCH: f64 = 22.0;
/// Palette entries for colours; the next one stands for "as in the frame before".
const COLOURS: usize = 63;

struct Animation<'a> {
    comparison: &'a Comparison,
    projector: Projector,
    /// The sample of each frame.
    chosen: Vec<usize>,
    subtitle: String,
    /// What stands below the panels, line by line.
    key: Vec<Vec<(Colour, String)>>,
}

impl Comparison {
    /// The bytes of a GIF, and a warning if the spin is too fast for its frames.
    pub(crate) fn gif(&self) -> (Vec<u8>, Option<String>) {
        // In real time where that takes 3 to 15 s, and slower where the spin needs it.
        let (duration, rate) = (self.scenario.duration(), f64::from(FRAMES_A_SECOND));
        let (runs, most) =
            ([self], (rate * duration).max(self.whole_turn() / 0.4).clamp(3.0 * rate, 15.0 * rate));
        let shoot = Shoot::new(&runs, most as usize + 1);
        let (key, Shoot { film, chosen, turn, .. }) = (self.key_lines(shoot.key()), shoot);
        let aliasing = (turn > ALIASING).then(|| {
            format!(
                "the body turns up to {} rad between frames, so its spin is aliased; shorten the duration",
                rounded(turn, 2)
            )
        });
        let remark = if aliasing.is_some() { " The spin is aliased." } else { "" };
        let speed = rounded(duration * rate / (chosen.len() - 1) as f64, 2);
        let subtitle = format!("Step {}, at {speed}× speed.{remark}", step_size(self.scenario.dt()));
        let animation =
            Animation { comparison: self, projector: Projector::new(film), chosen, subtitle, key };
        (animation.encode().expect("encoding into memory cannot fail"), aliasing)
    }

    /// The columns and the rows of panels.
    fn grid(&self) -> (usize, usize) {
        let rows = self.methods.len().div_ceil(if self.methods.len() > 12 { 8 } else { 4 });
        (self.methods.len().div_ceil(rows), rows)
    }

    fn key_lines(&self, key: Vec<(PropKind, String)>) -> Vec<Vec<(Colour, String)>> {
        let width = self.grid().0.max(3) as f64 * PANEL - 28.0;
        let ghost = self.scenario.of_its_reference("Dashes and dots: the true motion".to_owned());
        let props = key
            .into_iter()
            .map(|(kind, text)| (kind.colour(false), format!("{} {text}", kind.symbol()).trim().to_owned()));
        let log = self.scenario.log_in_words().map_or(Vec::new(), |text| KEY.wrap(&text, width, &[' ']));
        let mut lines: Vec<Vec<(Colour, String)>> = Vec::new();
        for entry in [(Colour::INK, ghost)].into_iter().chain(props) {
            let fits = |line: &&mut Vec<(Colour, String)>| {
                line.iter().map(|it| KEY.width(&it.1) + KEY_PITCH).sum::<f64>() + KEY.width(&entry.1) <= width
            };
            match lines.last_mut().filter(fits) {
                Some(line) => line.push(entry),
                None => lines.push(vec![entry]),
            }
        }
        lines.into_iter().chain(log.into_iter().map(|line| vec![(Colour::INK, line)])).collect()
    }
}

impl Animation<'_> {
    fn encode(&self) -> Result<Vec<u8>, gif::EncodingError> {
        let chosen: Vec<usize> = (0..self.chosen.len()).collect();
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

    fn frame(&self, frame: usize) -> Canvas {
        let (at, (columns, rows)) = (self.chosen[frame], self.comparison.grid());
        let (methods, reference) = (&self.comparison.methods, &self.comparison.reference);
        let bottom = HEADING + rows as f64 * (PANEL + CAPTIONS);
        let mut canvas = Canvas::new(Look::pixels(
            (columns.max(3) as f64 * PANEL) as u32,
            (bottom + KEY_PITCH * self.key.len() as f64 + 6.0) as u32,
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
            let cell = Area { top: HEADING, bottom, ..area }.cell(columns, rows, index);
            let panel = Area {
                left: cell.left + 4.0,
                right: cell.right - 4.0,
                bottom: cell.bottom - CAPTIONS,
                ..cell
            };
            let view = View {
                azimuth: 0.0,
                elevation: 0.0,
                size: Point::new(panel.width(), panel.height()),
                is_dark: false,
                is_secret: false,
            };
            self.projector
                .picture(index, frame, view)
                .into_iter()
                .for_each(|shape| paint(&mut canvas, &panel, shape));
            canvas.rectangle(Area { top: panel.bottom, bottom: panel.bottom + 5.0, ..panel }, pen.colour);
            let readout = readout(outcome, at, reference.is_trusted_at(t));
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
        for (row, line) in self.key.iter().enumerate() {
            let mut at = Point::new(14.0, bottom + KEY_PITCH * (row as f64 + 0.5));
            for (colour, text) in line {
                canvas.text(text, at, KEY, Align::Left, *colour);
                at.x += KEY.width(text) + KEY_PITCH;
            }
        }
        canvas
    }
}

fn readout(outcome: &Outcome, at: usize, is_trusted: bool) -> String {
    match (outcome.samples.get(at), outcome.lost_track_at.filter(|_| is_trusted)) {
        (Some(sample), Some(t)) if t <= sample.state.t => format!("lost track at {} s", rounded(t, 3)),
        (Some(sample), _) => format!("drift {} rad", two_digits(sample.errors.orientation)),
        (None, _) => {
            format!("{} at {} s", outcome.status.word(), rounded(outcome.stopped_at.unwrap_or(0.0), 3))
        }
    }
}

/// Nothing leaves the `panel`.
fn paint(canvas: &mut Canvas, panel: &Area, shape: Shape) {
    let corner = Point::new(panel.left, panel.top);
    let moved = |points: Vec<Point>| points.into_iter().map(|point| point + corner).collect::<Vec<_>>();
    match shape {
        Shape::Line { points, colour, width, is_dashed } => {
            Pen { colour, width, dashes: if is_dashed { &[5.0, 4.0] } else { &[] } }.trace(
                canvas,
                panel,
                &moved(points),
            );
        }
        Shape::Fill { points, colour } => {
            let outline = panel.clip(moved(points));
            // A hairline closes the seams between faces.
            canvas.line(
                [&outline[..], outline.first().map_or(&[], std::slice::from_ref)].concat(),
                colour,
                0.75,
            );
            canvas.polygon(outline, colour);
        }
        Shape::Label { text, at, colour, size } if panel.holds(&(at + corner)) => {
            canvas.text(text, at + corner, Font::bold(size * 1.25), Align::Centre, colour);
        }
        Shape::Label { .. } => {}
    }
}
