//! An engine with its settings, and what follows from them.

use super::{Engine, EngineScheme, Piece, SpeedLimit, Step, Tuning};
use crate::method::scheme::{Cost, Facts, Invariant, Order};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Preset {
    pub engine: &'static Engine,
    pub tuning: Tuning,
}

impl Engine {
    /// The engine with its default settings.
    pub fn preset(&'static self) -> Preset {
        Preset { engine: self, tuning: self.defaults }
    }

    /// The pieces of one step, whatever the settings. None, if the step is a scheme.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Clone {
        let lists = match self.step {
            Step::Pieces(pieces) => [pieces.each_substep, pieces.after_substeps],
            Step::Scheme(_) => [&[][..]; 2],
        };
        lists.into_iter().flatten().copied()
    }

    pub fn has_gyroscopic_term(&self) -> bool {
        matches!(self.step, Step::Scheme(_)) || self.pieces().any(Piece::is_gyroscopic)
    }
}

impl Preset {
    pub fn damping(&self) -> f64 {
        self.tuning.damping.unwrap_or(0.0)
    }

    /// Whether its damping is the fraction of the angular velocity that is lost in a second, and not the rate of that loss.
    pub fn damps_by_share(&self) -> bool {
        self.engine.pieces().any(|piece| piece == Piece::DampPower)
    }

    /// The rate at which the angular velocity decays, in 1/s.
    pub fn damping_rate(&self) -> f64 {
        if self.damps_by_share() { -(-self.damping()).ln_1p() } else { self.damping() }
    }

    /// The setting that gives such a rate.
    pub fn damping_for(&self, rate: f64) -> f64 {
        if self.damps_by_share() { -(-rate).exp_m1() } else { rate }
    }

    pub fn substeps(&self) -> u32 {
        self.tuning.substeps.unwrap_or(1)
    }

    pub fn tumbles(&self) -> bool {
        self.tuning.gyro.unwrap_or(self.engine.has_gyroscopic_term())
    }

    /// Whether the settings leave a piece in the step.
    pub(super) fn runs(&self, piece: Piece) -> bool {
        match piece {
            Piece::Clamp | Piece::Clip => self.tuning.speed_limit != Some(SpeedLimit::Off),
            _ if piece.is_damping() => self.damping() > 0.0,
            _ => self.tumbles() || !piece.is_gyroscopic(),
        }
    }

    #[must_use]
    pub fn undamped(mut self) -> Self {
        self.tuning.damping = self.tuning.damping.map(|_| 0.0);
        self
    }

    /// With the gyroscopic term switched, if the engine has that switch.
    #[must_use]
    pub fn with_gyro(mut self, is_on: bool) -> Self {
        self.tuning.gyro = self.tuning.gyro.map(|_| is_on);
        self
    }

    /// As near to the true equations as the engine's switches go.
    #[must_use]
    pub fn at_its_best(self) -> Self {
        self.undamped().with_gyro(true)
    }

    /// The engine's name, with each setting that differs from the one in `base`.
    pub fn spelling(&self, base: &Tuning) -> String {
        let Tuning { gyro, damping, speed_limit, substeps } = self.tuning;
        let options = [
            gyro.filter(|_| gyro != base.gyro).map(|it| format!("gyro={}", if it { "on" } else { "off" })),
            damping.filter(|_| damping != base.damping).map(|c| format!("damping={}", shortest(c))),
            speed_limit.filter(|_| speed_limit != base.speed_limit).and_then(|limit| match limit {
                SpeedLimit::At(limit) => Some(format!("max-spin={}", shortest(limit))),
                SpeedLimit::Off => Some("max-spin=off".to_owned()),
                SpeedLimit::PerStep => None,
            }),
            substeps.filter(|_| substeps != base.substeps).map(|n| format!("substeps={n}")),
        ];
        options.iter().flatten().fold(self.engine.name.to_owned(), |name, option| name + "+" + option)
    }

    /// The canonical name, which leaves out the defaults.
    pub fn name(&self) -> String {
        self.spelling(&self.engine.defaults)
    }

    /// A general method that takes the same steps without torque and below the engine's limits.
    pub fn general_method(&self) -> Option<String> {
        let mut pieces = self.engine.pieces();
        let name = match self.engine.step {
            Step::Scheme(EngineScheme::GyroRk4OnExactExpMap) => "exp-map+gyro-rk4".to_owned(),
            Step::Scheme(EngineScheme::GyroForwardOnQuaternion) => "quaternion+gyro-forward".to_owned(),
            Step::Scheme(EngineScheme::NoSquish) => "no-squish".to_owned(),
            Step::Scheme(EngineScheme::Richardson) => return None,
            Step::Pieces(_) => {
                let backend = pieces.clone().find_map(Piece::general_backend)?;
                let scheme =
                    if self.tumbles() { pieces.find_map(Piece::general_scheme)? } else { "gyro-off" };
                let substeps = (self.substeps() > 1).then(|| format!("+substeps={}", self.substeps()));
                format!("{backend}+{scheme}{}", substeps.unwrap_or_default())
            }
        };
        (self.damping() == 0.0).then_some(name)
    }

    /// What holds below the engine's limits, for a step that is a list of pieces.
    pub fn facts(&self) -> Facts {
        let gyroscopic = self.engine.pieces().find(|&piece| piece.is_gyroscopic() && self.tumbles());
        let summary = match (gyroscopic, self.damping() > 0.0) {
            (None, true) => "No gyroscopic term, so the body never tumbles; damped",
            (None, false) => "No gyroscopic term, so the body never tumbles",
            (Some(_), true) => "A first-order step on Euler's equations; damped",
            (Some(_), false) => "A first-order step on Euler's equations",
        };
        let running = self.engine.pieces().filter(|&piece| self.runs(piece));
        let cost = Cost { free: 0.5 + running.map(Piece::cost).sum::<f64>(), loads: Some(1) };
        let facts = Facts {
            cost,
            tumbles: self.tumbles(),
            ..Facts::on_angular_velocity(self.engine.name, 1, summary)
        };
        match gyroscopic.filter(|_| self.damping() == 0.0) {
            None => facts.with_order(Order::None),
            Some(Piece::Rescaled) => Facts { conserves: &[Invariant::MomentumSize], ..facts },
            Some(_) => facts,
        }
    }
}

/// The fewest digits that read back as the same number, and no `+`, which would cut the name.
fn shortest(value: f64) -> String {
    if value == 0.0 || (1e-5..1e10).contains(&value) { value.to_string() } else { format!("{value:e}") }
}
