//! Keeps the best results of any number.

use alloc::vec::Vec;

use crate::format::ids::PageId;
use crate::format::postings::Place;
use crate::search::query::TermSet;
#[cfg(feature = "native")]
use crate::search::result::ScoreExplanation;

/// What orders results before their scores do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// By the order of the pins.
    Pinned(u32),
    /// By the order of the sort field, if there is one.
    Sorted(u32),
    /// In a sorted list, a page that lacks a word.
    Partial(u32),
}

/// A page, or a section of one, among the results.
#[derive(Clone, Copy)]
pub struct Ranked {
    pub tier: Tier,
    pub score: f32,
    pub page: PageId,
    pub place: Place,
    /// Its title matches, and the top of the page is what it shows.
    pub shows_title: bool,
    pub other_sections: u32,
    /// The main terms that it lacks, as far as the pass has read.
    pub missing: TermSet,
    #[cfg(feature = "native")]
    pub explanation: ScoreExplanation,
}

impl Ranked {
    /// A total order, so that pages of results join up. The bits of a score order as it does.
    fn precedes(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.tier, !it.score.to_bits(), it.page, it.place);
        key(self) < key(other)
    }
}

pub struct TopK {
    capacity: usize,
    kept: Vec<Ranked>,
    /// Whether `kept` starts with `capacity` results in order.
    is_full: bool,
}

impl TopK {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            kept: Vec::new(),
            is_full: false,
        }
    }

    pub fn offer(&mut self, ranked: Ranked) {
        let worst = self.kept.get(self.capacity.wrapping_sub(1));
        if !self.is_full || worst.is_some_and(|worst| ranked.precedes(worst)) {
            self.kept.push(ranked);
            if self.kept.len() / 2 > self.capacity {
                self.trim();
            }
        }
    }

    /// Best first.
    pub fn best(&mut self) -> &[Ranked] {
        self.trim();
        &self.kept
    }

    fn trim(&mut self) {
        // A Shell sort: the library's sorts would add several kilobytes to the download.
        let kept = &mut self.kept;
        let mut gap = kept.len();
        while gap > 1 {
            gap = (gap * 4 / 9).max(1);
            for mut at in gap..kept.len() {
                while at >= gap && kept[at].precedes(&kept[at - gap]) {
                    kept.swap(at, at - gap);
                    at -= gap;
                }
            }
        }
        kept.truncate(self.capacity);
        self.is_full = kept.len() == self.capacity;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_sorting_everything_would() {
        let tiers = [
            Tier::Partial(0),
            Tier::Sorted(2),
            Tier::Sorted(1),
            Tier::Pinned(5),
        ];
        let mut all: Vec<Ranked> = (0..300)
            .map(|page| Ranked {
                tier: tiers[page as usize * 7 % 11 % 4],
                score: (page * 37 % 13) as f32,
                page: PageId(page),
                place: Place::FIRST_PASSAGE,
                shows_title: false,
                other_sections: 0,
                missing: 0,
                explanation: ScoreExplanation::default(),
            })
            .collect();
        let mut tops = [0, 1, 70, 500].map(TopK::new);
        for top in &mut tops {
            all.iter().for_each(|&ranked| top.offer(ranked));
        }
        all.sort_by(|a, b| a.tier.cmp(&b.tier).then(b.score.total_cmp(&a.score)));
        for top in &mut tops {
            let expected = all.iter().take(top.capacity).map(|it| it.page);
            assert!(top.best().iter().map(|it| it.page).eq(expected));
        }
    }
}
