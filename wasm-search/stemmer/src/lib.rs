//! The stemmer of the language that `TIMRA_STEMMER` names at compile time.
//!
//! The caller writes a word to the address that `word` returns, and reads the stem back from there.

use std::cell::RefCell;

use timra_engine::analysis::stemming::Stemmer;

const LANGUAGE: &str = match option_env!("TIMRA_STEMMER") {
    Some(language) => language,
    None => "en",
};

thread_local! {
    static WORD: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the word `length` bytes long, keeping its start, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn word(length: usize) -> *mut u8 {
    WORD.with_borrow_mut(|word| {
        word.resize(length, 0);
        word.as_mut_ptr()
    })
}

/// Replaces the word, which is in lower case, by its stem, and returns the stem's length.
#[unsafe(no_mangle)]
pub extern "C" fn stem() -> usize {
    WORD.with_borrow_mut(|word| {
        if let (Some(stemmer), Ok(text)) = (Stemmer::for_language(LANGUAGE), str::from_utf8(word)) {
            *word = stemmer.stem(text).into_bytes();
        }
        word.len()
    })
}
