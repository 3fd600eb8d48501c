//! From the choices in a name to the step loop that makes them.

use super::Method;
use super::family::{Entry, Family, Kernel};
use super::name::{DEFAULT_SCHEME, Recipe};
use crate::base::error::{Error, Result};
use crate::base::text::listed;
use crate::method::rule::Rule;
use crate::method::scheme::{Bodies, Facts, Order};

/// A backend under a scheme or a rule. `all` is every backend, to suggest another where this lacks the scheme.
pub(super) fn combination(family: &Family, recipe: Recipe, all: &[Family]) -> Result<Method> {
    let family = with_repair(family, &recipe)?;
    let on_gyro = match recipe.mistake {
        None => Some(family.on_gyro[usize::from(recipe.single)]),
        Some(mistake) => {
            family.wrong_turns.iter().find(|it| it.0 == mistake && !recipe.single).map(|it| it.1)
        }
    };
    let rule = Rule::named(recipe.scheme.filter(|&scheme| scheme != DEFAULT_SCHEME));
    match (on_body(family, recipe.clone(), all), rule) {
        (Ok(method), _) => Ok(Method { on_gyro: rule.and(on_gyro), ..method }),
        // The backend's default step stands in, to say what is wrong with a mistake. No body will run it.
        (Err(_), Some(rule))
            if rule.name().is_some_and(|name| on_gyro.is_some() || family.scheme(name).is_none()) =>
        {
            let plain = on_body(family, Recipe { scheme: None, ..recipe.clone() }, all)?;
            for_gyro_only(Method { name: recipe.spelling(), recipe, on_gyro, ..plain }, rule)
        }
        (Err(error), _) => Err(error),
    }
}

fn for_gyro_only(mut method: Method, rule: Rule) -> Result<Method> {
    if let Some(mistake) = method.recipe.mistake.filter(|_| method.on_gyro.is_none()) {
        let message = format!(
            "the mistake `{}` needs momentum or loads, and a gyro's rule has neither",
            mistake.describe().name
        );
        return Err(Error::input(message, "keep the rule or the mistake"));
    }
    let order = rule.uses().next().map_or(Order::None, |(_, facts)| method.order_with(facts));
    let facts = Facts::on_momentum(rule.name().unwrap_or(DEFAULT_SCHEME), 1, "A rule for a gyro's samples");
    method.facts = Facts { conserves: &[], applies_to: Bodies::None, ..facts.with_order(order) };
    Ok(method)
}

fn on_body(family: &Family, mut recipe: Recipe, all: &[Family]) -> Result<Method> {
    let mistake = recipe.mistake;
    let with_mistake = family.mistakes.iter().filter(|(known, ..)| mistake == Some(*known));
    // A mistake in the gyroscopic term brings the scheme that has one.
    recipe.scheme = recipe.scheme.or(with_mistake.clone().next().map(|&(_, scheme, _)| scheme));
    let scheme = recipe.scheme.unwrap_or(DEFAULT_SCHEME);
    let Some(entry) = family.scheme(scheme) else {
        let others = all.iter().filter(|other| other.scheme(scheme).is_some());
        let others = listed(others.map(|other| format!("`{}+{scheme}`", other.name)), "or");
        let message = format!("the backend `{}` does not have the scheme `{scheme}`", family.name);
        return Err(Error::input(message, format!("use {others}")));
    };
    recipe.scheme = recipe.scheme.filter(|&scheme| scheme != DEFAULT_SCHEME);
    let mut method = assemble(entry, recipe);
    if let Some(mistake) = method.recipe.mistake.filter(|mistake| !mistake.is_in_loads()) {
        let about = mistake.describe();
        let schemes: Vec<_> = with_mistake.clone().map(|&(_, scheme, _)| scheme).collect();
        if schemes.is_empty() {
            let message = format!("the mistake `{}` cannot be made in `{}`", about.name, family.name);
            return Err(Error::input(message, format!("it needs {}", about.needs)));
        }
        let Some(&(.., launch)) = with_mistake.clone().find(|it| it.1 == scheme && !method.recipe.single)
        else {
            let steps = listed(schemes, "or");
            let message = format!("the mistake `{}` replaces a part of the {steps} step, in f64", about.name);
            return Err(Error::input(message, format!("write `{}+mistake={}`", family.name, about.name)));
        };
        method.kernel = Kernel { launch, run_block: None };
    }
    Ok(method)
}

fn with_repair<'a>(family: &'a Family, recipe: &Recipe) -> Result<&'a Family> {
    match (recipe.polar, &family.polar) {
        (false, _) => Ok(family),
        (true, Some(_)) if recipe.repair_every.is_none() => {
            Err(Error::input("`polar` chooses a repair, and `no-repair` makes none", "keep one of them"))
        }
        (true, Some(polar)) => Ok(polar),
        (true, None) => {
            let message = format!("`polar` repairs a matrix, and `{}` does not store one", family.name);
            Err(Error::input(message, "remove `polar`, or use `skew-matrix+polar`"))
        }
    }
}

pub(super) fn whole_method(entry: &Entry, recipe: Recipe) -> Result<Method> {
    let allowed = Recipe {
        single: recipe.single,
        substeps: recipe.substeps,
        mistake: recipe.mistake.filter(|mistake| mistake.is_in_loads()),
        ..Recipe::plain(recipe.base)
    };
    if recipe != allowed {
        return Err(Error::input(
            format!("`{}` is a whole method, with its own scheme, storage and repair", recipe.base),
            "it takes only `substeps=N`, `f32` and a mistake in the loads",
        ));
    }
    Ok(assemble(entry, recipe))
}

pub(super) fn assemble(entry: &Entry, recipe: Recipe) -> Method {
    let kernel = if recipe.single { entry.single } else { entry.double };
    Method {
        name: recipe.spelling(),
        recipe,
        facts: entry.facts,
        backend: entry.backend,
        kernel,
        on_gyro: None,
    }
}
