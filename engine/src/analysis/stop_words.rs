//! English words that say little about a page. They are indexed, but most queries skip them.

const ENGLISH_ONLY: &str = "and are as been but by did does for from had has have how if into is its \
    of or should that their then there these they this was we were what when where which who why will \
    with would you your";

/// These are Vietnamese syllables too, once their marks are left out.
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
