//! Where several scenarios differ, for a figure's legend.

use super::Scenario;
use super::syntax::{Source, Value, on_one_line};

/// A path, and each scenario's value there.
type Difference = (String, Vec<Option<String>>);

/// The smallest paths at which the scenarios' bodies, starts, loads and durations differ, each with
/// every scenario's value as short RON, or `None` where it has none.
pub(crate) fn differences(scenarios: &[&Scenario]) -> Vec<Difference> {
    let text = |scenario: &&Scenario| scenario.original.as_ref().ok()?.to_ron().ok();
    let sources: Vec<_> = scenarios.iter().map(|it| text(it).map(|text| Source::new("", &text))).collect();
    let roots: Vec<_> = sources.iter().map(|source| source.as_ref()?.parse().ok()).collect();
    let roots: Vec<_> = roots.iter().map(Option::as_ref).collect();

    let mut found: Vec<_> = ["body", "motion", "sensor", "start", "loads"]
        .iter()
        .flat_map(|name| within(name, &fields(&roots, name)))
        .collect();
    // A mass that is left out is no different from the same mass written down.
    if all_equal(scenarios.iter().map(|it| it.problem.body.mass)) {
        found.retain(|(path, _)| path != "body.mass");
    }
    // The duration may have changed since the data was read.
    if !all_equal(scenarios.iter().map(|it| it.duration())) {
        found.push((
            "duration".to_owned(),
            scenarios.iter().map(|it| Some(it.duration().to_string())).collect(),
        ));
    }
    found
}

/// The differences at `path` or below it.
fn within(path: &str, values: &[Option<&Value>]) -> Vec<Difference> {
    let texts: Vec<_> = values.iter().map(|value| value.map(on_one_line)).collect();
    if all_equal(&texts) {
        return Vec::new();
    }
    let given = || values.iter().flatten();
    // Leaving out `start` or `loads` is the same as leaving out all that is in them.
    let is_section = ["body", "start", "loads"].contains(&path);
    let is_one_form = is_section || all_equal(values.iter().map(|value| value.map(|it| it.head)));

    if is_one_form && given().all(|value| value.fields().is_some()) && path != "loads" {
        let mut names = Vec::new();
        for field in given().flat_map(|value| value.fields().unwrap_or_default()) {
            if !names.contains(&field.name) {
                names.push(field.name);
            }
        }
        return names
            .iter()
            .flat_map(|name| within(&format!("{path}.{name}"), &fields(values, name)))
            .collect();
    }
    let lists: Vec<_> = values.iter().map(|value| value.and_then(items).unwrap_or_default()).collect();
    let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    if is_one_form && longest > 0 && (is_section || all_equal(lists.iter().map(|list| list.len()))) {
        let items_at = |position| lists.iter().map(|list| list.get(position)).collect::<Vec<_>>();
        return (0..longest).flat_map(|at| within(&format!("{path}.{at}"), &items_at(at))).collect();
    }
    vec![(path.to_owned(), texts)]
}

fn fields<'a>(values: &[Option<&'a Value<'a>>], name: &str) -> Vec<Option<&'a Value<'a>>> {
    let field = |value: &'a Value<'a>| value.fields()?.iter().find(|field| field.name == name);
    values.iter().map(|value| Some(&field((*value)?)?.value)).collect()
}

/// The items of a vector or a list. `Deg(90)` has none: the number would mislead without its unit.
fn items<'a>(value: &'a Value<'a>) -> Option<&'a [Value<'a>]> {
    match value.inner_list() {
        Some(list) => list.items(),
        None => value.items().filter(|items| items.len() > 1 || value.head.is_empty()),
    }
}

fn all_equal<T: PartialEq>(values: impl IntoIterator<Item = T>) -> bool {
    let mut values = values.into_iter();
    values.next().is_none_or(|first| values.all(|value| value == first))
}
