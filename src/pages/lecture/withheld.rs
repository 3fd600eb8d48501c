//! What a page must not show: comments, and for students the answers. Both are found in the source, since a mistake in
//! their spacing makes Markdown take them for something else.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::chapter::{Chapter, MARKDOWN};

const FOLLOWS_AN_ANSWER: &str = "this follows an answer, so it is taken as part of it; put `>` before every line of an answer, and other text after it";
const MAY_BE_AN_ANSWER: &str =
    "this is taken as an answer, which students do not see; write `**Answer.**`, or reword it";
const NOT_IN_A_QUOTE: &str = "this answer is not in a quote, so students see it; put `> ` before its lines";
const SOLUTION: &str = "students see this solution; to hide it, begin it with `> **Answer.**`";

/// Each comment outside code and maths. One that is never closed runs to the end, with a warning.
pub(super) fn comments(chapter: &Chapter, warnings: &mut Vec<String>) -> Vec<Range<usize>> {
    let (text, mut found) = (&chapter.text, Vec::<Range<usize>>::new());
    let is_literal = |event: &Event| {
        matches!(event, Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_)) || is_fenced(event)
    };
    let events = Parser::new_ext(text, MARKDOWN).into_offset_iter();
    let literal: Vec<_> = events.filter(|it| is_literal(&it.0)).map(|it| it.1).collect();
    for (start, _) in text.match_indices("<!--") {
        let after = found.last().map_or(0, |last| last.end);
        // What began within a comment is no code.
        if start < after
            || text[..start].ends_with('\\')
            || literal.iter().any(|span| span.start >= after && span.contains(&start))
        {
            continue;
        }
        let end = text[start + 2..].find("-->").map(|at| start + at + 5);
        if end.is_none() {
            let warning = "this comment has no `-->`, so the rest of the chapter is left out";
            warnings.push(chapter.warning(start, warning));
        }
        found.push(start..end.unwrap_or(text.len()));
    }
    found
}

/// Each answer, from its word "Answer" to the end of its quote. What may be one is withheld too, with a warning.
pub(super) fn answers(chapter: &Chapter, warnings: &mut Vec<String>) -> Vec<Range<usize>> {
    let (text, mut found) = (&chapter.text, Vec::<Range<usize>>::new());
    let mut warn = |at: usize, warning: &str| warnings.push(chapter.warning(at, warning));
    let mut done = 0;
    for (event, span) in Parser::new_ext(text, MARKDOWN).into_offset_iter() {
        let is_quote = matches!(event, Event::Start(Tag::BlockQuote(_)));
        let is_prose = matches!(
            event,
            Event::Start(Tag::Paragraph | Tag::CodeBlock(CodeBlockKind::Indented) | Tag::HtmlBlock)
        );
        let is_other = is_fenced(&event) || matches!(event, Event::Start(Tag::List(_) | Tag::Table(_)));
        if span.start < done || !(is_quote || is_prose || is_other) {
            continue;
        }
        let span = span.start..span.start + text[span].trim_end().len();
        let label = marker(&text[span.clone()], "answer").filter(|_| !is_other).map(|at| span.start + at);
        let continues = found.last().is_some_and(|last| {
            let (between, letters) = (
                &text[last.end..span.start],
                text[last.clone()].trim_matches(|c: char| !c.is_alphanumeric()),
            );
            let is_bare = letters.trim_end_matches('s').eq_ignore_ascii_case("answer");
            between.trim().is_empty() && (is_quote || is_bare || between.matches('\n').count() < 2)
        });
        let line_before = |at: usize| text[..at].rsplit('\n').next().unwrap_or_default();
        match label {
            None if continues => {
                warn(span.start, FOLLOWS_AN_ANSWER);
                found.push(span.clone());
            }
            // A quote that is indented too far is a paragraph or code.
            Some(at) if is_quote || line_before(at).trim_start().starts_with('>') => {
                let word = text[at..span.end].trim_start_matches(['*', '_', '#', ' ']);
                let after =
                    word.get("Answer".len()..).unwrap_or_default().trim_start_matches(['s', ' ', '*', '_']);
                if !after.starts_with(['.', ':', '\n']) || !text[at..].starts_with(['*', '_', '#']) {
                    warn(at, MAY_BE_AN_ANSWER);
                }
                found.push(if is_quote { at } else { text[..at].rfind('>').unwrap_or(at) }..span.end);
            }
            Some(at) if text[at..].starts_with(['*', '_']) => warn(at, NOT_IN_A_QUOTE),
            _ if is_other => continue,
            _ => marker(&text[span.clone()], "solution")
                .into_iter()
                .for_each(|at| warn(span.start + at, SOLUTION)),
        }
        done = span.end;
    }
    found
}

fn is_fenced(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
}

/// Where a `word`, given in lower case, first stands as a label: after the marks of emphasis or of a heading, or before a stop or a colon
/// at the start of a line or a sentence.
fn marker(block: &str, word: &str) -> Option<usize> {
    block.to_ascii_lowercase().match_indices(word).find_map(|(at, _)| {
        let before = block[..at].trim_end_matches(|c: char| c != '\n' && c.is_whitespace());
        let unmarked = before.trim_end_matches(['*', '_', '#']);
        let after = block[at + word.len()..].trim_start_matches(['s', 'S', ' ']);
        let lead = unmarked.trim_end();
        let opens = lead.is_empty() || lead.ends_with(['>', '.', '?', '!']) || unmarked.ends_with('\n');
        let is_capital = block[at..].starts_with(char::is_uppercase);
        if unmarked.len() < before.len() {
            (opens || is_capital).then_some(unmarked.len())
        } else {
            (opens && after.starts_with(['.', ':'])).then_some(at)
        }
    })
}
