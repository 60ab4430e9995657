//! Tells a wall from a rewrite: behind a wall, many addresses give one text but for a token.

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::corpus::Corpus;

const FEWEST_ADDRESSES: usize = 3;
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
    let texts = short.par_iter().map(|&it| words(it, corpus));
    let texts: Vec<Vec<u64>> = texts.collect::<Result<_>>()?;

    let mut doc_freq: HashMap<u64, usize> = HashMap::default();
    for (position, words) in short.iter().zip(&texts) {
        for &word in words.iter().collect::<HashSet<_>>() {
            *doc_freq.entry(word).or_default() += addresses[position];
        }
    }
    let mut groups: HashMap<u64, Vec<usize>> = HashMap::default();
    for (&position, words) in short.iter().zip(&texts) {
        let (shared, own): (Vec<u64>, Vec<u64>) =
            (words.iter()).partition(|word| doc_freq[*word] >= FEWEST_ADDRESSES);
        let own: HashSet<u64> = own.into_iter().collect();
        if !shared.is_empty() && own.len() <= MOST_OWN_WORDS {
            let fold = |hash, word: &u64| xxh3_64_with_seed(&word.to_le_bytes(), hash);
            let shape = shared.iter().fold(0, fold);
            groups.entry(shape).or_default().push(position);
        }
    }
    let is_wall = |group: &Vec<usize>| {
        group.iter().map(|it| addresses[it]).sum::<usize>() >= FEWEST_ADDRESSES
    };
    Ok(groups.into_values().filter(is_wall).flatten().collect())
}

/// The hashes of a page's words that have no digit. None for a long page.
fn words(position: usize, corpus: &Corpus) -> Result<Vec<u64>> {
    let document = corpus.page(position)?;
    let paragraphs = document.sections.iter().flat_map(|it| &it.paragraphs);
    let texts = paragraphs.map(|it| &it.text).chain([&document.title]);
    let words = texts.flat_map(|text| text.split_whitespace());
    let words = words.filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let words: Vec<u64> = words.map(|word| xxh3_64(word.as_bytes())).collect();
    Ok(if words.len() > MOST_WORDS {
        Vec::new()
    } else {
        words
    })
}
