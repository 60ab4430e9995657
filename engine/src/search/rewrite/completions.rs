//! Adds the words that an unfinished one starts.

use alloc::vec::Vec;

use super::forms::kind_factor;
use super::resolved::{Completions, ResolvedTerm, Variant};
use crate::analysis::stop_words::is_stop_word;
use crate::format::envelope::Kind;
use crate::format::ids::BlockNo;
use crate::format::terms::FormKind;
use crate::ranking::{FACTORS, saturation};
use crate::search::depth::Depth;
use crate::search::query::Term;
use crate::search::reader::dictionary::{self, Entry, Match, Probe};
use crate::search::reader::{Fetch, Index};

const MAX_TITLE_BLOCKS: u32 = 2;

/// Adds the completions in the term table, as many as `depth` reads.
pub fn add_words(
    resolved: &mut ResolvedTerm,
    index: &mut Index,
    term: &Term,
    depth: Depth,
    follows_aliases: bool,
    skips_stop_words: bool,
) -> Fetch<()> {
    let most = depth.completion_blocks(&term.key, index.pages, index.root.has_inline_positions);
    let range = index.cache.blocks_for_prefix(Kind::Terms, &term.key)?;
    let is_cut = range.len() > most;
    let blocks: Vec<BlockNo> = range.take(most).map(BlockNo).collect();
    let most = blocks.len() + if follows_aliases { most } else { 0 };
    let probe = Probe::new(&term.key, Match::Prefix);
    let scan = dictionary::scan(&mut index.cache, probe, blocks, most)?;
    if is_cut || scan.is_partial {
        resolved.completions = Completions::Some;
    }
    let own_forms = resolved.variants.len();
    for group in dictionary::groups(&scan.entries) {
        let known = resolved.variants.len();
        add_group(resolved, group, term, own_forms);
        // A stop word would be skipped once finished, so it finds no page: `Jane Doe` does not find
        // `does`. Its frequency still counts, and the letters are no typo.
        if skips_stop_words && is_worthless(&group[0].key) {
            for variant in resolved.variants.iter_mut().skip(known) {
                (variant.list.form.pages, variant.list.form.block_count) = (0, 0);
            }
            if own_forms == 0 && resolved.completions == Completions::All {
                resolved.completions = Completions::Deferred;
            }
        }
    }
    Ok(())
}

/// A stop word that cannot be a Vietnamese syllable, or what `n't` leaves of one.
fn is_worthless(key: &[u8]) -> bool {
    is_stop_word(key, true)
        || matches!(key, [word @ .., b'n'] | [word @ .., b'n', b't'] if is_stop_word(word, true))
}

/// A group counts whole, so that a prefix finds all that its word will.
fn add_group(resolved: &mut ResolvedTerm, group: &[Entry], term: &Term, own_forms: usize) {
    let completes = |entry: &&Entry| {
        entry.is_match
            && entry.list.form.pages > 0
            && entry.key.len() > term.key.len()
            && has_typed_diacritics(entry, term)
    };
    let Some(first) = group.iter().find(completes) else {
        return;
    };
    resolved.has_completion = true;
    for entry in group {
        let (word, inflection) = match (completes(&entry), entry.is_match) {
            (true, _) => (entry, 1.0),
            (false, false) => (first, FACTORS.inflection),
            (false, true) => continue,
        };
        let kind = entry.list.form.kind;
        if !entry.list.form.is_signpost() && (!entry.is_match || kind == FormKind::Chain) {
            resolved.highlight(entry, false);
        }
        let mut own = resolved.variants.iter().take(own_forms);
        if entry.list.form.pages > 0 && !own.any(|it| it.list.is(&entry.list)) {
            let factor = FACTORS.completion * closeness(word, term);
            push(
                resolved,
                entry,
                factor * inflection * kind_factor(entry, term),
            );
        }
    }
}

/// Adds the titles that have a completion.
pub fn add_titles(resolved: &mut ResolvedTerm, index: &mut Index, term: &Term) -> Fetch<()> {
    let mut range = index.cache.blocks_for_prefix(Kind::Titles, &term.key)?;
    range.end = range.end.min(range.start.saturating_add(MAX_TITLE_BLOCKS));
    resolved.title_blocks = range.clone();
    let probe = Probe {
        table: Kind::Titles,
        ..Probe::new(&term.key, Match::Prefix)
    };
    let blocks = range.map(BlockNo).collect();
    let mut entries = dictionary::scan(&mut index.cache, probe, blocks, usize::MAX)?.entries;
    entries.retain(|entry| has_typed_diacritics(entry, term) && entry.key != term.key);
    // The more titles some letters start, the less likely they are a whole word.
    let titles = (entries.iter()).fold(0.0, |sum, entry| sum + entry.list.form.pages as f32);
    for entry in &entries {
        resolved.has_completion = true;
        let factor = saturation(titles, 1.0) * closeness(entry, term);
        push(resolved, entry, factor);
    }
    Ok(())
}

fn has_typed_diacritics(entry: &Entry, term: &Term) -> bool {
    term.diacritics & !entry.list.form.diacritics == 0
}

/// From a half to 1, by how much of the word is typed.
fn closeness(entry: &Entry, term: &Term) -> f32 {
    0.5 + term.key.len() as f32 / entry.key.len() as f32 / 2.0
}

fn push(resolved: &mut ResolvedTerm, entry: &Entry, factor: f32) {
    resolved.variants.push(Variant {
        list: entry.list,
        factor,
        is_weak: false,
        is_completion: true,
    });
}
