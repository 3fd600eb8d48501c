//! The catalogue in words, for `polhode list` and for `docs/methods.md`.

use super::table::Table;
use crate::engine::ENGINES;
use crate::method::{Catalogue, Method, OPTIONS, PRESET_OPTIONS};
use crate::mistake::Mistake;

impl Catalogue {
    /// Each part of a method's name, as a heading and a table.
    pub(crate) fn sections(&self) -> Vec<(&'static str, Table)> {
        let mut backends = Table::new(&["backend", "what it stores"], 0..0);
        self.families.iter().for_each(|family| backends.row([family.name, family.summary]));

        let header = |name| [name, "order, free", "order, loaded", "keeps when free", "what it does"];
        let mut schemes = Table::new(&header("scheme"), 0..0);
        for name in self.scheme_names() {
            let polar = self
                .families
                .iter()
                .filter(|family| family.polar.is_some())
                .map(|family| format!("{}+polar", family.name));
            let backends: Vec<_> =
                self.families.iter().map(|family| family.name.to_owned()).chain(polar).collect();
            let method = |backend: &'_ String| {
                Some((self.method(&format!("{backend}+{name}")).ok()?, backend.clone()))
            };
            let methods: Vec<_> = backends.iter().filter_map(method).collect();
            // Order belongs to the pair, so a scheme gets a row for each behaviour that it has.
            let mut groups: Vec<([String; 3], Vec<&str>)> = Vec::new();
            for (method, backend) in &methods {
                let claims = claims(method);
                match groups.iter_mut().find(|(known, _)| *known == claims) {
                    Some((_, backends)) => backends.push(backend),
                    None => groups.push((claims, vec![backend])),
                }
            }
            let summary = methods[0].0.facts.summary;
            for (row, (claims, backends)) in groups.iter().enumerate().rev() {
                let with = format!("with {}", crate::text::listed(backends, "or"));
                let about = match (groups.len(), row + 1 == groups.len()) {
                    (1, _) => summary.to_owned(),
                    (_, true) => format!("{summary}; {with}"),
                    (_, false) => format!("The same, {with}"),
                };
                schemes.row([name.to_owned()].into_iter().chain(claims.clone()).chain([about]));
            }
        }

        let mut whole_methods = Table::new(&header("method"), 0..0);
        for method in self.known(self.whole_methods.iter().map(|entry| entry.facts.name)) {
            whole_methods.row(
                [method.to_string()]
                    .into_iter()
                    .chain(claims(&method))
                    .chain([method.facts.summary.to_owned()]),
            );
        }
        let mut options = Table::new(&["option", "what it does"], 0..0);
        OPTIONS.iter().for_each(|&(name, summary)| options.row([name, summary]));
        let mut presets = Table::new(&["preset", "verified against"], 0..0);
        ENGINES.iter().for_each(|engine| presets.row([engine.name, engine.verified_against]));
        let mut settings = Table::new(&["option", "what it does"], 0..0);
        PRESET_OPTIONS.iter().for_each(|&(name, summary)| settings.row([name, summary]));
        let mut mistakes = Table::new(&["mistake", "the slip", "needs"], 0..0);
        Mistake::ALL.map(Mistake::describe).iter().for_each(|it| mistakes.row([it.name, it.slip, it.needs]));
        vec![
            ("Backends", backends),
            ("Schemes", schemes),
            ("Options", options),
            ("Whole methods", whole_methods),
            ("Engine presets", presets),
            ("Options of presets", settings),
            ("Mistakes", mistakes),
        ]
    }

    /// The text of `docs/methods.md`.
    pub(crate) fn markdown(&self) -> String {
        let sections =
            self.sections().into_iter().map(|(title, table)| format!("\n## {title}\n\n{}", table.markdown()));
        include_str!("methods-preface.md").to_owned() + &sections.collect::<String>()
    }
}

fn claims(method: &Method) -> [String; 3] {
    let keeps: Vec<_> = method.conserves().iter().map(ToString::to_string).collect();
    let keeps = if keeps.is_empty() { "-".to_owned() } else { keeps.join(", ") };
    [method.free_order().to_string(), method.loaded_order().to_string(), keeps]
}
