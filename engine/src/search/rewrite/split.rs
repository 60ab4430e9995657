//! Splits a word that the site lacks into words that it has side by side.

use alloc::string::String;
use alloc::vec::Vec;

use super::company;
use crate::analysis::stop_words::is_stop_word;
use crate::analysis::syllables::is_syllable;
use crate::format::envelope::Kind;
use crate::format::spelling::for_each_word;
use crate::search::query::{Query, Term};
use crate::search::reader::{Fetch, Index, lexicon, spelling};

/// Each way to cut a word costs the term blocks of its pieces.
const MAX_WAYS: usize = 6;
const MAX_PIECES: usize = 6;
const MAX_SYLLABLE_LETTERS: usize = 7;

/// Where each piece of a key ends.
type Cuts = Vec<usize>;

/// The term with spaces in it, in the way that the site has most often.
pub fn split(index: &mut Index, query: &Query, term: &Term) -> Fetch<Option<String>> {
    let (mut best, mut most, mut loaded) = (None, 0, Ok(()));
    for cuts in ways(index, &term.key)?.into_iter().take(MAX_WAYS) {
        match passages(index, &term.key, &cuts) {
            Ok(passages) if passages > most => (best, most) = (Some(cuts), passages),
            Ok(_) => {}
            Err(pending) => loaded = Err(pending),
        }
    }
    loaded?;
    Ok(best.and_then(|cuts| write(query, term, &cuts)))
}

fn ways(index: &mut Index, key: &[u8]) -> Fetch<Vec<Cuts>> {
    let mut ways = Vec::new();
    let is_number = |at: usize| matches!(key[at], b'0'..=b'9' | b'.');
    let mut runs = Cuts::new();
    runs.extend(
        (1..=key.len()).filter(|&at| at == key.len() || is_number(at - 1) != is_number(at)),
    );
    if runs.len() > 1 {
        ways.extend((runs.len() <= MAX_PIECES).then_some(runs));
        return Ok(ways);
    }
    if index.root.pages_in("vi") > 0 {
        // `hoan` is not `ho an`.
        if is_syllable(key) && !lexicon::has(index, key)? {
            return Ok(ways);
        }
        add_syllables(key, &mut Cuts::new(), &mut ways);
    }
    // The longer of two pieces has one half of the word, so it is in the blocks that a typo needs.
    for number in spelling::blocks(&mut index.cache, key)? {
        for_each_word(&index.cache.get(Kind::Spelling, number)?, &mut |word, _| {
            let rest = key.len().saturating_sub(word.len());
            for (is_piece, cut) in [
                (key.starts_with(word), word.len()),
                (key.ends_with(word), rest),
            ] {
                if is_piece && (2..=word.len()).contains(&rest) {
                    let cuts = alloc::vec![cut, key.len()];
                    if !ways.contains(&cuts) {
                        ways.push(cuts);
                    }
                }
            }
        });
    }
    Ok(ways)
}

/// Adds the ways to go on from `cuts` in syllables, the longest first.
fn add_syllables(key: &[u8], cuts: &mut Cuts, ways: &mut Vec<Cuts>) {
    let start = cuts.last().copied().unwrap_or(0);
    if start == key.len() && cuts.len() > 1 {
        ways.push(cuts.clone());
    }
    for end in (start + 1..=key.len().min(start + MAX_SYLLABLE_LETTERS)).rev() {
        if cuts.len() < MAX_PIECES && ways.len() < MAX_WAYS && is_syllable(&key[start..end]) {
            cuts.push(end);
            add_syllables(key, cuts, ways);
            cuts.pop();
        }
    }
}

/// How many passages have a piece directly after the one before, for the piece with the fewest.
fn passages(index: &mut Index, key: &[u8], cuts: &[usize]) -> Fetch<u32> {
    let (mut start, mut previous, mut fewest) = (0, None, Ok(u32::MAX));
    for &end in cuts {
        let lists = company::lookup(index, &key[start..end], 0, true);
        if let Some(before) = previous.replace(lists.clone()) {
            let met = Fetch::and_then(before, |before: Vec<_>| {
                company::meetings(index, &before, &lists?, Some(1))
            });
            fewest = met.and_then(|met| Ok(met.pairs.min(fewest?)));
        }
        start = end;
    }
    // `therapist` and `island` are words of their own.
    if is_stop_word(&key[..cuts[0]], false) && lexicon::has(index, key)? {
        return Ok(0);
    }
    fewest
}

/// Keeps the term's capitals and diacritics, unless folding changed its number of letters.
fn write(query: &Query, term: &Term, cuts: &[usize]) -> Option<String> {
    let (key, written) = (core::str::from_utf8(&term.key).ok()?, query.written(term));
    let is_aligned = key.chars().count() == written.chars().count();
    let mut text = String::new();
    for ((at, letter), typed) in key.char_indices().zip(written.chars().cycle()) {
        if cuts.contains(&at) {
            text.push(' ');
        }
        text.push(if is_aligned { typed } else { letter });
    }
    // `title:` and `OR` must still apply to all of it.
    let clause = term.clause;
    if !clause.is_plain() {
        let is_whole = (clause.start, clause.end) == (term.start, term.end);
        return is_whole.then(|| String::from("\"") + &text + "\"");
    }
    Some(text)
}
