//! Turns documents into the blocks of an index.
//!
//! [`Plan::new`] reads the corpus once, to number the pages and name the build. [`Plan::write`]
//! reads it again in runs of pages: each run gives text blocks and its share of the postings. The
//! shares are merged by stem, and packed into term blocks. The bytes depend on the documents and the
//! [`Settings`] alone, never on threads or memory.

mod budget;
mod columns;
mod compression_dictionary;
mod dictionary;
mod digit_groups;
mod digraphs;
mod files;
mod invert;
mod io;
mod layout;
mod lists;
mod merge;
mod misprints;
mod names;
mod numbering;
mod occurrences;
mod packer;
mod page_indexer;
mod passages;
mod plan;
mod recency;
mod settings;
mod shard;
mod spelling;
mod spill;
mod stems;
mod stored_snippet;
mod symbols;
mod synonyms;
mod table;
mod text_blocks;
mod titles;
mod value_order;
mod variants;
mod versions;
mod vocabulary;

pub use columns::MAX_FIELDS;
pub use io::{Corpus, Failure, Output, Scratch};
pub use numbering::MAX_LANGUAGES;
pub use plan::Plan;
pub use settings::{Settings, Sizes};
pub use spill::{Kept, Spill};
