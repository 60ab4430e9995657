//! Cuts text into tokens, the same way for pages, queries and excerpts.
//!
//! A token's *key* is its spelling in lower case without accents. The accents are kept beside it as
//! a set of [`marks`], so composed and decomposed text, and both Vietnamese tone positions, are equal.

mod letters;
pub mod marks;
#[cfg(feature = "stemmers")]
pub mod stemming;
pub mod stop_words;
mod tokenizer;
pub mod vietnamese;

pub use tokenizer::{Analyzer, Case, MAX_KEY_BYTES, Token, TokenKind};
