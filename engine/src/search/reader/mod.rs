//! Reads one index: its blocks, dictionary, postings, columns and text.
//!
//! A read that needs a block which is not loaded adds it to the index's wants, and answers
//! [`Pending`]. A read of several blocks asks for all of them first, so that they share a round trip.

mod cache;
pub mod columns;
pub mod dictionary;
mod fetch;
mod index;
pub mod lexicon;
mod page_set;
pub mod postings;
pub mod spelling;
pub mod text;

pub use self::cache::{BlockCache, Content, Want};
pub use self::fetch::{Fetch, Lookup, Pending};
pub use self::index::{Extension, Index};
pub use self::page_set::PageSet;
