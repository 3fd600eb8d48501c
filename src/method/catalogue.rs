//! The one list of methods, which parsing, `list`, the docs and the order tests all read.

use super::batch::{Components, RunBlock, run_block};
use super::integrator::{Launch, launch};
use super::preset::PRESETS;
use super::{Method, name};
use crate::backend::{Backend, EulerAngles, ExpMap, GramSchmidtMatrix, PolarMatrix, QuaternionDerivative};
use crate::error::Result;
use crate::mistake::{MissingHalf, Mistake, RatesAsAngles, SkewTypo, Slipped, StaleInertia, WrongFrame};
use crate::scheme::{self, Facts, Invariant, Scheme, SemiImplicit};

/// The backends, schemes, whole methods and engine presets that method names can use.
#[derive(Clone)]
pub struct Catalogue {
    pub(crate) families: Vec<Family>,
    pub(crate) wholes: Vec<Entry>,
}

/// A backend under each scheme.
#[derive(Clone)]
pub(crate) struct Family {
    pub name: &'static str,
    pub summary: &'static str,
    /// The first is the default.
    pub schemes: Vec<Entry>,
    pub(super) slips: Vec<(Mistake, Launch)>,
    /// The same backend with the polar repair.
    pub polar: Option<Box<Family>>,
}

/// One backend under one scheme.
#[derive(Clone)]
pub(crate) struct Entry {
    pub facts: Facts,
    pub(super) double: Kernel,
    pub(super) single: Kernel,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub launch: Launch,
    pub run_block: Option<RunBlock>,
}

impl Entry {
    fn new<B: Backend, S: Scheme<B>>() -> Self {
        let kernel = |launch| Kernel { launch, run_block: None };
        Self { facts: S::FACTS, double: kernel(launch::<B, S, f64>), single: kernel(launch::<B, S, f32>) }
    }
}

impl Family {
    fn new<B: Backend>() -> Self {
        let schemes = vec![
            Entry::new::<B, SemiImplicit>(),
            Entry::new::<B, scheme::Explicit>(),
            Entry::new::<B, scheme::Midpoint>(),
            Entry::new::<B, scheme::Rk4>(),
            Entry::new::<B, scheme::GyroOff>(),
            Entry::new::<B, scheme::GyroExplicit>(),
            Entry::new::<B, scheme::GyroImplicit>(),
            Entry::new::<B, scheme::GyroRescaled>(),
            Entry::new::<B, scheme::GyroMidpoint>(),
            Entry::new::<B, scheme::GyroRk4>(),
        ];
        Self { name: B::NAME, summary: B::SUMMARY, schemes, slips: Vec::new(), polar: None }
            .with_slip::<Slipped<B, WrongFrame>, SemiImplicit>(Mistake::WrongFrame)
            .with_slip::<B, StaleInertia>(Mistake::StaleInertia)
    }

    fn with_slip<B: Backend, S: Scheme<B>>(mut self, mistake: Mistake) -> Self {
        self.slips.push((mistake, launch::<B, S, f64>));
        self
    }

    fn entry_mut<B: Backend, S: Scheme<B>>(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.schemes.iter_mut().filter(|entry| entry.facts.name == S::FACTS.name)
    }

    fn vectorised<B, S>(mut self) -> Self
    where
        B: Backend<State<f64>: Components<f64>, State<f32>: Components<f32>>,
        S: Scheme<B>,
    {
        for entry in self.entry_mut::<B, S>() {
            entry.double.run_block = Some(run_block::<B, S, f64>);
            entry.single.run_block = Some(run_block::<B, S, f32>);
        }
        self
    }

    /// A backend that stores a quaternion, under the schemes that engines and batches use.
    fn on_quaternion<B: Backend<State<f64>: Components<f64>, State<f32>: Components<f32>>>() -> Self {
        Self::new::<B>()
            .vectorised::<B, SemiImplicit>()
            .vectorised::<B, scheme::Rk4>()
            .vectorised::<B, scheme::GyroExplicit>()
            .vectorised::<B, scheme::GyroRescaled>()
    }
}

impl Catalogue {
    /// Everything that `polhode list` shows.
    pub fn standard() -> Self {
        let euler = Family::new::<EulerAngles>()
            .vectorised::<EulerAngles, SemiImplicit>()
            .with_slip::<Slipped<EulerAngles, RatesAsAngles>, SemiImplicit>(Mistake::RatesAsAngles);

        let mut quaternion =
            Family::on_quaternion::<QuaternionDerivative>()
                .with_slip::<Slipped<QuaternionDerivative, MissingHalf>, SemiImplicit>(Mistake::MissingHalf);
        // Its turn is the Cayley transform, which undoes exactly the turn that this scheme gives M.
        for entry in quaternion.entry_mut::<QuaternionDerivative, scheme::GyroMidpoint>() {
            entry.facts.conserves = &[Invariant::Energy, Invariant::Momentum];
        }

        let mut matrix = Family::new::<GramSchmidtMatrix>()
            .vectorised::<GramSchmidtMatrix, SemiImplicit>()
            .with_slip::<Slipped<GramSchmidtMatrix, SkewTypo>, SemiImplicit>(Mistake::SkewTypo);
        matrix.polar = Some(Box::new(
            Family::new::<PolarMatrix>()
                .with_slip::<Slipped<PolarMatrix, SkewTypo>, SemiImplicit>(Mistake::SkewTypo),
        ));

        Self {
            families: vec![euler, quaternion, matrix, Family::on_quaternion::<ExpMap>()],
            wholes: vec![
                Entry::new::<scheme::Angle, scheme::Planar>(),
                Entry::new::<ExpMap, scheme::Split2>(),
                Entry::new::<ExpMap, scheme::Split4>(),
                Entry::new::<ExpMap, scheme::Split6>(),
                Entry::new::<ExpMap, scheme::SplitExact>(),
            ],
        }
    }

    /// Adds a backend, under every scheme and in both precisions.
    ///
    /// It takes the place of anything that has its name, so a later release cannot break it.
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
        self.wholes.retain(|whole| whole.facts.name != B::NAME);
        self.families.push(Family::new::<B>());
        self
    }

    /// The method that a name such as `exp-map+rk4+f32` stands for.
    ///
    /// Letter case is ignored, and an underscore counts as a hyphen.
    pub fn method(&self, name: &str) -> Result<Method> {
        name::parse(self, name)
    }

    /// Every backend and repair under every scheme, then the whole methods, then the presets.
    pub fn methods(&self) -> Vec<Method> {
        let mut names = Vec::new();
        for family in &self.families {
            for repair in ["", "+polar"].into_iter().take(1 + usize::from(family.polar.is_some())) {
                names.extend(
                    family.schemes.iter().map(|it| format!("{}+{}{repair}", family.name, it.facts.name)),
                );
            }
        }
        names.extend(self.wholes.iter().map(|whole| whole.facts.name.to_owned()));
        names.extend(PRESETS.iter().map(|preset| preset.name.to_owned()));
        self.known(names)
    }

    /// The methods among `names` that this catalogue has.
    pub(crate) fn known<S: AsRef<str>>(&self, names: impl IntoIterator<Item = S>) -> Vec<Method> {
        names.into_iter().filter_map(|name| self.method(name.as_ref()).ok()).collect()
    }

    /// What `--method all` stands for: each backend, then one good method of each kind and order.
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
        ];
        self.known(self.families.iter().map(|family| family.name).chain(better))
    }
}

impl std::fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.families.iter().map(|family| family.name)).finish()
    }
}
