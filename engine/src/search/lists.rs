//! Opens the posting lists that a plan has chosen, and loads no more of a long one than is needed.

use alloc::vec::Vec;

use super::Index;
use super::plan::Depth;
use super::query::{Role, Term};
use super::scan::Source;
use super::store::LoadedBlock;
use super::syntax::Occur;
use crate::format::bytes::Reader;
use crate::format::envelope::Kind;
use crate::format::postings::PostingCursor;
use crate::format::root::scale;
use crate::format::terms::{FormKind, Forms, NORMAL_WEIGHT, tail_start};

/// A word whose list fills more blocks is too common for its positions to be worth their download.
pub const MAX_ADJACENCY_BLOCKS: u32 = 1;
const MAX_LIST_BLOCKS: u32 = 1 << 14;

/// An open posting list.
pub struct List {
    pub term: u8,
    pub factor: f32,
    pub is_weak: bool,
    pub is_synonym_piece: bool,
    /// How many times an occurrence counts.
    pub weight: f32,
    pub block: LoadedBlock,
    pub cursor: PostingCursor,
    pub positions: Option<LoadedBlock>,
    /// Where the positions of the cursor's posting start.
    pub position_offset: u32,
}

/// Whether the list is long, and its best pages will not do.
pub fn needs_whole_list(source: &Source, term: &Term, depth: Depth) -> bool {
    let is_literal = term.clause.is_phrase || term.clause.occur == Occur::Not;
    source.form.block_count > 0
        && term.found.role == Role::Main
        && (depth == Depth::Thorough || is_literal)
}

pub struct Opener<'a> {
    pub index: &'a mut Index,
    pub depth: Depth,
    /// The query has several words.
    pub has_neighbours: bool,
    /// In order, the only pages that can be results, if those are known.
    pub candidates: Option<&'a [u32]>,
    pub lists: Vec<List>,
}

impl Opener<'_> {
    #[inline(never)]
    pub fn open(&mut self, source: &Source, term: &mut Term) {
        let (form, role) = (source.form, term.found.role);
        if role == Role::Unused {
            return;
        }
        let Some(block) = self.index.store.get(source.table, source.block) else {
            return;
        };
        let is_whole = needs_whole_list(source, term, self.depth);
        let needs_positions = role == Role::Main
            && (self.has_neighbours || term.is_part)
            && form.occurrences > 0
            && !source.is_completion
            && (term.clause.is_phrase || form.block_count <= MAX_ADJACENCY_BLOCKS);

        // A long list opens with the last page of each of its blocks.
        let mut list = Reader(block.get(source.list_offset as usize..).unwrap_or(&[]));
        let mut later = self.candidates.unwrap_or(&[]);
        for piece in 0..form.block_count.min(MAX_LIST_BLOCKS) {
            let (last_page, before) = (list.varint(), later.len());
            while let [page, rest @ ..] = later
                && *page <= last_page
            {
                later = rest;
            }
            if is_whole && (self.candidates.is_none() || later.len() < before) {
                self.open_piece(source, form.block.0.wrapping_add(piece), needs_positions);
            }
        }
        if is_whole {
            return;
        }
        term.found.is_cut |= form.block_count > 0;
        let start = (block.len() - list.0.len()) as u32;
        let cursor = PostingCursor::new(start, form.pages, form.orders);
        let (positions, first) = match (needs_positions, self.index.root.has_inline_positions) {
            (false, _) => (None, 0),
            (true, true) => (Some(block.clone()), tail_start(&block)),
            (true, false) => (self.index.store.get(Kind::Positions, source.block), 0),
        };
        self.push(
            source,
            block,
            cursor,
            positions,
            first.wrapping_add(source.position_offset),
        );
    }

    fn open_piece(&mut self, source: &Source, number: u32, needs_positions: bool) {
        let store = &mut self.index.store;
        let positions = needs_positions
            .then(|| store.get(Kind::Positions, number))
            .flatten();
        if let Some(block) = store.get(Kind::Terms, number) {
            let mut piece = Forms::new(&block);
            piece.advance();
            let cursor = PostingCursor::new(piece.list_offset, piece.form.pages, piece.form.orders);
            self.push(source, block, cursor, positions, 0);
        }
    }

    fn push(
        &mut self,
        source: &Source,
        block: LoadedBlock,
        mut cursor: PostingCursor,
        positions: Option<LoadedBlock>,
        position_offset: u32,
    ) {
        cursor.advance(&block);
        self.lists.push(List {
            term: source.term,
            factor: source.factor,
            is_weak: source.is_weak,
            is_synonym_piece: source.form.kind == FormKind::SynonymPiece,
            weight: scale(source.form.weight, NORMAL_WEIGHT),
            block,
            cursor,
            positions,
            position_offset,
        });
    }
}
