//! Chooses among the words near a typo, and says how sure the choice is.

use alloc::string::String;
use alloc::vec::Vec;

use super::company::{self, Meetings};
use super::fuzzy::{self, Candidate, Slip};
use crate::analysis::Case;
use crate::analysis::stop_words::is_stop_word;
use crate::analysis::syllables::is_syllable;
use crate::ranking::FACTORS;
use crate::search::query::{Query, Term, TermKind};
use crate::search::reader::dictionary::List;
use crate::search::reader::{Fetch, Index, lexicon};

/// Words further apart in the query say nothing of each other.
const CONTEXT_WORDS: u32 = 4;
/// One edit seldom leads from one word or name of this many letters to another.
const LONG_WORD: usize = 7;
/// Below this, one edit leads to a word from most strings of letters.
const SHORT_WORD: usize = 5;
/// A shared passage counts as this many more shared pages.
const PASSAGE_FIT: u32 = 3;

/// A word of the query, with the lists that it finds or that its correction would.
pub struct Word<'a> {
    pub term: &'a Term,
    pub lists: Vec<List>,
}

/// The word that a typo is most likely meant for.
pub struct Choice {
    pub text: String,
    pub lists: Vec<List>,
    pub slip: Slip,
    keeps_first_letter: bool,
    /// What was typed is a word of the site's language.
    is_real: bool,
}

/// What to do with a [`Choice`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Drop,
    Suggest,
    Replace,
}

fn context<'a>(words: &'a [Word<'a>], term: &'a Term) -> impl Iterator<Item = &'a Word<'a>> {
    let is_near = |it: &Term| (1..=CONTEXT_WORDS).contains(&it.position.abs_diff(term.position));
    words.iter().filter(move |word| is_near(word.term))
}

/// Of the nearest words, the one that has the typed diacritics and best fits the other `words`.
pub fn choose(
    index: &mut Index,
    query: &Query,
    words: &[Word<'_>],
    term: &Term,
) -> Fetch<Option<Choice>> {
    let candidates = fuzzy::nearest(&mut index.cache, term)?;
    let Some(mut best) = candidates.first() else {
        return Ok(None);
    };
    let is_english = lexicon::has(index, &term.key);
    let has_context = context(words, term).any(|word| !word.lists.is_empty());
    let has_choice = candidates.len() > 1 && (has_context || term.diacritics != 0);
    let (mut best_fit, mut likelihood, mut loaded) = (0.0, 1.0, Ok(()));
    for candidate in candidates.iter().filter(|_| has_choice) {
        match fit(index, words, term, candidate) {
            Ok(fit) if fit * likelihood > best_fit => {
                (best, best_fit) = (candidate, fit * likelihood);
            }
            Ok(_) => {}
            Err(pending) => loaded = Err(pending),
        }
        likelihood *= FACTORS.next_correction;
    }
    loaded?;
    let lists = company::lookup(index, &best.key, 0, query.has_several_words);
    let is_english = is_english? || changes_real_part(index, query, term, best)?;
    // `cans` is a word of its own, though only `can` is on the site.
    let is_plural =
        term.key.strip_suffix(b"s") == Some(&best.key) && is_stop_word(&best.key, false);
    let may_be_vietnamese = index.root.pages_in("vi") > 0;
    Ok(Some(Choice {
        text: fuzzy::respell(&best.key, &term.key, query.written(term)),
        lists: lists?,
        slip: best.slip,
        keeps_first_letter: best.key.first() == term.key.first(),
        is_real: is_english || is_plural || may_be_vietnamese && is_syllable(&term.key),
    }))
}

/// `getUser` is no typo of `setUser`.
fn changes_real_part(index: &mut Index, query: &Query, term: &Term, to: &Candidate) -> Fetch<bool> {
    let same = (term.key.iter().zip(&to.key)).take_while(|(a, b)| a == b);
    let at = term.start + same.count();
    let mut parts = query.terms.iter().filter(|it| it.kind == TermKind::Part);
    match parts.find(|it| (it.start..it.end).contains(&at) && it.key.len() > 2) {
        Some(part) if to.slip == Slip::OtherLetter => lexicon::has(index, &part.key),
        _ => Ok(false),
    }
}

/// Zero if the site lacks the candidate with the typed diacritics. Otherwise it grows with the share
/// of each other word's pages and passages that have it.
fn fit(index: &mut Index, words: &[Word<'_>], term: &Term, candidate: &Candidate) -> Fetch<f32> {
    let lists = company::lookup(index, &candidate.key, term.diacritics, false)?;
    let mut fit = if lists.is_empty() { 0.0 } else { 1e-6 };
    for word in context(words, term) {
        let met = company::meetings(index, &word.lists, &lists, None)?;
        let pages = (word.lists.iter()).fold(1.0, |sum, it| sum + it.form.pages as f32);
        fit += (met.pages + PASSAGE_FIT * met.passages) as f32 / pages;
    }
    Ok(fit)
}

/// How often a word with these `lists`, in the place of `term`, meets the words around it.
pub fn in_context(
    index: &mut Index,
    words: &[Word<'_>],
    term: &Term,
    lists: &[List],
) -> Fetch<Meetings> {
    let (mut met, mut loaded) = (Meetings::default(), Ok(()));
    for word in context(words, term) {
        let distance = word.term.position.abs_diff(term.position) as u8;
        let (first, second) = match word.term.position < term.position {
            true => (&word.lists[..], lists),
            false => (lists, &word.lists[..]),
        };
        let added = company::meetings(index, first, second, Some(distance)).map(|with_word| {
            met.pages += with_word.pages;
            met.passages += with_word.passages;
            met.pairs += with_word.pairs;
        });
        loaded = added.and(loaded);
    }
    loaded.map(|()| met)
}

/// A word is replaced only if it is no real one, and either the slip or the other words show that
/// it is a typo.
pub fn judge(
    index: &mut Index,
    query: &Query,
    words: &[Word<'_>],
    term: &Term,
    choice: &Choice,
) -> Fetch<Verdict> {
    let letters = query.written(term).chars().count();
    let is_one_edit = choice.slip != Slip::Far;
    let is_capitalised = is_capitalised(query, term);
    let changes_initial = is_capitalised && !choice.keeps_first_letter;
    let is_long = is_one_edit && letters >= LONG_WORD + usize::from(is_capitalised);
    if !choice.is_real && (choice.slip == Slip::Swap || is_long && !changes_initial) {
        return Ok(Verdict::Replace);
    }

    let met = in_context(index, words, term, &choice.lists)?;
    let is_alone = context(words, term).next().is_none();
    let is_in_name = is_capitalised
        && context(words, term).any(|word| {
            word.term.position.abs_diff(term.position) == 1
                && self::is_capitalised(query, word.term)
        });
    if choice.is_real {
        let support = if letters > SHORT_WORD {
            met.passages
        } else {
            met.pairs
        };
        let is_plausible = is_one_edit && (is_alone || support > 0);
        return Ok(if is_plausible {
            Verdict::Suggest
        } else {
            Verdict::Drop
        });
    }
    if is_in_name && met.pages == 0 {
        return Ok(Verdict::Drop);
    }
    // Only English and Vietnamese words are known to be real or not.
    let known_pages = index.root.pages_in("en") + index.root.pages_in("vi");
    let may_be_real = known_pages <= index.pages / 2
        && choice.slip == Slip::OtherLetter
        && (letters <= SHORT_WORD || !choice.keeps_first_letter);
    let is_acronym = term.case == Case::Upper && letters < SHORT_WORD;
    let is_sure = if may_be_real {
        false
    } else if is_in_name {
        met.pairs > 0
    } else if is_alone {
        let is_name = changes_initial || is_capitalised && !is_one_edit;
        !(is_name || is_acronym && choice.slip == Slip::OtherLetter)
    } else {
        met.pages > 0
    };
    Ok(if is_sure {
        Verdict::Replace
    } else {
        Verdict::Suggest
    })
}

/// As a name is written: `Maria`, and not `ArrayList`.
fn is_capitalised(query: &Query, term: &Term) -> bool {
    let mut rest = query.written(term).bytes().skip(1);
    term.case == Case::Capital && !rest.any(|byte| byte.is_ascii_uppercase() || byte == b'_')
}
