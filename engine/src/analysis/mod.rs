//! Cuts text into tokens, the same way for pages, queries and excerpts.
//!
//! A token's *key* is its spelling in lower case without accents. The accents are kept beside it as
//! a set of [`diacritics`], so composed and decomposed text, and both Vietnamese tone positions, are equal.

pub mod diacritics;
mod keys;
mod language;
mod letters;
pub mod number;
#[cfg(feature = "stemmers")]
pub mod stemming;
pub mod stop_words;
pub mod syllables;
mod tokenizer;
pub mod vietnamese;

pub use keys::{is_spelt, is_stemmable};
#[cfg(feature = "native")]
pub use language::has_decimal_comma;
pub use language::primary_language;
pub use tokenizer::{Analyzer, Case, MAX_KEY_BYTES, Token, TokenKind};
