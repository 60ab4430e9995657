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

/// Whether `key` is an English stop word, and cannot be Vietnamese where that is a possibility.
pub fn is_stop_word(key: &[u8], may_be_vietnamese: bool) -> bool {
    key.len() <= 6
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
