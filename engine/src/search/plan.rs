//! Decides which posting lists a query reads, and opens them.

use alloc::vec::Vec;

use super::Index;
use super::lookup::Lookup;
use super::query::{Found, Query, Role, Term};
use super::scan::Source;
use super::store::Block;
use super::syntax::Occur;
use super::weights::WEIGHTS;
use crate::analysis::{Case, vietnamese};
use crate::format::envelope::Kind;
use crate::format::postings::PostingCursor;
use crate::format::root::scale;
use crate::format::terms::{FormKind, Forms, NORMAL_WEIGHT, inline_positions_start};

/// A word whose list fills more blocks is too common for its positions to be worth their download.
const MAX_ADJACENCY_BLOCKS: u32 = 1;

/// How much a search reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only the best pages of long lists, and the first completions of a short prefix.
    Quick,
    /// All pages, and many more completions.
    Thorough,
}

/// An open posting list.
pub struct List {
    pub term: u8,
    pub factor: f32,
    pub is_weak: bool,
    pub is_synonym_piece: bool,
    /// How many times an occurrence counts.
    pub weight: f32,
    pub block: Block,
    pub cursor: PostingCursor,
    pub positions: Option<Block>,
    /// Where the positions of the cursor's posting start.
    pub position_offset: u32,
}

/// The lists of all terms. They are complete unless the store is now waiting.
pub fn plan(index: &mut Index, query: &mut Query, depth: Depth) -> Vec<List> {
    let words = query
        .terms
        .iter()
        .filter(|term| term.parsed_role == Role::Main)
        .count();
    let mut sources = Vec::new();
    let mut parts_stand_in = false;
    for number in 0..query.terms.len() {
        let term = &mut query.terms[number];
        let role = if term.is_part && parts_stand_in {
            Role::Main
        } else if words > 1 && query.is_vietnamese && is_bare_onset(index, term) {
            Role::Unused
        } else {
            term.parsed_role
        };
        term.found = Found {
            role,
            ..Found::default()
        };
        let (misses, known) = (index.store.misses, sources.len());
        if role != Role::Unused {
            look_up(index, query, number, depth, words > 1, &mut sources);
        }
        if !query.terms[number].is_part {
            parts_stand_in =
                role == Role::Main && sources.len() == known && index.store.misses == misses;
        }
    }
    let mut lists = Vec::new();
    if !index.store.is_waiting() {
        settle_parts(&mut query.terms);
        demote_common_words(index.pages, &mut query.terms, &sources);
        for source in &sources {
            open(
                index,
                source,
                &mut query.terms[usize::from(source.term)],
                depth,
                words > 1,
                &mut lists,
            );
        }
    }
    lists
}

/// The consonants that start a great many syllables say nothing yet, and would only unsettle the results.
fn is_bare_onset(index: &mut Index, term: &Term) -> bool {
    term.is_prefix
        && term.case == Case::Lower
        && vietnamese::is_onset(&term.key)
        && index.store.find_prefix(Kind::Terms, &term.key).len() > 2
}

fn look_up(
    index: &mut Index,
    query: &mut Query,
    number: usize,
    depth: Depth,
    has_neighbours: bool,
    all: &mut Vec<Source>,
) {
    let term = &mut query.terms[number];
    let is_bonus = term.found.role == Role::Bonus;
    let needs_positions = has_neighbours && !is_bonus && !index.root.has_inline_positions;
    let mut lookup = Lookup {
        has_neighbours,
        written: query.text.get(term.start..term.end).unwrap_or(""),
        index,
        term,
        number: number as u8,
        query_has_marks: query.has_marks,
        needs_positions,
        depth,
        sources: Vec::new(),
        completion_pages: 0,
    };
    lookup.run(is_bonus);
    let Lookup {
        mut sources,
        completion_pages,
        term,
        index,
        ..
    } = lookup;
    // Where the word as typed is absent, the nearest thing to it takes its place in full.
    let best = sources
        .iter()
        .fold(0f32, |best, source| best.max(source.factor));
    let all_weak = sources.iter().all(|source| source.is_weak);

    for source in &mut sources {
        source.factor /= best;
        source.is_weak &= !all_weak;
        if source.form.kind != FormKind::SynonymPiece {
            term.found.least_pages = term.found.least_pages.max(source.form.all_pages);
        }
    }
    if term.found.pages == 0 {
        term.found.pages = completion_pages.max(term.found.least_pages);
    }
    term.found.pages = term.found.pages.min(index.pages);
    if !sources.is_empty() {
        let share = match (is_bonus, super::typos::is_spelt(&term.key)) {
            (false, _) => 1.0,
            (true, true) => WEIGHTS.chain,
            (true, false) => WEIGHTS.character,
        };
        term.found.idf =
            share * logarithm((index.pages as f32 + 1.0) / (term.found.pages as f32 + 0.5));
    }
    all.extend_from_slice(&sources);
}

/// The natural logarithm of a number from 1, by steps that every platform rounds alike.
fn logarithm(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as f32 - 127.0;
    let mantissa = f32::from_bits(value.to_bits() & 0x7f_ffff | 1f32.to_bits());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent * core::f32::consts::LN_2
        + 2.0 * ratio * (1.0 + ratio * ratio * (1.0 / 3.0 + ratio * ratio / 5.0))
}

/// An unknown `max_heat` is searched by its parts, but only if the site has them all.
fn settle_parts(terms: &mut [Term]) {
    for word in terms.chunk_by_mut(|_, next| next.is_part) {
        if let [whole, parts @ ..] = word
            && parts
                .first()
                .is_some_and(|part| part.found.role == Role::Main)
        {
            if parts.len() > 1 && parts.iter().all(|part| part.found.idf > 0.0) {
                whole.found.role = Role::Unused;
            } else {
                parts.iter_mut().for_each(|part| {
                    part.found = Found {
                        role: Role::Unused,
                        ..Found::default()
                    }
                });
            }
        }
    }
}

/// On a large site, a word that most pages have costs much and says little beside a rarer one.
fn demote_common_words(pages: u32, terms: &mut [Term], sources: &[Source]) {
    let is_rare = |term: &Term| {
        term.found.role == Role::Main
            && term.clause.occur != Occur::Not
            && (1..=pages / 3).contains(&term.found.pages)
    };
    if terms.iter().any(is_rare) {
        for source in sources
            .iter()
            .filter(|source| source.form.block_count > MAX_ADJACENCY_BLOCKS)
        {
            let term = &mut terms[usize::from(source.term)];
            if term.clause.occur == Occur::Should && term.found.role == Role::Main && !is_rare(term)
            {
                term.found.role = Role::Bonus;
            }
        }
    }
}

fn open(
    index: &mut Index,
    source: &Source,
    term: &mut Term,
    depth: Depth,
    has_neighbours: bool,
    lists: &mut Vec<List>,
) {
    let Source { form, .. } = *source;
    let role = term.found.role;
    let is_literal = term.clause.is_phrase || term.clause.occur == Occur::Not;
    let mut needs_positions = role == Role::Main && (has_neighbours || term.is_part);
    let mut blocks = source.block..source.block.saturating_add(1);
    let reads_all =
        form.block_count > 0 && role == Role::Main && (depth == Depth::Thorough || is_literal);
    if reads_all {
        blocks = form.block..form.block.saturating_add(form.block_count.min(1 << 14));
    } else if form.block_count > 0 {
        term.found.is_cut = true;
    }
    needs_positions &= form.occurrences > 0
        && !source.is_completion
        && (term.clause.is_phrase || form.block_count <= MAX_ADJACENCY_BLOCKS);
    for number in blocks.filter(|_| role != Role::Unused) {
        let is_inline = index.root.has_inline_positions && !reads_all;
        let mut positions = if needs_positions && !is_inline {
            index.store.get(Kind::Positions, number)
        } else {
            None
        };
        let Some(block) = index.store.get(Kind::Terms, number) else {
            continue;
        };
        let (mut cursor, mut position_offset) = (
            PostingCursor::new(source.list_offset, form.pages, form.orders),
            source.position_offset,
        );
        if reads_all {
            let mut piece = Forms::new(&block);
            piece.advance();
            (cursor, position_offset) = (
                PostingCursor::new(piece.list_offset, piece.form.pages, piece.form.orders),
                0,
            );
        }
        if needs_positions && is_inline {
            position_offset = position_offset.wrapping_add(inline_positions_start(&block));
            positions = Some(block.clone());
        }
        cursor.advance(&block);
        let Source {
            term,
            factor,
            is_weak,
            ..
        } = *source;
        let weight = scale(form.weight, NORMAL_WEIGHT);
        lists.push(List {
            term,
            factor,
            is_weak,
            is_synonym_piece: form.kind == FormKind::SynonymPiece,
            weight,
            block,
            cursor,
            positions,
            position_offset,
        });
    }
}
