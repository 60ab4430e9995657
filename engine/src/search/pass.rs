//! One pass over the pages at one depth: score, match, collect.

use alloc::vec::Vec;

use super::collect::{Ranked, Selection, Tier, TopK, best_section, other_sections};
use super::matcher::Matcher;
use super::plan::{Plan, Unread};
use super::query::Query;
use super::reader::{Index, PageSet};
use super::request::Request;
#[cfg(feature = "native")]
use super::result::ScoreExplanation;
use super::rewrite::ResolvedTerm;
use super::score::{Occurrence, Priors, Scorer, SectionHit, Union};
use super::weight::Weight;
use crate::format::ids::PageId;
use crate::format::postings::Place;
use crate::ranking::coverage;

/// About how many postings are scored before the browser gets a turn.
const POSTINGS_PER_STEP: usize = 4000;

pub struct Pass {
    pub resolved: Vec<ResolvedTerm>,
    pub unread: Unread,
    pub selection: Selection,
    pub top: TopK,
    /// In an index with versions: every result so far, since any may lead its group.
    unfolded: Vec<Ranked>,
    /// How many results there are, listed or not.
    pub total: u32,
    pub union: Union,
    pub scorer: Scorer,
    priors: Priors,
    matcher: Matcher,
    pins: Vec<PageId>,
    /// The pages that an earlier pass has listed.
    listed: PageSet,
    within: Option<PageId>,
    next_page: u32,
}

impl Pass {
    /// It keeps the best `capacity` results that are not among `listed`.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "one for each earlier stage")]
    pub fn new(
        index: &mut Index,
        request: &Request,
        query: &Query,
        resolved: Vec<ResolvedTerm>,
        plan: Plan,
        matcher: Matcher,
        selection: Selection,
        listed: &[Ranked],
        capacity: usize,
    ) -> Self {
        let mut pages = PageSet::new(index.pages);
        listed.iter().for_each(|ranked| pages.insert(ranked.page));
        let weight = Weight::new(query, &resolved, index.pages);
        Self {
            priors: Priors::new(&index.root, &request.language, weight.shape),
            scorer: Scorer::new(query, weight),
            resolved,
            unread: plan.unread,
            selection,
            top: TopK::new(capacity),
            unfolded: Vec::new(),
            total: 0,
            union: Union::new(plan.lists),
            matcher,
            pins: pinned_pages(index, request, query),
            listed: pages,
            within: request.within.map(PageId),
            next_page: 0,
        }
    }

    /// Scores some more pages, and returns whether all are done.
    #[inline(never)]
    pub fn advance(&mut self, index: &Index, query: &Query) -> bool {
        let (mut found, mut work) = (Vec::new(), 0);
        while self.next_page < index.pages {
            if work > POSTINGS_PER_STEP {
                return false;
            }
            let (end, postings) = self.union.read_window(self.next_page);
            work += postings;
            for page in (self.next_page..end.min(index.pages)).map(PageId) {
                self.union.occurrences(page, &mut found);
                let pin = self.pins.iter().position(|&pinned| pinned == page);
                let may_match =
                    !found.is_empty() || self.matcher.visits_every_page || pin.is_some();
                if !may_match || self.within.is_some_and(|within| within != page) {
                    continue;
                }
                work += usize::from(found.is_empty());
                if let Some(ranked) = self.rank(index, query, page, &found, pin)
                    && self.selection.admit(page)
                {
                    self.collect(ranked);
                }
            }
            self.next_page = end;
        }
        true
    }

    /// Scores a page and chooses its section, if it matches. Pages must come in order.
    pub fn rank(
        &mut self,
        index: &Index,
        query: &Query,
        page: PageId,
        occurrences: &[Occurrence],
        pin: Option<usize>,
    ) -> Option<(Ranked, SectionHit)> {
        self.priors.seek(&index.root, page);
        let lists = &self.union.lists;
        let evidence = (self.scorer).score(query, lists, occurrences, self.priors.k1);
        let missing = (self.matcher).missing(page, evidence.present, evidence.satisfied);
        let missing = missing.or(pin.map(|_| 0))? & !self.unread.assumed;
        let (weight, sections) = (&self.scorer.weight, &self.scorer.sections);
        let coverage = match missing | evidence.present & !evidence.clear {
            0 => 1.0,
            lacking => coverage(weight.share(weight.idf_of(weight.wanted & !lacking))),
        };
        let best = best_section(sections);
        let ranked = Ranked {
            tier: match pin {
                Some(pin) => Tier::Pinned(pin as u32),
                None => self.selection.tier(page, missing != 0),
            },
            score: evidence.sum() * coverage * self.priors.factor,
            page,
            place: best.place,
            shows_title: evidence.title > 0.0 && best.place == Place::FIRST_PASSAGE,
            other_sections: 0,
            missing,
            #[cfg(feature = "native")]
            explanation: ScoreExplanation {
                page: evidence.page,
                passage: evidence.passage,
                title: evidence.title,
                heading: evidence.heading,
                links: evidence.links,
                coverage,
                prior: self.priors.factor,
                pinned: pin.is_some(),
            },
        };
        Some((ranked, best))
    }

    /// Takes the page that was ranked last.
    fn collect(&mut self, (mut ranked, best): (Ranked, SectionHit)) {
        let mut others = 0;
        for section in other_sections(&self.scorer.sections, best) {
            others += 1;
            if self.within.is_some() {
                self.top.offer(Ranked {
                    score: section.score,
                    place: section.place,
                    ..ranked
                });
            }
        }
        if self.within.is_some() {
            self.total = others;
            return;
        }
        self.total += 1;
        ranked.other_sections = others;
        if self.selection.versions.is_some() {
            self.unfolded.push(ranked);
        } else if !self.listed.contains(ranked.page) {
            self.top.offer(ranked);
        }
    }

    /// Ends a pass that has scored all pages.
    pub fn fold(&mut self, search: (&Index, &Request, &Query), listed: &[Ranked]) {
        if let Some(versions) = &self.selection.versions
            && self.within.is_none()
        {
            self.total = versions.fold(search, &mut self.unfolded, listed, self.unread.cut);
            self.unfolded.iter().for_each(|&it| self.top.offer(it));
        }
    }

    /// Goes back to the first page, with the weights as they now are.
    #[cfg(feature = "fitting")]
    pub fn reweigh(&mut self, index: &Index, query: &Query) {
        let weight = Weight::new(query, &self.resolved, index.pages);
        self.priors = Priors::new(&index.root, "", weight.shape);
        self.scorer = Scorer::new(query, weight);
    }
}

/// The pages that the owner puts first for these words. Diacritics count where both have them.
fn pinned_pages(index: &mut Index, request: &Request, query: &Query) -> Vec<PageId> {
    let mut pages = Vec::new();
    if request.sort.is_empty() && query.clauses.iter().all(|clause| clause.is_plain()) {
        let key = index.analyzer.fold(&query.text);
        for pin in index.root.pins.iter().filter(|pin| pin.key == key) {
            let words = query.terms.iter().filter(|term| term.is_word());
            let mut diacritics = words.zip(pin.diacritics.as_chunks().0);
            if diacritics.all(|(term, &pinned)| {
                let pinned = u16::from_le_bytes(pinned);
                term.diacritics == 0 || pinned == 0 || term.diacritics == pinned
            }) {
                pages.push(pin.page);
            }
        }
    }
    pages
}
