//! Chapters, runs and figures into one page.

mod chapter;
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
    let slides = chapters.iter().map(|chapter| converter.convert(chapter).inspect(|_| progress.advance(1)));
    let slides = slides.collect::<Result<String>>()?;

    let entry = |Entry { id, title }: &Entry| format!("<a href=\"#{id}\">{}</a>", escaped(title));
    let contents: String = converter.contents.iter().skip(1).map(entry).collect();
    let edition = if with_answers { "<p id=\"edition\">With answers: not for students</p>" } else { "" };
    let body = format!(
        "{edition}{}{}",
        web!("lecture.html").replace("<!-- contents -->", &contents).replace("<!-- slides -->", &slides),
        engine()
    );
    // Without a real maths font, which few machines have, brackets do not stretch and dots go astray.
    let font = base64(include_bytes!(concat!(env!("OUT_DIR"), "/maths.otf")));
    let style = format!(
        "@font-face {{ font-family: Maths; src: url(data:font/otf;base64,{font}); }}\n{}",
        web!("lecture.css", "maths.css")
    );
    let title = converter.contents.first().map_or("Lecture", |entry| &entry.title);
    let title = if with_answers { format!("With answers: {title}") } else { title.to_owned() };
    Ok(Lecture {
        html: document(
            &title,
            &style,
            &body,
            web!("recorded.js", "engine.js", "experiment.js", "sliders.js", "live.js", "slides.js"),
        ),
        warnings: converter.warnings,
    })
}
