//! What other programs call: a build, its records, its error, and a search of its result.

mod build;
mod error;
mod index;
mod record;

pub use self::build::Build;
pub use self::error::Error;
pub use self::index::Index;
pub use self::record::Record;
