//! Finds the site's words nearest to one that it does not have.

use alloc::string::String;
use alloc::vec::Vec;

use crate::format::envelope::Kind;
use crate::format::spelling::for_each_word;
use crate::search::query::Term;
use crate::search::reader::spelling::{ONE_EDIT_LETTERS, blocks, bytes, letters};
use crate::search::reader::{BlockCache, Fetch};

const TWO_EDIT_LETTERS: usize = 8;
/// In a word with digits, a shorter run of letters is part of a code.
const SPELT_RUN: usize = 5;
const MAX_CANDIDATES: usize = 4;
/// A swap keeps every letter, and so is as likely as an edit to a word 16 times as common.
const SWAP_COMMONNESS: u8 = 4;
/// There is one way to leave a letter out, and many to type a wrong one.
const OMISSION_COMMONNESS: u8 = 3;

/// A word that may have been meant.
pub struct Candidate {
    pub key: Vec<u8>,
    /// The logarithm of its number of pages.
    commonness: u8,
    pub slip: Slip,
}

/// How a typo differs from a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    Swap,
    /// It has one letter more or less.
    Length,
    OtherLetter,
    /// By two edits, or by one from the start of the word.
    Far,
}

/// The words that are fewest edits from a term, most likely first. A prefix may also start one.
pub fn nearest(cache: &mut BlockCache, term: &Term) -> Fetch<Vec<Candidate>> {
    let (mut typed, mut word, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    letters(&term.key, &mut typed);
    let most_edits = if typed.len() >= TWO_EDIT_LETTERS {
        2
    } else {
        1
    };
    // Keys have no diacritics, so with those the caller needs more to choose from.
    let most = MAX_CANDIDATES * if term.diacritics == 0 { 1 } else { 3 };
    let (mut best, mut best_cost) = (Vec::<Candidate>::new(), u8::MAX);
    for number in blocks(cache, &term.key)? {
        for_each_word(
            &cache.get(Kind::Spelling, number)?,
            &mut |key, commonness| {
                letters(key, &mut word);
                // A whole word at one edit beats the start of one, which beats a word at two.
                let cost = match distances(&typed, &word, most_edits, &mut rows) {
                    (..=1, _) => 0,
                    (_, ..=1) if term.is_prefix && typed.len() > ONE_EDIT_LETTERS + 1 => 1,
                    (whole, _) if whole <= most_edits => 2,
                    _ => return,
                };
                if key == term.key || !is_same_code(&term.key, key) {
                    return;
                }
                if cost < best_cost {
                    best.clear();
                    best_cost = cost;
                }
                if cost == best_cost && best.iter().all(|known| known.key != key) {
                    let is_swap = sum(&typed) == sum(&word);
                    let slip = match (cost, typed.len() == word.len()) {
                        (0, true) if is_swap => Slip::Swap,
                        (0, true) => Slip::OtherLetter,
                        (0, false) => Slip::Length,
                        _ => Slip::Far,
                    };
                    let likelihood = SWAP_COMMONNESS * u8::from(is_swap)
                        + OMISSION_COMMONNESS
                            * u8::from(slip == Slip::Length && word.len() > typed.len())
                        + u8::from(word.first() == typed.first());
                    let commonness = commonness.saturating_add(likelihood);
                    let likelier = best.iter().take_while(|it| it.commonness >= commonness);
                    let key = key.to_vec();
                    best.insert(
                        likelier.count(),
                        Candidate {
                            key,
                            commonness,
                            slip,
                        },
                    );
                    best.truncate(most);
                }
            },
        );
    }
    Ok(best)
}

/// Whether two keys have the same digits, and the same short runs of letters beside them.
fn is_same_code(typed: &[u8], word: &[u8]) -> bool {
    let is_one_run = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let (mut typed_runs, mut runs) = (typed.chunk_by(is_one_run), word.chunk_by(is_one_run));
    loop {
        let (Some(a), Some(b)) = (typed_runs.next(), runs.next()) else {
            return typed.chunk_by(is_one_run).count() == word.chunk_by(is_one_run).count();
        };
        let are_letters = !(a[0].is_ascii_digit() || b[0].is_ascii_digit());
        if a != b && !(are_letters && (a == typed || a.len().max(b.len()) >= SPELT_RUN)) {
            return false;
        }
    }
}

/// `candidate` with the capitals and diacritics that its letters have in `written`, whose key is
/// `typed`.
pub fn respell(candidate: &[u8], typed: &[u8], written: &str) -> String {
    let (mut wanted, mut typed_letters) = (Vec::new(), Vec::new());
    letters(candidate, &mut wanted);
    letters(typed, &mut typed_letters);
    let is_aligned = written.chars().count() == typed_letters.len();
    let mut text = String::new();
    for (at, &letter) in wanted.iter().enumerate() {
        let nearby = [at, at + 1, at.wrapping_sub(1)].into_iter();
        let mut same = nearby.filter(|&it| is_aligned && typed_letters.get(it) == Some(&letter));
        match same.next().and_then(|it| written.chars().nth(it)) {
            Some(character) => text.push(character),
            None => text.push_str(core::str::from_utf8(&bytes(&[letter])).unwrap_or("")),
        }
    }
    if !written.bytes().any(|byte| byte.is_ascii_lowercase()) {
        text.make_ascii_uppercase();
    }
    text
}

fn sum(letters: &[u32]) -> u32 {
    (letters.iter()).fold(0, |sum, letter| sum.wrapping_add(*letter))
}

/// The edits, swaps included, from `typed` to `word` and to the nearest start of it. Both are only
/// exact up to `most`.
fn distances(typed: &[u32], word: &[u32], most: u8, rows: &mut Vec<[u8; 3]>) -> (u8, u8) {
    let (mut whole, mut start) = (u8::MAX, u8::MAX);
    if word.len() + usize::from(most) < typed.len() {
        return (whole, start);
    }
    // For each start of `typed`, its distance from the last three starts of `word`.
    rows.clear();
    (0..=typed.len()).for_each(|length| rows.push([length as u8; 3]));
    let mut previous_letter = 0;
    for (column, &letter) in word.iter().enumerate() {
        let (mut above, mut two_above, mut previous_typed) = ([0; 3], [0; 3], 0);
        let mut least = u8::MAX;
        for (row, cell) in rows.iter_mut().enumerate() {
            let mut distance = (column + 1).min(200) as u8;
            if let Some(&typed_letter) = typed.get(row.wrapping_sub(1)) {
                distance = (above[1] + u8::from(typed_letter != letter))
                    .min(above[0] + 1)
                    .min(cell[0] + 1);
                if (typed_letter, previous_typed) == (previous_letter, letter) {
                    distance = distance.min(two_above[2] + 1);
                }
                previous_typed = typed_letter;
            }
            *cell = [distance, cell[0], cell[1]];
            (two_above, above) = (above, *cell);
            least = least.min(distance);
        }
        if least > most + 1 {
            return (u8::MAX, start);
        }
        whole = above[0];
        start = start.min(whole);
        previous_letter = letter;
    }
    (whole, start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn the_nearest_words_come_by_how_likely_they_are() {
        let mut site = Fixture::new(&["cart care", "care", "coat", "carton", "cars"]);
        let mut nearest_to = |text| {
            let query = site.query(text);
            let found = site.fetch(|index| nearest(&mut index.cache, &query.terms[0]));
            let keys: Vec<Vec<u8>> = found.into_iter().map(|it| it.key).collect();
            String::from_utf8(keys.join(&b' ')).unwrap()
        };
        assert_eq!(nearest_to("carx "), "care cars cart");
        assert_eq!(nearest_to("caot "), "coat cart");
        assert_eq!(nearest_to("cxx "), "");
    }

    #[test]
    fn a_correction_keeps_what_was_typed_right() {
        assert_eq!(
            respell(b"arraylist", b"arraylsit", "ArrayLsit"),
            "ArrayList"
        );
        assert_eq!(respell(b"nghiem", b"nghemi", "nghệmi"), "nghiệm");
        assert_eq!(respell(b"strasse", b"strasze", "Strasze"), "Strasse");
    }
}
