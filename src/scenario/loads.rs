//! The `loads` field.

use nalgebra::Vector3;

use super::node::{Fields, Node};
use super::value::Space;
use crate::body::Body;
use crate::error::{Error, Result};
use crate::limits;
use crate::load::{
    AnyLoad, Contact, Force, Framed, Gravity, Ground, Impulse, Spring, Timing, Torque, TorsionSpring, Upright,
};
use crate::problem::Scheduled;

const FORMS: [(&str, &[&str]); 8] = [
    ("Gravity", &["acceleration", "from", "until"]),
    ("Torque", &["torque", "from", "until"]),
    ("Force", &["force", "at", "from", "until"]),
    ("Impulse", &["impulse", "at", "time", "over"]),
    ("Spring", &["at", "anchor", "stiffness", "damping", "rest_length", "from", "until"]),
    ("TorsionSpring", &["stiffness", "damping", "target", "target_rate", "from", "until"]),
    ("Upright", &["axis", "direction", "stiffness", "damping", "from", "until"]),
    ("Ground", &["stiffness", "damping", "friction", "slip_speed", "from", "until"]),
];

pub(super) fn loads(node: Node, space: Space, body: &Body) -> Result<Vec<Scheduled>> {
    let items = node.items("`loads: [Gravity(), …]`")?;
    if let Some(extra) = items.get(limits::LOADS) {
        let message = format!("there are {} loads, past the limit of {}", items.len(), limits::LOADS);
        return Err(Error::limit(message, "merge some of them").at(extra.place()));
    }
    items.into_iter().map(|item| scheduled(item.called("a load"), space, body)).collect()
}

fn scheduled(node: Node, space: Space, body: &Body) -> Result<Scheduled> {
    let (form, rest) = node.form(&FORMS.map(|(form, _)| form), "`Gravity()`")?;
    let names = FORMS.iter().find(|(known, _)| *known == form).map_or(&[][..], |(_, names)| names);
    let fields = rest.called(form).fields(names)?;
    let mut scheduled = Scheduled::from(node.locate(load(form, &fields, space, body))?);
    let (from, until) = (fields.read("from", Node::non_negative)?, fields.read("until", Node::non_negative)?);
    if from.or(until).is_some() {
        let (from, until) = (from.unwrap_or(0.0), until.unwrap_or(f64::INFINITY));
        if until < from {
            let message = format!("`until` is {until} s, which is before `from` at {from} s");
            return Err(fields
                .need("until")?
                .error(message, "swap them: a load acts from `from` up to `until`"));
        }
        scheduled.timing = Timing::Between(from, until);
    }
    Ok(scheduled)
}

fn load(form: &str, fields: &Fields, space: Space, body: &Body) -> Result<AnyLoad> {
    let or = |name, default| fields.read(name, Node::non_negative).map(|value| value.unwrap_or(default));
    let stiffness = || fields.need("stiffness")?.non_negative();
    let at = || fields.read("at", |node| space.framed(node)).map(|at| at.unwrap_or(Framed::CENTRE));
    let in_world = |node| space.vector_in("World", node);
    let direction = |name, frame| fields.read(name, |node| space.direction_in(frame, node));
    Ok(match form {
        "Gravity" => AnyLoad::Gravity(Gravity {
            acceleration: fields.read("acceleration", in_world)?.unwrap_or(space.up() * -9.81),
        }),
        "Torque" => AnyLoad::Torque(Torque { torque: space.axial(fields.need("torque")?)? }),
        "Force" => AnyLoad::Force(Force { force: space.framed(fields.need("force")?)?, at: at()? }),
        "Impulse" => AnyLoad::Impulse(Impulse {
            impulse: space.framed(fields.need("impulse")?)?,
            at: at()?,
            time: or("time", 0.0)?,
            over: fields.read("over", Node::scale)?.unwrap_or(0.25),
        }),
        "Spring" => AnyLoad::Spring(Spring {
            at: at()?,
            anchor: in_world(fields.need("anchor")?)?,
            stiffness: stiffness()?,
            damping: or("damping", 0.0)?,
            rest_length: or("rest_length", 0.0)?,
        }),
        "TorsionSpring" => AnyLoad::TorsionSpring(TorsionSpring {
            stiffness: stiffness()?,
            damping: or("damping", 0.0)?,
            target: fields.read("target", |node| space.orientation(node))?.unwrap_or_default(),
            target_rate: match (fields.get("target_rate"), space) {
                (None, _) => Vector3::zeros(),
                (Some(node), Space::Solid) => in_world(node)?,
                (Some(node), Space::Plane) => space.axial(node)?.components(),
            },
        }),
        "Upright" => AnyLoad::Upright(Upright {
            axis: direction("axis", "Body")?.unwrap_or(space.up()),
            direction: direction("direction", "World")?.unwrap_or(space.up()),
            stiffness: stiffness()?,
            damping: or("damping", 0.0)?,
        }),
        _ => AnyLoad::Ground(Ground {
            stiffness: stiffness()?,
            damping: or("damping", 0.0)?,
            friction: or("friction", 0.0)?,
            slip_speed: fields.read("slip_speed", Node::positive)?.unwrap_or(0.05),
            up: space.up(),
            contact: Contact::of(body).ok_or_else(|| {
                let shapes = space.pick("`Box` or `Sphere`", "`Box`, `Disc` or `Ring`");
                let message = "`Ground` needs contact points, and this body's shape has none";
                Error::input(message, format!("give the inertia as {shapes}"))
            })?,
        }),
    })
}
