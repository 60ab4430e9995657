//! Turns ranked pages into hits, with excerpts of their stored text.

mod highlights;
mod hit;
mod window;

pub use self::hit::hits;
