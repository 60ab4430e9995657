//! Scores one page from its postings: BM25, plus its best passage, title, heading and link.

use alloc::vec::Vec;

use super::lists::List;
use super::query::{Query, Role, TermSet};
use super::syntax::Occur;
use super::tally::Tally;
use crate::analysis::is_spelt;
use crate::format::postings::{Field, FieldInfo, Place};
use crate::ranking::WEIGHTS;

/// A posting of the page, and where it came from.
#[derive(Clone, Copy, Default)]
pub struct Match {
    pub place: Place,
    pub list: u32,
    pub position_offset: u32,
    pub count: u16,
    pub field_info: FieldInfo,
}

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
    /// The terms that occur as the query asks: in their phrase, and with their marks.
    pub satisfied: TermSet,
}

/// A section's best passage.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Place,
    pub passage: f32,
    /// With the section's heading.
    pub score: f32,
}

/// What scoring needs of a term.
#[derive(Clone, Copy, Default)]
struct Rule {
    bit: TermSet,
    /// The word before it in the query, and how many positions before.
    previous: TermSet,
    distance: u8,
    /// The terms of its phrase, if it is the last of them.
    phrase: TermSet,
    is_phrase: bool,
    is_excluded: bool,
}

pub struct Scorer {
    rules: Vec<Rule>,
    /// For each cell of a tally.
    idfs: Vec<f32>,
    query_idf: f32,
    page: Tally,
    passage: Tally,
    name: Tally,
    /// For each position, the last place that had a term there, and the terms.
    positions: Vec<(u32, TermSet)>,
    /// Counts places, and skips one between those that do not touch.
    clock: u32,
    /// The page's matching sections, in order.
    pub spots: Vec<Spot>,
}

impl Scorer {
    pub fn new(query: &Query) -> Self {
        let count = query.terms.len();
        let (mut rules, mut idfs) = (Vec::<Rule>::new(), alloc::vec![0.0; count * 2]);
        let (mut query_idf, mut previous) = (0.0, None::<usize>);
        for (number, term) in query.terms.iter().enumerate() {
            let (is_phrase, is_excluded) = (term.clause.is_phrase, term.clause.occur == Occur::Not);
            let mut rule = Rule {
                bit: 1 << number,
                is_phrase,
                is_excluded,
                ..Rule::default()
            };
            let phrase = query.terms_where(&|other| {
                is_phrase
                    && other.clause.number == term.clause.number
                    && other.found.role == Role::Main
            });
            if phrase >> number == 1 {
                rule.phrase = phrase;
            }
            idfs[number] = term.found.idf;
            if term.found.role == Role::Main && !is_excluded {
                query_idf += term.found.idf;
                if let Some(before) = previous
                    .replace(number)
                    .and_then(|before| Some((before, query.terms.get(before)?)))
                {
                    let is_alternative = before.1.clause.group == term.clause.group
                        && before.1.clause.number != term.clause.number;
                    rule.previous = if is_alternative { 0 } else { 1 << before.0 };
                    rule.distance = (term.position - before.1.position) as u8;
                    let share = match (is_spelt(&term.key), query.is_vietnamese) {
                        (false, _) => WEIGHTS.overlapping_pair,
                        (true, true) => WEIGHTS.syllable_pair,
                        (true, false) => WEIGHTS.pair,
                    };
                    idfs[count + number] = share * (term.found.idf + before.1.found.idf) / 2.0;
                }
            }
            rules.push(rule);
        }
        let tally = || Tally::new(count * 2);
        let positions = alloc::vec![(0, 0); 256];
        Self {
            rules,
            idfs,
            query_idf,
            page: tally(),
            passage: tally(),
            name: tally(),
            positions,
            clock: 0,
            spots: Vec::new(),
        }
    }

    /// The share of the query, by idf, that these terms are.
    pub fn coverage(&self, terms: TermSet) -> f32 {
        let idf: f32 = self
            .rules
            .iter()
            .zip(&self.idfs)
            .filter(|(rule, _)| rule.bit & terms != 0)
            .map(|(_, idf)| idf)
            .sum();
        if idf < self.query_idf {
            idf / self.query_idf
        } else {
            1.0
        }
    }

    /// Scores a page whose length is `length` times the average. `matches` are in the order of places.
    #[inline(never)]
    pub fn score(
        &mut self,
        query: &Query,
        lists: &[List],
        matches: &[Match],
        length: f32,
    ) -> Evidence {
        let mut evidence = Evidence::default();
        self.spots.clear();
        let (mut heading, mut heading_score): (&[Match], f32) = (&[], 0.0);
        let mut title: &[Match] = &[];
        let mut opening = 0.0;
        let mut last_place = Place(u32::MAX - 1);
        for here in matches.chunk_by(|a, b| a.place == b.place) {
            let Match {
                place, field_info, ..
            } = here[0];
            self.clock = self
                .clock
                .wrapping_add(if place.0 == last_place.0.wrapping_add(1) {
                    1
                } else {
                    2
                });
            if place.section() != last_place.section() {
                (heading, heading_score) = (&[], 0.0);
            }
            last_place = place;
            let rank = place.is_heading().then_some(field_info.field());
            let weight = match rank {
                None => 1.0,
                Some(Field::Title) => WEIGHTS.title_count,
                Some(Field::Link) => 0.0,
                Some(_) => WEIGHTS.heading_count,
            };
            let shows_match = self.count(query, lists, here, weight, &mut evidence);
            if self.rules.len() > 1 {
                self.find_neighbours(query, lists, here, weight, &mut evidence);
            }
            for (context, count) in [(heading, 1.0), (title, WEIGHTS.title_context)] {
                for found in context {
                    let list = &lists[found.list as usize];
                    self.passage.add(list.term.into(), count, list.factor);
                }
            }
            let passage = self.passage.drain_bm25(
                &self.idfs,
                WEIGHTS.passage_saturation,
                WEIGHTS.passage_saturation,
            );
            if place == Place::FIRST_PASSAGE {
                opening = WEIGHTS.opening * passage;
            }
            let name = rank.map_or(0.0, |rank| self.name_score(rank));
            let best = match rank {
                None => &mut evidence.passage,
                Some(Field::Title) => {
                    title = here;
                    &mut evidence.title
                }
                Some(Field::Link) => &mut evidence.links,
                Some(_) => {
                    (heading, heading_score) = (here, name);
                    evidence.passage = evidence.passage.max(WEIGHTS.passage * passage);
                    &mut evidence.heading
                }
            };
            *best = best.max(if rank.is_some() {
                name
            } else {
                WEIGHTS.passage * passage
            });
            if shows_match && rank != Some(Field::Link) {
                // The top of the page stands for its title.
                let (place, name) = if place == Place::TITLE {
                    (Place::FIRST_PASSAGE, name)
                } else {
                    (place, heading_score)
                };
                let place = Place::new(place.section(), place.slot().max(1));
                self.note(Spot {
                    place,
                    passage,
                    score: WEIGHTS.passage * passage + name,
                });
            }
        }
        evidence.passage += opening;
        let half = WEIGHTS.saturation * (1.0 - WEIGHTS.length + WEIGHTS.length * length);
        evidence.page = self.page.drain_bm25(&self.idfs, WEIGHTS.saturation, half);
        evidence
    }

    fn note(&mut self, spot: Spot) {
        match self.spots.last_mut() {
            Some(last) if last.place.section() != spot.place.section() => self.spots.push(spot),
            Some(last) if last.score < spot.score => *last = spot,
            Some(_) => {}
            None => self.spots.push(spot),
        }
    }

    /// Tallies the terms of one place, and returns whether it has any to show.
    fn count(
        &mut self,
        query: &Query,
        lists: &[List],
        here: &[Match],
        weight: f32,
        evidence: &mut Evidence,
    ) -> bool {
        let mut shows_match = false;
        for found in here {
            let list = &lists[found.list as usize];
            let number = usize::from(list.term);
            let (rule, term) = (&self.rules[number], &query.terms[number]);
            if weight > 0.0 && !list.is_weak && (!rule.is_phrase || rule.phrase == rule.bit) {
                evidence.satisfied |= rule.bit;
            }
            if rule.is_excluded {
                continue;
            }
            if weight > 0.0 {
                evidence.present |= rule.bit;
                self.page.add(
                    number,
                    f32::from(found.count) * weight * list.weight,
                    list.factor,
                );
            }
            shows_match = true;
            self.passage
                .add(number, f32::from(found.count) * list.weight, list.factor);
            if found.place.is_heading() {
                let case = match (found.field_info.has_case(term.case), term.case) {
                    (true, _) => 1.0,
                    (_, crate::analysis::Case::Lower) => WEIGHTS.any_case,
                    _ => WEIGHTS.other_case,
                };
                // A name is a name only as it is spelt: `Objects` is not `Object`.
                let factor = list.factor * list.factor * case;
                match found.field_info.name_words() {
                    FieldInfo::ASIDE => self.name.raise(number, 0.0, factor * WEIGHTS.aside),
                    FieldInfo::QUALIFIER => self.name.raise(number, 0.0, factor),
                    words => self.name.raise(number, factor / f32::from(words), factor),
                }
            }
        }
        shows_match
    }

    /// Tallies the query's word pairs in one place, and finds its phrases.
    fn find_neighbours(
        &mut self,
        query: &Query,
        lists: &[List],
        here: &[Match],
        weight: f32,
        evidence: &mut Evidence,
    ) {
        let clock = self.clock;
        for found in here {
            let list = &lists[found.list as usize];
            let mut position = 0u8;
            for &gap in gaps_of(list, found) {
                position = position.wrapping_add(gap);
                let slot = &mut self.positions[usize::from(position)];
                *slot = (
                    clock,
                    if slot.0 == clock { slot.1 } else { 0 }
                        | self.rules[usize::from(list.term)].bit,
                );
            }
        }
        for found in here {
            let list = &lists[found.list as usize];
            let number = usize::from(list.term);
            let rule = &self.rules[number];
            if rule.previous | rule.phrase == 0 {
                continue;
            }
            let mut pairs = 0.0;
            let mut position = 0u8;
            for &gap in gaps_of(list, found) {
                position = position.wrapping_add(gap);
                let before = |distance: u8| {
                    terms_at(&self.positions, clock, position.wrapping_sub(distance))
                };
                if (before(1) | before(rule.distance)) & rule.previous != 0 {
                    pairs += 1.0;
                }
                if rule.phrase != 0 && weight > 0.0 {
                    let last = query.terms[number].position;
                    let is_in_place = |(other, term): (&Rule, &super::query::Term)| {
                        other.bit & rule.phrase == 0
                            || before((last - term.position) as u8) & other.bit != 0
                    };
                    if self.rules.iter().zip(&query.terms).all(is_in_place) {
                        evidence.satisfied |= rule.phrase;
                    }
                }
            }
            if pairs > 0.0 {
                let cell = self.rules.len() + number;
                self.passage.add(cell, pairs * list.weight, list.factor);
                if weight > 0.0 {
                    self.page
                        .add(cell, pairs * weight * list.weight, list.factor);
                }
            }
        }
    }

    /// A heading earns most when the query is all of its name, and its name all of the query.
    fn name_score(&mut self, rank: Field) -> f32 {
        let (mut idf, mut name_share) = (0.0, 0.0);
        self.name.drain(|number, cell| {
            idf += self.idfs.get(number).unwrap_or(&0.0) * cell.best;
            name_share += cell.amount;
        });
        let name_share = if name_share < 1.0 { name_share } else { 1.0 };
        let query_share = if idf < self.query_idf {
            idf / self.query_idf
        } else {
            1.0
        };
        let floor = if rank == Field::Title {
            WEIGHTS.title_floor
        } else {
            WEIGHTS.name_floor
        };
        WEIGHTS.ranks[rank as usize]
            * idf
            * (floor
                + (1.0 - floor)
                    * name_share
                    * (name_share + WEIGHTS.partial_name * (1.0 - name_share))
                    * query_share)
    }
}

/// The first position of a posting, and the gaps to its others.
fn gaps_of<'a>(list: &'a List, found: &Match) -> &'a [u8] {
    let start = found.position_offset as usize;
    let block = list.positions.as_ref();
    block
        .and_then(|block| block.get(start..start.wrapping_add(found.count.into())))
        .unwrap_or(&[])
}

/// The terms at a position of this place, or of the one just before.
#[inline(always)]
fn terms_at(positions: &[(u32, TermSet)], clock: u32, position: u8) -> TermSet {
    match positions.get(usize::from(position)) {
        Some(&(seen, terms)) if clock.wrapping_sub(seen) <= 1 => terms,
        _ => 0,
    }
}
