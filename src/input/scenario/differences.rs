//! Where several scenarios differ, for a figure's legend.

use super::Scenario;
use super::syntax::{Entry, Value, on_one_line};

/// A path, and each scenario's value there.
type Difference = (String, Vec<Option<String>>);

/// The smallest paths at which the scenarios' bodies, starts, loads and durations differ, each with
/// every scenario's value as short RON, or `None` where it has none.
pub(crate) fn differences(scenarios: &[&Scenario]) -> Vec<Difference> {
    let trees: Vec<_> = scenarios.iter().map(|it| it.original.as_ref().ok()?.to_tree()).collect();
    let roots: Vec<_> = trees.iter().map(Option::as_ref).collect();
    let mut found = Vec::new();
    for name in ["body", "motion", "sensor", "start", "loads"] {
        collect(name, &below(&roots, name), &mut found);
    }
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

/// Adds the differences at `path` or below it.
fn collect(path: &str, values: &[Option<&Value>], found: &mut Vec<Difference>) {
    let texts: Vec<_> = values.iter().map(|value| value.map(on_one_line)).collect();
    if all_equal(&texts) {
        return;
    }
    // Leaving out `start` or `loads` is the same as leaving out all that is in them.
    let is_section = ["body", "start", "loads"].contains(&path);
    let is_one_form = is_section || all_equal(values.iter().map(|value| value.map(Value::head)));
    let lengths = || values.iter().map(|value| value.and_then(items).map_or(0, <[_]>::len));

    let mut steps = Vec::new();
    if is_one_form && values.iter().flatten().all(|value| value.fields().is_some()) {
        for field in values.iter().flatten().flat_map(|value| value.entries()) {
            if !steps.iter().any(|step| step == field.name()) {
                steps.push(field.name().to_owned());
            }
        }
    } else if is_one_form && (is_section || all_equal(lengths())) {
        steps.extend((0..lengths().max().unwrap_or(0)).map(|position| position.to_string()));
    }
    if steps.is_empty() {
        found.push((path.to_owned(), texts));
    }
    for step in steps {
        collect(&format!("{path}.{step}"), &below(values, &step), found);
    }
}

fn below<'a>(values: &[Option<&'a Value>], step: &str) -> Vec<Option<&'a Value>> {
    values.iter().map(|&value| value?.at(step)).collect()
}

/// The items of a vector or a list. `Deg(90)` has none: the number would mislead without its unit.
fn items(value: &Value) -> Option<&[Entry]> {
    let list = value.inner_list().unwrap_or(value);
    list.items().filter(|items| items.len() > 1 || list.head().is_empty())
}

fn all_equal<T: PartialEq>(values: impl IntoIterator<Item = T>) -> bool {
    let mut values = values.into_iter();
    values.next().is_none_or(|first| values.all(|value| value == first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::scenario::{Draft, Edit};
    use crate::method::Catalogue;

    #[test]
    fn differences_are_at_the_smallest_paths() {
        let between = |fields: &str, arguments: &str| {
            let draft = Draft::from_text("file", &format!("({fields}, dt: 0.5, duration: 5)")).unwrap();
            let edit = |draft: Draft, argument| draft.edited(&Edit::parse("--set", argument)?);
            let edited = arguments.split(' ').try_fold(draft.clone(), edit).unwrap();
            let pair = [draft, edited].map(|it| it.scenario(&Catalogue::standard()).unwrap());
            let line = |(path, values): &Difference| {
                let [first, second] = [0, 1].map(|index| values[index].as_deref().unwrap_or("-"));
                format!("{path}: {first} / {second}; ")
            };
            differences(&pair.each_ref()).iter().map(line).collect::<String>()
        };
        let full = "body: (inertia: Box(size: (1, 2, 3))), start: (angular_velocity: Body([1, Deg(2), 3])),
                    loads: [Gravity(), TorsionSpring(stiffness: 4)]";
        assert_eq!(between(full, "rate=9 title=\"a\" body.mass=1"), "");
        assert_eq!(
            between(
                full,
                "body.inertia.size.2=0.50 start.angular_velocity.1=Deg(3) loads.1.damping=1 duration=6"
            ),
            "body.inertia.size.2: 3 / 0.5; start.angular_velocity.1: Deg(2) / Deg(3); loads.1.damping: - / 1; \
             duration: 5 / 6; "
        );
        let bare = "body: (inertia: Principal(1, 2, 3))";
        assert_eq!(
            between(bare, "body.inertia=Ring(radius:1) start.position.2=1 loads.0=Gravity()"),
            "body.inertia: Principal(1, 2, 3) / Ring(radius: 1); start.position: - / (0, 0, 1); loads.0: - / Gravity(); "
        );
    }
}
