//! One chapter into slides. `docs/lecture/README.md` describes what a chapter may hold.

use std::ops::Range;
use std::path::Path;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::chapter::{Chapter, excerpt};
use super::runs::Runs;
use crate::error::{Error, Result};
use crate::page::html::{base64, escaped};

const ANSWER: &str = "> **Answer";

pub(super) struct Converter<'a> {
    runs: Runs<'a>,
    with_answers: bool,
    pub warnings: Vec<String>,
    /// Each chapter's title.
    pub titles: Vec<String>,
}

type Events<'a> = dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a;

fn html<'a>(markup: String) -> Event<'a> {
    Event::InlineHtml(markup.into())
}

/// The plain text up to an element's end.
fn text_until(events: &mut Events, end: TagEnd) -> String {
    let inside = events.map(|(event, _)| event).take_while(|event| *event != Event::End(end));
    inside
        .map(|event| {
            if let Event::Text(text) | Event::Code(text) = event { text.to_string() } else { " ".to_owned() }
        })
        .collect()
}

impl<'a> Converter<'a> {
    pub fn new(runs: Runs<'a>, with_answers: bool) -> Self {
        Self { runs, with_answers, warnings: Vec::new(), titles: Vec::new() }
    }

    pub fn convert(&mut self, chapter: &Chapter) -> Result<String> {
        let mut events =
            Parser::new_ext(&chapter.text, Options::ENABLE_MATH | Options::ENABLE_TABLES).into_offset_iter();
        let mut converted = Vec::new();
        while let Some((event, span)) = events.next() {
            let source = &chapter.text[span.clone()];
            if let Event::Start(Tag::Heading {
                level: level @ (HeadingLevel::H1 | HeadingLevel::H2), ..
            }) = event
            {
                let close = if converted.is_empty() { "" } else { "</section>\n" };
                if level == HeadingLevel::H1 {
                    self.titles.push(source.trim_matches(['#', ' ', '\n']).to_owned());
                    converted.push(html(format!(
                        "{close}<section class=\"slide opening\" id=\"chapter-{}\">",
                        self.titles.len()
                    )));
                } else {
                    converted.push(html(format!("{close}<section class=\"slide\">")));
                }
            } else if converted.is_empty() {
                let error = Error::input(
                    "the chapter does not begin with a heading",
                    "put `# Its title` on the first line",
                );
                return Err(error.at(chapter.place(span)));
            }
            let is_answer = matches!(event, Event::Start(Tag::BlockQuote(_))) && source.starts_with(ANSWER);
            if is_answer && !self.with_answers {
                events
                    .find(|(event, end)| matches!(event, Event::End(TagEnd::BlockQuote(_))) && *end == span);
            } else if is_answer {
                converted.push(html("<blockquote class=\"answer\">".to_owned()));
            } else {
                converted.extend(
                    self.event(chapter, event, &span, &mut events)
                        .map_err(|error| error.at(chapter.place(span)))?,
                );
            }
        }
        let mut markup = String::new();
        pulldown_cmark::html::push_html(&mut markup, converted.into_iter());
        Ok(markup + "</section>\n")
    }

    fn event<'e>(
        &mut self,
        chapter: &Chapter,
        event: Event<'e>,
        span: &Range<usize>,
        rest: &mut Events<'e>,
    ) -> Result<Option<Event<'e>>> {
        // The chapter keeps a copy of each number and excerpt, so that it reads well on its own.
        let mut refreshed = |copy: &str, fresh: &str| {
            if copy != fresh {
                let now = if fresh.contains('\n') {
                    "the source has changed".to_owned()
                } else {
                    format!("it is now {fresh}")
                };
                self.warnings.push(
                    chapter
                        .place(span.clone())
                        .prefix(&format!("the lecture is current, but the chapter's copy is stale: {now}")),
                );
            }
            escaped(fresh)
        };
        Ok(Some(match event {
            Event::InlineMath(tex) => html(maths(&tex, MathDisplay::Inline, chapter, span.start + 1)?),
            Event::DisplayMath(tex) => html(maths(&tex, MathDisplay::Block, chapter, span.start + 2)?),
            Event::Html(markup) | Event::InlineHtml(markup) if markup.starts_with("<!--") => return Ok(None),
            Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let code = text_until(rest, TagEnd::CodeBlock);
                let code = match info.split_once(' ') {
                    Some(("rust", reference)) => match excerpt(reference) {
                        Ok(fresh) => refreshed(&code, &fresh),
                        // Functions move between releases, and a chapter must outlive that.
                        Err(missing) if !code.trim().is_empty() => {
                            let warning =
                                format!("{}, so the chapter's own copy is shown", missing.message());
                            self.warnings.push(chapter.place(span.clone()).prefix(&warning));
                            escaped(&code)
                        }
                        Err(missing) => return Err(missing),
                    },
                    Some(("ron", name)) => self.runs.define(name, &code).map(|()| escaped(&code))?,
                    _ => escaped(&code),
                };
                html(format!("<pre><code>{code}</code></pre>\n"))
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                let (alt, path) = (text_until(rest, TagEnd::Image), Path::new(&*dest_url));
                let [name, scenario] = [path.file_stem(), path.parent().and_then(Path::file_name)]
                    .map(|part| part.unwrap_or_default().to_string_lossy());
                let target = if scenario.starts_with('#') {
                    scenario.to_string()
                } else {
                    format!("../../configs/{scenario}.ron")
                };
                let request =
                    self.runs.request(chapter, &target, &title.split_whitespace().collect::<Vec<_>>())?;
                let png = base64(&self.runs.figure(&request, &name)?.png());
                html(format!(
                    "<img alt=\"{}\" width=\"1600\" height=\"1000\" src=\"data:image/png;base64,{png}\">",
                    escaped(&alt)
                ))
            }
            Event::Start(Tag::Link { dest_url, title, .. }) if !dest_url.starts_with("https://") => {
                let (text, words) =
                    (text_until(rest, TagEnd::Link), title.split_whitespace().collect::<Vec<_>>());
                let Some((&what, options)) = words.split_first() else {
                    // A link to another file would lead nowhere from a page that stands alone.
                    if dest_url.ends_with(".ron") {
                        self.runs.request(chapter, &dest_url, &[])?;
                    }
                    return Ok(Some(Event::Text(text.into())));
                };
                let of_truth = !options.iter().any(|option| option.starts_with("methods="));
                let request = self.runs.request(chapter, &dest_url, options)?;
                html(match what {
                    "view" => request.player()?,
                    "table" => {
                        let mut markup = String::new();
                        let table = self.runs.table(&request)?.markdown();
                        pulldown_cmark::html::push_html(
                            &mut markup,
                            Parser::new_ext(&table, Options::ENABLE_TABLES),
                        );
                        markup
                    }
                    _ => refreshed(&text, &self.runs.number(&request, what, of_truth)?),
                })
            }
            other => other,
        }))
    }
}

/// MathML for TeX that begins at byte `start` of the chapter.
fn maths(tex: &str, display: MathDisplay, chapter: &Chapter, start: usize) -> Result<String> {
    let bad = |message: String| {
        Error::input(
            format!("bad TeX: {message}"),
            "check the command's spelling, and that the braces pair up",
        )
    };
    let converter = LatexToMathML::new(MathCoreConfig::default())
        .map_err(|_| bad("the converter cannot start".to_owned()))?;
    match converter.convert_with_local_state(tex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            Err(bad(error.error_message()).at(chapter.place(start + error.0.start..start + error.0.end)))
        }
    }
}
