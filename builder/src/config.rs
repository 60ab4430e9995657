//! `timra.toml`: its types, reading it and editing it.

mod check;
mod crawl;
pub mod edit;
mod json;
mod link_style;
mod load;
mod mistake;
mod model;
mod paths;
mod pattern;
mod places;
mod source;
pub mod tables;
pub mod values;

pub use self::crawl::CrawlConfig;
pub use self::link_style::LinkStyle;
pub use self::load::{FILE_NAME, read_text};
pub use self::mistake::{Mistake, choices};
pub use self::model::{Boost, Config, Entry, Pin};
pub use self::paths::resolved;
pub use self::pattern::{Pattern, Subject};
pub use self::source::{LOCAL_DOMAIN, Location, Selectors, SourceConfig, without_local_origin};
