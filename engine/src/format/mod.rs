//! The index's bytes, as docs/internals/format.md describes them. Each codec has its writer beside its reader.
//!
//! The [`envelope`] proves that a block is whole. The readers inside it therefore report nothing:
//! on other bytes they stop early, and never panic, hang or allocate by a count that they read.

pub mod archive;
pub(crate) mod bits;
pub mod bytes;
pub(crate) mod class;
pub(crate) mod column;
pub(crate) mod directory;
pub mod envelope;
pub mod ids;
pub mod lexicon;
pub(crate) mod postings;
pub(crate) mod root;
pub(crate) mod scale;
pub(crate) mod spelling;
pub(crate) mod terms;
pub(crate) mod text;
pub(crate) mod versions;

/// What the text blocks' deflate streams refer back to, from the content of the text root.
#[cfg(feature = "native")]
pub fn compression_dictionary(text_root: &[u8]) -> Vec<u8> {
    root::TextRoot::read(text_root).compression_dictionary
}
