//! Scores the hits of a finished search again, for fitting the weights.

use super::pass::Pass;
use super::reader::Index;
use super::result::Hit;
use super::score::Occurrence;
use super::searcher::Search;
use crate::format::ids::PageId;

/// A search, with the occurrences in its hits.
pub struct Replay {
    search: Search,
    /// In the order of pages, each with its position among the hits.
    hits: Vec<(PageId, usize, Vec<Occurrence>)>,
}

impl Replay {
    /// `fetch` loads the blocks that the index wants.
    pub fn new(
        mut search: Search,
        index: &mut Index,
        hits: &[Hit],
        fetch: &mut dyn FnMut(&mut Index),
    ) -> Self {
        let mut hits: Vec<_> = (hits.iter().enumerate())
            .map(|(position, hit)| (PageId(hit.id), position, Vec::new()))
            .collect();
        hits.sort_by_key(|hit| hit.0);
        let (pass, mut end): (&mut Pass, _) = (search.repeat_pass(index, fetch), 0);
        for (page, _, occurrences) in &mut hits {
            while page.0 >= end {
                end = pass.union.read_window(end).0;
            }
            pass.union.occurrences(*page, occurrences);
        }
        Self { search, hits }
    }

    /// Looks the words up again, as it must after the factors have changed.
    pub fn resolve(&mut self, index: &mut Index, fetch: &mut dyn FnMut(&mut Index)) {
        self.search.repeat_pass(index, fetch);
    }

    /// The score of each hit by the present weights.
    pub fn scores(&mut self, index: &Index) -> Vec<f32> {
        let (query, pass) = self.search.last_pass();
        pass.reweigh(index, query);
        let mut scores = vec![0.0; self.hits.len()];
        for (page, position, occurrences) in &self.hits {
            let ranked = pass.rank(index, query, *page, occurrences, None);
            scores[*position] = ranked.map_or(0.0, |(ranked, _)| ranked.score);
        }
        scores
    }
}
