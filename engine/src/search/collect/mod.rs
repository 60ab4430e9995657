//! Keeps what a request asks for of the pages that match: the best ones, facet counts, sections.

mod facets;
mod sections;
mod selection;
mod sort;
mod top_k;
mod versions;

pub use self::sections::{best_section, other_sections};
pub use self::selection::Selection;
pub use self::top_k::{Ranked, Tier, TopK};
