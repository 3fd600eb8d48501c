//! One panel of the GIF: the ground, the body, its ghost and its props.

use std::f64::consts::TAU;

use nalgebra::{Matrix3, Vector3};

use crate::figure::Camera;
use crate::figure::canvas::{Align, Area, Canvas, Colour, Font, Point};
use crate::figure::chart::Pen;
use crate::scene::mesh::normal;
use crate::scene::props::PropKind;
use crate::scene::stage::{FACE_COLOURS, Placed, Stage};

/// One panel's camera, and drawing that stays inside the panel.
pub(super) struct View<'a> {
    pub canvas: &'a mut Canvas,
    pub area: Area,
    pub camera: Camera,
    pub centre: Vector3<f64>,
}

impl View<'_> {
    fn project(&self, points: &[Vector3<f64>]) -> Vec<Point> {
        points.iter().map(|point| self.camera.project(&(point - self.centre))).collect()
    }

    pub fn line(&mut self, pen: Pen, points: &[Vector3<f64>]) {
        let points = self.project(points);
        pen.trace(self.canvas, &self.area, &points);
    }

    pub fn ground(&mut self, stage: &Stage, level: f64) {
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

    pub fn body(&mut self, stage: &Stage, matrix: &Matrix3<f64>, position: &Vector3<f64>, is_ghost: bool) {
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
    pub fn props(&mut self, props: &[Placed], position: &Vector3<f64>, in_front: bool) {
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
