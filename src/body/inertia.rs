//! The inertia tensor, its inverse, and the rules for zero, negative and impossible moments.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use super::eigen::principal_axes;
use crate::error::{Error, Result};
use crate::limits;
use crate::rotation::nearest_rotation;
use crate::text::rounded;

/// The share of the largest moment below which a difference counts as rounding.
const SLACK: f64 = 1e-12;

/// A checked inertia tensor in the body frame. A zero moment locks its axis.
#[derive(Clone, Debug)]
pub(crate) struct Inertia {
    pub tensor: Matrix3<f64>,
    pub inverse: Matrix3<f64>,
    pub is_diagonal: bool,
    /// The principal moments in rising order.
    pub moments: Vector3<f64>,
    /// The principal axes, as the columns of a rotation.
    pub axes: Matrix3<f64>,
    /// The same rotation as `axes`.
    pub principal_to_body: UnitQuaternion<f64>,
}

impl Inertia {
    pub fn new(tensor: Matrix3<f64>) -> Result<Self> {
        let (found, axes) = checked_moments(&tensor)?;
        let moments = found.map(|moment| if moment <= SLACK * found.z { 0.0 } else { moment });
        if moments.x == 0.0 && moments.y > 0.0 && moments.z - moments.y > SLACK * moments.z {
            return Err(Error::input(
                format!("one principal moment is zero, but the other two differ: {}", written(&moments)),
                "a zero locks its axis: give two or three zeros, or one zero and two equal moments (a rod)",
            ));
        }
        for &moment in &moments {
            limits::scale("a principal moment", moment)?;
        }
        let in_body_axes = |values: Vector3<f64>| axes * Matrix3::from_diagonal(&values) * axes.transpose();
        Ok(Self {
            tensor: if moments == found { tensor } else { in_body_axes(moments) },
            inverse: in_body_axes(moments.map(inverse_or_zero)),
            is_diagonal: tensor == Matrix3::from_diagonal(&tensor.diagonal()),
            moments,
            axes,
            principal_to_body: nearest_rotation(&axes),
        })
    }

    /// How many axes are locked. They are the first of `axes`.
    pub fn locked_axes(&self) -> usize {
        self.moments.iter().filter(|&&moment| moment == 0.0).count()
    }

    /// Whether a body-frame vector has a part along a locked axis, beyond rounding.
    pub fn has_locked_part(&self, vector: &Vector3<f64>) -> bool {
        (0..self.locked_axes()).any(|i| self.axes.column(i).dot(vector).abs() > SLACK * vector.amax())
    }
}

/// Zero means immovable, so its inverse is zero too.
pub(crate) fn inverse_or_zero(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.recip() }
}

/// The principal moments and axes, if no moment is negative.
pub(super) fn checked_moments(tensor: &Matrix3<f64>) -> Result<(Vector3<f64>, Matrix3<f64>)> {
    for &entry in tensor {
        limits::number("an entry of the inertia tensor", entry)?;
    }
    if (tensor - tensor.transpose()).amax() > SLACK * tensor.amax() {
        return Err(Error::input(
            "the inertia tensor is not symmetric",
            "make each entry equal to its mirror image",
        ));
    }
    let (moments, axes) = principal_axes(&tensor.symmetric_part());
    if moments.x < -SLACK * moments.z.abs() {
        return Err(Error::input(
            format!("a principal moment is negative: {}", written(&moments)),
            sign_remedy(tensor).unwrap_or("check the entries: no body has a negative moment about any axis"),
        ));
    }
    Ok((moments, axes))
}

/// A warning if no distribution of mass has this tensor.
pub(super) fn triangle_warning(tensor: &Matrix3<f64>) -> Option<String> {
    let (moments, _) = principal_axes(tensor);
    (moments.x > SLACK * moments.z && !is_possible(&moments)).then(|| {
        format!(
            "the principal moments {} break the triangle inequality, so no real body has them; {}",
            written(&moments),
            sign_remedy(tensor).unwrap_or("the run goes on, as published test problems do this too"),
        )
    })
}

fn is_possible(moments: &Vector3<f64>) -> bool {
    moments.x + moments.y >= moments.z * (1.0 - SLACK)
}

fn sign_remedy(tensor: &Matrix3<f64>) -> Option<&'static str> {
    let negated = Matrix3::from_diagonal(&tensor.diagonal()) * 2.0 - tensor;
    is_possible(&principal_axes(&negated).0).then_some(
        "negating the products xy, xz and yz would mend it: `Tensor` takes matrix entries (URDF), \
         and `Products` takes integrals (CAD sheets)",
    )
}

fn written(moments: &Vector3<f64>) -> String {
    format!("({}, {}, {})", rounded(moments.x, 6), rounded(moments.y, 6), rounded(moments.z, 6))
}
