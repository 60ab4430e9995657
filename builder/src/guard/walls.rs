//! Tells a wall from a rewrite: behind a wall, many addresses give one text but for a token.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use timra_engine::document::Document;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::corpus::Corpus;

pub const FEWEST_ADDRESSES: usize = 3;
/// A text with more words than this is no notice.
const MOST_WORDS: usize = 300;
/// How many words may be one copy's own, such as its path. Words with digits are not counted.
const MOST_OWN_WORDS: usize = 2;

/// Those of the `replacements` that are copies of one text. Each is the position of a page, and is
/// listed once for each former page that it replaces.
pub fn among(replacements: &[usize], corpus: &Corpus) -> Result<HashSet<usize>> {
    let mut addresses: HashMap<usize, usize> = HashMap::default();
    for &position in replacements {
        *addresses.entry(position).or_default() += 1;
    }
    let short = addresses.keys().copied();
    let short: Vec<_> = short
        .filter(|&it| corpus.intake().pages[it].is_short)
        .collect();
    let texts = short
        .par_iter()
        .map(|&it| Ok((it, words(&corpus.page(it)?))));
    let mut texts: Vec<(usize, Vec<u64>)> = texts.collect::<Result<_>>()?;
    texts.retain(|(_, words)| words.len() <= MOST_WORDS);

    let mut doc_freq: HashMap<u64, usize> = HashMap::default();
    for (position, words) in &texts {
        for &word in words.iter().collect::<HashSet<_>>() {
            *doc_freq.entry(word).or_default() += addresses[position];
        }
    }
    let mut groups: HashMap<u64, Vec<usize>> = HashMap::default();
    for (position, words) in &texts {
        let (shared, own): (Vec<u64>, Vec<u64>) =
            (words.iter()).partition(|word| doc_freq[*word] >= FEWEST_ADDRESSES);
        let own: HashSet<u64> = own.into_iter().collect();
        if own.len() <= MOST_OWN_WORDS {
            let fold = |hash, word: &u64| xxh3_64_with_seed(&word.to_le_bytes(), hash);
            let shape = shared.iter().fold(0, fold);
            groups.entry(shape).or_default().push(*position);
        }
    }
    let is_wall = |group: &Vec<usize>| {
        group.iter().map(|it| addresses[it]).sum::<usize>() >= FEWEST_ADDRESSES
    };
    Ok(groups.into_values().filter(is_wall).flatten().collect())
}

/// The hashes of a page's words that have no digit. A wall in the site's theme keeps the page's
/// title, headings and links to its neighbours, so these do not count. Its own text may be gone as
/// part of the site's template.
fn words(document: &Document) -> Vec<u64> {
    let paragraphs = document.sections.iter().flat_map(|it| &it.paragraphs);
    let prose = paragraphs.filter(|it| it.weight.is_none_or(|weight| weight >= 1.0));
    let mut hashes = Vec::new();
    for paragraph in prose {
        let text = paragraph.text.replace(&document.title, "");
        let words = (text.split_whitespace()).flat_map(|it| it.split_inclusive(is_unspaced));
        let words = words.filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
        hashes.extend(words.map(|word| xxh3_64(word.as_bytes())));
    }
    hashes
}

/// Whether a letter is of a script with no spaces, from Thai to Khmer or CJK. Each is a word here.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}')
}
