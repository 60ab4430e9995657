//! A polite, resumable crawler.

mod patterns;
mod settings;

pub use patterns::{PatternError, Patterns};
pub use settings::{Header, Mode, Order, Revisit, Scope, Settings, Site};
