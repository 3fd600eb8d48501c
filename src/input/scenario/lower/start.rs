//! The `start` field.

use super::path::{Check, Checked, Path};
use super::value::{Lower, along_z, framed, vector};
use crate::input::scenario::data::{self, Plane, Solid};
use crate::physics::body::Body;
use crate::physics::problem::{Initial, Start};

pub(super) fn solid(given: &data::Start, body: &Body, path: &Path) -> Checked<Initial> {
    if given.angular_velocity.is_some() && given.angular_momentum.is_some() {
        return Err(path.both_given("angular_velocity", "angular_momentum"));
    }
    Builder { start: Start::default(), body, path }
        .set("orientation", &given.orientation, Solid::orientation, Start::orientation)?
        .set("angular_velocity", &given.angular_velocity, framed, Start::angular_velocity)?
        .set("angular_momentum", &given.angular_momentum, framed, Start::angular_momentum)?
        .set("position", &given.position, vector, Start::position)?
        .set("velocity", &given.velocity, vector, Start::velocity)?
        .finish()
}

pub(super) fn planar(given: &data::PlanarStart, body: &Body, path: &Path) -> Checked<Initial> {
    if given.spin.is_some() && given.angular_momentum.is_some() {
        return Err(path.both_given("spin", "angular_momentum"));
    }
    Builder { start: Start::default(), body, path }
        .set("angle", &given.angle, Plane::orientation, Start::orientation)?
        .set("spin", &given.spin, along_z, Start::angular_velocity)?
        .set("angular_momentum", &given.angular_momentum, along_z, Start::angular_momentum)?
        .set("position", &given.position, vector, Start::position)?
        .set("velocity", &given.velocity, vector, Start::velocity)?
        .finish()
}

/// Checks the start against the body after each field, so that an error points at the field that caused it.
struct Builder<'a> {
    start: Start,
    body: &'a Body,
    path: &'a Path,
}

impl Builder<'_> {
    fn set<T, U>(
        mut self,
        name: &str,
        given: &Option<T>,
        lower: Check<T, U>,
        setter: fn(Start, U) -> Start,
    ) -> Checked<Self> {
        if let Some(value) = self.path.optional(name, given, lower)? {
            self.start = setter(self.start, value);
            self.path.join(name).blame(self.start.on(self.body))?;
        }
        Ok(self)
    }

    fn finish(self) -> Checked<Initial> {
        self.path.blame(self.start.on(self.body))
    }
}
