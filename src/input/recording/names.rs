//! What a column's name says that it holds.

use super::units::Units;

/// The components are numbered w, x, y, z; row by row; yaw, pitch, roll; and x, y, z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Time,
    /// A count of steps, in place of the time.
    Frame,
    Quaternion,
    Matrix,
    Euler,
    Angle,
    Omega,
    Position,
    Velocity,
    /// The rotation that a gyroscope measured since the row before. Only a log has it.
    Increment,
}

impl Quantity {
    /// Those of a trajectory.
    pub const ALL: [Self; 9] = [
        Self::Time,
        Self::Frame,
        Self::Quaternion,
        Self::Matrix,
        Self::Euler,
        Self::Angle,
        Self::Omega,
        Self::Position,
        Self::Velocity,
    ];

    /// The plain name of each component.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Time => &["t"],
            Self::Frame => &["frame"],
            Self::Quaternion => &["qw", "qx", "qy", "qz"],
            Self::Matrix => &["r11", "r12", "r13", "r21", "r22", "r23", "r31", "r32", "r33"],
            Self::Euler => &["yaw", "pitch", "roll"],
            Self::Angle => &["angle"],
            Self::Omega | Self::Increment => &["wx", "wy", "wz"],
            Self::Position => &["px", "py", "pz"],
            Self::Velocity => &["vx", "vy", "vz"],
        }
    }
}

/// One component of a quantity, with what its name declares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub quantity: Quantity,
    pub component: usize,
    pub units: Units,
    /// `None` if the name gives no frame.
    pub in_world: Option<bool>,
    /// Whether the name counts only when no other column has this role, as a bare `x` does.
    pub is_fallback: bool,
}

/// A name in lower case with no punctuation, its units, and whether it says "world" or "body".
pub(super) fn simplified(name: &str) -> (String, Units, Option<bool>) {
    let spellings = [("°", " deg "), ("ω", "w"), ("θ", "theta"), ("s^-1", "/s"), ("s⁻¹", "/s")];
    // EuRoC names the sensor's frame S and the world's R.
    let frames = [("_rs_r_", "_world_"), ("_rs_s_", "_body_"), ("_rs_", "_")];
    let name =
        spellings.iter().chain(&frames).fold(name.to_lowercase(), |name, (from, to)| name.replace(from, to));
    let (mut bare, mut units, mut in_world) = (String::new(), Units::default(), None);
    for word in name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        match word {
            "world" | "global" | "inertial" => in_world = Some(true),
            "body" | "local" => in_world = in_world.or(Some(false)),
            // The paths of ROS's messages.
            "pose" | "field" | "twist" | "transform" | "header" => {}
            _ if !bare.is_empty() && units.read(word) => {}
            _ => bare += word,
        }
    }
    (bare, units, in_world)
}

/// The units in one cell of a row of units.
pub(super) fn units_in(cell: &str) -> Units {
    simplified(&format!("a {cell}")).1
}

impl Role {
    /// Takes up the units and the frame that the file's own name for a mapped column declares.
    pub fn under(self, header: &str) -> Self {
        let (_, units, in_world) = simplified(header);
        Self { units: self.units.or(units), in_world: self.in_world.or(in_world), ..self }
    }

    /// The factor to SI, if a unit of this quantity was declared.
    pub fn unit(&self) -> Option<f64> {
        let units = self.units;
        match self.quantity {
            Quantity::Time => units.time,
            Quantity::Euler | Quantity::Angle | Quantity::Increment => units.angle,
            Quantity::Omega => units.per_time(units.angle),
            Quantity::Position => units.length,
            Quantity::Velocity => units.per_time(units.length),
            Quantity::Frame | Quantity::Quaternion | Quantity::Matrix => None,
        }
    }

    /// A unit of another dimension shows another quantity: `yaw_deg_s` is no angle, and `t_deg` no time.
    fn has_fitting_units(&self) -> bool {
        let Units { angle, length, time } = self.units;
        let foreign = match self.quantity {
            Quantity::Time => [angle, length],
            Quantity::Euler | Quantity::Angle | Quantity::Increment => [length, time],
            Quantity::Omega => [length, None],
            Quantity::Position => [angle, time],
            Quantity::Velocity => [angle, None],
            Quantity::Frame | Quantity::Quaternion | Quantity::Matrix => [angle.or(length), time],
        };
        foreign == [None; 2]
    }
}

const PREFIXES: [(Quantity, &[&str]); 4] = [
    (
        Quantity::Quaternion,
        &["q", "quat", "quaternion", "rot", "rotation", "orientation", "ori", "orient", "att", "attitude"],
    ),
    (
        Quantity::Omega,
        &[
            "w",
            "omega",
            "om",
            "angvel",
            "angularvelocity",
            "angularvel",
            "angvelocity",
            "av",
            "avel",
            "gyro",
            "spin",
            "angular",
            "wb",
        ],
    ),
    (Quantity::Position, &["p", "pos", "position", "com", "translation"]),
    (Quantity::Velocity, &["v", "vel", "velocity", "linvel", "linearvelocity"]),
];

/// Each column's role, if it has one. Some names depend on their neighbours.
pub(super) fn roles(names: &[&str]) -> Vec<Option<Role>> {
    let simple: Vec<_> = names.iter().map(|name| simplified(name)).collect();
    let has = |name: &str| simple.iter().any(|(bare, ..)| bare == name);
    let from_zero = simple.iter().any(|(bare, ..)| matrix_entry(bare) == Some((0, 0)));
    let bare_quaternion = ["w", "x", "y", "z"].into_iter().all(has) && !has("qw");
    let greek_euler = has("psi") && has("phi");
    let preferred = |bare: &str| match bare {
        "t" | "time" => Some((Quantity::Time, 0)),
        "yaw" | "pitch" | "roll" => {
            Some((Quantity::Euler, Quantity::Euler.names().iter().position(|name| *name == bare)?))
        }
        "angle" => Some((Quantity::Angle, 0)),
        "frame" | "step" => Some((Quantity::Frame, 0)),
        _ if let Some(axis) =
            bare.strip_prefix("angularratewrtei").or(bare.strip_prefix("bodyangularratewrtei")) =>
        {
            Some((Quantity::Omega, ["roll", "pitch", "yaw"].iter().position(|it| *it == axis)?))
        }
        _ if let Some((row, column)) = matrix_entry(bare) => {
            let index = |digit: usize| digit.checked_sub(usize::from(!from_zero)).filter(|&index| index < 3);
            Some((Quantity::Matrix, 3 * index(row)? + index(column)?))
        }
        _ => PREFIXES.iter().find_map(|&(quantity, prefixes)| {
            let axes = if quantity == Quantity::Quaternion { "wxyz" } else { "xyz" };
            let component = axes
                .chars()
                .position(|axis| bare.strip_suffix(axis).is_some_and(|it| prefixes.contains(&it)))?;
            Some((quantity, component))
        }),
    };
    let fallback = |bare: &str| match bare {
        "timestamp" | "seconds" | "sec" | "secs" | "simtime" | "elapsed" | "elapsedtime" => {
            Some((Quantity::Time, 0))
        }
        // With its fraction in another column, a stamp would be read as whole seconds.
        "stamp" if !["stampnanosec", "stampnsec", "stampnsecs"].into_iter().any(has) => {
            Some((Quantity::Time, 0))
        }
        "w" | "x" | "y" | "z" if bare_quaternion => Some((Quantity::Quaternion, "wxyz".find(bare)?)),
        "x" | "y" | "z" => Some((Quantity::Position, "xyz".find(bare)?)),
        "psi" | "theta" | "phi" if greek_euler => {
            Some((Quantity::Euler, ["psi", "theta", "phi"].iter().position(|it| *it == bare)?))
        }
        "theta" | "rotation" | "orientation" => Some((Quantity::Angle, 0)),
        "spin" | "omega" | "w" | "angvel" | "angularvelocity" => Some((Quantity::Omega, 2)),
        _ => None,
    };
    let role = |(bare, units, in_world): &(String, Units, Option<bool>)| {
        let is_named_angle = |rest: &&str| Quantity::Euler.names().contains(rest);
        let angle =
            ["eulerangles", "eulerangle"].iter().find_map(|it| bare.strip_prefix(it).filter(is_named_angle));
        let bare = angle.or(bare.strip_prefix("euler")).unwrap_or(bare);
        let (quantity, component) = preferred(bare).or_else(|| fallback(bare))?;
        // Of ω in both frames, the body's is used.
        Some(Role {
            quantity,
            component,
            units: *units,
            in_world: *in_world,
            is_fallback: preferred(bare).is_none() || *in_world == Some(true),
        })
        .filter(Role::has_fitting_units)
    };
    simple.iter().map(role).collect()
}

/// The two digits of a name such as `r12` or `m00`.
fn matrix_entry(bare: &str) -> Option<(usize, usize)> {
    let prefix = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    let &[row, column] = &bare.as_bytes()[prefix.len()..] else { return None };
    let is_matrix = ["r", "m", "rot", "rotation", "mat", "matrix", "dcm"].contains(&prefix);
    is_matrix.then(|| (usize::from(row - b'0'), usize::from(column - b'0')))
}

/// Whether a name is one of `q0` to `q4`, which do not say where w is.
pub(super) fn is_numbered_quaternion(name: &str) -> bool {
    let (bare, ..) = simplified(name);
    bare.strip_suffix(['0', '1', '2', '3', '4']).is_some_and(|prefix| PREFIXES[0].1.contains(&prefix))
}
