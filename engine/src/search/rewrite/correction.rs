//! Rewrites a query that has words which the site lacks, or has only as a misprint.
//!
//! Each such word is read as keystrokes, else as words run together, else as a typo.

use alloc::string::String;
use alloc::vec::Vec;

use super::fuzzy::Slip;
use super::resolved::{ResolvedTerm, Role};
use super::typo::{self, Choice, Verdict, Word};
use super::{company, split, telex};
use crate::search::query::{Query, Term};
use crate::search::reader::{Extension, Fetch, Index, lexicon};

/// Another text for a query.
pub struct Correction {
    pub text: String,
    /// Whether to search it in place of the query. Otherwise it is only offered.
    pub is_sure: bool,
}

/// A better reading of one word.
enum Reading {
    Sure(String),
    Typo(Choice),
}

/// The query with its sure changes, if there are any and it `may_replace`. Otherwise with all.
#[inline(never)]
pub fn correct(
    _: Extension,
    index: &mut Index,
    query: &Query,
    resolved: &[ResolvedTerm],
    may_replace: bool,
) -> Fetch<Option<Correction>> {
    let terms = || (query.terms.iter().zip(resolved)).filter(|it| it.0.is_word());
    let (mut words, mut is_telex, mut loaded) = (Vec::new(), false, Ok(()));
    for (term, found) in terms() {
        let mut lists = company::lists_of(found);
        // One word that can only be keystrokes shows that the input method was off for all of them.
        let is_lacking = found.may_be_mistyped && !found.is_on_site && found.role == Role::Main;
        if is_lacking && !is_name(query, term) {
            match keystrokes(index, query, term) {
                Ok(Some(reading)) => (is_telex, lists) = (true, reading.lists),
                Ok(None) => {}
                Err(pending) => loaded = Err(pending),
            }
        }
        if found.role == Role::Main && !term.clause.is_excluded() {
            words.push(Word { term, lists });
        }
    }
    // `chus` in `ghi chus` also starts words, so only its neighbours can show that it is keystrokes.
    for (term, found) in terms().filter(|it| it.1.has_completion && !it.1.is_on_site) {
        if !is_telex && query.is_vietnamese && found.role == Role::Main {
            let fits = fits_as_keystrokes(index, query, &words, term);
            loaded = fits.map(|it| is_telex = it).and(loaded);
        }
    }
    let mut readings = Vec::new();
    for (term, found) in terms().filter(|it| !is_name(query, it.0)) {
        let reading = read(index, query, &words, term, found, is_telex);
        loaded = (reading.map(|it| readings.extend(it.map(|it| (term, found, it))))).and(loaded);
    }
    loaded?;
    // Two typos vouch for each other if their corrections meet.
    for (term, _, reading) in &readings {
        if let Reading::Typo(choice) = reading
            && let Some(word) = words.iter_mut().find(|it| it.term.start == term.start)
        {
            word.lists.clone_from(&choice.lists);
        } else {
            words.retain(|it| it.term.start != term.start);
        }
    }
    let mut changes = Vec::new();
    for (term, found, reading) in &readings {
        let (text, verdict) = match reading {
            Reading::Sure(text) => (text, Verdict::Replace),
            Reading::Typo(choice) if !found.is_absent() => (&choice.text, Verdict::Suggest),
            Reading::Typo(it) => (&it.text, typo::judge(index, query, &words, term, it)?),
        };
        if verdict != Verdict::Drop {
            changes.push((term, text, verdict == Verdict::Replace));
        }
    }
    let is_sure = may_replace && changes.iter().any(|change| change.2);
    let (mut text, mut copied) = (String::new(), 0);
    for (term, word, _) in changes.iter().filter(|change| change.2 || !is_sure) {
        text.push_str(query.text.get(copied..term.start).unwrap_or(""));
        text.push_str(word);
        copied = term.end;
    }
    text.push_str(query.text.get(copied..).unwrap_or(""));
    Ok((copied > 0).then_some(Correction { text, is_sure }))
}

/// What a term spells on the site. `chair` is Telex for `chải`, but not in an English query.
fn keystrokes(index: &mut Index, query: &Query, term: &Term) -> Fetch<Option<telex::Reading>> {
    let reading = telex::read(index, term)?.filter(|it| it.doc_freq > 0);
    let is_english = reading.is_some() && !query.is_vietnamese && lexicon::has(index, &term.key)?;
    Ok(reading.filter(|_| !is_english))
}

/// Whether the site has what a term spells beside the other words.
fn fits_as_keystrokes(
    index: &mut Index,
    query: &Query,
    words: &[Word<'_>],
    term: &Term,
) -> Fetch<bool> {
    Ok(match keystrokes(index, query, term)? {
        Some(reading) => typo::in_context(index, words, term, &reading.lists)?.pairs > 0,
        None => false,
    })
}

/// Whether the site has a reading beside the other words as often as it has the literal term, and
/// where that is even, on as many pages.
fn beats_literal(
    index: &mut Index,
    words: &[Word<'_>],
    term: &Term,
    found: &ResolvedTerm,
    reading: &telex::Reading,
) -> Fetch<bool> {
    if !found.is_on_site || reading.doc_freq == 0 {
        return Ok(found.is_unknown() || reading.doc_freq > 0);
    }
    let read = typo::in_context(index, words, term, &reading.lists);
    let literal = typo::in_context(index, words, term, &company::lists_of(found))?;
    Ok((read?.pairs, reading.doc_freq) >= (literal.pairs, found.doc_freq))
}

fn read(
    index: &mut Index,
    query: &Query,
    words: &[Word<'_>],
    term: &Term,
    found: &ResolvedTerm,
    is_telex: bool,
) -> Fetch<Option<Reading>> {
    if is_telex
        && let Some(reading) = telex::read(index, term)?
        && beats_literal(index, words, term, found, &reading)?
    {
        return Ok(Some(Reading::Sure(reading.text)));
    }
    let is_found_by_stem = !(found.is_absent() || found.is_on_site);
    if !found.may_be_mistyped || term.clause.is_phrase || is_found_by_stem {
        return Ok(None);
    }
    // Both ask for their blocks, so that they share a round trip.
    let choice = match term.may_be_typo() {
        true => typo::choose(index, query, words, term),
        false => Ok(None),
    };
    if found.is_unknown()
        && let Some(text) = split::split(index, query, term)?
    {
        return Ok(Some(Reading::Sure(text)));
    }
    // A misprint, or a name whose parts the site has, finds something as it is.
    let is_near = |it: &Choice| found.is_unknown() || it.slip != Slip::Far;
    Ok(choice?.filter(is_near).map(Reading::Typo))
}

/// `date` in `date:2026` is meant as the name of a field, even if there is none.
fn is_name(query: &Query, term: &Term) -> bool {
    matches!(query.text.as_bytes().get(term.end..), Some([b':', next, ..]) if *next > b' ' && *next != b':')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    fn corrected(site: &mut Fixture, text: &str) -> Option<String> {
        let (query, resolved) = site.resolve(text);
        let found = site.fetch(|index| correct(index.extension()?, index, &query, &resolved, true));
        found.filter(|it| it.is_sure).map(|it| it.text)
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
        let pages = [
            ("vi", "định dạng ô"),
            ("vi", "oo định dạng"),
            ("vi", "mẫu oo"),
        ];
        let mut site = Fixture::in_languages(&pages);
        assert_eq!(
            corrected(&mut site, "Ddinhj dangj oo ").unwrap(),
            "Định dạng ô "
        );
        assert_eq!(corrected(&mut site, "oo "), None);
    }
}
