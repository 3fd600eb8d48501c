//! `BACKEND[+SCHEME][+OPTION…]` into a method, and back into its canonical spelling.

use super::catalogue::{Entry, Family, Kernel};
use super::preset::{PRESETS, Preset};
use super::{Catalogue, Method};
use crate::error::{Error, Result};
use crate::mistake::Mistake;
use crate::text::{quoted, suggestion};

/// Each option, as it is written, and what it does.
pub(crate) const OPTIONS: [(&str, &str); 6] = [
    ("polar", "Repair skew-matrix to the nearest rotation, instead of by Gram–Schmidt"),
    ("no-repair", "Never repair the orientation"),
    ("repair-every=N", "Repair it once in N steps"),
    ("substeps=N", "Make each step as N equal ones"),
    ("f32", "Compute in single precision"),
    ("mistake=NAME", "Make one deliberate slip"),
];

/// The choices that a name makes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recipe {
    /// A backend or a whole method.
    pub base: &'static str,
    /// `None` for the default, and for a whole method.
    pub scheme: Option<&'static str>,
    pub polar: bool,
    /// `None` for never.
    pub repair_every: Option<u32>,
    pub substeps: u32,
    pub single: bool,
    pub mistake: Option<Mistake>,
}

impl Recipe {
    fn plain(base: &'static str) -> Self {
        Self {
            base,
            scheme: None,
            polar: false,
            repair_every: Some(1),
            substeps: 1,
            single: false,
            mistake: None,
        }
    }

    pub fn spelling(&self) -> String {
        let parts = [
            Some(self.base.to_owned()),
            self.scheme.map(str::to_owned),
            self.polar.then(|| "polar".to_owned()),
            match self.repair_every {
                None => Some("no-repair".to_owned()),
                Some(1) => None,
                Some(n) => Some(format!("repair-every={n}")),
            },
            (self.substeps > 1).then(|| format!("substeps={}", self.substeps)),
            self.single.then(|| "f32".to_owned()),
            self.mistake.map(|mistake| format!("mistake={}", mistake.describe().name)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("+")
    }
}

pub(super) fn parse(catalogue: &Catalogue, name: &str) -> Result<Method> {
    let name = name.to_lowercase().replace('_', "-");
    let parts: Vec<&str> = name.split('+').map(str::trim).collect();
    if parts.contains(&"") {
        let message = format!("the method name {} has an empty part", quoted(&name));
        return Err(Error::input(message, "write BACKEND[+SCHEME][+OPTION…], such as `exp-map+rk4`"));
    }
    let (head, rest) = (parts[0], &parts[1..]);
    let schemes = &catalogue.families[0].schemes;
    if let Some(family) = catalogue.families.iter().find(|family| family.name == head) {
        combination(family, read_choices(family.name, rest, schemes)?)
    } else if let Some(entry) = catalogue.wholes.iter().find(|whole| whole.facts.name == head) {
        whole(entry, read_choices(entry.facts.name, rest, schemes)?)
    } else if let Some(found) = PRESETS.iter().find(|preset| preset.name == head) {
        preset(catalogue, found, rest)
    } else {
        Err(unknown_head(catalogue, head))
    }
}

fn unknown_head(catalogue: &Catalogue, head: &str) -> Error {
    if catalogue.families[0].schemes.iter().any(|entry| entry.facts.name == head)
        || matches!(head, "f32" | "polar")
    {
        let backend = if head == "polar" { "skew-matrix" } else { "quaternion" };
        let message = format!("`{head}` needs a backend before it");
        return Error::input(message, format!("did you mean `{backend}+{head}`?"));
    }
    let backends = catalogue.families.iter().map(|family| family.name);
    let wholes = catalogue.wholes.iter().map(|whole| whole.facts.name);
    let known: Vec<_> = backends.chain(wholes).chain(PRESETS.iter().map(|preset| preset.name)).collect();
    Error::input(format!("unknown method {}", quoted(head)), suggestion(head, &known))
}

fn read_choices(base: &'static str, parts: &[&str], schemes: &[Entry]) -> Result<Recipe> {
    let mut recipe = Recipe::plain(base);
    let mut made: Vec<(&str, &str)> = Vec::new();
    for &part in parts {
        let (key, value) =
            part.split_once('=').map_or((part, None), |(key, value)| (key.trim(), Some(value.trim())));
        let scheme = schemes.iter().map(|entry| entry.facts.name).find(|&name| name == part);
        match (key, value) {
            _ if scheme.is_some() => recipe.scheme = scheme,
            ("polar", None) => recipe.polar = true,
            ("no-repair", None) => recipe.repair_every = None,
            ("f32", None) => recipe.single = true,
            ("repair-every", _) => recipe.repair_every = Some(whole_number(key, value)?),
            ("substeps", _) => recipe.substeps = whole_number(key, value)?,
            ("mistake", _) => recipe.mistake = Some(mistake(value.unwrap_or(""))?),
            _ => {
                let names = schemes.iter().map(|entry| entry.facts.name);
                let known: Vec<_> = names.chain(OPTIONS.map(|(option, _)| option)).collect();
                return Err(Error::input(
                    format!("unknown scheme or option {}", quoted(part)),
                    suggestion(part, &known),
                ));
            }
        }
        let choice = match key {
            _ if scheme.is_some() => "scheme",
            "no-repair" => "repair-every",
            _ => key,
        };
        if let Some((_, earlier)) = made.iter().find(|(made, _)| *made == choice) {
            let message = format!("{} and {} make the same choice", quoted(earlier), quoted(part));
            return Err(Error::input(message, "keep one of them"));
        }
        made.push((choice, part));
    }
    Ok(recipe)
}

fn whole_number(key: &str, value: Option<&str>) -> Result<u32> {
    value.and_then(|value| value.parse().ok()).filter(|n| (1..=1_000_000_000).contains(n)).ok_or_else(|| {
        Error::input(
            format!("`{key}` needs a whole number from 1 to 1,000,000,000"),
            format!("write it as `{key}=4`"),
        )
    })
}

fn mistake(name: &str) -> Result<Mistake> {
    Mistake::ALL.into_iter().find(|mistake| mistake.describe().name == name).ok_or_else(|| {
        let known = Mistake::ALL.map(|mistake| mistake.describe().name);
        Error::input(format!("unknown mistake {}", quoted(name)), suggestion(name, &known))
    })
}

fn combination(family: &Family, mut recipe: Recipe) -> Result<Method> {
    let family = match (recipe.polar, &family.polar) {
        (false, _) => family,
        (true, Some(_)) if recipe.repair_every.is_none() => {
            return Err(Error::input(
                "`polar` chooses a repair, and `no-repair` makes none",
                "keep one of them",
            ));
        }
        (true, Some(polar)) => polar,
        (true, None) => {
            let message = format!("`polar` repairs a matrix, and `{}` does not store one", family.name);
            return Err(Error::input(message, "remove `polar`, or use `skew-matrix+polar`"));
        }
    };
    let default = &family.schemes[0];
    recipe.scheme = recipe.scheme.filter(|&scheme| scheme != default.facts.name);
    let entry =
        family.schemes.iter().find(|entry| Some(entry.facts.name) == recipe.scheme).unwrap_or(default);
    let mut method = assemble(entry, recipe);
    if let Some(mistake) = method.recipe.mistake.filter(|mistake| !mistake.is_in_loads()) {
        let about = mistake.describe();
        let Some(&(_, launch)) = family.slips.iter().find(|(slip, _)| *slip == mistake) else {
            let message = format!("the mistake `{}` cannot be made in `{}`", about.name, family.name);
            return Err(Error::input(message, format!("it needs {}", about.needs)));
        };
        if method.recipe.scheme.is_some() || method.recipe.single {
            let message =
                format!("the mistake `{}` replaces a part of the semi-implicit step, in f64", about.name);
            return Err(Error::input(message, format!("write `{}+mistake={}`", family.name, about.name)));
        }
        method.kernel = Kernel { launch, run_block: None };
    }
    Ok(method)
}

fn whole(entry: &Entry, recipe: Recipe) -> Result<Method> {
    let mistake = recipe.mistake.filter(|mistake| mistake.is_in_loads());
    if recipe
        != (Recipe {
            single: recipe.single,
            substeps: recipe.substeps,
            mistake,
            ..Recipe::plain(recipe.base)
        })
    {
        return Err(Error::input(
            format!("`{}` is a whole method, with its own scheme, storage and repair", recipe.base),
            "it takes only `substeps=N`, `f32` and a mistake in the loads",
        ));
    }
    Ok(assemble(entry, recipe))
}

fn preset(catalogue: &Catalogue, preset: &'static Preset, options: &[&str]) -> Result<Method> {
    let precision = match options {
        [] => "",
        ["f32"] => "+f32",
        _ => {
            return Err(Error::input(
                format!("the preset `{}` takes no option but `f32`", preset.name),
                format!("to change it, start from what it stands for: `{}`", preset.stands_for),
            ));
        }
    };
    let method = parse(catalogue, &format!("{}{precision}", preset.stands_for))?;
    Ok(Method { name: format!("{}{precision}", preset.name), ..method })
}

fn assemble(entry: &Entry, recipe: Recipe) -> Method {
    let kernel = if recipe.single { entry.single } else { entry.double };
    Method { name: recipe.spelling(), recipe, facts: entry.facts, kernel }
}
