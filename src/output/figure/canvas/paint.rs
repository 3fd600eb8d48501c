//! A canvas into pixels, PNG or SVG.

use plotters::element::{PathElement, Polygon, Rectangle, Text};
use plotters::prelude::{
    Color, DrawingBackend, FontDesc, FontStyle, FontTransform, IntoDrawingArea, RGBAColor, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tiny_skia::Pixmap;

use super::skia::Skia;
use super::{Align, Canvas, Element, FINE, POINTS_PER_EM, Palette, Point};

impl Canvas {
    fn paint(&self, backend: impl DrawingBackend) {
        let (area, fine) = (backend.into_drawing_area(), f64::from(FINE));
        let point = |p: &Point| ((p.x * fine).round() as i32, (p.y * fine).round() as i32);
        let on_pixel =
            |units: f64| (units * self.look.pixels_per_unit()).round() / self.look.pixels_per_unit();
        let points = |all: &[Point]| all.iter().map(point).collect::<Vec<_>>();
        for (element, colour) in &self.elements {
            let colour = self.look.painted(*colour);
            let colour = RGBAColor(colour.rgb[0], colour.rgb[1], colour.rgb[2], colour.opacity);
            let drawn = match element {
                Element::Line { points: all, width } => {
                    area.draw(&PathElement::new(points(all), colour.stroke_width((width * fine) as u32)))
                }
                Element::Polygon(all) => area.draw(&Polygon::new(points(all), colour)),
                Element::Rectangle(it) => {
                    let corners = [(it.left, it.top), (it.right, it.bottom)]
                        .map(|(x, y)| point(&Point::new(x, y).map(on_pixel)));
                    area.draw(&Rectangle::new(corners, colour.filled()))
                }
                Element::Text { text, at, font, align } => {
                    let (along, rotation) = match align {
                        Align::Left => (HPos::Left, FontTransform::None),
                        Align::Centre => (HPos::Center, FontTransform::None),
                        Align::Right => (HPos::Right, FontTransform::None),
                        Align::Upward => (HPos::Center, FontTransform::Rotate270),
                    };
                    let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
                    let face = FontDesc::new(
                        "DejaVu Sans, Verdana, sans-serif".into(),
                        font.size * fine * POINTS_PER_EM,
                        weight,
                    );
                    let style = face.transform(rotation).color(&colour).pos(Pos::new(along, VPos::Center));
                    area.draw(&Text::new(text.as_str(), point(at), style))
                }
            };
            drawn.expect("drawing into memory cannot fail");
        }
    }

    /// Each pixel's red, green and blue, row by row.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let [width, height] = self.look.size_in_pixels();
        let mut pixmap = Pixmap::new(width, height).expect("a canvas is not empty");
        self.paint(Skia { pixmap: &mut pixmap, scale: self.look.pixels_per_unit() as f32 });
        pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
    }

    /// With a palette of at most `colours`, which makes a plot a third of the size.
    pub fn png(&self, colours: usize) -> Vec<u8> {
        let pixels = self.pixels();
        let palette = Palette::of(&pixels, colours);
        let mut bytes = Vec::new();
        let [width, height] = self.look.size_in_pixels();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        let per_metre = (72.0 * crate::input::scenario::Size::PIXELS_PER_POINT / 0.0254).round() as u32;
        let density = png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter };
        encoder.set_pixel_dims(self.look.is_printed.then_some(density));
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.bytes());
        encoder.set_filter(png::Filter::NoFilter);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&palette.indices(&pixels)));
        written.expect("encoding into memory cannot fail");
        bytes
    }

    pub fn svg(&self) -> String {
        let (mut svg, look) = (String::new(), &self.look);
        let [fine_width, fine_height] =
            [look.width, look.height].map(|units| (units * f64::from(FINE)).round() as u32);
        self.paint(SVGBackend::with_string(&mut svg, (fine_width, fine_height)));
        let unit = if look.is_printed { "pt" } else { "" };
        let [width, height] = [look.width, look.height].map(|units| (units * look.scale * 1e3).round() / 1e3);
        let svg = svg.replacen(
            &format!(r#"width="{fine_width}" height="{fine_height}""#),
            &format!(r#"width="{width}{unit}" height="{height}{unit}" stroke-linejoin="round""#),
            1,
        );
        svg.replace("<rect ", r#"<rect shape-rendering="crispEdges" "#)
    }
}
