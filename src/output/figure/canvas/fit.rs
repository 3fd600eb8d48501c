//! Whether what was drawn fits its page.

use super::{Align, Area, Canvas, Mark};

impl Canvas {
    /// Whether no panel is too small to read, and no text is off the page or on other text.
    pub fn fits(&self) -> bool {
        let boxes: Vec<Area> = self.marks.iter().filter_map(|(mark, _)| covered_by_text(mark)).collect();
        let page = self.area();
        let is_clear = |(index, a): (usize, &Area)| {
            let overlaps =
                |b: &Area| a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            let is_on_page =
                a.left >= 0.0 && a.top >= 0.0 && a.right <= page.right && a.bottom <= page.bottom;
            is_on_page && !boxes[..index].iter().any(overlaps)
        };
        !self.is_cramped && boxes.iter().enumerate().all(is_clear)
    }
}

fn covered_by_text(mark: &Mark) -> Option<Area> {
    let Mark::Text { text, at, font, align } = mark else { return None };
    let (length, half) = (font.width(text), 0.45 * font.size);
    let before = length * align.share_before();
    Some(match align {
        Align::Upward => {
            Area { left: at.x - half, right: at.x + half, top: at.y - before, bottom: at.y + before }
        }
        _ => {
            Area { left: at.x - before, right: at.x - before + length, top: at.y - half, bottom: at.y + half }
        }
    })
}
