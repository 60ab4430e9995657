//! One token of the query.

use alloc::vec::Vec;

use super::clause::Clause;
use crate::analysis::Case;

/// A query of more words or clauses is refused.
pub const MAX_QUERY_WORDS: usize = 128;

/// A set of a query's terms, one bit each.
pub type TermSet = u128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TermKind {
    #[default]
    Word,
    /// A word that says too little to search for.
    StopWord,
    /// A part of the word before it, such as `heat` in `max_heat`. It is searched only if the site
    /// lacks that word.
    Part,
    /// `??`, an emoji or `$state`. It is searched only if the site has it.
    Symbol,
    /// A chain such as `e-mail`, or one character of a pair.
    Bonus,
    /// Words that were typed apart, as one: `timetable` for `time table`.
    Joined,
    /// The same as a name in code: `max_connections` for `max connections`.
    Name,
}

impl TermKind {
    /// Whether it only lifts the pages that the words find.
    pub fn is_bonus(self) -> bool {
        matches!(self, Self::Bonus | Self::Joined | Self::Name)
    }
}

#[derive(Debug, Default)]
pub struct Term {
    pub key: Vec<u8>,
    pub diacritics: u16,
    pub case: Case,
    /// Where it starts in the query.
    pub start: usize,
    pub end: usize,
    /// How many words come before it.
    pub position: u32,
    pub kind: TermKind,
    /// It ends the query, and may be unfinished.
    pub is_prefix: bool,
    pub clause: Clause,
}

impl Term {
    /// Signs and quotes ask for a word as it is.
    pub fn may_be_typo(&self) -> bool {
        self.kind == TermKind::Word && !self.clause.is_signed && !self.clause.is_phrase
    }

    /// Whether it was typed as a word of its own.
    pub fn is_word(&self) -> bool {
        matches!(self.kind, TermKind::Word | TermKind::StopWord)
    }
}
