//! Guesses the marks of a Vietnamese query that was typed without any: `ve so do` is `vẽ sơ đồ`.
//!
//! The forward-backward algorithm gives the odds of each reading, from the pairs and headings that
//! the query's own lists show. They change what each list is worth, and never which pages match.

use alloc::vec;
use alloc::vec::Vec;

use super::company::positions;
use super::resolved::{ResolvedTerm, Role, Variant};
use crate::analysis::Case;
use crate::format::ids::PageId;
use crate::format::postings::Posting;
use crate::ranking::{FACTORS, power};
use crate::search::query::Query;
use crate::search::reader::{Extension, Fetch, Index, postings};

/// Roughly, which is enough to say how often two syllables meet by chance.
const WORDS_PER_PAGE: f32 = 400.0;
/// Taken off each count of pairs: one page says little.
const DISCOUNT: f32 = 0.5;
/// Added to the pairs that chance would give, or one pair of rare syllables would prove anything.
const LEAST_BY_CHANCE: f32 = 0.001;
/// A page with a syllable in a heading counts as this many with it in their text.
const HEADING_PAGES: f32 = 100.0;
/// The most syllables of a query that is ranked by its best readings alone.
const SHORT_QUERY: usize = 8;
/// In a longer one, a reading keeps its whole worth unless the best is this many times likelier.
const CLOSE: f32 = 1.5;

/// The sides of a syllable.
const BEFORE: usize = 0;
const AFTER: usize = 1;

/// One way to mark a syllable.
struct Reading {
    diacritics: u16,
    pages: f32,
    /// The pages that have it in a title or a heading.
    named_pages: f32,
    occurrences: f32,
    /// How well it fits the rest of the query on each side.
    support: [f32; 2],
}

impl Reading {
    /// Queries are worded like headings, and use common words less than text does.
    fn prior(&self) -> f32 {
        power(self.pages + HEADING_PAGES * self.named_pages, 0.5)
    }

    fn odds(&self) -> f32 {
        self.support[BEFORE] * self.prior() * self.support[AFTER]
    }
}

struct Syllable<'a> {
    found: &'a mut ResolvedTerm,
    readings: Vec<Reading>,
    /// See [`affinities`]. A row is a reading of the syllable before.
    affinities: Vec<f32>,
    /// `LEN` in `ham LEN` is not `lên`.
    is_name: bool,
}

/// A place in the text where a reading is used.
#[derive(Clone, Copy)]
struct Use {
    /// The page in the upper half, and the place in the lower.
    passage: u64,
    position: u8,
    reading: u16,
}

/// Whether [`prefer_likeliest`] is for this query.
pub fn are_left_out(query: &Query) -> bool {
    query.is_vietnamese && !query.has_diacritics && query.has_several_words
}

/// Weighs each term's lists as if its likeliest marks had been typed.
#[inline(never)]
pub fn prefer_likeliest(
    _: Extension,
    index: &mut Index,
    query: &Query,
    resolved: &mut [ResolvedTerm],
) -> Fetch<()> {
    let mut chain: Vec<Syllable<'_>> = Vec::new();
    let has_lower_case = query.text.bytes().any(|it| it.is_ascii_lowercase());
    let mut uses_before = Vec::new();
    for (term, found) in query.terms.iter().zip(resolved) {
        if found.role != Role::Main || term.clause.is_excluded() {
            continue;
        }
        let (readings, uses) = read(index, found)?;
        if !readings.is_empty() {
            let before = chain.last().map_or(&[][..], |it| &it.readings);
            let pairs = count_pairs(&uses_before, &uses, before.len(), readings.len());
            let affinities = affinities(before, &readings, &pairs, index.pages);
            chain.push(Syllable {
                found,
                readings,
                affinities,
                is_name: term.case == Case::Upper && has_lower_case,
            });
        }
        uses_before = uses;
    }
    for side in [BEFORE, AFTER] {
        for step in 1..chain.len() {
            let at = if side == BEFORE {
                step
            } else {
                chain.len() - step
            };
            if let Some([first, second]) = chain.get_mut(at - 1..=at) {
                pass_on(first, second, side);
            }
        }
    }
    // Of a sentence's many guesses some are wrong, and each weighs little. In a short query, a second
    // reading would lead with pages on another matter.
    let hedges = chain.len() > SHORT_QUERY;
    let in_doubt = |it: &Syllable<'_>| it.readings.len() > 1 && !it.is_name;
    chain
        .into_iter()
        .filter(in_doubt)
        .for_each(|it| weigh(it, hedges));
    Ok(())
}

/// Whether a list is of the syllable itself. The positions of those come with their term blocks.
fn is_reading(variant: &Variant) -> bool {
    !variant.is_completion && variant.list.form.occurrences > 0
}

fn read(index: &mut Index, found: &ResolvedTerm) -> Fetch<(Vec<Reading>, Vec<Use>)> {
    let (mut readings, mut uses) = (Vec::<Reading>::new(), Vec::new());
    for variant in found.variants.iter().filter(|it| is_reading(it)) {
        let form = variant.list.form;
        let known = (readings.iter()).position(|it| it.diacritics == form.diacritics);
        let number = known.unwrap_or(readings.len());
        if known.is_none() {
            readings.push(Reading {
                diacritics: form.diacritics,
                pages: 0.0,
                named_pages: 0.0,
                occurrences: 0.0,
                support: [1.0; 2],
            });
        }
        let mut list = postings::open(index, &variant.list, true)?;
        let (reading, mut last_named) = (&mut readings[number], PageId::END);
        while list.current().page != PageId::END {
            let Posting {
                page,
                place,
                field_info,
                ..
            } = *list.current();
            if place.is_heading() && page != last_named && field_info.field().is_shown() {
                (reading.named_pages, last_named) = (reading.named_pages + 1.0, page);
            }
            let passage = u64::from(page.0) << 32 | u64::from(place.0);
            uses.extend(positions(&list).map(|position| Use {
                passage,
                position,
                reading: number as u16,
            }));
            list.advance();
        }
        reading.pages += form.pages.max(1) as f32;
        reading.occurrences += form.occurrences as f32;
    }
    Ok((readings, uses))
}

/// On how many pages each of `rows` readings is directly followed by each of `columns`. It is a
/// hash join, so a list is read once however many readings its neighbour has.
fn count_pairs(first: &[Use], second: &[Use], rows: usize, columns: usize) -> Vec<u32> {
    let mut pairs = vec![0; rows * columns];
    let mut last_pages = vec![PageId::END; rows * columns];
    let mask = (first.len() * 2).next_power_of_two() - 1;
    // Each slot has the number of a use, or none that exists.
    let mut slots = vec![u32::MAX; mask + 1];
    let find = |slots: &[u32], passage: u64, position: u8| {
        let hash =
            (passage.rotate_left(8) ^ u64::from(position)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> 40) as usize & mask;
        while (first.get(slots[slot] as usize))
            .is_some_and(|it| (it.passage, it.position) != (passage, position))
        {
            slot = (slot + 1) & mask;
        }
        slot
    };
    for (number, it) in first.iter().enumerate() {
        let slot = find(&slots, it.passage, it.position);
        slots[slot] = number as u32;
    }
    for it in second {
        let slot = find(&slots, it.passage, it.position.wrapping_sub(1));
        if let Some(before) = first.get(slots[slot] as usize) {
            let cell = usize::from(before.reading) * columns + usize::from(it.reading);
            let page = PageId((it.passage >> 32) as u32);
            pairs[cell] += u32::from(last_pages[cell] != page);
            last_pages[cell] = page;
        }
    }
    pairs
}

/// How many times likelier than chance each pair is.
fn affinities(first: &[Reading], second: &[Reading], pairs: &[u32], pages: u32) -> Vec<f32> {
    let mut affinities = Vec::new();
    for (a, row) in first.iter().zip(pairs.chunks(second.len())) {
        for (b, &pairs) in second.iter().zip(row) {
            let by_chance = a.occurrences * b.occurrences / (pages as f32 * WORDS_PER_PAGE);
            affinities
                .push(1.0 + (pairs as f32 - DISCOUNT).max(0.0) / (by_chance + LEAST_BY_CHANCE));
        }
    }
    affinities
}

/// Tells one of two neighbours what the other, and all beyond it on that `side`, say of its readings.
fn pass_on(first: &mut Syllable<'_>, second: &mut Syllable<'_>, side: usize) {
    let columns = second.readings.len();
    let (from, to, strides) = match side {
        BEFORE => (&first.readings, &mut second.readings, (columns, 1)),
        _ => (&second.readings, &mut first.readings, (1, columns)),
    };
    let mut total = 0.0;
    for (target, reading) in to.iter_mut().enumerate() {
        let mut support = 0.0;
        for (source, other) in from.iter().enumerate() {
            let affinity = second.affinities[source * strides.0 + target * strides.1];
            support += other.prior() * other.support[side] * affinity;
        }
        reading.support[side] = support;
        total += support;
    }
    // A long query's product would overflow.
    to.iter_mut().for_each(|it| it.support[side] /= total);
}

/// With `hedges`, a close second keeps most of its worth.
fn weigh(syllable: Syllable<'_>, hedges: bool) {
    let Syllable {
        found, readings, ..
    } = syllable;
    let Some(best) = (readings.iter()).reduce(|a, b| if b.odds() > a.odds() { b } else { a })
    else {
        return;
    };
    let if_typed = match best.diacritics {
        0 => FACTORS.added_diacritics,
        _ => FACTORS.other_diacritics,
    };
    let mut doc_freq = 0u32;
    for variant in found.variants.iter_mut().filter(|it| !it.is_completion) {
        let form = variant.list.form;
        if form.diacritics == best.diacritics {
            doc_freq = doc_freq.saturating_add(form.doc_freq);
        } else if let Some(other) = readings.iter().find(|it| it.diacritics == form.diacritics) {
            let doubt = power(CLOSE * other.odds() / best.odds(), 0.5).min(1.0);
            variant.factor *= if hedges {
                doubt.max(if_typed)
            } else {
                if_typed
            };
        }
    }
    found.doc_freq = found.doc_freq.min(doc_freq);
}
