//! Gives a PDF or office file a title, from what it says of itself and from the links to it.

mod captions;
mod choice;
mod letterhead;
mod opening;

pub use choice::{FileTally, FileTitles};
