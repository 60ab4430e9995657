//! The [`Host`] of a native program.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::analysis::stemming::Stemmer;
use crate::{CharKind, Host};

impl Host {
    /// Unicode data and stemmers from crates.
    pub const NATIVE: Self = Self {
        kind,
        decompose: |character| character.nfkd().flat_map(char::to_lowercase).collect(),
        compose: |text| text.nfc().collect(),
        link: |_| (),
        stem: |language, _, word| match Stemmer::for_language(language) {
            Some(stemmer) => stemmer.stem_written(word),
            None => word.to_owned(),
        },
    };
}

fn kind(character: char) -> CharKind {
    if is_combining_mark(character) {
        CharKind::Mark
    } else if character.is_numeric() {
        CharKind::Number
    } else if character.is_uppercase() {
        CharKind::Upper
    } else if character.is_alphabetic() {
        CharKind::Letter
    } else {
        CharKind::Other
    }
}
