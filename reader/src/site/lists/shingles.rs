//! Whether a text is taken from a page, though it was cut short or its paragraphs were joined.

use foldhash::{HashSet, HashSetExt};
use xxhash_rust::xxh3::xxh3_64;

use crate::text;

/// An excerpt comes from the top of a page, below at most this much of a template.
const TOP_BYTES: usize = 8_000;

/// The runs of three words at the top of a page.
#[derive(Default)]
pub struct Shingles(HashSet<u64>);

impl Shingles {
    /// Enough of a page's `texts` to check an excerpt of `bytes`.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>, bytes: usize) -> Self {
        let mut left = TOP_BYTES + 2 * bytes;
        let top = texts.map_while(|whole| {
            let part = (left > 0).then(|| text::shorten(whole, left))?;
            left = left.saturating_sub(whole.len());
            Some(part)
        });
        let words: Vec<u64> = top.flat_map(words).collect();
        // Shorter runs are for texts of a word or two, such as a table's cells.
        let mut shingles = HashSet::with_capacity(3 * words.len());
        shingles.extend((1..=3).flat_map(|length| words.windows(length).map(shingle)));
        Self(shingles)
    }

    /// Whether most of `text` is among them.
    pub fn cover(&self, text: &str) -> bool {
        let words: Vec<u64> = words(text).collect();
        let runs = words.windows(words.len().clamp(1, 3));
        let all = runs.len();
        runs.filter(|run| self.0.contains(&shingle(run))).count() * 3 >= all * 2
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
