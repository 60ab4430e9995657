//! Finds the site's own typos, so that a search for one can suggest the word that was meant.

use foldhash::HashSet;
use rayon::prelude::*;

use super::shard::Filed;
use crate::analysis::syllables::is_syllable;
use crate::format::lexicon::is_english;

/// A word is frequent from 8 pages on.
const FREQUENT: u8 = 4;
const MIN_LETTERS: usize = 5;

/// The keys that occur once, are no known word, and are one edit from a frequent one. `filed` is in
/// the order of keys.
pub fn find<'a>(filed: &[Filed<'a>]) -> HashSet<&'a [u8]> {
    let is_word = |key: &[u8]| key.len() >= MIN_LETTERS && key.iter().all(u8::is_ascii_lowercase);
    let frequent = (filed.iter()).filter(|it| it.entry.commonness >= FREQUENT && is_word(it.key));
    let frequent = Neighbourhood::new(frequent.map(|it| it.key));
    let lone = (filed.par_chunk_by(|a, b| a.key == b.key))
        .filter(|same| same.len() == 1 && same[0].entry.occurs_once);
    let misprints = (lone.map(|same| same[0].key))
        .filter(|key| is_word(key) && frequent.has(key) && !is_english(key) && !is_syllable(key));
    misprints.collect()
}

/// All that is one edit from some words.
struct Neighbourhood<'a> {
    words: HashSet<&'a [u8]>,
    /// What stands before and after each letter of each word.
    gaps: HashSet<(&'a [u8], &'a [u8])>,
}

impl<'a> Neighbourhood<'a> {
    fn new(words: impl Iterator<Item = &'a [u8]>) -> Self {
        let words: HashSet<&[u8]> = words.collect();
        let gaps = (words.iter())
            .flat_map(|&word| (0..word.len()).map(move |at| (&word[..at], &word[at + 1..])));
        Self {
            gaps: gaps.collect(),
            words,
        }
    }

    /// The first letter is left alone: `lstat` and `xfile` are names of their own.
    fn has(&self, key: &[u8]) -> bool {
        let mut edited = Vec::with_capacity(key.len());
        (1..key.len()).any(|at| {
            let (before, rest) = key.split_at(at);
            key.clone_into(&mut edited);
            edited.swap(at, (at + 1).min(key.len() - 1));
            let is_swap = self.words.contains(&edited[..]);
            key.clone_into(&mut edited);
            edited.remove(at);
            is_swap
                || self.words.contains(&edited[..])
                || self.gaps.contains(&(before, rest))
                || self.gaps.contains(&(before, &rest[1..]))
        })
    }
}
