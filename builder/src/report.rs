//! What a build did: as data, on a terminal, and on a CI job's page.

mod markdown;
mod model;
mod summary;

pub use self::model::{Report, SourcePages};
