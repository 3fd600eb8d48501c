//! Chapters, runs and figures into one page.

mod chapter;
mod excerpt;
mod markdown;
mod picture;
mod runs;
mod withheld;

use crate::base::error::Result;
use crate::method::Catalogue;
use crate::pages::page::html::{base64, document, engine, escaped, web};
use crate::study::Progress;
use markdown::{Converter, Entry};

pub(crate) use chapter::Chapter;

pub(crate) struct Lecture {
    pub html: String,
    pub warnings: Vec<String>,
}

pub(crate) fn build(
    chapters: &[Chapter],
    with_answers: bool,
    catalogue: &Catalogue,
    progress: &Progress,
) -> Result<Lecture> {
    let mut converter = Converter::new(runs::Runs::new(catalogue), chapters, with_answers);
    progress.plan(chapters.len() as u64);
    let mut slides = String::new();
    for chapter in chapters {
        slides += &converter.convert(chapter)?;
        progress.advance(1);
    }

    let entry = |Entry { id, title }: &Entry| format!("<a href=\"#{id}\">{}</a>", escaped(title));
    let contents: String = converter.contents.iter().skip(1).map(entry).collect();
    let edition = if with_answers { "<p id=\"edition\">With answers: not for students</p>" } else { "" };
    let page =
        web!("lecture.html").replace("<!-- contents -->", &contents).replace("<!-- slides -->", &slides);
    // Without a real maths font, which few machines have, brackets do not stretch and dots go astray.
    let font = base64(include_bytes!(concat!(env!("OUT_DIR"), "/maths.otf")));
    let font = format!("@font-face {{ font-family: Maths; src: url(data:font/otf;base64,{font}); }}\n");
    let style = font + web!("lecture.css", "maths.css");
    let title = converter.contents.first().map_or("Lecture", |entry| &entry.title);
    let title = if with_answers { format!("With answers: {title}") } else { title.to_owned() };
    let script = web!("recorded.js", "engine.js", "experiment.js", "sliders.js", "live.js", "slides.js");
    let html = document(&title, &style, &format!("{edition}{page}{}", engine()), script);
    Ok(Lecture { html, warnings: converter.warnings })
}
