//! Stepping a body from your own loop: forces, a torque, a timed impulse, a load of your own, and a reset.

use polhode::nalgebra::{Vector3, vector};
use polhode::{Body, Catalogue, Error, Framed, Kinematics, Load, Simulation, Start, Wrench};

/// Air that slows the rotation.
struct Drag(f64);

impl Load for Drag {
    fn wrench(&self, body: &Kinematics) -> Wrench {
        Wrench::torque(body.angular_velocity_world * -self.0)
    }
}

fn main() -> Result<(), Error> {
    let method = Catalogue::standard().method("quaternion+gyro-midpoint")?;
    let start = Start::default().position(vector![0.0, 0.0, 1.0]);
    let mut craft = Simulation::new(Body::cuboid(2.0, vector![1.0, 0.6, 0.3])?, start, &method)?;
    craft.add_load(Drag(0.05));
    let corner = Framed::Body(vector![0.5, 0.3, 0.15]);

    for frame in 1..=120 {
        // A force or a torque lasts for one step, so a thruster is applied at every one.
        craft.apply_force(Framed::Body(vector![1.0, 0.0, 0.0]), Framed::Body(vector![-0.5, 0.05, 0.0]));
        craft.apply_torque(Framed::World(Vector3::z() * 0.1));
        if frame == 30 {
            craft.apply_impulse(Framed::World(vector![0.0, 0.0, 0.5]), corner, 0.25)?;
        }
        craft.step(1.0 / 60.0)?;
        if frame % 30 == 0 {
            let (state, speed) = (craft.state(), craft.point_velocity(corner).norm());
            println!(
                "t = {:.1} s: angular speed {:.3} rad/s, corner {speed:.3} m/s",
                state.t,
                state.angular_velocity_body.norm()
            );
        }
    }
    craft.reset();
    println!("after a reset: t = {} s, energy {} J", craft.time(), craft.state().energy);
    Ok(())
}
