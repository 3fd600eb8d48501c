//! The `body` field.

use nalgebra::Matrix3;

use super::path::{Checked, Path};
use super::value::{Lower, components, number, scale, vector};
use crate::base::error::Error;
use crate::base::limits;
use crate::input::scenario::data::{self, Inertia, PlanarInertia, Solid, Tensor};
use crate::physics::body::{Body, Part, Shape, about_z_only};

pub(super) fn solid(body: &data::Body<Solid>, path: &Path) -> Checked<Body> {
    assemble(body, solid_shape(&body.inertia, &path.join("inertia"), 0)?, path)
}

pub(super) fn planar(body: &data::Body<data::Plane>, path: &Path) -> Checked<Body> {
    assemble(body, path.field("inertia", &body.inertia, planar_shape)?, path)
}

fn assemble<S: Lower>(body: &data::Body<S>, shape: Shape, path: &Path) -> Checked<Body> {
    let mass = checked_mass(&body.mass, &shape, path)?;
    let pivot = path.optional("pivot", &body.pivot, vector)?;
    path.join("inertia").blame(Body::assemble(mass, shape, pivot, S::PLANAR))
}

/// The mass of the body or part at `path`, once it is known to suit the shape.
fn checked_mass(given: &Option<f64>, shape: &Shape, path: &Path) -> Checked<f64> {
    let given = path.optional("mass", given, scale)?;
    let mass = shape.own_mass().or(given).unwrap_or(1.0);
    if given.is_some_and(|given| (given - mass).abs() > 1e-9 * mass) {
        let message = format!("a compound's mass is the sum of its parts, which is {mass}");
        return Err(path.join("mass").error(message, "remove `mass`, or change the parts"));
    }
    path.join("inertia").blame(shape.check(mass))?;
    Ok(mass)
}

/// `depth` counts the compounds that this shape is inside.
fn solid_shape(inertia: &Inertia, path: &Path, depth: usize) -> Checked<Shape> {
    let length = |name, length| path.field(name, length, scale);
    Ok(match inertia {
        // A moment's sign is judged with the others, since a rounding error below zero is allowed.
        Inertia::Principal(moments) => Shape::Tensor(Matrix3::from_diagonal(&vector(moments, path)?)),
        Inertia::Tensor(entries) => Shape::Tensor(tensor(entries, 1.0, path)?),
        Inertia::Products(integrals) => Shape::Tensor(tensor(integrals, -1.0, path)?),
        Inertia::Box { size } => cuboid(size, path)?,
        Inertia::Sphere { radius } => Shape::Sphere { radius: length("radius", radius)? },
        Inertia::Cylinder { radius, height } => {
            Shape::Cylinder { radius: length("radius", radius)?, height: length("height", height)? }
        }
        Inertia::Disc { radius } => Shape::Cylinder { radius: length("radius", radius)?, height: 0.0 },
        Inertia::Ring { radius } => Shape::Ring { radius: length("radius", radius)? },
        Inertia::Rod { length: rod } => Shape::Rod { length: length("length", rod)? },
        Inertia::Compound(parts) => compound(parts, path, depth + 1)?,
    })
}

fn planar_shape(inertia: &PlanarInertia, path: &Path) -> Checked<Shape> {
    match *inertia {
        PlanarInertia::Moment(moment) => Ok(Shape::Tensor(about_z_only(scale(&moment, &path.join(0))?))),
        PlanarInertia::Box { size } => cuboid(&size, path),
        PlanarInertia::Disc { radius } => solid_shape(&Inertia::Disc { radius }, path, 0),
        PlanarInertia::Ring { radius } => solid_shape(&Inertia::Ring { radius }, path, 0),
        PlanarInertia::Rod { length } => solid_shape(&Inertia::Rod { length }, path, 0),
    }
}

fn cuboid(size: &[f64], path: &Path) -> Checked<Shape> {
    Ok(Shape::Box { size: components(size, &path.join("size"), scale)? })
}

fn tensor(given: &Tensor, product_sign: f64, path: &Path) -> Checked<Matrix3<f64>> {
    let moment = |name, moment: f64| path.field(name, &moment, number);
    let product = |name, product: f64| path.field(name, &product, number).map(|value| product_sign * value);
    let (xy, xz, yz) = (product("xy", given.xy)?, product("xz", given.xz)?, product("yz", given.yz)?);
    let (xx, yy, zz) = (moment("xx", given.xx)?, moment("yy", given.yy)?, moment("zz", given.zz)?);
    Ok(Matrix3::new(xx, xy, xz, xy, yy, yz, xz, yz, zz))
}

fn compound(parts: &[data::Part], path: &Path, depth: usize) -> Checked<Shape> {
    if depth > limits::COMPOUND_DEPTH {
        let message = format!("compounds are nested more than {} deep", limits::COMPOUND_DEPTH);
        return Err(path.fault(Error::limit(message, "list the parts side by side in one `Compound`")));
    }
    if parts.is_empty() {
        return Err(path.error(
            "`Compound` must be a list of at least one part",
            format!("write it as {}", data::COMPOUND_EXAMPLE),
        ));
    }
    path.each(parts, &|given, path| part(given, path, depth)).map(Shape::compound)
}

fn part(part: &data::Part, path: &Path, depth: usize) -> Checked<Part> {
    let shape = solid_shape(&part.inertia, &path.join("inertia"), depth)?;
    Ok(Part {
        mass: checked_mass(&part.mass, &shape, path)?,
        shape,
        at: path.optional("at", &part.at, vector)?.unwrap_or_default(),
        orientation: path.optional("orientation", &part.orientation, Solid::orientation)?.unwrap_or_default(),
    })
}
