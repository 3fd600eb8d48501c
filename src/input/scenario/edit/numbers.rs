//! Every number in a scenario, with the path that `--set` reaches it by.

use crate::input::scenario::syntax::Value;

pub(crate) struct Number {
    pub path: String,
    pub value: f64,
    /// The names before the brackets that it is in, from the outside in. The first is the scenario's own, or is empty.
    pub forms: Vec<String>,
}

pub(super) fn collect(value: &Value, path: &str, forms: &[String], found: &mut Vec<Number>) {
    if let Some(value) = ron::from_str(value.head()).ok().filter(|it: &f64| it.is_finite()) {
        return found.push(Number { path: path.to_owned(), value, forms: forms.to_vec() });
    }
    let mut forms = forms.to_vec();
    if path.is_empty() || !value.head().is_empty() {
        forms.push(value.head().to_owned());
    }
    for (index, entry) in value.inner_list().unwrap_or(value).entries().iter().enumerate() {
        let step = if entry.name.is_some() { entry.name() } else { &index.to_string() };
        collect(entry.unwrapped(), format!("{path}.{step}").trim_start_matches('.'), &forms, found);
    }
}
