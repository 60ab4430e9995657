//! Scores a title, a heading or a link's text as a name for the query.

use super::bm25::Tally;
use crate::analysis::Case;
use crate::format::postings::{Field, FieldInfo};
use crate::ranking::{WEIGHTS, name_match};
use crate::search::weight::Weight;

pub struct NameScorer(Tally);

impl NameScorer {
    pub fn new(terms: usize) -> Self {
        Self(Tally::new(terms))
    }

    /// Counts a term of the heading. `typed` is the shape of its capitals in the query.
    pub fn add(&mut self, term: usize, typed: Case, factor: f32, info: FieldInfo) {
        let case = match typed {
            _ if info.has_case(typed) => 1.0,
            Case::Lower => WEIGHTS.any_case,
            _ => WEIGHTS.other_case,
        };
        // A name is a name only as it is spelt: `Objects` is not `Object`.
        let factor = factor * factor * case;
        match info.name_words() {
            FieldInfo::ASIDE => self.0.raise(term, 0.0, factor * WEIGHTS.aside),
            FieldInfo::QUALIFIER => self.0.raise(term, 0.0, factor),
            words => self.0.raise(term, factor / f32::from(words), factor),
        }
    }

    /// Scores the terms that were added, and forgets them.
    pub fn finish(&mut self, field: Field, weight: &Weight) -> f32 {
        let (mut matched_idf, mut name_share) = (0.0, 0.0);
        self.0.drain(&weight.idfs, |idf, cell| {
            matched_idf += idf * cell.best;
            name_share += cell.amount;
        });
        matched_idf * name_match(field, name_share, weight.share(matched_idf))
    }
}
