//! Valid RON as a tree of values, each with its place in the text.

use std::iter::Peekable;
use std::ops::Range;

use super::token::{Kind, Token, tokens};

/// A head, a pair of brackets, or both: `1.5`, `"text"`, `[1, 2]`, `Box(size: (1, 2))`.
pub(crate) struct Value<'a> {
    /// The bytes of the whole value.
    pub span: Range<usize>,
    /// The number, the string or the name that it begins with. It is empty before a bare bracket.
    pub head: &'a str,
    pub brackets: Option<Brackets<'a>>,
}

pub(crate) struct Brackets<'a> {
    /// `(`, `[` or `{`.
    pub opening: char,
    pub span: Range<usize>,
    /// Each `value` with no name before it. RON allows items or fields, and not both.
    pub items: Vec<Value<'a>>,
    pub fields: Vec<Field<'a>>,
}

/// `name: value`. A value in `Some(…)` stands here without the `Some`.
pub(crate) struct Field<'a> {
    pub name: &'a str,
    pub name_span: Range<usize>,
    pub value: Value<'a>,
    /// The bytes of the value with its `Some(…)`.
    pub written: Range<usize>,
}

impl<'a> Value<'a> {
    /// The values in `(a, b)` or `[a, b]`.
    pub fn items(&self) -> Option<&[Self]> {
        let brackets = self.brackets.as_ref().filter(|it| it.opening != '{' && it.fields.is_empty())?;
        Some(&brackets.items)
    }

    /// The fields in `(name: value, …)`.
    pub fn fields(&self) -> Option<&[Field<'a>]> {
        let brackets = self.brackets.as_ref().filter(|it| it.opening == '(' && it.items.is_empty())?;
        Some(&brackets.fields)
    }

    /// The list in `Body([1, 2, 3])` or `Compound([…])`: a list that is alone in this value's brackets.
    pub fn inner_list(&self) -> Option<&Self> {
        match self.items()? {
            [only] if only.head.is_empty() && only.items().is_some() => Some(only),
            _ => None,
        }
    }

    /// Whether it is RON's `None`, which is the same as leaving a field out.
    pub fn is_none(&self) -> bool {
        self.head == "None" && self.brackets.is_none()
    }

    /// `Some(None)` stays as it is, so that it is refused and not taken for `None`.
    fn without_some(mut self) -> Self {
        let brackets = self.brackets.as_mut().filter(|_| self.head == "Some");
        brackets.and_then(|it| it.items.pop_if(|inside| !inside.is_none())).unwrap_or(self)
    }
}

/// The value that begins at the byte `from`, in text that ron has accepted.
///
/// Other text, or brackets nested deeper than `most_depth`, may give `None`.
pub(super) fn parse(text: &str, from: usize, most_depth: usize) -> Option<Value<'_>> {
    Parser { text, tokens: tokens(text, from).peekable() }.value(most_depth)
}

struct Parser<'a, I: Iterator> {
    text: &'a str,
    tokens: Peekable<I>,
}

impl<'a, I: Iterator<Item = Token<'a>>> Parser<'a, I> {
    fn value(&mut self, depth_left: usize) -> Option<Value<'a>> {
        let start = self.tokens.peek()?.start;
        let mut head_end = start;
        while let Some(token) = self.tokens.next_if(|token| !token.is_any_of("()[]{},:")) {
            head_end = token.end();
        }
        let brackets = match self.take("([{") {
            Some(opening) => Some(self.brackets(opening, depth_left.checked_sub(1)?)?),
            None => None,
        };
        let end = brackets.as_ref().map_or(head_end, |brackets| brackets.span.end);
        (end > start).then(|| Value { span: start..end, head: &self.text[start..head_end], brackets })
    }

    fn brackets(&mut self, first: Token, depth_left: usize) -> Option<Brackets<'a>> {
        let Kind::Symbol(opening) = first.kind else { return None };
        let (mut items, mut fields) = (Vec::new(), Vec::new());
        loop {
            if let Some(last) = self.take(")]}") {
                return Some(Brackets { opening, span: first.start..last.end(), items, fields });
            }
            let entry = self.value(depth_left)?;
            if self.take(":").is_some() {
                // As in Rust, `r#name` is another spelling of `name`.
                let name = entry.head.strip_prefix("r#").unwrap_or(entry.head);
                let value = self.value(depth_left)?;
                let written = value.span.clone();
                fields.push(Field { name, name_span: entry.span, value: value.without_some(), written });
            } else {
                items.push(entry);
            }
            self.take(",");
        }
    }

    fn take(&mut self, symbols: &str) -> Option<Token<'a>> {
        self.tokens.next_if(|token| token.is_any_of(symbols))
    }
}
