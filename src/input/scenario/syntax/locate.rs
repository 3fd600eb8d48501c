//! From a path such as `loads.0.stiffness` to the text of that value.

use std::ops::Range;

use super::tree::Value;

/// The bytes of the whole value at `path`, or `None` if the text has no such value.
///
/// A path is field names and positions from 0, joined by dots; the empty path is `root` itself. It
/// looks through a form's name, through `Some(…)`, and through the second pair of brackets in
/// `Body([1, 2, 3])` and `Compound([…])`.
pub(crate) fn locate(root: &Value, path: &str) -> Option<Range<usize>> {
    let found = if path.is_empty() { root } else { path.split('.').try_fold(root, child)? };
    Some(found.span.clone())
}

fn child<'v, 'a>(parent: &'v Value<'a>, step: &str) -> Option<&'v Value<'a>> {
    match step.parse::<usize>() {
        Ok(position) => parent.inner_list().unwrap_or(parent).items()?.get(position),
        Err(_) => parent.fields()?.iter().find(|field| field.name == step).map(|field| &field.value),
    }
}

#[cfg(test)]
mod tests {
    use super::super::tree::parse;
    use super::*;

    #[test]
    fn a_path_finds_the_whole_value_and_nothing_else() {
        let text = r##"Top /* (a: /* ] */ 0) */ (
            title: r#"a: "(", "#, // a: 1
            a: Some(Body([1, -2e-3, Deg(3)])),
            list: [Box(size: (4, 5)), Compound([(r#mass: 6)]), '(', "\"]"],
        )"##;
        let root = parse(text, 0, 10).unwrap();
        let found = |path| locate(&root, path).map(|span| &text[span]);
        let expected = [
            ("", text),
            ("title", r##"r#"a: "(", "#"##),
            ("a", "Body([1, -2e-3, Deg(3)])"),
            ("a.1", "-2e-3"),
            ("a.2", "Deg(3)"),
            ("a.2.0", "3"),
            ("list.0", "Box(size: (4, 5))"),
            ("list.0.size.1", "5"),
            ("list.1.0.mass", "6"),
            ("list.3", r#""\"]""#),
        ];
        for (path, value) in expected {
            assert_eq!(found(path), Some(value), "{path}");
        }
        for path in ["b", "0", "a.3", "a.x", "a.1.0", "a.", ".a", "list.0.0"] {
            assert_eq!(found(path), None, "{path}");
        }
    }
}
