//! Chapters, runs and figures into one page.

mod chapter;
mod markdown;
mod runs;

use crate::error::Result;
use crate::method::Catalogue;
use crate::page::html::{base64, document, engine, escaped, web};
use crate::study::Progress;
use markdown::Converter;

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
    let mut converter = Converter::new(runs::Runs::new(catalogue), with_answers);
    progress.plan(chapters.len() as u64);
    let slides = chapters.iter().map(|chapter| converter.convert(chapter).inspect(|_| progress.advance(1)));
    let slides = slides.collect::<Result<String>>()?;

    let entry = |(index, title): (usize, &String)| {
        format!("<a href=\"#chapter-{}\">{}</a>", index + 1, escaped(title))
    };
    let contents: String = converter.titles.iter().enumerate().skip(1).map(entry).collect();
    let body = format!(
        "<header><button id=\"present\">Present</button> <button id=\"print\">Print</button><nav>{contents}</nav></header>\n\
         <main class=\"lecture\">\n{slides}</main>\n<footer id=\"counter\"></footer>{}",
        engine()
    );
    // Without a real maths font, which few machines have, brackets do not stretch and dots go astray.
    let font = base64(include_bytes!(concat!(env!("OUT_DIR"), "/maths.otf")));
    let style = format!(
        "@font-face {{ font-family: Maths; src: url(data:font/otf;base64,{font}); }}\n{}",
        web!("lecture.css")
    );
    let title = converter.titles.first().map_or("Lecture", String::as_str);
    Ok(Lecture {
        html: document(
            title,
            &style,
            &body,
            web!("recorded.js", "engine.js", "experiment.js", "sliders.js", "live.js", "slides.js"),
        ),
        warnings: converter.warnings,
    })
}
