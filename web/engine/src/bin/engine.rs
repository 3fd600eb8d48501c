//! The whole library, which a page runs in a worker.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn answer(request: &str, bytes: &[u8]) -> Vec<u8> {
    polhode::live::answer(request, bytes)
}

fn main() {}
