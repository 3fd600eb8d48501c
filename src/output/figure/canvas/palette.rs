//! A small palette for a picture of flat colours and soft edges.

use std::collections::HashMap;

type Rgb = [u8; 3];

pub(crate) struct Palette {
    colours: Vec<Rgb>,
}

fn distance(a: Rgb, b: Rgb) -> u64 {
    a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}

impl Palette {
    /// Keeps adding the colour whose absence costs most, so that flat colours stay exact. A
    /// quantiser that averages would shift a method's colour from one figure to the next.
    pub fn of(pixels: &[Rgb], most: usize) -> Self {
        let mut counts: HashMap<Rgb, u64> = HashMap::new();
        for run in pixels.chunk_by(Rgb::eq) {
            *counts.entry(run[0]).or_default() += run.len() as u64;
        }
        // Each colour, its count, and its distance from the palette so far.
        let mut wanted: Vec<_> = counts.into_iter().map(|(rgb, count)| (rgb, count, 1 << 20)).collect();
        let mut colours = Vec::new();
        while let Some(&(next, _, 1..)) = wanted.iter().max_by_key(|(rgb, count, gap)| (count * gap, *rgb))
            && colours.len() < most
        {
            colours.push(next);
            wanted.iter_mut().for_each(|(rgb, _, gap)| *gap = distance(*rgb, next).min(*gap));
        }
        Self { colours }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.colours.concat()
    }

    pub fn indices(&self, pixels: &[Rgb]) -> Vec<u8> {
        let mut nearest: HashMap<Rgb, u64> = HashMap::new();
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(Rgb::eq) {
            let search = || (0..self.colours.len()).min_by_key(|&i| distance(self.colours[i], run[0]));
            let index = *nearest.entry(run[0]).or_insert_with(|| search().unwrap_or(0) as u64);
            indices.resize(indices.len() + run.len(), index as u8);
        }
        indices
    }
}
