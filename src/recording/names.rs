//! What a column's name says that it holds.

/// The components are numbered w, x, y, z; row by row; yaw, pitch, roll; and x, y, z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Time,
    Quaternion,
    Matrix,
    Euler,
    Angle,
    Omega,
    Position,
    Velocity,
}

impl Quantity {
    pub const ALL: [Self; 8] = [
        Self::Time,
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
            Self::Quaternion => &["qw", "qx", "qy", "qz"],
            Self::Matrix => &["r11", "r12", "r13", "r21", "r22", "r23", "r31", "r32", "r33"],
            Self::Euler => &["yaw", "pitch", "roll"],
            Self::Angle => &["angle"],
            Self::Omega => &["wx", "wy", "wz"],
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
    /// The factor to SI, if the name has a unit.
    pub unit: Option<f64>,
    pub in_world: bool,
    /// Whether the name counts only when no other column has this role, as a bare `x` does.
    pub is_fallback: bool,
}

const DEGREE: f64 = std::f64::consts::PI / 180.0;

/// A name in lower case with no punctuation, its unit, and whether it says "world".
fn simplified(name: &str) -> (String, Option<f64>, bool) {
    let name = name.to_lowercase().replace('°', " deg ").replace('ω', "w").replace('θ', "theta");
    let (mut bare, mut unit, mut in_world) = (String::new(), None, false);
    for word in name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_first = bare.is_empty();
        match word {
            "world" | "global" | "inertial" => in_world = true,
            "body" | "local" | "pose" => {}
            "deg" | "degs" | "degree" | "degrees" | "dps" if !is_first => unit = Some(DEGREE),
            "rad" | "rads" | "radian" | "radians" if !is_first => unit = Some(1.0),
            "ms" | "msec" | "milliseconds" | "mm" if !is_first => unit = Some(1e-3),
            "us" | "µs" | "μs" if !is_first => unit = Some(1e-6),
            "ns" if !is_first => unit = Some(1e-9),
            "cm" if !is_first => unit = Some(1e-2),
            "s" | "sec" | "secs" | "seconds" | "m" | "per" if !is_first => {}
            _ => bare += word,
        }
    }
    (bare, unit, in_world)
}

impl Role {
    /// Takes up the unit and frame that the file's own name for a mapped column declares.
    pub fn under(self, header: &str) -> Self {
        let (_, unit, in_world) = simplified(header);
        Self { unit: self.unit.or(unit), in_world: self.in_world || in_world, ..self }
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
            "wb",
        ],
    ),
    (Quantity::Position, &["p", "pos", "position", "com"]),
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
        "w" | "x" | "y" | "z" if bare_quaternion => Some((Quantity::Quaternion, "wxyz".find(bare)?)),
        "x" | "y" | "z" => Some((Quantity::Position, "xyz".find(bare)?)),
        "psi" | "theta" | "phi" if greek_euler => {
            Some((Quantity::Euler, ["psi", "theta", "phi"].iter().position(|it| *it == bare)?))
        }
        "theta" | "rotation" | "orientation" => Some((Quantity::Angle, 0)),
        "spin" | "omega" | "w" | "angvel" | "angularvelocity" => Some((Quantity::Omega, 2)),
        _ => None,
    };
    let role = |(bare, unit, in_world): &(String, Option<f64>, bool)| {
        let bare = bare.strip_prefix("euler").unwrap_or(bare);
        let (quantity, component) = preferred(bare).or_else(|| fallback(bare))?;
        // Of ω in both frames, the body's is used.
        Some(Role {
            quantity,
            component,
            unit: *unit,
            in_world: *in_world,
            is_fallback: preferred(bare).is_none() || *in_world,
        })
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
