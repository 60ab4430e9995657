//! What the visitor typed, as clauses and terms. It does not change once parsed.

mod clause;
mod joined;
mod parse;
mod stop_words;
mod syntax;
mod term;

pub use self::clause::{Clause, Occur, Target};
pub use self::parse::{MAX_QUERY_BYTES, Query};
pub use self::term::{MAX_QUERY_WORDS, Term, TermKind, TermSet};
