//! Decides which posting lists a query reads, and what each term is worth.

use alloc::vec::Vec;

use super::Index;
use super::lists::{List, MAX_ADJACENCY_BLOCKS, Opener, needs_whole_list};
use super::lookup::Lookup;
use super::query::{Found, Query, Role, Term, TermSet};
use super::scan::Source;
use super::syntax::Occur;
use crate::analysis::{Case, vietnamese};
use crate::format::envelope::Kind;
use crate::format::terms::FormKind;
use crate::ranking::WEIGHTS;

/// How much a search reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Only the best pages of long lists, and the first completions of a short prefix.
    Quick,
    /// All pages, and many more completions.
    Thorough,
}

/// The lists of all terms. They are complete unless the store is now waiting.
pub fn plan(
    index: &mut Index,
    query: &mut Query,
    depth: Depth,
    candidates: Option<&[u32]>,
) -> Vec<List> {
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
    if index.store.is_waiting() {
        return Vec::new();
    }
    settle_parts(&mut query.terms);
    demote_common_words(index.pages, &mut query.terms, &sources);
    query.is_scouting = candidates.is_none() && scout(&mut query.terms, &sources, depth);
    let mut opener = Opener {
        index,
        depth,
        has_neighbours: words > 1,
        candidates,
        lists: Vec::new(),
    };
    for source in &sources {
        opener.open(source, &mut query.terms[usize::from(source.term)]);
    }
    opener.lists
}

/// Where long lists must be read whole, first keeps only the required words that have short ones, and
/// returns true. The pages that those find tell which blocks of the long lists matter.
fn scout(terms: &mut [Term], sources: &[Source], depth: Depth) -> bool {
    let (mut scouts, mut long, mut is_costly) = (0, 0, false);
    for source in sources {
        let (term, bit) = (
            &terms[usize::from(source.term)],
            (1 as TermSet) << source.term,
        );
        if source.form.block_count > 0 {
            long |= bit;
            is_costly |= needs_whole_list(source, term, depth);
        } else if term.found.role == Role::Main
            && term.clause.occur == Occur::Must
            && !term.clause.is_alternative
        {
            scouts |= bit;
        }
    }
    scouts &= !long;
    if !is_costly || scouts == 0 {
        return false;
    }
    for term in terms {
        if scouts & 1 == 0 {
            term.found.role = Role::Unused;
        }
        scouts >>= 1;
    }
    true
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
        titles: 0,
    };
    lookup.run(is_bonus);
    let Lookup {
        mut sources,
        completion_pages,
        titles,
        term,
        index,
        ..
    } = lookup;
    // Where the word as typed is absent, the nearest thing to it takes its place in full.
    let best = sources
        .iter()
        .filter(|source| source.table == Kind::Terms)
        .fold(0f32, |best, source| best.max(source.factor));
    // The more titles some letters start, the less likely they are a whole word.
    let title_factor =
        WEIGHTS.title_completion * titles as f32 / (titles as f32 + WEIGHTS.few_titles);
    let all_weak = sources.iter().all(|source| source.is_weak);

    for source in &mut sources {
        source.factor = if source.table == Kind::Titles {
            source.factor * title_factor
        } else {
            source.factor / best
        };
        source.is_weak &= !all_weak;
        if source.form.kind != FormKind::SynonymPiece {
            term.found.least_pages = term.found.least_pages.max(source.form.doc_freq);
        }
    }
    sources.retain(|source| source.factor > 0.0);
    if term.found.pages == 0 {
        term.found.pages = completion_pages
            .min(index.pages / 2)
            .max(term.found.least_pages);
    }
    term.found.pages = term.found.pages.min(index.pages);
    if !sources.is_empty() {
        let share = match (is_bonus, crate::analysis::is_spelt(&term.key)) {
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
