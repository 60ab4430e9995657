//! Goes through one page's occurrences place by place, and sums up what they show.

use alloc::vec::Vec;

use super::bm25::Tally;
use super::name::NameScorer;
use super::occurrences::Occurrence;
use super::proximity::Proximity;
use crate::format::postings::{Field, Place};
use crate::ranking::{WEIGHTS, field_count};
use crate::search::plan::OpenList;
use crate::search::query::{Query, TermSet};
use crate::search::weight::Weight;

/// What a page scored, and for what.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    pub page: f32,
    pub passage: f32,
    pub title: f32,
    pub heading: f32,
    pub links: f32,
    /// The terms that occur in any spelling.
    pub present: TermSet,
    /// The terms that occur in a spelling that is not faint.
    pub clear: TermSet,
    /// The terms that occur as the query asks: in their phrase, and with their diacritics.
    pub satisfied: TermSet,
}

impl Evidence {
    pub fn sum(&self) -> f32 {
        self.page + self.passage + self.title + self.heading + self.links
    }
}

/// A section's best passage.
#[derive(Clone, Copy, Debug)]
pub struct SectionHit {
    pub place: Place,
    pub passage: f32,
    /// With the section's heading.
    pub score: f32,
    /// A phrase of the query ends there.
    pub has_phrase: bool,
}

impl SectionHit {
    /// A hit must show its phrase, however well the words score elsewhere.
    pub fn beats(&self, other: &Self) -> bool {
        (self.has_phrase, self.score.to_bits()) > (other.has_phrase, other.score.to_bits())
    }
}

pub struct Scorer {
    pub weight: Weight,
    page: Tally,
    passage: Tally,
    name: NameScorer,
    proximity: Proximity,
    /// The last page's matching sections, in order.
    pub sections: Vec<SectionHit>,
}

/// What one place has to show.
#[derive(Default)]
struct Shown {
    has_match: bool,
    has_phrase: bool,
}

impl Scorer {
    pub fn new(query: &Query, weight: Weight) -> Self {
        Self {
            page: Tally::new(weight.idfs.len()),
            passage: Tally::new(weight.idfs.len()),
            name: NameScorer::new(query.terms.len()),
            proximity: Proximity::new(query, &weight),
            sections: Vec::new(),
            weight,
        }
    }

    /// Scores a page. `k1` is BM25's for its length.
    #[inline(never)]
    pub fn score(
        &mut self,
        query: &Query,
        lists: &[OpenList],
        occurrences: &[Occurrence],
        k1: f32,
    ) -> Evidence {
        let (mut evidence, mut opening) = (Evidence::default(), 0.0);
        self.sections.clear();
        self.proximity.start_page();
        self.name.start_page();
        let (mut title, mut heading): (&[Occurrence], &[Occurrence]) = (&[], &[]);
        let (mut section, mut heading_score) = (u32::MAX, 0.0);
        for here in occurrences.chunk_by(|a, b| a.place == b.place) {
            let place = here[0].place;
            if place.section() != section {
                (section, heading, heading_score) = (place.section(), &[], 0.0);
            }
            let field = place.is_heading().then_some(here[0].field_info.field());
            let shown = self.count(query, lists, here, field, &mut evidence);
            let passage = self.passage_score(lists, heading, title);
            let name = field.map_or(0.0, |field| self.name.finish(field, &self.weight));
            match field {
                None => raise(&mut evidence.passage, passage),
                Some(Field::Link | Field::Address | Field::Keyword) => {
                    raise(&mut evidence.links, name)
                }
                Some(Field::Title) => {
                    (title, evidence.title) = (here, name);
                    // No passage beats such a title. Any other word of the query asks for a section.
                    if self.name.is_all_in_title(&self.weight) {
                        heading_score = name + WEIGHTS.passage * self.weight.query_idf;
                    }
                }
                Some(_) => {
                    (heading, heading_score) = (here, name);
                    raise(&mut evidence.passage, passage);
                    raise(&mut evidence.heading, name);
                }
            }
            if place == Place::FIRST_PASSAGE {
                opening = passage;
            }
            if shown.has_match && field.is_none_or(Field::is_shown) {
                self.note(SectionHit {
                    // A heading's first passage stands for it, and the top of the page for the title.
                    place: Place::new(section.max(1), place.slot().max(1)),
                    passage,
                    score: passage + heading_score,
                    has_phrase: shown.has_phrase,
                });
            }
        }
        evidence.passage += opening;
        evidence.page = (self.page).drain_bm25(&self.weight.idfs, k1);
        evidence
    }

    /// Tallies the terms and pairs of one place.
    fn count(
        &mut self,
        query: &Query,
        lists: &[OpenList],
        here: &[Occurrence],
        field: Option<Field>,
        evidence: &mut Evidence,
    ) -> Shown {
        let (mut shown, page_count) = (Shown::default(), field_count(field));
        // The text of a link to the page is not on the page.
        let is_on_page = field != Some(Field::Link);
        self.proximity.enter(here[0].place);
        for occurrence in here {
            let list = &lists[occurrence.list as usize];
            let number = usize::from(list.term);
            let (term, bit) = (&query.terms[number], self.proximity.bit(number));
            let gaps = list
                .postings
                .gaps(occurrence.position_offset, occurrence.count);
            let neighbours = self.proximity.add(number, gaps);
            if is_on_page && !list.is_weak {
                // A list without positions is of the whole phrase, written as one word.
                evidence.satisfied |= if term.clause.is_phrase && !gaps.is_empty() {
                    neighbours.phrase
                } else {
                    bit
                };
            }
            if term.clause.is_excluded() {
                continue;
            }
            evidence.present |= if is_on_page { bit } else { 0 };
            evidence.clear |= if list.is_faint { 0 } else { bit };
            shown.has_match = true;
            shown.has_phrase |= neighbours.phrase != 0;
            let pair = query.terms.len() + number;
            let pairs = neighbours.pairs * WEIGHTS.pair_count;
            for (feature, count) in [(number, occurrence.count.into()), (pair, pairs)] {
                if count > 0.0 {
                    self.passage.add(feature, count * list.weight, list.factor);
                    if is_on_page {
                        (self.page).add(feature, count * page_count * list.weight, list.factor);
                    }
                }
            }
            if field.is_some() {
                (self.name).add(number, bit, term.case, list.factor, occurrence.field_info);
            }
        }
        shown
    }

    /// BM25 over the place that was just counted, under its section's heading and the page's title.
    fn passage_score(
        &mut self,
        lists: &[OpenList],
        heading: &[Occurrence],
        title: &[Occurrence],
    ) -> f32 {
        for occurrence in heading.iter().chain(title) {
            let list = &lists[occurrence.list as usize];
            self.passage.add(list.term.into(), 1.0, list.factor);
        }
        WEIGHTS.passage * self.passage.drain_bm25(&self.weight.idfs, 1.0)
    }

    fn note(&mut self, hit: SectionHit) {
        match self.sections.last_mut() {
            Some(last) if last.place.section() == hit.place.section() => {
                *last = if hit.beats(last) { hit } else { *last };
            }
            _ => self.sections.push(hit),
        }
    }
}

fn raise(best: &mut f32, score: f32) {
    if score > *best {
        *best = score;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ids::PageId;
    use crate::search::depth::Depth;
    use crate::search::fixture::Fixture;
    use crate::search::plan::Plan;
    use crate::search::score::Union;

    fn score(page: &str, text: &str) -> (Evidence, Vec<SectionHit>) {
        let mut site = Fixture::new(&[page]);
        let (query, resolved) = site.resolve(text);
        let plan = site.fetch(|index| Plan::new(index, &query, &resolved, Depth::Quick));
        let (mut union, mut found) = (Union::new(plan.lists), Vec::new());
        union.read_window(0);
        union.occurrences(PageId(0), &mut found);
        let mut scorer = Scorer::new(&query, Weight::new(&query, &resolved, 10));
        (
            scorer.score(&query, &union.lists, &found, 1.0),
            scorer.sections,
        )
    }

    #[test]
    fn the_words_of_a_broken_phrase_are_present_and_not_satisfied() {
        let (evidence, _) = score("pot for tea", "\"tea pot\" cup");
        assert_eq!((evidence.present, evidence.satisfied), (0b11, 0));
        let (evidence, _) = score("a tea pot", "\"tea pot\" cup");
        assert_eq!((evidence.present, evidence.satisfied), (0b11, 0b11));
    }

    #[test]
    fn the_section_with_the_phrase_beats_one_that_scores_more() {
        let (evidence, sections) =
            score("# pot tea\npot pot\n# other\nsome tea pot", "\"tea pot\"");
        assert!(evidence.heading > 0.0 && sections[0].score > sections[1].score);
        assert!(sections[1].beats(&sections[0]));
    }
}
