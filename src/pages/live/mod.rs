//! What the pages call, once this library is compiled to WebAssembly by `web/engine`.
//!
//! This is no part of the public interface: it changes along with the pages.

mod knobs;
mod own_step;
mod painter;
mod request;

pub use painter::Painter;
pub use request::answer;
