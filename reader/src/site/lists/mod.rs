//! Tells what a page repeats of the pages that it links to, as a tag, an archive or a home page does.

mod entries;
mod listing;
mod outline;
mod sheet;
mod shingles;

pub use entries::Target;
pub use listing::{Listing, find};
pub use outline::{Label, Outline, OutlineLink};
