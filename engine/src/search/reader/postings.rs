//! Opens posting lists, and loads no more of a long one than is asked for.

use super::cache::Content;
use super::dictionary::List;
use super::fetch::Fetch;
use super::index::Index;
use super::page_set::PageSet;
use crate::format::bytes::Reader;
use crate::format::envelope::Kind;
use crate::format::ids::{BlockNo, PageId};
use crate::format::postings::{Posting, PostingCursor};
use crate::format::terms::{Forms, tail_start};

/// A bound for a damaged entry.
const MAX_LIST_BLOCKS: u32 = 1 << 14;

/// Steps through the postings of one block of a list.
pub struct Postings {
    block: Content,
    cursor: PostingCursor,
    positions: Option<Content>,
    /// Where the positions of the current posting start.
    pub position_offset: u32,
}

impl Postings {
    fn new(block: Content, cursor: PostingCursor, positions: Option<Content>, first: u32) -> Self {
        let mut postings = Self {
            block,
            cursor,
            positions,
            position_offset: first,
        };
        postings.cursor.advance(&postings.block);
        postings
    }

    /// Its page is [`PageId::END`] after the last.
    #[inline(always)]
    pub fn current(&self) -> &Posting {
        &self.cursor.posting
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        let count = self.current().count.into();
        self.position_offset = self.position_offset.wrapping_add(count);
        self.cursor.advance(&self.block);
    }

    /// The first position of a posting, and the gaps to its others. Empty if positions are not loaded.
    pub fn gaps(&self, position_offset: u32, count: u16) -> &[u8] {
        let start = position_offset as usize;
        let range = start..start.wrapping_add(count.into());
        let gaps = self.positions.as_ref().and_then(|block| block.get(range));
        gaps.unwrap_or(&[])
    }
}

/// Opens what the dictionary has of a list: all of a short one, and the best pages of a long one.
pub fn open(index: &mut Index, list: &List, with_positions: bool) -> Fetch<Postings> {
    let block = index.cache.get(list.table, list.block)?;
    let mut rest = last_pages(&block, list);
    (0..list.form.block_count.min(MAX_LIST_BLOCKS)).for_each(|_| _ = rest.varint());
    let start = (block.len() - rest.0.len()) as u32;
    let (positions, first) = match (with_positions, index.root.has_inline_positions) {
        (false, _) => (None, 0),
        (true, true) => (Some(block.clone()), tail_start(&block)),
        (true, false) => (Some(index.cache.get(Kind::Positions, list.block)?), 0),
    };
    let cursor = PostingCursor::new(start, list.form.pages, list.form.orders);
    let first = first.wrapping_add(list.position_offset);
    Ok(Postings::new(block, cursor, positions, first))
}

/// Opens each block of a long list, or each that may have one of the `candidates`.
pub fn open_whole(
    index: &mut Index,
    list: &List,
    with_positions: bool,
    candidates: Option<&PageSet>,
    visit: &mut dyn FnMut(Postings),
) -> Fetch<()> {
    let head = index.cache.get(list.table, list.block)?;
    let (mut last_pages, mut first, mut loaded) = (last_pages(&head, list), PageId(0), Ok(()));
    for piece in 0..list.form.block_count.min(MAX_LIST_BLOCKS) {
        let last = PageId(last_pages.varint());
        if candidates.is_none_or(|pages| pages.has_any(first, last)) {
            let number = BlockNo(list.form.block.0.wrapping_add(piece));
            loaded = open_piece(index, number, with_positions)
                .map(&mut *visit)
                .and(loaded);
        }
        first = first.max(PageId(last.0.saturating_add(1)));
    }
    loaded
}

/// Passes each page of what the dictionary has of a list to `visit`, once or more.
pub fn for_each_page(index: &mut Index, list: &List, visit: &mut impl FnMut(PageId)) -> Fetch<()> {
    let mut postings = open(index, list, false)?;
    while postings.current().page != PageId::END {
        visit(postings.current().page);
        postings.advance();
    }
    Ok(())
}

/// A long list opens with the last page of each of its blocks.
fn last_pages<'a>(block: &'a [u8], list: &List) -> Reader<'a> {
    Reader(block.get(list.offset as usize..).unwrap_or(&[]))
}

fn open_piece(index: &mut Index, number: BlockNo, with_positions: bool) -> Fetch<Postings> {
    let positions = with_positions.then(|| index.cache.get(Kind::Positions, number));
    let block = index.cache.get(Kind::Terms, number)?;
    let mut piece = Forms::new(&block);
    piece.advance();
    let cursor = PostingCursor::new(piece.list_offset, piece.form.pages, piece.form.orders);
    Ok(Postings::new(block, cursor, positions.transpose()?, 0))
}
