//! Rewrites a query that has words which the site lacks.

use alloc::string::String;
use alloc::vec::Vec;

use super::resolved::{ResolvedTerm, Role};
use super::{fuzzy, telex};
use crate::ranking::WEIGHTS;
use crate::search::query::{Query, Term};
use crate::search::reader::dictionary::{self, Match, Probe};
use crate::search::reader::{Extension, Fetch, Index, PageSet, postings};

/// The text to search in place of the query's, if any word has a better reading.
#[inline(never)]
pub fn correct(
    _: Extension,
    index: &mut Index,
    query: &Query,
    resolved: &[ResolvedTerm],
) -> Fetch<Option<String>> {
    let words = || (query.terms.iter().zip(resolved)).filter(|it| it.0.is_word());
    // One word that can only be keystrokes shows that the input method was off for all of them.
    let (mut is_telex, mut loaded) = (false, Ok(()));
    for (term, _) in words().filter(|(term, found)| found.is_unknown() && !is_name(query, term)) {
        match telex::read(index, term) {
            Ok(reading) => is_telex |= reading.is_some(),
            Err(pending) => loaded = Err(pending),
        }
    }
    let (mut text, mut copied) = (String::new(), 0);
    for (term, found) in words().filter(|it| !is_name(query, it.0)) {
        let mut replacement = || {
            let reading = if is_telex {
                telex::read(index, term)?
            } else {
                None
            };
            let rivals = if found.is_on_site { found.doc_freq } else { 0 };
            match reading.filter(|it| it.doc_freq > rivals) {
                Some(reading) => Ok(Some(reading.text)),
                None if found.is_unknown() && term.may_be_typo() => {
                    mend_typo(index, query, resolved, term)
                }
                None => Ok(None),
            }
        };
        match replacement() {
            Ok(Some(word)) => {
                text.push_str(query.text.get(copied..term.start).unwrap_or(""));
                text.push_str(&word);
                copied = term.end;
            }
            Ok(None) => {}
            Err(pending) => loaded = Err(pending),
        }
    }
    text.push_str(query.text.get(copied..).unwrap_or(""));
    loaded.map(|()| (copied > 0).then_some(text))
}

/// `date` in `date:2026` is meant as the name of a field, even if there is none.
fn is_name(query: &Query, term: &Term) -> bool {
    matches!(query.text.as_bytes().get(term.end..), Some([b':', next, ..]) if *next > b' ' && *next != b':')
}

/// Of the nearest words, the one that has the typed diacritics, and then the one that shares most
/// pages with the query's other words.
fn mend_typo(
    index: &mut Index,
    query: &Query,
    resolved: &[ResolvedTerm],
    term: &Term,
) -> Fetch<Option<String>> {
    let candidates = fuzzy::nearest(&mut index.cache, term)?;
    let mut context = Vec::new();
    for (other, found) in query.terms.iter().zip(resolved) {
        if found.role == Role::Main && !found.variants.is_empty() && !other.clause.is_excluded() {
            context.push((found.pages(index)?, 1.0 / found.doc_freq.max(1) as f32));
        }
    }
    let has_choice = candidates.len() > 1 && !(context.is_empty() && term.diacritics == 0);
    let (mut best, mut best_fit, mut loaded) = (candidates.first(), 0.0, Ok(()));
    let mut likelihood = 1.0;
    for candidate in candidates.iter().filter(|_| has_choice) {
        match fit(index, &candidate.key, term.diacritics, &context) {
            Ok(fit) if fit * likelihood > best_fit => {
                (best, best_fit) = (Some(candidate), fit * likelihood);
            }
            Ok(_) => {}
            Err(pending) => loaded = Err(pending),
        }
        likelihood *= WEIGHTS.next_correction;
    }
    loaded.map(|()| best.map(|it| fuzzy::respell(&it.key, &term.key, query.written(term))))
}

/// Zero if the site lacks the word with these diacritics. Otherwise it grows with the share of the
/// pages of each word of the `context` that have this one.
fn fit(index: &mut Index, key: &[u8], diacritics: u16, context: &[(PageSet, f32)]) -> Fetch<f32> {
    let mut fit = 0.0;
    for entry in dictionary::lookup(&mut index.cache, Probe::new(key, Match::Word)).or_empty()? {
        let form = entry.list.form;
        if entry.is_match && (diacritics == 0 || diacritics == form.diacritics) {
            fit = f32::max(fit, 1e-6);
            let mut last = None;
            postings::for_each_page(index, &entry.list, &mut |page| {
                let shared = context
                    .iter()
                    .filter(|it| last != Some(page) && it.0.contains(page));
                fit += shared.map(|it| it.1).sum::<f32>();
                last = Some(page);
            })?;
        }
    }
    Ok(fit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    fn corrected(site: &mut Fixture, text: &str) -> Option<String> {
        let (query, resolved) = site.resolve(text);
        site.fetch(|index| correct(index.extension()?, index, &query, &resolved))
    }

    #[test]
    fn the_candidate_that_fits_the_other_words_is_chosen() {
        let mut site = Fixture::new(&["cart horse", "care home", "care plan", "care work"]);
        assert_eq!(corrected(&mut site, "carx ").unwrap(), "care ");
        assert_eq!(corrected(&mut site, "Carx  horse").unwrap(), "Cart  horse");
        for as_typed in ["care", "+carx", "\"carx\"", "carx:2026"] {
            assert_eq!(corrected(&mut site, as_typed), None, "{as_typed}");
        }
    }

    #[test]
    fn keystrokes_are_judged_over_the_whole_query() {
        let pages = [("vi", "định dạng ô"), ("vi", "chọn ô"), ("vi", "mẫu oo")];
        let mut site = Fixture::in_languages(&pages);
        assert_eq!(
            corrected(&mut site, "Ddinhj dangj oo ").unwrap(),
            "Định dạng ô "
        );
        assert_eq!(corrected(&mut site, "oo "), None);
    }
}
