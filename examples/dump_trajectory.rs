//! Stands in for your engine: it steps the built-in `tumble` and prints CSV for `polhode grade`.

use polhode::nalgebra::{Quaternion, UnitQuaternion, vector};

fn main() {
    let (inertia, dt) = (vector![0.6, 0.8, 1.0], 1.0 / 60.0);
    let momentum = inertia.component_mul(&vector![1.8, 0.4, -0.9]);
    let mut q = UnitQuaternion::<f64>::identity();
    println!("t,qw,qx,qy,qz,wx,wy,wz");
    for step in 0..=600 {
        let w = (q.inverse() * momentum).component_div(&inertia);
        println!("{},{},{},{},{},{},{},{}", f64::from(step) * dt, q.w, q.i, q.j, q.k, w.x, w.y, w.z);
        q = UnitQuaternion::new_normalize(*q + *q * Quaternion::from_imag(w) * (0.5 * dt));
    }
}
