//! A plotters backend on tiny-skia. The bitmap backend that plotters ships grows spikes on noisy
//! curves, which look like data.

use std::convert::Infallible;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord as Coord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{FINE, Font, POINTS_PER_EM};

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct Skia<'a> {
    pub pixmap: &'a mut Pixmap,
    /// Pixels to a unit.
    pub scale: f32,
}

impl Skia<'_> {
    fn to_pixels(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale)
    }
}

fn paint(colour: BackendColor) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.rgb.0, colour.rgb.1, colour.rgb.2, (colour.alpha * 255.0) as u8);
    paint
}

fn units((x, y): Coord) -> (f32, f32) {
    (x as f32 / FINE as f32, y as f32 / FINE as f32)
}

fn path(points: impl IntoIterator<Item = Coord>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points.into_iter().map(units) {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

impl DrawingBackend for Skia<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let fine = |pixels: u32| (pixels as f32 / self.scale * FINE as f32).ceil() as u32;
        (fine(self.pixmap.width()), fine(self.pixmap.height()))
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Coord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: Coord, to: Coord, style: &S, _fill: bool) -> Drawn {
        let ((left, top), (right, bottom)) = (units(from), units(to));
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| (edge * self.scale).round());
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            let paint = Paint { anti_alias: false, ..paint(style.color()) };
            self.pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Coord>>(&mut self, points: I, style: &S) -> Drawn {
        let width = style.stroke_width() as f32 / FINE as f32;
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        // Filling takes time in the square of a path's crossings, so a long one goes in pieces.
        let points: Vec<_> = points.into_iter().collect();
        for start in (0..points.len().saturating_sub(1)).step_by(62) {
            if let Some(path) = path(points[start..points.len().min(start + 64)].iter().copied()) {
                self.pixmap.stroke_path(&path, &paint(style.color()), &stroke, self.to_pixels(), None);
            }
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = Coord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        if let Some(path) = path(points) {
            self.pixmap.fill_path(&path, &paint(style.color()), FillRule::Winding, self.to_pixels(), None);
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Coord) -> Drawn {
        let size = style.size() / POINTS_PER_EM / f64::from(FINE);
        let font = Font { size, bold: matches!(style.style(), FontStyle::Bold) };
        let mut pen = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -font.width(text) / 2.0,
            HPos::Right => -font.width(text),
        };
        let (x, y) = units(at);
        let degrees = if matches!(style.transform(), FontTransform::Rotate270) { -90.0 } else { 0.0 };
        let origin = self.to_pixels().pre_translate(x, y).pre_rotate(degrees);
        let (baseline, scale) = (font.centre_height() as f32, font.scale() as f32);
        for (glyph, advance) in text.chars().map(|c| font.glyph(c)) {
            let mut outline = Outline(PathBuilder::new());
            font.face().outline_glyph(glyph, &mut outline);
            if let Some(path) = outline.0.finish() {
                let place = origin.pre_translate(pen as f32, baseline).pre_scale(scale, -scale);
                self.pixmap.fill_path(&path, &paint(style.color()), FillRule::Winding, place, None);
            }
            pen += advance;
        }
        Ok(())
    }
}

struct Outline(PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}
