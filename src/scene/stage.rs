//! What the player and the GIF both show, in units of the body's own reach.

use nalgebra::Vector3;

use super::mesh::{Face, faces, reach};
use super::props::{Prop, PropKind};
use crate::figure::canvas::Colour;
use crate::figure::chart::bounds;
use crate::load::AnyLoad;
use crate::study::{Comparison, Outcome, Sample};

/// The markings of the faces along +x, +y and +z, and then along −x, −y and −z.
pub(super) const FACE_COLOURS: [Colour; 6] = [
    Colour::hex(0xe8703a),
    Colour::hex(0x3fb58f),
    Colour::hex(0x4a9bd6),
    Colour::hex(0xf7d2bd),
    Colour::hex(0xc4e8da),
    Colour::hex(0xcfe3f5),
];

/// A turn between frames of more than this, in radians, no longer looks like the true spin.
pub(super) const ALIASING: f64 = 1.0;

impl PropKind {
    pub(super) fn colour(self) -> Colour {
        Colour::hex(match self {
            Self::Spin => 0xb07500,
            Self::Momentum => 0x1a1a1a,
            Self::Force => 0xc1272d,
            Self::Torque => 0x882255,
            Self::Target => 0x117733,
            Self::Spring | Self::Stem => 0x555555,
            Self::Ring => 0x7b68ae,
        })
    }

    /// What an arrow's tip says.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Spin => "ω",
            Self::Momentum => "L",
            Self::Force => "F",
            Self::Torque => "τ",
            Self::Target => "aim",
            Self::Spring | Self::Ring | Self::Stem => "",
        }
    }
}

pub(super) struct Stage {
    /// In stage units.
    pub faces: Vec<Face>,
    /// Metres to a stage unit.
    pub unit: f64,
    /// The world point at the stage's origin.
    pub origin: Vector3<f64>,
    /// How much a panel must show, from its centre.
    pub radius: f64,
    /// Whether the body travels so far that each panel follows it.
    pub follows: bool,
    /// The height of the ground, if there is one.
    pub ground: Option<f64>,
    pub planar: bool,
    /// The length of the line along x that shows a flat or round body's turn, if it needs one.
    pub spoke: Option<f64>,
}

/// A line to draw: the two ends of an arrow or a spring, or two radii of a ring.
pub(super) type Placed = (PropKind, Vector3<f64>, Vector3<f64>);

impl Stage {
    pub fn new(comparison: &Comparison) -> Self {
        let problem = &comparison.scenario.problem;
        let mut faces = faces(&problem.body);
        let unit = reach(&faces);
        faces.iter_mut().flat_map(|face| &mut face.corners).for_each(|corner| *corner /= unit);
        let path = || comparison.reference.states().map(|state| state.position);
        let middle = |axis: usize| {
            bounds(path().map(|point| point[axis])).map_or(0.0, |(low, high)| 0.5 * (low + high))
        };
        let origin = if problem.body.pivot.is_some() {
            problem.start.origin
        } else {
            Vector3::from_fn(|axis, _| middle(axis))
        };
        let travel = path().map(|point| (point - origin).norm() / unit).fold(0.0, f64::max);
        let follows = travel > 2.5 && problem.body.pivot.is_none();
        let has_ground = problem.schedule.loads().iter().any(|it| matches!(it.load, AnyLoad::Ground(_)));
        let nose = faces.iter().flat_map(|face| &face.corners).map(|corner| corner.x).fold(0.0, f64::max);
        Self {
            spoke: if problem.body.planar { Some(nose) } else { (faces.len() > 12).then_some(1.2 * nose) },
            faces,
            unit,
            origin,
            radius: if follows { 2.4 } else { (travel + 1.3).max(1.75) },
            follows,
            ground: has_ground.then(|| -origin[if problem.body.planar { 1 } else { 2 }] / unit),
            planar: problem.body.planar,
        }
    }

    pub fn point(&self, world: &Vector3<f64>) -> Vector3<f64> {
        (world - self.origin) / self.unit
    }

    /// The direction from which the stage is first seen.
    pub fn eye(&self) -> Vector3<f64> {
        if self.planar { Vector3::z() } else { Vector3::new(0.72, -0.58, 0.38) }
    }

    /// A sample's props, measured from its centre of mass.
    pub fn props(&self, comparison: &Comparison, outcome: &Outcome, sample: &Sample) -> Vec<Placed> {
        let mut ring = 1.45;
        let place = |prop: Prop| {
            let from = prop.a / self.unit;
            let (a, b) = match prop.kind {
                PropKind::Ring => {
                    ring -= 0.12;
                    (prop.a * ring, prop.b * ring)
                }
                PropKind::Spring | PropKind::Stem => (from, prop.b / self.unit),
                PropKind::Force => (from, from + prop.b * 1.15),
                PropKind::Target => (from, from + prop.b * 1.75),
                PropKind::Momentum => (from, from + prop.b * (1.5 + 0.6 * from.norm())),
                _ => (from, from + prop.b * (1.25 + 0.6 * from.norm())),
            };
            (prop.kind, a, b)
        };
        comparison.props(outcome, sample).into_iter().map(place).collect()
    }
}

/// Up to `most` evenly spread sample numbers with both ends, and the most that the body turns between two.
pub(super) fn frames(comparison: &Comparison, most: usize) -> (Vec<usize>, f64) {
    let states = &comparison.reference.samples;
    let gaps = states.len().min(most.max(2)) - 1;
    let chosen: Vec<_> = (0..=gaps).map(|k| k * (states.len() - 1) / gaps).collect();
    let turn = |pair: &[usize]| {
        states[pair[1]].state.angular_velocity_body.norm()
            * (states[pair[1]].state.t - states[pair[0]].state.t)
    };
    let widest = chosen.windows(2).map(turn).fold(0.0, f64::max);
    (chosen, widest)
}
