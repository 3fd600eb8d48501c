//! The drawing of a film alone, which is small enough for every page, and quick enough for its main thread.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Painter(polhode::live::Painter);

#[wasm_bindgen]
impl Painter {
    pub fn of(film: &[u8]) -> Option<Self> {
        polhode::live::Painter::new(film).map(Self)
    }

    pub fn shapes(&self, track: usize, frame: usize, view: &[f64], grab: &[f64]) -> Vec<f32> {
        self.0.shapes(track, frame, view, grab)
    }

    pub fn point(&self, track: usize, frame: usize, view: &[f64], place: &[f64]) -> Vec<f64> {
        self.0.point(track, frame, view, place)
    }

    pub fn impulse(&self, view: &[f64], grab: &[f64], time: f64) -> Option<String> {
        self.0.impulse(view, grab, time)
    }
}

fn main() {}
