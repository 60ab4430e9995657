//! Decides whether a page is a result, from the terms that it has.

use alloc::vec::Vec;

use super::filter;
use super::query::{Occur, Query, Target, TermSet};
use super::reader::{Fetch, Index, PageSet, columns};
use super::rewrite::{ResolvedTerm, Role};
use crate::format::ids::PageId;

/// What one clause asks: to have all of some terms, or to be one of some pages.
struct Condition {
    terms: TermSet,
    pages: Option<PageSet>,
    is_negated: bool,
}

/// Alternatives, of which a page should meet one.
#[derive(Default)]
struct Group {
    id: usize,
    conditions: Vec<Condition>,
    is_required: bool,
    /// The terms of those that are not negated.
    terms: TermSet,
    /// Some condition can be met by a page that has no term.
    needs_no_term: bool,
}

pub struct Matcher {
    groups: Vec<Group>,
    wanted: TermSet,
    /// Whether a page can match though it is in no posting list.
    pub visits_every_page: bool,
}

/// The pages of each of the query's filter clauses, in order.
pub fn filter_pages(index: &mut Index, query: &Query) -> Fetch<Vec<PageSet>> {
    let (mut sets, mut loaded) = (Vec::new(), Ok(()));
    for clause in &query.clauses {
        if let Target::Column(column) = clause.target {
            let block = index
                .root
                .columns
                .get(usize::from(column))
                .map(|it| it.block);
            let extension = columns::load(index, block);
            let pages = extension.and_then(|it| filter::typed(it, index, query, clause, column));
            loaded = pages.map(|pages| sets.push(pages)).and(loaded);
        }
    }
    loaded.map(|()| sets)
}

impl Matcher {
    /// `browses` says that the request selects pages even without a word.
    pub fn new(
        query: &Query,
        resolved: &[ResolvedTerm],
        filter_pages: Vec<PageSet>,
        browses: bool,
    ) -> Self {
        let (mut groups, mut filter_pages) = (Vec::<Group>::new(), filter_pages.into_iter());
        for clause in &query.clauses {
            let terms = query.terms_where(&|number, term| {
                term.clause.start == clause.start && resolved[number].role == Role::Main
            });
            if terms == 0 && !clause.is_filter() {
                continue;
            }
            let known = groups.iter().position(|group| group.id == clause.group);
            let position = known.unwrap_or_else(|| {
                groups.push(Group::default());
                groups.len() - 1
            });
            let (group, is_negated) = (&mut groups[position], clause.is_excluded());
            group.id = clause.group;
            group.is_required |= clause.occur != Occur::Should;
            group.terms |= if is_negated { 0 } else { terms };
            group.needs_no_term |= is_negated || clause.is_filter();
            group.conditions.push(Condition {
                terms,
                pages: clause.is_filter().then(|| filter_pages.next()).flatten(),
                is_negated,
            });
        }
        let wanted = groups.iter().fold(0, |all, group| all | group.terms);
        let browses = browses || query.clauses.iter().any(|it| it.is_filter());
        Self {
            visits_every_page: wanted == 0 && browses || groups.iter().any(Group::is_mixed),
            groups,
            wanted,
        }
    }

    /// The terms that a result lacks, or `None` for a page that is no result. `present` are the
    /// terms that it has in any spelling, and `satisfied` those that it has as they were asked for.
    pub fn missing(&self, page: PageId, present: TermSet, satisfied: TermSet) -> Option<TermSet> {
        if present & self.wanted == 0 && !self.visits_every_page {
            return None;
        }
        let is_met = |condition: &Condition| {
            let has_terms = condition.terms & !satisfied == 0;
            let has = has_terms && condition.pages.as_ref().is_none_or(|it| it.contains(page));
            has != condition.is_negated
        };
        let mut missing = 0;
        for group in self
            .groups
            .iter()
            .filter(|it| !it.conditions.iter().any(is_met))
        {
            if group.is_required {
                return None;
            }
            missing |= group.terms & !satisfied;
        }
        Some(missing)
    }
}

impl Group {
    /// As `tea OR lang:vi` is, which finds pages both by a word and without one.
    fn is_mixed(&self) -> bool {
        self.terms != 0 && self.needs_no_term
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn clauses_are_logic_over_the_terms_that_a_page_has() {
        let mut site = Fixture::with_values("kind", &["pot", "cup"]);
        // What the page of kind `pot` lacks when it has neither term, the first, the second, both.
        for (text, expected) in [
            ("ab,cd ", [None, Some(0b10), Some(0b01), Some(0)]),
            ("ab OR cd ", [None, Some(0), Some(0), Some(0)]),
            ("ab +cd ", [None, None, Some(0b01), Some(0)]),
            ("ab -cd ", [None, Some(0), None, None]),
            ("ab OR -cd ", [Some(0), Some(0), None, Some(0)]),
            ("ab kind:cup", [None; 4]),
            ("ab OR kind:pot", [Some(0); 4]),
            ("ab OR kind:cup", [None, Some(0), None, Some(0)]),
        ] {
            let (query, resolved) = site.resolve(text);
            let pages = site.fetch(|index| filter_pages(index, &query));
            let matcher = Matcher::new(&query, &resolved, pages, false);
            let missing = [0, 1, 2, 3].map(|has| matcher.missing(PageId(0), has, has));
            assert_eq!(missing, expected, "{text}");
        }
    }
}
