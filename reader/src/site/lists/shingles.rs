//! Whether a text is taken from a page, though it was cut short or its paragraphs were joined.

use std::cell::OnceCell;

use foldhash::{HashSet, HashSetExt};
use memchr::memmem;
use xxhash_rust::xxh3::xxh3_64;

use crate::text;

/// An excerpt comes from the top of a page, below at most this much of a template.
const TOP_BYTES: usize = 8_000;
/// How many of a text's words are looked for before all are compared.
const PROBES: usize = 6;

/// The top of a page.
pub struct Top {
    text: String,
    /// Its runs of up to three words. Shorter runs are for texts such as a table's cells.
    shingles: OnceCell<HashSet<u64>>,
}

impl Top {
    /// Enough of a page's `texts` to check an excerpt of `bytes`.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>, bytes: usize) -> Self {
        let (limit, mut top) = (TOP_BYTES + 2 * bytes, String::new());
        for text in texts {
            let Some(left) = limit.checked_sub(top.len()) else {
                break;
            };
            top.extend([text::shorten(text, left), " "]);
        }
        Self {
            text: top,
            shingles: OnceCell::new(),
        }
    }

    /// Whether most of `text` is in it.
    pub fn covers(&self, text: &str) -> bool {
        // Most texts are there letter for letter, or have nothing to do with the page.
        let has = |part: &str| memmem::find(self.text.as_bytes(), part.as_bytes()).is_some();
        if has(text) {
            return true;
        }
        let pieces: Vec<&str> = text.split(' ').collect();
        let mut probes = pieces.windows(2).step_by((pieces.len() / PROBES).max(1));
        if pieces.len() > PROBES && !probes.any(|pair| has(&pair.join(" "))) {
            return false;
        }
        let shingles = self.shingles.get_or_init(|| {
            let words: Vec<u64> = words(&self.text).collect();
            let mut shingles = HashSet::with_capacity(3 * words.len());
            shingles.extend((1..=3).flat_map(|length| words.windows(length).map(shingle)));
            shingles
        });
        let words: Vec<u64> = words(text).collect();
        let runs = words.windows(words.len().clamp(1, 3));
        let all = runs.len();
        runs.filter(|run| shingles.contains(&shingle(run))).count() * 3 >= all * 2
    }
}

/// In scripts with no spaces, each character stands for a word.
fn words(text: &str) -> impl Iterator<Item = u64> {
    let is_unspaced = |c: char| matches!(c, '\u{e00}'..'\u{1100}' | '\u{2e80}'..'\u{a000}');
    // Unicode's tables are slow, and most Vietnamese letters are in these ranges.
    let is_latin = |c: char| matches!(c, '\u{e0}'..'\u{250}' | '\u{1e00}'..'\u{1f00}');
    text.split(move |c: char| !(is_latin(c) || c.is_alphanumeric()))
        .flat_map(move |word| word.split_inclusive(is_unspaced))
        .map(|word| xxh3_64(word.as_bytes()))
}

fn shingle(words: &[u64]) -> u64 {
    (words.iter()).fold(0, |hash: u64, word| hash.rotate_left(21) ^ word)
}
