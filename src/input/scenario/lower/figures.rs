//! A scenario's `figures`.

use super::path::{Checked, Path};
use crate::input::scenario::data::Figures;
use crate::input::scenario::style::{
    MAP_FIGURES, RUN_FIGURES, SWEEP_FIGURES, Size, Style, VARY_FIGURES, figure_named, time_range,
};

pub(super) fn style(given: &Figures, path: &Path) -> Checked<Style> {
    let usual = Style::default();
    Ok(Style {
        theme: given.theme.unwrap_or(usual.theme),
        size: path
            .optional("size", &given.size, |text, path| path.blame(Size::parse(text)))?
            .unwrap_or(usual.size),
        format: given.format.unwrap_or(usual.format),
        angles: given.angles.unwrap_or(usual.angles),
        time: path.optional("time", &given.time, |&(from, to), path| path.blame(time_range(from, to)))?,
        title: given.title,
        only: path.optional("only", &given.only, |only, path| names(only, path))?.unwrap_or_default(),
        ..usual
    })
}

fn names(names: &[String], path: &Path) -> Checked<Vec<&'static str>> {
    if names.is_empty() {
        return Err(path.error("the list of figures is empty", "name at least one, or leave `only` out"));
    }
    let known = [&RUN_FIGURES[..], &SWEEP_FIGURES, &MAP_FIGURES, &VARY_FIGURES].concat();
    path.each(names, &|name, path| path.blame(figure_named(name, &known)))
}
