//! The side-by-side view as a GIF.

use std::borrow::Cow;
use std::f64::consts::TAU;

use nalgebra::{Matrix3, Vector3};
use rayon::prelude::*;

use super::camera::Camera;
use super::canvas::{Align, Area, Canvas, Colour, Font, Palette, Point};
use super::chart::Pen;
use super::mesh::normal;
use super::stage::{ALIASING, FACE_COLOURS, Placed, Stage, frames};
use crate::study::{Comparison, Outcome, PropKind};
use crate::text::{rounded, scientific, step_size};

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
        let whole_turn = frames(self, usize::MAX).1 * self.reference.states.len() as f64;
        let (chosen, turn) =
            frames(self, (rate * duration).max(whole_turn / 0.4).clamp(3.0 * rate, 15.0 * rate) as usize + 1);
        let aliasing = (turn > ALIASING).then(|| {
            format!(
                "the body turns up to {} rad between frames, so its spin is aliased; shorten the duration",
                rounded(turn, 2)
            )
        });
        let remark =
            if aliasing.is_some() { "The spin is aliased." } else { "The ghost is the true motion." };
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
        let (width, height) = (first.width as u16, first.height as u16);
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
        let mut canvas = Canvas::new(
            (columns.max(3) as f64 * PANEL) as u32,
            (HEADING + rows as f64 * (PANEL + CAPTIONS)) as u32,
        );
        let area = canvas.area();
        let (font, title) =
            Font::bold(26.0).fit(&self.comparison.scenario.title(), area.width() - 200.0, 20.0);
        canvas.text(title, Point::new(14.0, 24.0), font, Align::Left, Colour::INK);
        let t = reference.states[at].t;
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
        let pens = Pen::for_methods(methods.iter().map(|outcome| outcome.method.as_str()));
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
                (Some(sample), _) => format!("drift {} rad", scientific(sample.gaps.orientation)),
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
            (&self.stage, &self.comparison.reference.states[at], outcome.samples.get(at));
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
            let trail: Vec<_> = self.comparison.reference.states[..=at]
                .iter()
                .map(|state| stage.point(&state.position))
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

/// One panel's camera, and drawing that stays inside the panel.
struct View<'a> {
    canvas: &'a mut Canvas,
    area: Area,
    camera: Camera,
    centre: Vector3<f64>,
}

impl View<'_> {
    fn project(&self, points: &[Vector3<f64>]) -> Vec<Point> {
        points.iter().map(|point| self.camera.project(&(point - self.centre))).collect()
    }

    fn line(&mut self, pen: Pen, points: &[Vector3<f64>]) {
        let points = self.project(points);
        pen.trace(self.canvas, &self.area, &points);
    }

    fn ground(&mut self, stage: &Stage, level: f64) {
        let (x, y) = (self.centre.x.round(), self.centre.y.round());
        for i in (-12..=12).map(|i| f64::from(i) / 2.0) {
            if stage.planar {
                let hatch = [(i + 0.5, 0.0), (i, 0.0), (i - 0.2, -0.2)]
                    .map(|(dx, dy)| Vector3::new(x + dx, level + dy, 0.0));
                self.line(Pen::solid(Colour::hex(0x8a7a5c), 2.0), &hatch);
            } else {
                for ends in [[(i, -6.0), (i, 6.0)], [(-6.0, i), (6.0, i)]] {
                    self.line(
                        Pen::solid(Colour::hex(0xd8cfbd), 1.0),
                        &ends.map(|(dx, dy)| Vector3::new(x + dx, y + dy, level)),
                    );
                }
            }
        }
    }

    fn body(&mut self, stage: &Stage, matrix: &Matrix3<f64>, position: &Vector3<f64>, is_ghost: bool) {
        let placed = |corners: &[Vector3<f64>]| {
            corners.iter().map(|corner| matrix * corner + position).collect::<Vec<_>>()
        };
        let faces = stage.faces.iter().map(|face| (placed(&face.corners), face.mark));
        let lit =
            faces.map(|(corners, mark)| (self.camera.depth(&normal(&corners).normalize()), corners, mark));
        let mut visible: Vec<_> = lit.filter(|(facing, ..)| *facing > 0.0).collect();
        let depth =
            |corners: &[Vector3<f64>]| self.camera.depth(&corners.iter().sum()) / corners.len() as f64;
        visible.sort_by(|a, b| depth(&a.1).total_cmp(&depth(&b.1)));
        let is_curved = stage.faces.len() > 12;
        let ghost = if is_curved {
            Pen::solid(Colour { opacity: 0.15, ..Colour::INK }, 1.0)
        } else {
            Pen { dashes: &[5.0, 4.0], ..Pen::solid(Colour::INK, 1.25) }
        };
        for (facing, mut corners, mark) in visible {
            // A few levels of shade keep the palette, and the file, small.
            let shade = FACE_COLOURS[mark].mixed(Colour::INK, 0.3 * (6.0 * (1.0 - facing)).round() / 6.0);
            if !is_ghost {
                let outline = self.area.clip(self.project(&corners));
                self.canvas.polygon(outline, shade);
            }
            corners.push(corners[0]);
            self.line(
                if is_ghost { ghost } else { Pen::solid(if is_curved { shade } else { Colour::MUTED }, 1.0) },
                &corners,
            );
        }
        if let Some(length) = stage.spoke {
            let pen = if is_ghost { Pen::dashed(Colour::MUTED, 2.0) } else { Pen::solid(Colour::INK, 3.0) };
            self.line(pen, &placed(&[Vector3::zeros(), Vector3::x() * length]));
        }
    }

    /// Draws the props that are in front of the body, or else those behind it.
    fn props(&mut self, props: &[Placed], position: &Vector3<f64>, in_front: bool) {
        for &(kind, a, b) in props.iter().filter(|(_, a, b)| a != b) {
            let pen = Pen::solid(kind.colour(), 2.5);
            if kind == PropKind::Ring {
                let at = |i: u32| (TAU * f64::from(i) / 48.0).sin_cos();
                let ring: Vec<_> = (0..=48).map(at).map(|(sin, cos)| a * cos + b * sin).collect();
                for pair in ring
                    .windows(2)
                    .filter(|pair| (self.camera.depth(&pair[1]) >= 0.0) == in_front)
                    .collect::<Vec<_>>()
                {
                    self.line(Pen { width: 1.75, ..pen }, &[position + pair[0], position + pair[1]]);
                }
            } else if (kind == PropKind::Force || self.camera.depth(&b) >= 0.0) == in_front {
                let ends = self.project(&[position + a, position + b]);
                let along = (ends[1] - ends[0]).try_normalize(1e-9).unwrap_or_else(Point::x);
                let side = Point::new(-along.y, along.x);
                let swing =
                    |i: i32| if (2..=14).contains(&i) { 5.0 * f64::from(1 - 2 * (i % 2)) } else { 0.0 };
                let points: Vec<_> = match kind {
                    PropKind::Spring => (0..=16)
                        .map(|i| ends[0].lerp(&ends[1], f64::from(i) / 16.0) + side * swing(i))
                        .collect(),
                    PropKind::Stem => ends.clone(),
                    _ => vec![
                        ends[0],
                        ends[1],
                        ends[1] - along * 10.0 + side * 4.0,
                        ends[1] - along * 10.0 - side * 4.0,
                        ends[1],
                    ],
                };
                pen.trace(self.canvas, &self.area, &points);
                // ω and L often point the same way.
                let label_at = ends[1] + side * if kind == PropKind::Momentum { 16.0 } else { -20.0 };
                if self.area.holds(&label_at) {
                    self.canvas.text(kind.label(), label_at, Font::bold(20.0), Align::Centre, pen.colour);
                }
            }
        }
    }
}
