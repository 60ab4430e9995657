//! Scores one page from its postings: BM25, plus its best passage, title, heading and link.

mod bm25;
mod name;
mod occurrences;
mod page;
mod prior;
mod proximity;

pub use self::occurrences::{Occurrence, Union};
pub use self::page::{Scorer, SectionHit};
pub use self::prior::Priors;
