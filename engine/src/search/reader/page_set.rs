//! A set of pages, one bit each.

use alloc::vec::Vec;

use crate::format::ids::PageId;

pub struct PageSet(Vec<u8>);

impl PageSet {
    /// An empty set, in an index of this many pages.
    pub fn new(pages: u32) -> Self {
        Self(alloc::vec![0; pages.div_ceil(8) as usize])
    }

    pub fn insert(&mut self, page: PageId) {
        if let Some(byte) = self.0.get_mut(page.index() / 8) {
            *byte |= 1 << (page.0 % 8);
        }
    }

    pub fn contains(&self, page: PageId) -> bool {
        (self.0.get(page.index() / 8)).is_some_and(|byte| byte >> (page.0 % 8) & 1 == 1)
    }

    /// Keeps the pages that `other` has too.
    pub fn intersect(&mut self, other: &Self) {
        (self.0.iter_mut().zip(&other.0)).for_each(|(own, other)| *own &= other);
    }

    /// Whether it has a page from `first` to `last`, both included.
    pub fn has_any(&self, first: PageId, last: PageId) -> bool {
        let end = last.0.saturating_add(1).min(self.0.len() as u32 * 8);
        (first.0..end).any(|page| self.contains(PageId(page)))
    }
}
