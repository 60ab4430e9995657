//! The Snowball stemmers. A browser loads one only for a word that the site never uses.

use alloc::string::String;

use rust_stemmers::Algorithm;

use super::stop_words::is_stop_word;

/// Ends a stem that would be a stop word, so that it is no word at all.
const NO_STOP_WORD: &str = "_stem";

/// The stemmer of one language.
pub struct Stemmer {
    snowball: rust_stemmers::Stemmer,
    is_english: bool,
}

impl Stemmer {
    /// The stemmer for a primary language subtag. Greek has none: it panics on some words.
    #[inline(always)] // So that a module for one language holds no other.
    pub fn for_language(language: &str) -> Option<Self> {
        let algorithm = match language {
            "ar" => Algorithm::Arabic,
            "da" => Algorithm::Danish,
            "de" => Algorithm::German,
            "en" => Algorithm::English,
            "es" => Algorithm::Spanish,
            "fi" => Algorithm::Finnish,
            "fr" => Algorithm::French,
            "hu" => Algorithm::Hungarian,
            "it" => Algorithm::Italian,
            "nl" => Algorithm::Dutch,
            "no" => Algorithm::Norwegian,
            "pt" => Algorithm::Portuguese,
            "ro" => Algorithm::Romanian,
            "ru" => Algorithm::Russian,
            "sv" => Algorithm::Swedish,
            "ta" => Algorithm::Tamil,
            "tr" => Algorithm::Turkish,
            _ => return None,
        };
        Some(Self {
            snowball: rust_stemmers::Stemmer::create(algorithm),
            is_english: language == "en",
        })
    }

    /// The stem of a word in lower case and NFKC. A stop word shares its stem with no other word:
    /// `Doe` is no form of `does`, nor `cans` of `can`.
    pub fn stem(&self, word: &str) -> String {
        let is_stop = |word: &str| self.is_english && is_stop_word(word.as_bytes(), false);
        if is_stop(word) {
            return word.into();
        }
        let mut stem = self.snowball.stem(word).into_owned();
        if is_stop(&stem) {
            stem.push_str(NO_STOP_WORD);
        }
        stem
    }

    /// The stem of a word as written.
    #[cfg(feature = "native")]
    pub fn stem_written(&self, word: &str) -> String {
        use unicode_normalization::UnicodeNormalization;
        self.stem(&word.nfkc().collect::<String>().to_lowercase())
    }
}
