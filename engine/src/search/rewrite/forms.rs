//! Says how well each form in a word's group matches the term.

use super::resolved::{ResolvedTerm, Role, Variant};
use crate::analysis::is_spelt;
use crate::format::terms::FormKind;
use crate::ranking::FACTORS;
use crate::search::query::{Query, Term};
use crate::search::reader::dictionary::{self, Entry};

/// Adds the forms of the groups that a term's word has. `is_stem` says that they were found by its
/// stem, so that none of them is the word itself.
pub fn add(
    resolved: &mut ResolvedTerm,
    entries: &[Entry],
    is_stem: bool,
    term: &Term,
    query: &Query,
) {
    for group in dictionary::groups(entries) {
        // `Müller` leads to `Mueller`, but `gust` does not lead to `guest`.
        let leads_here = |entry: &Entry| {
            let form = &entry.list.form;
            entry.is_match && (form.pages > 0 || form.diacritics <= term.diacritics)
        };
        if !group.iter().any(leads_here) {
            continue;
        }
        let mut doc_freq = 0u32;
        for entry in group {
            let is_inflection = is_stem || !entry.is_match;
            let pages = add_form(resolved, entry, is_inflection, term, query);
            doc_freq = doc_freq
                .saturating_add(pages)
                .min(entry.list.form.group_doc_freq);
        }
        resolved.doc_freq = resolved.doc_freq.saturating_add(doc_freq);
    }
}

/// Returns how many pages the form adds to the term's document frequency.
fn add_form(
    resolved: &mut ResolvedTerm,
    entry: &Entry,
    is_inflection: bool,
    term: &Term,
    query: &Query,
) -> u32 {
    let (form, clause) = (entry.list.form, term.clause);
    let (accents, is_weak) = match term.diacritics {
        typed if is_inflection || typed == form.diacritics => (1.0, false),
        0 if query.has_diacritics => (FACTORS.added_diacritics, false),
        0 => (1.0, false),
        // The tone is typed last.
        typed if term.is_prefix && typed & !form.diacritics == 0 => (FACTORS.completion, true),
        _ => (FACTORS.other_diacritics, true),
    };
    // Only whole words have positions. A sign asks about any form, and quotes alone for these.
    let is_whole_word =
        form.kind == FormKind::Word || form.kind == FormKind::Part && !is_spelt(&entry.key);
    let fits_phrase = is_whole_word && !is_weak && (clause.is_signed || !is_inflection);
    // A page with the chain `dry-run` has its words already, but digits can be grouped in other ways.
    let is_joined = term.kind.is_bonus() && resolved.role == Role::Main;
    let is_repeat = is_joined && form.kind != FormKind::Word && is_spelt(&entry.key);
    if form.is_signpost() || is_repeat || clause.is_phrase && !fits_phrase {
        return 0;
    }
    resolved.highlight(entry, is_weak);
    if !form.kind.has_list() {
        return 0;
    }
    let inflection = if is_inflection {
        FACTORS.inflection
    } else {
        1.0
    };
    let factor = accents * inflection * kind_factor(entry, term);
    if let Some(known) = (resolved.variants.iter_mut()).find(|it| it.list.is(&entry.list)) {
        known.factor = known.factor.max(factor);
        return 0;
    }
    resolved.variants.push(Variant {
        list: entry.list,
        factor,
        is_weak,
        is_completion: false,
    });
    if accents == 1.0 && !is_joined {
        form.doc_freq
    } else {
        0
    }
}

/// What a match is worth for not being a word of the text.
pub fn kind_factor(entry: &Entry, term: &Term) -> f32 {
    match entry.list.form.kind {
        FormKind::Part if is_spelt(&entry.key) => FACTORS.part,
        FormKind::Synonym | FormKind::SynonymPiece => FACTORS.synonym,
        FormKind::Chain if term.is_word() => FACTORS.inflection,
        _ => 1.0,
    }
}
