//! Walks a query's lists a window of pages at a time, and keeps the best pages.

use alloc::vec::Vec;

use super::conditions::Conditions;
use super::filters::Selection;
use super::lists::List;
use super::query::{Query, Role, TermSet};
use super::score::{Match, Scorer, Spot};
use super::syntax::Occur;
use super::{Index, Request};
use crate::format::postings::Place;
use crate::format::root::{NO_BOOST, PageClass, scale};
use crate::ranking::WEIGHTS;

const WINDOW_PAGES: u32 = 128;
/// About how many postings are scored before the browser gets a turn.
const POSTINGS_PER_STEP: usize = 4000;
/// A section is offered beside the best one if its passage scores this share of the page's best.
const OTHER_SECTION_SHARE: f32 = 0.5;
const NONE: u32 = u32::MAX;

/// A page, or a section of one, among the results.
#[derive(Clone, Copy)]
pub struct Ranked {
    /// Pinned pages come first. When sorting, pages with all the words come next.
    tier: u32,
    pub score: f32,
    pub page: u32,
    pub place: Place,
    /// Its title matches, and the top of the page is what it shows.
    pub shows_title: bool,
    pub other_sections: u32,
    /// The main terms that it lacks.
    pub missing: TermSet,
    #[cfg(feature = "native")]
    pub explanation: Explanation,
}

/// The factors of a score.
#[cfg(feature = "native")]
#[derive(Clone, Copy)]
pub struct Explanation {
    pub evidence: super::score::Evidence,
    pub coverage: f32,
    pub prior: f32,
    pub is_pinned: bool,
}

impl Ranked {
    fn order(&self) -> (u32, u32, u32) {
        (self.tier, !self.score.to_bits(), self.page)
    }
}

pub struct Ranking {
    lists: Vec<List>,
    scorer: Scorer,
    conditions: Conditions,
    wanted_terms: TermSet,
    pins: Vec<u32>,
    language: Option<u8>,
    within: Option<u32>,
    /// With no words to look for, every page is a result.
    browses: bool,
    next_page: u32,
    /// The class of the next page, and the page after its last.
    class: (usize, u32),
    capacity: usize,
    pub selection: Selection,
    pub total: u32,
    /// What scouting finds, in order.
    pub candidates: Vec<u32>,
    /// Best first, once trimmed.
    pub best: Vec<Ranked>,
    /// How many of `best` were in order at the last trim.
    trimmed: usize,
}

impl Ranking {
    #[inline(never)]
    pub fn new(
        index: &mut Index,
        request: &Request,
        query: &Query,
        lists: Vec<List>,
        selection: Selection,
    ) -> Self {
        let conditions = Conditions::new(query);
        let folded = index.analyzer.fold(&query.text);
        let takes_pins = request.sort.is_empty() && !conditions.has_exclusion();
        let mut pins = Vec::new();
        for pin in index
            .root
            .pins
            .iter()
            .filter(|pin| pin.key == folded && takes_pins)
        {
            pins.push(pin.page.0);
        }
        let wanted_terms = query
            .terms_where(&|term| term.found.role == Role::Main && term.clause.occur != Occur::Not);
        Self {
            lists,
            scorer: Scorer::new(query),
            conditions,
            wanted_terms,
            pins,
            language: index.language_number(&request.language),
            within: request.within,
            browses: wanted_terms == 0 && !(request.filters.is_empty() && request.sort.is_empty()),
            next_page: 0,
            class: (0, index.root.classes.first().map_or(0, |class| class.pages)),
            capacity: request.offset.saturating_add(request.limit) as usize,
            selection,
            total: 0,
            candidates: Vec::new(),
            best: Vec::new(),
            trimmed: 0,
        }
    }

    /// Scores some more pages, and returns whether all are done.
    #[inline(never)]
    pub fn advance(&mut self, index: &Index, query: &Query) -> bool {
        let (mut pool, mut matches) = (Vec::new(), Vec::new());
        let mut work = 0;
        let has_synonym_pieces = self.lists.iter().any(|list| list.is_synonym_piece);
        while self.next_page < index.pages {
            if work > POSTINGS_PER_STEP {
                return false;
            }
            let pages = self.next_page..index.pages.min(self.next_page + WINDOW_PAGES);
            let mut firsts = [NONE; WINDOW_PAGES as usize];
            self.gather(query, pages.clone(), &mut firsts, &mut pool);
            work += pool.len() + self.lists.len() / 8 + if self.browses { pages.len() } else { 0 };
            self.next_page = pages.end;
            for (page, mut next) in pages.zip(firsts) {
                let is_candidate = next != NONE || self.browses || self.pins.contains(&page);
                if is_candidate && self.within.is_none_or(|within| within == page) {
                    matches.clear();
                    while let Some(&(found, after)) = pool.get(next as usize) {
                        matches.push(found);
                        next = after;
                    }
                    if has_synonym_pieces {
                        drop_lone_synonym_pieces(&self.lists, &mut matches);
                    }
                    self.consider(index, query, page, &matches);
                }
            }
        }
        self.trim();
        true
    }

    /// Threads the postings of these pages into one chain for each page, in the order of places.
    #[inline(never)]
    fn gather(
        &mut self,
        query: &Query,
        pages: core::ops::Range<u32>,
        firsts: &mut [u32],
        pool: &mut Vec<(Match, u32)>,
    ) {
        pool.clear();
        for (number, list) in self.lists.iter_mut().enumerate() {
            let in_title = query.terms[usize::from(list.term)].clause.in_title;
            let (mut last_page, mut last) = (NONE, NONE);
            while list.cursor.posting.page.0 < pages.end {
                let posting = list.cursor.posting;
                if let Some(first) =
                    firsts.get_mut(posting.page.0.wrapping_sub(pages.start) as usize)
                    && (!in_title || posting.place == Place::TITLE)
                {
                    if posting.page.0 != last_page {
                        (last_page, last) = (posting.page.0, NONE);
                    }
                    let mut next = pool.get(last as usize).map_or(*first, |entry| entry.1);
                    while let Some(entry) = pool
                        .get(next as usize)
                        .filter(|entry| entry.0.place <= posting.place)
                    {
                        (last, next) = (next, entry.1);
                    }
                    let added = pool.len() as u32;
                    *pool
                        .get_mut(last as usize)
                        .map_or(first, |entry| &mut entry.1) = added;
                    let (place, count, field_info) =
                        (posting.place, posting.count, posting.field_info);
                    pool.push((
                        Match {
                            place,
                            list: number as u32,
                            position_offset: list.position_offset,
                            count,
                            field_info,
                        },
                        next,
                    ));
                    last = added;
                }
                list.position_offset = list.position_offset.wrapping_add(posting.count.into());
                list.cursor.advance(&list.block);
            }
        }
    }

    fn class_of(&mut self, index: &Index, page: u32) -> PageClass {
        while let Some(next) = index
            .root
            .classes
            .get(self.class.0 + 1)
            .filter(|_| page >= self.class.1)
        {
            self.class = (self.class.0 + 1, self.class.1 + next.pages);
        }
        index
            .root
            .classes
            .get(self.class.0)
            .copied()
            .unwrap_or_default()
    }

    fn consider(&mut self, index: &Index, query: &Query, page: u32, matches: &[Match]) {
        let class = self.class_of(index, page);
        let evidence = self.scorer.score(
            query,
            &self.lists,
            matches,
            scale(class.length, index.root.average_length),
        );
        let pin = self.pins.iter().position(|&pinned| pinned == page);
        let is_found = self.browses || evidence.present & self.wanted_terms != 0;
        let missing = self
            .conditions
            .missing(evidence.satisfied)
            .filter(|_| is_found);
        let Some(missing) = missing.or(pin.map(|_| 0)) else {
            return;
        };
        if query.is_scouting {
            return self.candidates.push(page);
        }
        if !self.selection.admit(page) {
            return;
        }
        let share = self.scorer.coverage(self.wanted_terms & !missing);
        let coverage = if missing == 0 {
            1.0
        } else {
            WEIGHTS.incomplete * (1.0 - WEIGHTS.coverage * (1.0 - share * share))
        };
        let language = if self
            .language
            .is_some_and(|language| language != class.language)
        {
            WEIGHTS.other_language
        } else {
            1.0
        };
        let prior = scale(class.boost, NO_BOOST) * language;
        let tier = match (pin, self.selection.rank(page)) {
            (Some(pin), _) => pin as u32,
            (None, None) => 1 << 30,
            (None, Some(rank)) => u32::from(missing != 0) << 30 | rank,
        };

        let mut shown = Spot {
            place: Place::FIRST_PASSAGE,
            passage: 0.0,
            score: 0.0,
        };
        for spot in &self.scorer.spots {
            shown = if spot.score > shown.score {
                *spot
            } else {
                shown
            };
        }
        let spots = core::mem::take(&mut self.scorer.spots);
        let others = spots.iter().filter(|spot| {
            spot.place != shown.place && spot.passage >= shown.passage * OTHER_SECTION_SHARE
        });
        let ranked = Ranked {
            tier,
            score: (evidence.page
                + evidence.passage
                + evidence.title
                + evidence.heading
                + evidence.links)
                * coverage
                * prior,
            page,
            place: shown.place,
            shows_title: evidence.title > 0.0
                && shown.place == Place::FIRST_PASSAGE
                && self.within.is_none(),
            other_sections: others.clone().count() as u32,
            missing,
            #[cfg(feature = "native")]
            explanation: Explanation {
                evidence,
                coverage,
                prior,
                is_pinned: pin.is_some(),
            },
        };
        if self.within.is_none() {
            self.offer(ranked);
        } else {
            others.for_each(|spot| {
                self.offer(Ranked {
                    score: spot.score,
                    place: spot.place,
                    other_sections: 0,
                    ..ranked
                })
            });
        }
        self.scorer.spots = spots;
    }

    fn offer(&mut self, ranked: Ranked) {
        self.total += 1;
        let worst_kept = self
            .best
            .get(self.capacity.wrapping_sub(1))
            .filter(|_| self.trimmed == self.capacity);
        if worst_kept.is_none_or(|worst| ranked.order() < worst.order()) {
            self.best.push(ranked);
            if self.best.len() / 2 > self.capacity {
                self.trim();
            }
        }
    }

    /// Sorts the kept results, and drops those past the last one wanted.
    fn trim(&mut self) {
        // A Shell sort: the library's sorts would add several kilobytes to the download.
        let mut gap = self.best.len();
        while gap > 1 {
            gap = (gap * 4 / 9).max(1);
            for mut index in gap..self.best.len() {
                while index >= gap && self.best[index].order() < self.best[index - gap].order() {
                    self.best.swap(index, index - gap);
                    index -= gap;
                }
            }
        }
        self.best.truncate(self.capacity);
        self.trimmed = self.best.len();
    }

    /// Whether what was left unread is unlikely to matter: the page is full, no hit lacks a word whose
    /// list was cut, and some hit has a completion.
    pub fn is_sound(&self, query: &Query) -> bool {
        let cut = query.terms_where(&|term| term.found.is_cut) & self.wanted_terms;
        let unfinished =
            query.terms_where(&|term| term.found.lacks_completions) & self.wanted_terms;
        cut | unfinished == 0
            || self.best.len() == self.capacity
                && self.best.iter().all(|ranked| ranked.missing & cut == 0)
                && self
                    .best
                    .iter()
                    .any(|ranked| ranked.missing & unfinished == 0)
    }
}

/// `new` alone does not find NYC.
fn drop_lone_synonym_pieces(lists: &[List], matches: &mut Vec<Match>) {
    let piece = |found: &Match| {
        lists
            .get(found.list as usize)
            .filter(|list| list.is_synonym_piece)
            .map(|list| list.term)
    };
    let mut kept = Vec::new();
    for here in matches.chunk_by(|a, b| a.place == b.place) {
        for found in here {
            if piece(found)
                .is_none_or(|term| here.iter().filter_map(piece).any(|other| other != term))
            {
                kept.push(*found);
            }
        }
    }
    *matches = kept;
}
