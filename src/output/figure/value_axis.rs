//! The axis of a value that `vary` changes.

use super::canvas::Look;
use super::chart::Axis;
use crate::base::text::{printable, rounded, shortened};
use crate::input::scenario::Over;

/// A range of up to this many cells has a tick at each.
const FEW_CELLS: usize = 4;

pub(super) struct ValueAxis {
    pub axis: Axis,
    /// Each value's place on it.
    pub places: Vec<f64>,
    /// What the letters on it stand for, if the values are too long to stand there themselves.
    pub key: Vec<String>,
}

impl ValueAxis {
    /// As `cells`, the values are evenly spaced, with half a gap beyond each end.
    pub fn new(look: &Look, over: &Over, cells: bool) -> Self {
        let name = match over.path.as_str() {
            "dt" => "step size",
            "rate" => "step rate",
            path => path,
        };
        let label = over.unit_symbol().map_or(name.to_owned(), |unit| format!("{name} ({unit})"));
        let is_in_order =
            |numbers: &&Vec<f64>| numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b);
        let has_scale = |numbers: &&Vec<f64>| {
            if cells { over.is_range && numbers.len() > FEW_CELLS } else { numbers.len() > 1 }
        };
        let Some(numbers) = over.numbers.as_ref().filter(is_in_order).filter(has_scale) else {
            return Self::in_order(look, over, &label, if cells { 0.15 } else { 0.7 } * look.width);
        };
        let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
        let (low, high, half_gap) = (first.min(last), first.max(last), 0.5 / (numbers.len() - 1) as f64);
        let axis =
            if over.is_log { Axis::exactly_log(&label, low, high) } else { Axis::exactly(&label, low, high) };
        let axis = axis.widened(if cells { half_gap } else { 0.02 });
        Self { axis, places: numbers.clone(), key: Vec::new() }
    }

    /// The values at 0, 1, 2 and so on, on an axis of about this `length`.
    fn in_order(look: &Look, over: &Over, label: &str, length: f64) -> Self {
        // Forms with different names need no more than those: Disc, Ring.
        let heads: Vec<_> =
            over.values.iter().map(|value| printable(value.split('(').next().unwrap_or(value))).collect();
        let are_distinct =
            heads.iter().enumerate().all(|(index, head)| !head.is_empty() && !heads[..index].contains(head));
        let mut names: Vec<_> = match &over.numbers {
            Some(numbers) => numbers.iter().map(|&number| rounded(number, 4).replace('-', "−")).collect(),
            None if are_distinct => heads,
            None => over.values.iter().map(|value| shortened(&printable(value), 80)).collect(),
        };
        let widest = names.iter().map(|name| look.ticks().width(name)).fold(0.0, f64::max);
        let mut key = Vec::new();
        if over.numbers.is_none() && names.len() <= 26 && (widest + 40.0) * names.len() as f64 > length {
            for (name, letter) in names.iter_mut().zip('A'..) {
                key.push(format!("{letter}: {}", std::mem::replace(name, letter.to_string())));
            }
        }
        let places = (0..names.len()).map(|index| index as f64).collect();
        Self { places, axis: Axis::named(label, &names), key }
    }
}
