//! Opens the posting lists of a query, as much of each as one pass reads.

use alloc::vec::Vec;

use super::depth::Depth;
use super::query::{Query, Target, Term, TermKind, TermSet};
use super::reader::postings::{self, Postings};
use super::reader::{Fetch, Index, PageSet};
use super::rewrite::{Completions, ResolvedTerm, Role, Variant};
use crate::format::scale::scale;
use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::ranking::FACTORS;

/// A word whose list fills more blocks is too common for its positions to be worth their download.
const MAX_BLOCKS_WITH_POSITIONS: u32 = 1;

/// One block of a term's list, ready to walk.
pub struct OpenList {
    pub term: u8,
    pub factor: f32,
    pub is_weak: bool,
    /// It is worth no more than other marks than were typed, so it covers nothing of the query.
    pub is_faint: bool,
    pub is_synonym_piece: bool,
    pub only_titles: bool,
    /// How many times an occurrence counts.
    pub weight: f32,
    pub postings: Postings,
}

/// The main terms of which a pass reads only a part. A page may have these though it seems not to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unread {
    /// Only the best pages of a long list are read.
    pub cut: TermSet,
    /// Those of `cut` that so many pages have that each is taken to, beside a rarer word.
    pub assumed: TermSet,
    /// Only the first completions are read.
    pub unfinished: TermSet,
    /// No completion is read, at any depth.
    pub deferred: TermSet,
}

impl Unread {
    pub fn all(&self) -> TermSet {
        self.cut | self.unfinished | self.deferred
    }
}

pub struct Plan {
    /// In the order of their terms.
    pub lists: Vec<OpenList>,
    pub unread: Unread,
}

impl Plan {
    #[inline(never)]
    pub fn new(
        index: &mut Index,
        query: &Query,
        resolved: &[ResolvedTerm],
        depth: Depth,
    ) -> Fetch<Self> {
        let terms = || query.terms.iter().zip(resolved);
        let reads_whole = |term: &Term, found: &ResolvedTerm, variant: &Variant| {
            // A phrase, or the lack of a word, cannot be told from the best pages.
            let is_strict = term.clause.is_phrase || term.clause.is_excluded();
            variant.list.is_long()
                && found.role == Role::Main
                && (is_strict || depth > Depth::Quick)
        };
        let is_costly = terms().any(|(term, found)| {
            (found.variants.iter()).any(|variant| reads_whole(term, found, variant))
        });
        let candidates = if is_costly {
            candidates(index, query, resolved)?
        } else {
            None
        };
        let common = index.pages / 3;
        let has_rare_word = terms().any(|(term, found)| {
            let is_wanted = found.role == Role::Main && !term.clause.is_excluded();
            is_wanted && (1..=common).contains(&found.doc_freq)
        });

        let (mut lists, mut unread, mut loaded) = (Vec::new(), Unread::default(), Ok(()));
        for (number, (term, found)) in terms().enumerate() {
            let bit = 1 << number;
            let main_bit = if found.role == Role::Main { bit } else { 0 };
            match found.completions {
                Completions::All => {}
                Completions::Some => unread.unfinished |= bit,
                Completions::Deferred => unread.deferred |= bit,
            }
            for variant in &found.variants {
                let list = &variant.list;
                let is_huge = list.form.block_count > MAX_BLOCKS_WITH_POSITIONS;
                let with_positions = found.role == Role::Main
                    && (query.has_several_words || term.kind == TermKind::Part)
                    && list.form.occurrences > 0
                    && !variant.is_completion
                    && (term.clause.is_phrase || !is_huge);
                let mut add = |postings| lists.push(OpenList::new(number, term, variant, postings));
                let opened = if reads_whole(term, found, variant) {
                    postings::open_whole(index, list, with_positions, candidates.as_ref(), &mut add)
                } else {
                    unread.cut |= if list.is_long() { main_bit } else { 0 };
                    if is_huge && has_rare_word && found.doc_freq > common && term.clause.is_plain()
                    {
                        unread.assumed |= main_bit;
                    }
                    postings::open(index, list, with_positions).map(add)
                };
                loaded = opened.and(loaded);
            }
        }
        loaded.map(|()| Self { lists, unread })
    }
}

impl OpenList {
    fn new(number: usize, term: &Term, variant: &Variant, postings: Postings) -> Self {
        let form = variant.list.form;
        Self {
            term: number as u8,
            factor: variant.factor,
            is_weak: variant.is_weak,
            is_faint: !variant.is_completion && variant.factor <= FACTORS.other_diacritics,
            is_synonym_piece: form.kind == FormKind::SynonymPiece,
            only_titles: term.clause.target == Target::Title,
            weight: scale(form.weight, NORMAL_WEIGHT),
            postings,
        }
    }
}

/// The candidate pass: the pages that have every required word whose lists are short. No other page
/// can be a result, so the blocks of long lists that have none of these are not needed.
fn candidates(
    index: &mut Index,
    query: &Query,
    resolved: &[ResolvedTerm],
) -> Fetch<Option<PageSet>> {
    let mut candidates = None::<PageSet>;
    for (term, found) in query.terms.iter().zip(resolved) {
        let is_short = found.variants.iter().all(|it| !it.list.is_long());
        if found.role == Role::Main && term.clause.is_required() && is_short {
            let mut pages = found.pages(index)?;
            candidates.inspect(|earlier| pages.intersect(earlier));
            candidates = Some(pages);
        }
    }
    Ok(candidates)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_long_list_is_cut_unless_the_pass_or_the_clause_needs_it_whole() {
        let mut texts = vec!["tea milk"; 200];
        texts[7] = "tea oolong";
        let mut site = Fixture::with_long_lists(&texts);
        let mut plan = |text, depth| {
            let (query, resolved) = site.resolve(text);
            let plan = site.fetch(|index| Plan::new(index, &query, &resolved, depth));
            (plan.unread.cut, plan.unread.assumed, plan.lists.len())
        };
        assert_eq!(plan("tea ", Depth::Quick), (1, 0, 1));
        assert_eq!(plan("tea oolong ", Depth::Quick), (1, 1, 2));
        assert_eq!(plan("tea OR oolong ", Depth::Quick), (1, 0, 2));
        assert_eq!(plan("tea ", Depth::Wide), (0, 0, 4));
        assert_eq!(plan("oolong -tea ", Depth::Quick), (0, 0, 5));
        assert_eq!(plan("+oolong -tea ", Depth::Quick), (0, 0, 2));
    }
}
