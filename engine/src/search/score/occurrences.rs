//! Walks all of a query's lists together, and gives each page's postings in the order of places.

use alloc::vec::Vec;

use crate::format::ids::PageId;
use crate::format::postings::{FieldInfo, Place};
use crate::search::plan::OpenList;

/// Lists are walked one at a time over this many pages, which needs no heap of them.
const WINDOW_PAGES: u32 = 128;
/// Ends a chain of the pool.
const END: u32 = u32::MAX;

/// A posting of one page, and where it came from.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub place: Place,
    pub list: u32,
    pub position_offset: u32,
    pub count: u16,
    pub field_info: FieldInfo,
}

pub struct Union {
    pub lists: Vec<OpenList>,
    /// The first page of the window.
    start: u32,
    /// For each page of the window, where its chain starts in the pool.
    firsts: Vec<u32>,
    /// Occurrences, each with the position of the next of its page.
    pool: Vec<(Occurrence, u32)>,
    has_synonym_pieces: bool,
}

impl Union {
    pub fn new(lists: Vec<OpenList>) -> Self {
        Self {
            has_synonym_pieces: lists.iter().any(|list| list.is_synonym_piece),
            lists,
            start: 0,
            firsts: alloc::vec![END; WINDOW_PAGES as usize],
            pool: Vec::new(),
        }
    }

    /// Reads the window that starts at page `start`, which must follow the last one. Returns the
    /// page after it, and a measure of the work.
    #[inline(never)]
    pub fn read_window(&mut self, start: u32) -> (u32, usize) {
        let (end, pool) = (start + WINDOW_PAGES, &mut self.pool);
        self.start = start;
        self.firsts.fill(END);
        pool.clear();
        for (number, list) in self.lists.iter_mut().enumerate() {
            let (mut last_page, mut last) = (PageId::END, END);
            while list.postings.current().page.0 < end {
                let posting = *list.postings.current();
                if let Some(first) = self
                    .firsts
                    .get_mut(posting.page.0.wrapping_sub(start) as usize)
                    && (!list.only_titles || posting.place == Place::TITLE)
                {
                    if posting.page != last_page {
                        (last_page, last) = (posting.page, END);
                    }
                    let mut next = pool.get(last as usize).map_or(*first, |entry| entry.1);
                    while let Some(entry) = pool.get(next as usize)
                        && entry.0.place <= posting.place
                    {
                        (last, next) = (next, entry.1);
                    }
                    let added = pool.len() as u32;
                    *pool.get_mut(last as usize).map_or(first, |it| &mut it.1) = added;
                    let occurrence = Occurrence {
                        place: posting.place,
                        list: number as u32,
                        position_offset: list.postings.position_offset,
                        count: posting.count,
                        field_info: posting.field_info,
                    };
                    pool.push((occurrence, next));
                    last = added;
                }
                list.postings.advance();
            }
        }
        (end, pool.len() + self.lists.len() / 8)
    }

    /// Gives the occurrences in a page of the window, by place and then by term.
    pub fn occurrences(&self, page: PageId, found: &mut Vec<Occurrence>) {
        found.clear();
        let first = self.firsts.get(page.0.wrapping_sub(self.start) as usize);
        let mut next = first.copied().unwrap_or(END);
        while let Some(&(occurrence, after)) = self.pool.get(next as usize) {
            found.push(occurrence);
            next = after;
        }
        if self.has_synonym_pieces {
            *found = self.without_lone_synonym_pieces(found);
        }
    }

    /// `new` alone does not find NYC.
    fn without_lone_synonym_pieces(&self, found: &[Occurrence]) -> Vec<Occurrence> {
        let piece = |occurrence: &Occurrence| {
            let list = self.lists.get(occurrence.list as usize)?;
            list.is_synonym_piece.then_some(list.term)
        };
        let mut kept = Vec::new();
        for here in found.chunk_by(|a, b| a.place == b.place) {
            for occurrence in here {
                let has_other = |term| here.iter().filter_map(piece).any(|other| other != term);
                if piece(occurrence).is_none_or(has_other) {
                    kept.push(*occurrence);
                }
            }
        }
        kept
    }
}
