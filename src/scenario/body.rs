//! The `body` and `start` fields.

use nalgebra::{Matrix3, Vector3};

use super::node::{Fields, Node};
use super::value::Space;
use crate::body::{Body, Part, Shape, about_z_only};
use crate::error::{Error, Result};
use crate::limits;
use crate::problem::{Initial, Start};

pub(super) fn body(node: Node, space: Space, warnings: &mut Vec<String>) -> Result<Body> {
    let fields = node.fields(&["mass", "inertia", "pivot"])?;
    let (mass, shape) = massive_shape(&fields, space, 0)?;
    let pivot = fields.read("pivot", |node| space.vector_in("Body", node))?;
    let inertia = fields.need("inertia")?;
    let body = inertia.locate(Body::assemble(mass, shape, pivot, space == Space::Plane))?;
    warnings.extend(body.warning().map(|warning| inertia.place().prefix(&warning)));
    Ok(body)
}

fn massive_shape(fields: &Fields, space: Space, depth: usize) -> Result<(f64, Shape)> {
    let inertia = fields.need("inertia")?;
    let (given, shape) = (fields.read("mass", Node::scale)?, shape(inertia, space, depth)?);
    let mass = shape.own_mass().or(given).unwrap_or(1.0);
    if given.is_some_and(|given| (given - mass).abs() > 1e-9 * mass) {
        let message = format!("a compound's mass is the sum of its parts, which is {mass}");
        return Err(fields.need("mass")?.error(message, "remove `mass`, or change the parts"));
    }
    inertia.locate(shape.check(mass))?;
    Ok((mass, shape))
}

fn shape(node: Node, space: Space, depth: usize) -> Result<Shape> {
    let (form, rest) = match space {
        Space::Solid => node.form(
            &[
                "Principal",
                "Tensor",
                "Products",
                "Box",
                "Sphere",
                "Cylinder",
                "Disc",
                "Ring",
                "Rod",
                "Compound",
            ],
            "`Principal(1, 2, 3)`",
        )?,
        Space::Plane => node.form(&["Moment", "Box", "Disc", "Ring", "Rod"], "`Moment(1)`")?,
    };
    let only = |name: &'static [&'static str]| rest.fields(name)?.need(name[0]);
    Ok(match form {
        "Principal" => Shape::Tensor(Matrix3::from_diagonal(&space.components(rest, moment)?)),
        "Moment" => Shape::Tensor(about_z_only(rest.exactly(1, "`Moment(1)`")?[0].scale()?)),
        "Tensor" => Shape::Tensor(tensor(rest, 1.0)?),
        "Products" => Shape::Tensor(tensor(rest, -1.0)?),
        "Box" => Shape::Box { size: space.components(only(&["size"])?, Node::scale)? },
        "Sphere" => Shape::Sphere { radius: only(&["radius"])?.scale()? },
        "Disc" => Shape::Cylinder { radius: only(&["radius"])?.scale()?, height: 0.0 },
        "Ring" => Shape::Ring { radius: only(&["radius"])?.scale()? },
        "Rod" => Shape::Rod { length: only(&["length"])?.scale()? },
        "Cylinder" => {
            let fields = rest.fields(&["radius", "height"])?;
            Shape::Cylinder {
                radius: fields.need("radius")?.scale()?,
                height: fields.need("height")?.scale()?,
            }
        }
        _ => compound(rest, depth + 1)?,
    })
}

/// Its sign is judged with the other moments, since a rounding error below zero is allowed.
fn moment(node: Node) -> Result<f64> {
    node.number()
}

fn tensor(node: Node, product_sign: f64) -> Result<Matrix3<f64>> {
    let fields = node.fields(&["xx", "yy", "zz", "xy", "xz", "yz"])?;
    let diagonal = |name| moment(fields.need(name)?);
    let product = |name| fields.read(name, Node::number).map(|value| product_sign * value.unwrap_or(0.0));
    let (xy, xz, yz) = (product("xy")?, product("xz")?, product("yz")?);
    Ok(Matrix3::new(diagonal("xx")?, xy, xz, xy, diagonal("yy")?, yz, xz, yz, diagonal("zz")?))
}

fn compound(node: Node, depth: usize) -> Result<Shape> {
    if depth > limits::COMPOUND_DEPTH {
        let message = format!("compounds are nested more than {} deep", limits::COMPOUND_DEPTH);
        return Err(Error::limit(message, "list the parts side by side in one `Compound`").at(node.place()));
    }
    let example = "`Compound([(mass: 1, inertia: Sphere(radius: 1), at: (0, 0, 1)), …])`";
    let part = |node: Node| {
        let fields = node.called("a part").fields(&["mass", "inertia", "at", "orientation"])?;
        let (mass, shape) = massive_shape(&fields, Space::Solid, depth)?;
        let at = fields.read("at", |node| Space::Solid.vector_in("Body", node))?.unwrap_or_default();
        let orientation =
            fields.read("orientation", |node| Space::Solid.orientation(node))?.unwrap_or_default();
        Ok(Part { mass, shape, at, orientation })
    };
    let parts =
        node.exactly(1, example)?[0].items(example)?.into_iter().map(part).collect::<Result<Vec<_>>>()?;
    if parts.is_empty() {
        return Err(node.expected("a list of at least one part", example));
    }
    Ok(Shape::compound(parts))
}

pub(super) fn start(node: Option<Node>, space: Space, body: &Body) -> Result<Initial> {
    let mut start = Start::default();
    let Some(node) = node else { return start.on(body) };
    let names: &[&str] = space.pick(
        &["orientation", "angular_velocity", "angular_momentum", "position", "velocity"],
        &["angle", "spin", "angular_momentum", "position", "velocity"],
    );
    let fields = node.fields(names)?;
    fields.at_most_one(names[1], names[2])?;
    // Checking after each field puts a complaint on the field that caused it.
    for (index, name) in names.iter().enumerate() {
        let Some(field) = fields.get(name) else { continue };
        let in_world = || -> Result<Vector3<f64>> { space.vector_in("World", field) };
        start = match index {
            0 => start.orientation(space.orientation(field)?),
            1 => start.angular_velocity(space.axial(field)?),
            2 => start.angular_momentum(space.axial(field)?),
            3 => start.position(in_world()?),
            _ => start.velocity(in_world()?),
        };
        field.locate(start.on(body))?;
    }
    start.on(body)
}
