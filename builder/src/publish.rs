//! Puts a build in the output folder, so that the folder always holds one whole index.
//!
//! Everything is first written to a staging folder. The blocks then move, as one folder named by
//! the build, beside those of the previous build. Renaming `timra.js`, which names that folder, is
//! the commit. Only then are the previous build's files removed.

mod blocks;
mod contents;
mod entry;
mod publication;

pub use self::blocks::is_build_name;
pub use self::entry::{ROOT_FILE, holds_index, is_written_by_timra, search_page_in};
pub use self::publication::{Publication, Published};
