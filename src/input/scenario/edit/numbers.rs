//! Every number in a scenario's text, with the path that `--set` reaches it by.

use crate::input::scenario::syntax::Value;

pub(crate) struct Number {
    pub path: String,
    pub value: f64,
    /// The names before the brackets that it is in, from the outside in. The first is the scenario's own, or is empty.
    pub forms: Vec<String>,
}

pub(super) fn within(value: &Value, path: &str, forms: &[String]) -> Vec<Number> {
    if value.brackets.is_none() {
        let number = |value| Number { path: path.to_owned(), value, forms: forms.to_vec() };
        return Vec::from_iter(ron::from_str(value.head).ok().filter(|it: &f64| it.is_finite()).map(number));
    }
    let own = (path.is_empty() || !value.head.is_empty()).then(|| value.head.to_owned());
    let forms: Vec<_> = forms.iter().cloned().chain(own).collect();
    let below =
        |step: &str, value: &Value| within(value, format!("{path}.{step}").trim_start_matches('.'), &forms);
    let items = value.inner_list().unwrap_or(value).items().unwrap_or_default().iter().enumerate();
    let fields = value.fields().unwrap_or_default().iter().flat_map(|field| below(field.name, &field.value));
    items.flat_map(|(index, item)| below(&index.to_string(), item)).chain(fields).collect()
}
