//! An orthographic view of 3D points.

use nalgebra::Vector3;

use super::canvas::Point;

pub(crate) struct Camera {
    right: Vector3<f64>,
    up: Vector3<f64>,
    toward_eye: Vector3<f64>,
    centre: Point,
    scale: f64,
}

impl Camera {
    /// Looks from the direction `eye`, with z up, or y up when it looks straight down.
    /// The origin lands on `centre`, at `scale` pixels to a unit.
    pub fn new(eye: &Vector3<f64>, centre: Point, scale: f64) -> Self {
        let toward_eye = eye.normalize();
        let right = Vector3::z().cross(&toward_eye).try_normalize(1e-9).unwrap_or_else(Vector3::x);
        Self { right, up: toward_eye.cross(&right), toward_eye, centre, scale }
    }

    pub fn project(&self, point: &Vector3<f64>) -> Point {
        self.centre + Point::new(point.dot(&self.right), -point.dot(&self.up)) * self.scale
    }

    /// The vector across the view that a move on the screen stands for.
    #[cfg(feature = "live")]
    pub fn unproject(&self, moved: &Point) -> Vector3<f64> {
        (self.right * moved.x - self.up * moved.y) / self.scale
    }

    /// The directions that are to the right and up on the screen.
    #[cfg(feature = "live")]
    pub fn axes(&self) -> (Vector3<f64>, Vector3<f64>) {
        (self.right, self.up)
    }

    /// Positive toward the eye.
    pub fn depth(&self, point: &Vector3<f64>) -> f64 {
        point.dot(&self.toward_eye)
    }
}
