//! The one list of methods, which parsing, `list`, the docs and the order tests all read.

use super::batch::Components;
use super::family::{Entry, Family};
use super::{Method, name, preset, resolve};
use crate::backend::{Backend, EulerAngles, ExpMap, GramSchmidtMatrix, PolarMatrix, QuaternionDerivative};
use crate::base::error::{Error, Result};
use crate::base::text::{quoted, suggestion};
use crate::method::engine::ENGINES;
use crate::method::mistake::{
    GyroSign, InPlace, MissingHalf, Mistake, RatesAsAngles, RealPart, SkewTypo, WholeAngle, WithWrongRate,
};
use crate::method::rule::Rule;
use crate::method::scheme::{self, Composed, Invariant, SemiImplicit, Staggered};

/// The backends, schemes, whole methods and engine presets that method names can use.
#[derive(Clone)]
pub struct Catalogue {
    pub(crate) families: Vec<Family>,
    /// The methods that bring their own backend, such as `split2`.
    pub(crate) whole_methods: Vec<Entry>,
}

/// A backend that stores a quaternion, vectorised under the schemes that engines use.
fn on_quaternion<B: Backend<State<f64>: Components<f64>, State<f32>: Components<f32>>>() -> Family {
    Family::new::<B>()
        .vectorised::<B, SemiImplicit>()
        .vectorised::<B, scheme::Rk4>()
        .vectorised::<B, scheme::GyroExplicit>()
        .vectorised::<B, scheme::GyroRescaled>()
        .with_mistake::<B, GyroSign>(Mistake::GyroSign)
}

/// The mistakes in a quaternion's turn.
fn with_wrong_turns(family: Family) -> Family {
    family
        .with_wrong_turn::<QuaternionDerivative, InPlace<SemiImplicit, false>>(Mistake::InPlace)
        .with_wrong_turn::<QuaternionDerivative, InPlace<SemiImplicit, true>>(Mistake::InPlaceWorld)
        .with_wrong_turn::<QuaternionDerivative, RealPart<SemiImplicit>>(Mistake::RealPart)
        .with_mistake::<QuaternionDerivative, InPlace<scheme::GyroExplicit, false>>(Mistake::InPlace)
        .with_mistake::<QuaternionDerivative, InPlace<scheme::GyroExplicit, true>>(Mistake::InPlaceWorld)
        .with_mistake::<QuaternionDerivative, RealPart<scheme::GyroExplicit>>(Mistake::RealPart)
}

impl Catalogue {
    /// Everything that `polhode list` shows.
    pub fn standard() -> Self {
        let euler = Family::new::<EulerAngles>()
            .vectorised::<EulerAngles, SemiImplicit>()
            .with_wrong_turn::<WithWrongRate<EulerAngles, RatesAsAngles>, SemiImplicit>(
                Mistake::RatesAsAngles,
            );

        let mut quaternion = on_quaternion::<QuaternionDerivative>()
            .with_scheme::<QuaternionDerivative, scheme::GyroForward>()
            .vectorised::<QuaternionDerivative, scheme::GyroForward>()
            .with_scheme::<QuaternionDerivative, scheme::GyroRk2>()
            .with_scheme::<QuaternionDerivative, scheme::GyroHeun>()
            .with_scheme::<QuaternionDerivative, scheme::GyroAb2>()
            .with_scheme::<QuaternionDerivative, scheme::GyroAb3>()
            .with_wrong_turn::<WithWrongRate<QuaternionDerivative, MissingHalf>, SemiImplicit>(
                Mistake::MissingHalf,
            );
        quaternion = with_wrong_turns(quaternion);
        // A normalised quaternion step turns the body by exactly the angle by which this scheme
        // turns M the other way, so L = R M does not change.
        quaternion.entry_mut::<QuaternionDerivative, scheme::GyroMidpoint>().facts.conserves =
            &[Invariant::Energy, Invariant::Momentum];

        let mut matrix = Family::new::<GramSchmidtMatrix>()
            .vectorised::<GramSchmidtMatrix, SemiImplicit>()
            .with_wrong_turn::<WithWrongRate<GramSchmidtMatrix, SkewTypo>, SemiImplicit>(
            Mistake::SkewTypo,
        );
        matrix.polar = Some(Box::new(
            Family::new::<PolarMatrix>()
                .with_wrong_turn::<WithWrongRate<PolarMatrix, SkewTypo>, SemiImplicit>(Mistake::SkewTypo),
        ));

        let exp_map = on_quaternion::<ExpMap>()
            .with_wrong_turn::<WithWrongRate<ExpMap, WholeAngle>, SemiImplicit>(Mistake::WholeAngle)
            .with_mistake::<WithWrongRate<ExpMap, WholeAngle>, scheme::GyroExplicit>(Mistake::WholeAngle);

        Self {
            families: vec![euler, quaternion, matrix, exp_map],
            whole_methods: vec![
                Entry::new::<scheme::Angle, scheme::Planar>(),
                Entry::new::<ExpMap, Composed<scheme::Split2>>(),
                Entry::new::<ExpMap, Composed<scheme::Split4>>(),
                Entry::new::<ExpMap, Composed<scheme::Split6>>(),
                Entry::new::<ExpMap, scheme::SplitExact>(),
                Entry::new::<ExpMap, Composed<scheme::BlanesMoan4>>(),
                Entry::new::<ExpMap, Composed<scheme::BlanesMoan6>>(),
                Entry::vectorised::<ExpMap, scheme::NoSquish>(),
                Entry::new::<ExpMap, scheme::Dmv<2>>(),
                Entry::new::<ExpMap, scheme::Dmv<4>>(),
                Entry::new::<ExpMap, scheme::Dmv<6>>(),
                Entry::new::<ExpMap, scheme::Dmv<8>>(),
                Entry::new::<ExpMap, scheme::Dmv<10>>(),
                Entry::new::<ExpMap, scheme::SimoWong>(),
                Entry::new::<GramSchmidtMatrix, scheme::Gauss4>(),
                Entry::new::<ExpMap, scheme::Cf4>(),
                Entry::new::<ExpMap, scheme::Buss>(),
                Entry::new::<ExpMap, Staggered<scheme::Spiral>>(),
                Entry::new::<ExpMap, Staggered<scheme::Omelyan>>(),
            ],
        }
    }

    /// Adds a backend, under every scheme and in both precisions.
    ///
    /// It takes the place of anything that has its name, so a later release cannot break it. The
    /// presets keep the backends that they were verified with.
    ///
    /// # Panics
    ///
    /// If [`Backend::NAME`] holds anything but lower-case letters, digits and hyphens.
    #[must_use]
    pub fn with<B: Backend>(mut self) -> Self {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        assert!(
            !B::NAME.is_empty() && B::NAME.chars().all(allowed),
            "{:?} cannot be part of a method name",
            B::NAME
        );
        self.families.retain(|family| family.name != B::NAME);
        self.whole_methods.retain(|whole| whole.facts.name != B::NAME);
        self.families.push(Family::new::<B>());
        self
    }

    /// The method that a name such as `exp-map+rk4+f32` stands for.
    ///
    /// Letter case is ignored, and an underscore counts as a hyphen.
    pub fn method(&self, name: &str) -> Result<Method> {
        let parts = name::parts(name)?;
        let (head, rest) = (parts[0].as_str(), &parts[1..]);
        let schemes = self.scheme_and_rule_names();
        if let Some(family) = self.families.iter().find(|family| family.name == head) {
            resolve::combination(family, name::read_choices(family.name, rest, &schemes)?, &self.families)
        } else if let Some(entry) = self.whole_methods.iter().find(|entry| entry.facts.name == head) {
            resolve::whole_method(entry, name::read_choices(entry.facts.name, rest, &schemes)?)
        } else if let Some(engine) = ENGINES.iter().find(|engine| engine.name == head) {
            preset::with_options(engine, rest)
        } else {
            Err(self.unknown_head(head))
        }
    }

    fn unknown_head(&self, head: &str) -> Error {
        if matches!(head, "all" | "engines") {
            let message = format!(
                "`{head}` is a group of methods, which stands alone after `--method`, and takes no option"
            );
            return Error::input(message, "name the methods one by one; `polhode list` shows them");
        }
        if matches!(head, "unity" | "unreal" | "chaos" | "isaac" | "havok" | "box2d") {
            let message = format!("there is no preset for `{head}`, since that engine was not recorded");
            return Error::input(
                message,
                "`polhode grade` on a trajectory from it finds any method that takes its steps",
            );
        }
        let backend = match head {
            "polar" => Some("skew-matrix"),
            "f32" => Some("quaternion"),
            _ => self.scheme_and_rule_names().contains(&head).then_some("quaternion"),
        };
        if let Some(backend) = backend {
            let message = format!("`{head}` needs a backend before it");
            return Error::input(message, format!("did you mean `{backend}+{head}`?"));
        }
        let backends = self.families.iter().map(|family| family.name);
        let whole_methods = self.whole_methods.iter().map(|entry| entry.facts.name);
        let presets = ENGINES.iter().map(|engine| engine.name);
        let known: Vec<_> = backends.chain(whole_methods).chain(presets).chain(["all", "engines"]).collect();
        Error::input(format!("unknown method {}", quoted(head)), suggestion(head, &known))
    }

    /// The schemes that at least one backend has.
    pub(crate) fn scheme_names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for entry in self.families.iter().flat_map(|family| &family.schemes) {
            if !names.contains(&entry.facts.name) {
                names.push(entry.facts.name);
            }
        }
        names
    }

    fn scheme_and_rule_names(&self) -> Vec<&'static str> {
        let schemes = self.scheme_names();
        let rules = Rule::ALL.into_iter().filter_map(Rule::name).filter(|rule| !schemes.contains(rule));
        [schemes.clone(), rules.collect()].concat()
    }

    /// Every backend and repair under every rule for a gyro.
    pub(crate) fn gyro_methods(&self) -> Vec<Method> {
        let polar =
            self.families.iter().filter(|it| it.polar.is_some()).map(|it| format!("{}+polar", it.name));
        let backends: Vec<_> = self.families.iter().map(|it| it.name.to_owned()).chain(polar).collect();
        let names = |rule: Rule| {
            backends.iter().map(move |it| rule.name().map_or(it.clone(), |rule| format!("{it}+{rule}")))
        };
        self.known(Rule::ALL.into_iter().flat_map(names))
    }

    /// Every backend and repair under every scheme, then the whole methods, then the presets. The rules
    /// for a gyro, which no body takes, are left out.
    pub fn methods(&self) -> Vec<Method> {
        let mut names = Vec::new();
        for family in &self.families {
            for repair in ["", "+polar"].into_iter().take(1 + usize::from(family.polar.is_some())) {
                names.extend(
                    family.schemes.iter().map(|it| format!("{}+{}{repair}", family.name, it.facts.name)),
                );
            }
        }
        names.extend(self.whole_methods.iter().map(|whole| whole.facts.name.to_owned()));
        names.extend(ENGINES.iter().map(|engine| engine.name.to_owned()));
        self.known(names)
    }

    /// The methods among `names` that this catalogue has.
    pub(crate) fn known<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> Vec<Method> {
        names.into_iter().filter_map(|name| self.method(name.as_ref()).ok()).collect()
    }

    /// A mistake on the first backend that can make it.
    pub(crate) fn with_mistake(&self, name: &str) -> Option<Method> {
        let names =
            ["quaternion", "exp-map", "euler-angles", "skew-matrix"].map(|it| format!("{it}+mistake={name}"));
        self.known(names).into_iter().next()
    }

    /// What `--method engines` stands for: each engine as it comes.
    pub(crate) fn engines(&self) -> Vec<Method> {
        self.known(ENGINES.iter().filter(|engine| engine.is_main).map(|engine| engine.name))
    }

    /// What `--method all` stands for: each backend, one good method of each kind and order, and the
    /// cheapest on each of the problems in `docs/choosing.md`; and on prescribed motion, each rule.
    pub(crate) fn spread(&self) -> Vec<Method> {
        let better = [
            "quaternion+midpoint",
            "quaternion+gyro-midpoint",
            "quaternion+rk4",
            "exp-map+rk4",
            "split2",
            "split4",
            "split6",
            "split-exact",
            "quaternion+gyro-rk4",
            "blanes-moan4",
            "blanes-moan6",
            "dmv10",
        ];
        let mut all = self.known(self.families.iter().map(|family| family.name).chain(better));
        let rules = Rule::ALL.into_iter().filter(|&rule| rule != Rule::Explicit).filter_map(Rule::name);
        all.extend(self.known(rules.map(|rule| format!("exp-map+{rule}"))));
        all
    }
}

impl std::fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.families.iter().map(|family| family.name)).finish()
    }
}
