//! A request's filters, sort order, facets and versions, from the blocks that hold them.

use alloc::vec::Vec;

use super::top_k::Tier;
use super::versions::VersionsBlock;
use super::{facets, sort};
use crate::format::ids::PageId;
use crate::search::filter;
use crate::search::reader::{Fetch, Index, PageSet, columns};
use crate::search::request::Request;
use crate::search::result::Facet;

pub struct Selection {
    /// For each filter of the request, the pages that pass.
    filters: Vec<PageSet>,
    /// For each page, where it stands in the order asked for. Empty if none was.
    ranks: Vec<u32>,
    /// The pages that match the query, whatever the filters say.
    matches: PageSet,
    pub versions: Option<VersionsBlock>,
}

impl Selection {
    pub fn load(index: &mut Index, request: &Request) -> Fetch<Self> {
        let mut selection = Self {
            filters: Vec::new(),
            ranks: Vec::new(),
            matches: PageSet::new(index.pages),
            versions: None,
        };
        let mut loaded = VersionsBlock::load(index).map(|it| selection.versions = it);
        let (name, descends) = request.sort_order();
        if let Some(column) = columns::sortable(&index.root, name) {
            let extension = columns::load(index, Some(column));
            let ranks = extension.and_then(|it| sort::ranks(it, index, column, descends));
            loaded = ranks.map(|ranks| selection.ranks = ranks).and(loaded);
        }
        for filter in &request.filters {
            let extension = columns::load(index, columns::named(&index.root, &filter.name));
            let pages = extension.and_then(|it| filter::requested(it, index, filter));
            loaded = pages.map(|it| selection.filters.push(it)).and(loaded);
        }
        // So that the columns to count travel with the first term blocks.
        for name in &request.facets {
            loaded = columns::load(index, columns::named(&index.root, name)).and(loaded);
        }
        loaded.map(|()| selection)
    }

    /// Notes that a page matches the query, and returns whether it passes the filters.
    pub fn admit(&mut self, page: PageId) -> bool {
        self.matches.insert(page);
        self.filters.iter().all(|pages| pages.contains(page))
    }

    pub fn tier(&self, page: PageId, lacks_word: bool) -> Tier {
        match self.ranks.get(page.index()) {
            Some(&rank) if lacks_word => Tier::Partial(rank),
            rank => Tier::Sorted(rank.copied().unwrap_or(0)),
        }
    }

    /// Counts the admitted pages by the values of each facet of the request.
    pub fn facets(&self, index: &mut Index, request: &Request) -> Fetch<Vec<Facet>> {
        if request.facets.is_empty() {
            return Ok(Vec::new());
        }
        facets::count(
            index.extension()?,
            index,
            request,
            &self.matches,
            &self.filters,
            self.versions.as_ref().map_or(&[], |it| &it.0),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;
    use crate::search::request::Filter;

    #[test]
    fn a_facet_counts_the_pages_that_its_own_filter_turns_away() {
        let mut site = Fixture::with_values("kind", &["pot", "cup", "pot", "jug"]);
        let request = Request {
            filters: vec![Filter {
                name: "kind".into(),
                values: vec!["pot".into()],
                ranges: Vec::new(),
            }],
            facets: vec!["kind".into()],
            ..Request::default()
        };
        let mut selection = site.fetch(|index| Selection::load(index, &request));
        assert_eq!(
            [0, 1, 2].map(|it| selection.admit(PageId(it))),
            [true, false, true]
        );
        let facets = selection.facets(&mut site.index, &request).unwrap();
        assert_eq!(facets[0].counts, [("cup".into(), 1), ("pot".into(), 2)]);
    }
}
