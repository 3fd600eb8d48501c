//! Numbers, vectors, angles and orientations, in 3D and in the plane.

use nalgebra::{Quaternion, UnitQuaternion, Vector3};

use super::node::Node;
use crate::error::Result;
use crate::limits;
use crate::load::Framed;
use crate::rotation::{about_z, exp, from_euler_angles, length, normalised};
use crate::text::rounded;

impl Node<'_> {
    fn checked(self, check: fn(&str, f64) -> Result<f64>) -> Result<f64> {
        let value = self.scalar().ok_or_else(|| self.expected("a number", "`2`, `0.5` or `1e-3`"))?;
        self.locate(check(&self.name(), value))
    }

    pub fn number(self) -> Result<f64> {
        self.checked(limits::number)
    }

    pub fn non_negative(self) -> Result<f64> {
        self.checked(limits::non_negative)
    }

    pub fn scale(self) -> Result<f64> {
        self.checked(limits::scale)
    }

    pub fn positive(self) -> Result<f64> {
        self.checked(limits::positive)
    }

    pub fn string(self) -> Result<String> {
        self.scalar().ok_or_else(|| self.expected("text in double quotes", "\"like this\""))
    }

    /// In radians.
    pub fn angle(self) -> Result<f64> {
        let example = "`Deg(90)` or `Rad(1.57)`";
        let (unit, rest) = self.form(&["Deg", "Rad"], example)?;
        let value = rest.exactly(1, example)?[0].number()?;
        Ok(if unit == "Deg" { value.to_radians() } else { value })
    }
}

/// Which form of scenario is being read. Planar values are lowered to 3D as they are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Space {
    Solid,
    Plane,
}

impl Space {
    pub fn pick<T>(self, solid: T, plane: T) -> T {
        if self == Self::Solid { solid } else { plane }
    }

    pub fn up(self) -> Vector3<f64> {
        self.pick(Vector3::z(), Vector3::y())
    }

    fn axes(self) -> &'static str {
        self.pick("(x, y, z)", "(x, y)")
    }

    pub fn components<'a>(self, node: Node<'a>, read: fn(Node<'a>) -> Result<f64>) -> Result<Vector3<f64>> {
        let name = if node.label.starts_with(char::is_uppercase) { node.label } else { "" };
        // `Body([1, 2, 3])` is as clear as `Body(1, 2, 3)`.
        let node = match node.items("").as_deref() {
            Ok([only]) if only.text.starts_with(['[', '(']) => *only,
            _ => node,
        };
        let mut vector = Vector3::zeros();
        for (axis, item) in
            node.exactly(self.pick(3, 2), &format!("`{name}{}`", self.axes()))?.into_iter().enumerate()
        {
            vector[axis] = read(item)?;
        }
        Ok(vector)
    }

    pub fn vector(self, node: Node) -> Result<Vector3<f64>> {
        self.components(node, Node::number)
    }

    pub fn framed(self, node: Node) -> Result<Framed> {
        let example =
            format!("`Body{0}`, which turns with the body, or `World{0}`, which does not", self.axes());
        let (frame, rest) = node.form(&["Body", "World"], &example)?;
        let vector = self.vector(rest)?;
        Ok(if frame == "Body" { Framed::Body(vector) } else { Framed::World(vector) })
    }

    /// A vector that has only one sensible frame, which may be named or left out.
    pub fn vector_in(self, frame: &str, node: Node) -> Result<Vector3<f64>> {
        match node.tag() {
            (name, rest) if name.text.is_empty() || name.text == frame => self.vector(rest),
            _ => Err(node.expected(
                &format!("in the {} frame", frame.to_lowercase()),
                &format!("`{frame}{}`", self.axes()),
            )),
        }
    }

    /// The same, scaled to unit length.
    pub fn direction_in(self, frame: &str, node: Node) -> Result<Vector3<f64>> {
        unit(node, self.vector_in(frame, node)?)
    }

    /// A torque or a spin: a framed vector in 3D, and a number in the plane.
    pub fn axial(self, node: Node) -> Result<Framed> {
        match self {
            Self::Solid => self.framed(node),
            Self::Plane => Ok(Framed::Body(Vector3::z() * node.number()?)),
        }
    }

    /// An orientation in 3D, and an angle in the plane.
    pub fn orientation(self, node: Node) -> Result<UnitQuaternion<f64>> {
        if self == Self::Plane {
            return Ok(about_z(node.angle()?));
        }
        let (form, rest) = node.form(&["AxisAngle", "Euler", "Quaternion"], "`Euler(yaw: Deg(90))`")?;
        match form {
            "AxisAngle" => {
                let fields = rest.fields(&["axis", "angle"])?;
                let axis = fields.need("axis")?;
                Ok(exp(&(unit(axis, self.vector(axis)?)? * fields.need("angle")?.angle()?)))
            }
            "Euler" => {
                let fields = rest.fields(&["yaw", "pitch", "roll"])?;
                let angle = |name| fields.read(name, Node::angle).map(Option::unwrap_or_default);
                Ok(from_euler_angles(&Vector3::new(angle("yaw")?, angle("pitch")?, angle("roll")?)))
            }
            _ => {
                let fields = rest.fields(&["w", "x", "y", "z"])?;
                let part = |name| fields.need(name)?.number();
                let q = Quaternion::new(part("w")?, part("x")?, part("y")?, part("z")?);
                // Components typed to two or three digits are fine; anything further off is a slip.
                if (q.norm() - 1.0).abs() > 0.01 {
                    let message =
                        format!("the quaternion's length is {}, and a rotation's is 1", rounded(q.norm(), 4));
                    return Err(node.error(
                        message,
                        "divide each component by the length, or use `AxisAngle` or `Euler`",
                    ));
                }
                Ok(normalised(&q))
            }
        }
    }
}

fn unit(node: Node, vector: Vector3<f64>) -> Result<Vector3<f64>> {
    match length(vector.as_slice()) {
        0.0 => Err(node
            .error(format!("{} is zero, so it has no direction", node.name()), "make a component non-zero")),
        length => Ok(vector / length),
    }
}
