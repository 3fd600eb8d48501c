//! The loggers whose headers leave a unit unsaid, and the columns that tell several sensors apart.

use crate::input::recording::names::simplified;

/// What a program is known to write.
#[derive(Clone, Copy)]
pub(super) struct Logger {
    pub name: &'static str,
    /// In seconds, and in rad/s or radians. `None` where it is not always the same.
    pub time_unit: Option<f64>,
    pub gyroscope_unit: Option<f64>,
}

/// By the whole `header`, and the names of the columns of the time and of the first axis.
pub(super) fn recognise(header: &[String], time: &str, axis: &str) -> Option<Logger> {
    let has = |name: &str| header.iter().any(|it| it == name);
    let is_px4 = ["gyro_rad[", "xyz[", "delta_angle["].iter().any(|it| axis.starts_with(it))
        || has("timestamp_sample");
    let (name, time_unit, gyroscope_unit) = match () {
        () if is_px4 => ("PX4", Some(1e-6).filter(|_| time.starts_with("timestamp")), Some(1.0)),
        () if axis.starts_with("gyroADC[") => ("Betaflight", None, None),
        () if axis.starts_with("Gyr") && has("TimeUS") => ("ArduPilot", None, Some(1.0)),
        () if axis.starts_with("field.angular_velocity") => ("ROS", Some(1e-9), Some(1.0)),
        () if has("seconds_elapsed") => ("Sensor Logger", Some(1e-9).filter(|_| time == "time"), Some(1.0)),
        () if header.get(..8).is_some_and(|it| it.join(",") == "t,qw,qx,qy,qz,wx,wy,wz")
            && (has("orientation_error") || has("error_estimate")) =>
        {
            ("polhode", Some(1.0), Some(1.0))
        }
        () => return None,
    };
    Some(Logger { name, time_unit, gyroscope_unit })
}

/// The column that says which sensor a row is from, if there is one.
pub(super) fn instance_column(header: &[String]) -> Option<usize> {
    let names =
        ["i", "instance", "imu", "imuid", "sensor", "sensorid", "sensortype", "type", "deviceid", "frameid"];
    header.iter().position(|name| names.contains(&simplified(name).0.as_str()))
}

/// PX4's column of the microseconds that each increment was summed over, if there is one.
pub(super) fn span_column(header: &[String]) -> Option<usize> {
    header.iter().position(|name| name == "delta_angle_dt")
}
