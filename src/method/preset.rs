//! Short names for what real engines do. A preset never changes its meaning.

#[derive(Debug)]
pub(crate) struct Preset {
    pub name: &'static str,
    pub stands_for: &'static str,
    /// The engine, version and setting whose torque-free motion it reproduces.
    pub engine: &'static str,
}

const fn preset(name: &'static str, stands_for: &'static str, engine: &'static str) -> Preset {
    Preset { name, stands_for, engine }
}

pub(crate) static PRESETS: [Preset; 7] = [
    preset("mujoco-euler", "exp-map+gyro-explicit", "MuJoCo 4.2.0, Euler"),
    preset("mujoco-implicit", "exp-map+gyro-implicit", "MuJoCo 4.2.0, implicit and implicitfast"),
    preset("mujoco-rk4", "exp-map+gyro-rk4", "MuJoCo 4.2.0, RK4"),
    preset("bullet", "exp-map+gyro-implicit", "PyBullet 3.2.7, maximal coordinates"),
    preset("bullet-multibody", "exp-map+gyro-explicit", "PyBullet 3.2.7, default"),
    preset("rapier", "quaternion+gyro-rescaled+substeps=4", "rapier3d-f64 0.36.1, default"),
    preset("drake", "quaternion+gyro-explicit", "Drake 1.51.1, discrete plant"),
];
