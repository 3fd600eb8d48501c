//! Sorting, in one place, since every distinct sort compiles to thousands of instructions.

/// The indices of the `keys`, from the least key to the greatest. Equal keys stay in order.
#[cfg(feature = "live")]
pub(crate) fn order(keys: &[f64]) -> Vec<usize> {
    let mut indices: Vec<_> = (0..keys.len()).collect();
    indices.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
    indices
}

pub(crate) fn sorted(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values
}
