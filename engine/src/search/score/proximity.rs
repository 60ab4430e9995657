//! Finds the query's pairs of words and its phrases, by the positions of their words.

use alloc::vec::Vec;

use crate::analysis::is_spelt;
use crate::format::postings::Place;
use crate::ranking::WEIGHTS;
use crate::search::query::{Query, TermSet};
use crate::search::weight::Weight;

/// Positions are stored modulo this. Two places that touch have fewer between them.
const POSITIONS: usize = 256;
const LAST_SLOT: u32 = 255;
/// How far a word may be from its neighbour in the query to be near it, before or after.
const NEAR: [i8; 5] = [2, 3, -1, -2, -3];

/// What a term needs of its neighbours.
#[derive(Clone, Copy, Default)]
struct Rule {
    bit: TermSet,
    /// The word that it follows, and how many positions later.
    previous: TermSet,
    distance: u8,
    /// It also counts near that word. Syllables and characters do not, as they make other words.
    may_be_near: bool,
    /// It counts only after that word, as a later word of its phrase.
    continues_phrase: bool,
    /// The terms of its phrase, if it is the last of them.
    ends_phrase: TermSet,
}

pub struct Proximity {
    rules: Vec<Rule>,
    /// For each position, the last place that had terms there, by the clock, and those terms. A
    /// phrase's word is there only after all of its earlier words, however many places ago.
    seen: Vec<(u32, TermSet)>,
    /// Counts places, and skips one between those that do not touch.
    clock: u32,
    place: Place,
}

/// What the occurrences of one term in one place come to.
#[derive(Debug, PartialEq)]
pub struct Neighbours {
    /// How many stand with the word before them in the query.
    pub pairs: f32,
    /// The terms of a phrase that one of them completes.
    pub phrase: TermSet,
}

impl Proximity {
    pub fn new(query: &Query, weight: &Weight) -> Self {
        let mut rules = Vec::new();
        for (number, (term, previous)) in query.terms.iter().zip(&weight.previous).enumerate() {
            let phrase = query.terms_where(&|_, other| {
                other.clause.is_phrase && other.clause.start == term.clause.start
            });
            let mut rule = Rule {
                bit: 1 << number,
                ends_phrase: if phrase >> number == 1 { phrase } else { 0 },
                ..Rule::default()
            };
            if let Some(before) = previous.map(usize::from) {
                rule.previous = 1 << before;
                rule.distance = (term.position - query.terms[before].position) as u8;
                rule.may_be_near = !query.is_vietnamese && is_spelt(&term.key);
                rule.continues_phrase = phrase & rule.previous != 0;
            }
            rules.push(rule);
        }
        Self {
            rules,
            seen: alloc::vec![(0, 0); POSITIONS],
            clock: 0,
            place: Place::TITLE,
        }
    }

    /// `1 << term`, which WebAssembly would need a call for.
    pub fn bit(&self, term: usize) -> TermSet {
        self.rules[term].bit
    }

    /// Forgets the last page.
    pub fn start_page(&mut self) {
        self.clock = self.clock.wrapping_add(1);
    }

    /// Moves on to a later place of the page.
    pub fn enter(&mut self, place: Place) {
        // A section with too many passages goes on as the next one, which has no heading.
        let step = if self.place.slot() == LAST_SLOT { 2 } else { 1 };
        let touches = place.0 == self.place.0.wrapping_add(step);
        self.clock = self.clock.wrapping_add(if touches { 1 } else { 2 });
        self.place = place;
    }

    /// Takes the occurrences of a term in this place. Terms must come in the query's order.
    pub fn add(&mut self, term: usize, gaps: &[u8]) -> Neighbours {
        let (rule, clock) = (&self.rules[term], self.clock);
        let (mut position, mut pairs, mut is_recorded) = (0u8, 0.0, false);
        for &gap in gaps {
            position = position.wrapping_add(gap);
            let follows =
                |distance| self.terms_at(position.wrapping_sub(distance)) & rule.previous != 0;
            // Outside a phrase, a stop word of the query may be left out of the text.
            if rule.previous != 0
                && (follows(rule.distance) || !rule.continues_phrase && follows(1))
            {
                pairs += 1.0;
            } else if rule.continues_phrase {
                continue;
            } else if rule.may_be_near && NEAR.iter().any(|&distance| follows(distance as u8)) {
                pairs += WEIGHTS.near;
            }
            let slot = &mut self.seen[usize::from(position)];
            *slot = (clock, if slot.0 == clock { slot.1 } else { 0 } | rule.bit);
            is_recorded = true;
        }
        // A phrase of one word needs no positions.
        let is_complete = is_recorded || rule.ends_phrase == rule.bit;
        Neighbours {
            pairs,
            phrase: if is_complete { rule.ends_phrase } else { 0 },
        }
    }

    /// The terms at a position of this place, or of the one just before.
    #[inline(always)]
    fn terms_at(&self, position: u8) -> TermSet {
        match self.seen.get(usize::from(position)) {
            Some(&(seen, terms)) if self.clock.wrapping_sub(seen) <= 1 => terms,
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_phrase_runs_through_places_that_touch_and_no_others() {
        let (query, resolved) = Fixture::new(&["a b c"]).resolve("\"a b c\"");
        let mut proximity = Proximity::new(&query, &Weight::new(&query, &resolved, 1));
        for (places, positions, phrase) in [
            ([(1, 1), (1, 2), (1, 3)], [254, 255, 0], 0b111),
            ([(1, 254), (1, 255), (2, 1)], [4, 5, 6], 0b111),
            ([(1, 1), (1, 2), (1, 4)], [4, 5, 6], 0),
            ([(1, 1), (1, 2), (1, 3)], [3, 5, 6], 0),
        ] {
            proximity.start_page();
            let found = [0, 1, 2].map(|term| {
                proximity.enter(Place::new(places[term].0, places[term].1));
                proximity.add(term, &[positions[term]]).phrase
            });
            assert_eq!(found, [0, 0, phrase], "{places:?} {positions:?}");
        }
    }
}
