//! English words that say little about a page. They are indexed, but most queries skip them.

use alloc::vec::Vec;

const ENGLISH_ONLY: &str = "and are as been but by did does for from had has have how if into is its \
    of or should that their then there these they this was we were what when where which who why will \
    with would you your";

/// These are Vietnamese syllables too, once their diacritics are left out.
const ALSO_VIETNAMESE: &str = "a am an at be can do i in it me my on so the to";

fn lists(words: &str, key: &[u8]) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|word| word == key)
}

/// A quick test by the first two letters. The writer asks of every word, and a browser of few.
fn may_be_listed(key: &[u8]) -> bool {
    const SECOND_LETTERS: [u32; 32] =
        second_letters(ENGLISH_ONLY, second_letters(ALSO_VIETNAMESE, [0; 32]));
    match key {
        [first, second, ..] if cfg!(feature = "native") => {
            SECOND_LETTERS[usize::from(first & 31)] >> (second & 31) & 1 == 1
        }
        _ => true,
    }
}

/// Adds for each pair of letters that opens a word, in the place of the first, a bit for the second.
const fn second_letters(words: &str, mut table: [u32; 32]) -> [u32; 32] {
    let (words, mut at) = (words.as_bytes(), 0);
    while at + 1 < words.len() {
        if at == 0 || words[at - 1] == b' ' {
            table[(words[at] & 31) as usize] |= 1 << (words[at + 1] & 31);
        }
        at += 1;
    }
    table
}

/// Whether `key` is an English stop word, and cannot be Vietnamese where that is a possibility.
pub fn is_stop_word(key: &[u8], may_be_vietnamese: bool) -> bool {
    key.len() <= 6
        && may_be_listed(key)
        && (lists(ENGLISH_ONLY, key) || !may_be_vietnamese && lists(ALSO_VIETNAMESE, key))
}

/// The key under which a heading keeps a stop word with the word beside it. It sorts next to that
/// word, so "GROUP BY" is told from "GROUP" without the list of "by". The commonest three say too little.
pub fn pair_key(first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
    let (word, side, stop_word) = match (is_stop_word(first, false), is_stop_word(second, false)) {
        (false, true) => (first, b' ', second),
        (true, false) => (second, b'!', first),
        _ => return None,
    };
    let mut key = word.to_vec();
    key.push(side);
    key.extend_from_slice(stop_word);
    (!lists("and of the", stop_word)).then_some(key)
}
