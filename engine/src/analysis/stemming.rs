//! The Snowball stemmers. A browser loads one only for a word that the site never uses.

use alloc::string::String;

use rust_stemmers::Algorithm;

/// The stemmer of one language.
pub struct Stemmer(rust_stemmers::Stemmer);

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
        Some(Self(rust_stemmers::Stemmer::create(algorithm)))
    }

    /// The stem of a word in lower case and NFKC.
    pub fn stem(&self, word: &str) -> String {
        self.0.stem(word).into_owned()
    }

    /// The stem of a word as written.
    #[cfg(feature = "native")]
    pub fn stem_written(&self, word: &str) -> String {
        use unicode_normalization::UnicodeNormalization;
        self.stem(&word.nfkc().collect::<String>().to_lowercase())
    }
}
