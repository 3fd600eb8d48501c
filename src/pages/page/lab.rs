//! The lab's page.

use serde_json::json;

use super::html::{document, engine, json_element, web};
use crate::input::scenario::{Scenario, built_ins};
use crate::method::mistake::Mistake;
use crate::method::{Catalogue, Method};

/// It opens on the scenario with this `name` and `text`.
pub(crate) fn lab_page(name: &str, text: &str) -> String {
    let catalogue = Catalogue::standard();
    let built_in = |(name, text): (&str, &str)| {
        let title = Scenario::built_in(name, &catalogue).ok()?.title();
        Some(json!({ "name": name, "title": title, "text": text }))
    };
    let names = |methods: &[Method], is_wanted: fn(&Method) -> bool| {
        methods.iter().filter(|it| is_wanted(it)).map(Method::to_string).collect::<Vec<_>>()
    };
    let (methods, mistakes) =
        (catalogue.methods(), Mistake::ALL.map(|it| catalogue.with_mistake(it.describe().name)));
    let data = json!({
        "opening": { "name": name, "text": text },
        "scenarios": built_ins().into_iter().filter_map(built_in).collect::<Vec<_>>(),
        "methods": {
            "Backends": names(&methods, Method::is_plain),
            "Other schemes": names(&methods, |it| !it.is_plain() && (it.recipe.scheme.is_some() || it.recipe.polar)),
            "Other integrators": names(&methods, |it| !it.is_plain() && it.recipe.scheme.is_none() && !it.recipe.polar && it.recipe.preset.is_none()),
            "Engines": names(&methods, |it| it.recipe.preset.is_some()),
            "Mistakes": mistakes.iter().flatten().map(Method::to_string).collect::<Vec<_>>(),
        },
        "rules": { "Backends and rules": names(&catalogue.gyro_methods(), |_| true) },
        "harness": web!("step-worker.js"),
    });
    let body = [web!("lab.html"), &json_element("lab-data", &data), &engine()].concat();
    let script = web!(
        "engine.js",
        "experiment.js",
        "sliders.js",
        "lab/memory.js",
        "lab/starters.js",
        "lab/grading.js",
        "lab/saving.js",
        "lab/lab.js"
    );
    document("polhode lab", web!("lab.css"), &body, script)
}
