//! A polite, resumable crawler.

mod robots;
mod settings;

pub use robots::{RobotsTag, RobotsTxt};
pub use settings::{Header, Mode, Order, Revisit, Scope, Settings, Site};
