//! Stems words by their page's language.

use crate::Host;
use crate::analysis::stemming::Stemmer;
use crate::analysis::{Analyzer, Token};

/// Finds the key of a word's group.
pub struct Stems {
    analyzer: Analyzer,
    stemmers: Vec<Option<Stemmer>>,
}

impl Stems {
    pub fn new(languages: &[String]) -> Self {
        let stemmers = languages
            .iter()
            .map(|language| Stemmer::for_language(language))
            .collect();
        Self {
            analyzer: Analyzer::new(Host::NATIVE),
            stemmers,
        }
    }

    pub fn has_stemmer(&self, language: u8) -> bool {
        self.stemmers[usize::from(language)].is_some()
    }

    pub fn stem(&mut self, token: &Token<'_>, text: &str, language: u8) -> Vec<u8> {
        let stem = match &self.stemmers[usize::from(language)] {
            Some(stemmer) if crate::analysis::is_stemmable(token.key) => {
                // An ASCII key without diacritics is the word itself, less any soft hyphens.
                let plain = str::from_utf8(token.key)
                    .ok()
                    .filter(|_| token.diacritics == 0 && token.key.is_ascii());
                plain.map_or_else(
                    || stemmer.stem_written(&text[token.start..token.end]),
                    |word| stemmer.stem(word),
                )
            }
            _ => String::new(),
        };
        match stem {
            stem if stem.is_empty() => token.key.to_vec(),
            stem if stem.is_ascii() => stem.into_bytes(),
            stem => self.analyzer.fold(&stem),
        }
    }
}
