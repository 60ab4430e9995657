//! Scores a title, a heading or a link's text as a name for the query.

use super::bm25::Tally;
use crate::analysis::Case;
use crate::format::postings::{Field, FieldInfo};
use crate::ranking::{WEIGHTS, name_match};
use crate::search::query::TermSet;
use crate::search::weight::Weight;

pub struct NameScorer {
    tally: Tally,
    /// The terms of the heading, and of the page's title.
    terms: TermSet,
    title_terms: TermSet,
}

impl NameScorer {
    pub fn new(terms: usize) -> Self {
        Self {
            tally: Tally::new(terms),
            terms: 0,
            title_terms: 0,
        }
    }

    /// Forgets the last page's title.
    pub fn start_page(&mut self) {
        self.title_terms = 0;
    }

    /// Whether the last title has all that the query wants.
    pub fn is_all_in_title(&self, weight: &Weight) -> bool {
        weight.wanted & !self.title_terms == 0
    }

    /// Counts a term of the heading. `typed` is the shape of its capitals in the query.
    pub fn add(&mut self, term: usize, bit: TermSet, typed: Case, factor: f32, info: FieldInfo) {
        // A top heading only repeats the title, and a keyword names nothing.
        if matches!(info.field(), Field::TopHeading | Field::Keyword) {
            return;
        }
        let is_definition = info.field() == Field::Definition;
        let case = match typed {
            _ if info.has_case(typed) => 1.0,
            _ if is_definition && typed != Case::Lower => WEIGHTS.definition_case,
            _ => WEIGHTS.other_case,
        };
        // A definition is a name only as it is spelt: `objects` does not name `object()`.
        let factor = case
            * if is_definition {
                factor * factor * factor * factor
            } else {
                factor
            };
        self.terms |= bit;
        match info.name_words() {
            FieldInfo::ASIDE => {}
            FieldInfo::QUALIFIER => self.tally.raise(term, 0.0, factor),
            words => self.tally.raise(term, factor / f32::from(words), factor),
        }
    }

    /// Scores the terms that were added, and forgets them.
    pub fn finish(&mut self, field: Field, weight: &Weight) -> f32 {
        let (mut matched_idf, mut name_share) = (0.0, 0.0);
        self.tally.drain(&weight.idfs, |idf, cell| {
            matched_idf += idf * cell.best;
            name_share += cell.amount;
        });
        // `Vec::push` names the section "push" of the page "Vec".
        let terms = core::mem::take(&mut self.terms);
        let query_share = weight.share(matched_idf + weight.idf_of(self.title_terms & !terms));
        if field == Field::Title {
            self.title_terms = terms;
        }
        matched_idf * name_match(field, weight.shape, name_share, query_share)
    }
}
