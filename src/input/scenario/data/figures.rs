//! How a scenario's figures are drawn.

use serde::{Deserialize, Serialize};

/// Settings for a scenario's figures. Each that is `None` keeps its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Figures {
    /// The colours and the lettering.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// The width and the height, such as `"3.4inx2.6in"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    /// The kind of file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// The unit of the angles on the axes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angles: Option<AngleUnit>,
    /// The first and the last time to show, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<(f64, f64)>,
    /// Whether a figure has a title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<bool>,
    /// The names of the figures to draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
}

/// A figure's colours and lettering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Theme {
    /// For a light slide.
    Light,
    /// For a dark slide.
    Dark,
    /// For print.
    Paper,
}

/// The kind of file that a figure is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    Png,
    /// Vectors, for the web.
    Svg,
    /// Vectors, for a paper.
    Pdf,
}

/// The unit in which a figure shows angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AngleUnit {
    /// Radians.
    Rad,
    /// Degrees.
    Deg,
}
