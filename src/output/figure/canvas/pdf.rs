//! A canvas as a PDF page: vector elements, and real text in the parts of the font that it uses.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::{Align, Canvas, Element, Font, Point};

const FONT_NAMES: [Name; 2] = [Name(b"Plain"), Name(b"Bold")];
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs of one face that the page uses, renumbered, with the character that each stands for.
#[derive(Default)]
struct Glyphs {
    numbers: GlyphRemapper,
    characters: Vec<(u16, char)>,
}

impl Glyphs {
    fn encode(&mut self, font: Font, text: &str) -> Vec<u8> {
        let mut codes = Vec::new();
        for c in text.chars() {
            let number = self.numbers.remap(font.glyph(c).0.0);
            if self.characters.iter().all(|known| known.0 != number) {
                // Glyph 0 stands for every character that the font lacks.
                self.characters.push((number, if number == 0 { '\u{fffd}' } else { c }));
            }
            codes.extend(number.to_be_bytes());
        }
        codes
    }
}

impl Canvas {
    pub fn pdf(&self) -> Vec<u8> {
        let (mut glyphs, mut opacities) = (<[Glyphs; 2]>::default(), Vec::new());
        let content = self.pdf_content(&mut glyphs, &mut opacities);

        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, pages, page, stream] = [(); 4].map(|()| next.bump());
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.stream(stream, &compress_to_vec_zlib(&content, 6)).filter(Filter::FlateDecode);
        let (mut fonts, mut states) = (Vec::new(), Vec::new());
        for (face, glyphs) in glyphs.iter().enumerate().filter(|(_, glyphs)| !glyphs.characters.is_empty()) {
            fonts.push((FONT_NAMES[face], embed(&mut pdf, &mut next, face == 1, glyphs)));
        }
        for percent in (0..=100).filter(|percent| opacities.contains(percent)) {
            let (id, alpha) = (next.bump(), f32::from(percent) / 100.0);
            pdf.ext_graphics(id).stroking_alpha(alpha).non_stroking_alpha(alpha);
            states.push((opacity_name(percent), id));
        }

        let [width, height] =
            [self.look.width, self.look.height].map(|it| (it * self.look.points_per_unit()) as f32);
        let mut page = pdf.page(page);
        page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pairs(fonts);
        resources.ext_g_states().pairs(states.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        resources.finish();
        page.finish();
        pdf.finish()
    }

    fn pdf_content(&self, glyphs: &mut [Glyphs; 2], opacities: &mut Vec<u8>) -> Vec<u8> {
        let (mut content, scale) = (Content::new(), self.look.points_per_unit() as f32);
        // From units with y running down to points with y running up.
        content.transform([scale, 0.0, 0.0, -scale, 0.0, self.look.height as f32 * scale]);
        content.set_line_join(LineJoinStyle::RoundJoin);
        let short = |value: f64| ((value * 16.0).round() / 16.0) as f32;
        let path = |content: &mut Content, points: &[Point]| {
            content.move_to(short(points[0].x), short(points[0].y));
            points[1..].iter().for_each(|point| _ = content.line_to(short(point.x), short(point.y)));
        };
        let mut current = None;
        for (element, colour) in &self.elements {
            let colour = self.look.painted(*colour);
            if current.replace(colour) != Some(colour) {
                let ([r, g, b], percent) =
                    (colour.rgb.map(|it| f32::from(it) / 255.0), (100.0 * colour.opacity) as u8);
                opacities.push(percent);
                content.set_fill_rgb(r, g, b).set_stroke_rgb(r, g, b);
                content.set_parameters(Name(opacity_name(percent).as_bytes()));
            }
            match element {
                Element::Line { points, width } if points.len() > 1 => {
                    path(content.set_line_width(*width as f32), points);
                    content.stroke();
                }
                Element::Polygon(points) if points.len() > 2 => {
                    path(&mut content, points);
                    content.fill_nonzero();
                }
                Element::Line { .. } | Element::Polygon(_) => {}
                Element::Rectangle(area) => {
                    // Viewers show a seam between rectangles that only touch.
                    let [width, height] = [area.width(), area.height()].map(|side| short(side + 0.5));
                    content.rect(short(area.left), short(area.top), width, height).fill_nonzero();
                }
                Element::Text { text, at, font, align } => {
                    let along = if *align == Align::Upward { -Point::y() } else { Point::x() };
                    let up = Point::new(along.y, -along.x);
                    let start =
                        at - along * (font.width(text) * align.share_before()) - up * font.centre_height();
                    let face = usize::from(font.bold);
                    content.begin_text().set_font(FONT_NAMES[face], font.size as f32);
                    content.set_text_matrix([along.x, along.y, up.x, up.y, start.x, start.y].map(short));
                    content.show(Str(&glyphs[face].encode(*font, text))).end_text();
                }
            }
        }
        content.finish().into_vec()
    }
}

fn opacity_name(percent: u8) -> String {
    format!("Opacity{percent}")
}

/// Writes the font with those glyphs alone, and returns its object.
fn embed(pdf: &mut Pdf, next: &mut Ref, bold: bool, glyphs: &Glyphs) -> Ref {
    // At this size a font's own measures are the thousandths of an em that PDF wants.
    let font = Font { size: 1000.0, bold };
    let (face, thousandths) = (font.face(), |units: i16| (f64::from(units) * font.scale()) as f32);
    let [composite, descendant, descriptor, file, to_unicode] = [(); 5].map(|()| next.bump());
    // A subset's name begins with six capitals that tell it from other subsets in one document.
    let hash =
        glyphs.characters.iter().fold(0u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.1.into()));
    let tag: String = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8)).collect();
    let name = format!("{tag}+DejaVuSans{}", if bold { "-Bold" } else { "" });
    let name = Name(name.as_bytes());

    pdf.type0_font(composite)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(descendant)
        .to_unicode(to_unicode);
    let advance =
        |glyph| f64::from(face.glyph_hor_advance(ttf_parser::GlyphId(glyph)).unwrap_or(0)) * font.scale();
    pdf.cid_font(descendant)
        .subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor)
        .cid_to_gid_map_predefined(Name(b"Identity"))
        .widths()
        .consecutive(0, glyphs.numbers.remapped_gids().map(|glyph| advance(glyph) as f32));
    let bounds = face.global_bounding_box();
    let [left, bottom, right, top] =
        [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SYMBOLIC)
        .bbox(Rect::new(left, bottom, right, top))
        .italic_angle(0.0)
        .ascent(thousandths(face.ascender()))
        .descent(thousandths(face.descender()))
        .cap_height(thousandths(face.capital_height().unwrap_or(face.ascender())))
        .stem_v(if bold { 165.0 } else { 95.0 })
        .font_file2(file);
    let subset =
        subsetter::subset(face.raw_face().data, 0, &glyphs.numbers).expect("the bundled font is valid");
    pdf.stream(file, &compress_to_vec_zlib(&subset, 6))
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), subset.len() as i32);
    let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    glyphs.characters.iter().for_each(|&(number, c)| characters.pair(number, c));
    pdf.cmap(to_unicode, &characters.finish());
    composite
}
