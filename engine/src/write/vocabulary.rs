//! Numbers the spellings that one run of pages uses.

use foldhash::HashMap;

use super::digraphs::with_digraphs;
use super::occurrences::{Spelling, Variant};
use super::stems::Stems;
use crate::analysis::diacritics::{OTHER, STROKE};
use crate::analysis::{Case, Token};
use crate::format::terms::FormKind;

/// A token, with the number of its spelling.
#[derive(Clone, Copy)]
pub struct NumberedToken {
    pub spelling: u32,
    pub position: u32,
    pub start: u32,
    pub end: u32,
    pub kind: FormKind,
    pub case: Case,
    /// Only a space parts it from the word before.
    pub follows_space: bool,
}

/// The spellings of a run, in the order of their first use.
pub struct Vocabulary {
    pub spellings: Vec<Spelling>,
    /// Keys of up to [`SHORT_KEY_BYTES`], packed with their variant and language for a fast hash.
    short: HashMap<u128, u32>,
    long: HashMap<Box<[u8]>, u32>,
    buffer: Vec<u8>,
    pub stems: Stems,
}

const SHORT_KEY_BYTES: usize = 11;

impl Vocabulary {
    pub fn new(languages: &[String]) -> Self {
        let stems = Stems::new(languages);
        Self {
            spellings: Vec::new(),
            short: HashMap::default(),
            long: HashMap::default(),
            buffer: Vec::new(),
            stems,
        }
    }

    /// The entry in the group of `found` that tells a search to highlight `word` for it.
    pub fn highlight(&self, found: &NumberedToken, word: &NumberedToken) -> Spelling {
        let written = &self.spellings[word.spelling as usize];
        let variant = Variant {
            kind: FormKind::Highlight,
            ..written.variant
        };
        Spelling::new(
            &self.spellings[found.spelling as usize].stem,
            &written.key,
            variant,
        )
    }

    /// The number of a token of `text`.
    #[inline]
    pub fn number(&mut self, token: &Token<'_>, text: &str, variant: Variant, language: u8) -> u32 {
        let [diacritics_low, diacritics_high] = variant.diacritics.to_le_bytes();
        let tag = [
            variant.kind as u8,
            variant.weight,
            diacritics_low,
            diacritics_high,
            language,
        ];
        let next = self.spellings.len() as u32;
        let number = if token.key.len() <= SHORT_KEY_BYTES {
            let pack = |packed: u128, byte: &u8| packed << 8 | u128::from(*byte);
            *self
                .short
                .entry(tag.iter().fold(token.key.iter().fold(0, pack), pack))
                .or_insert(next)
        } else {
            self.buffer.clear();
            self.buffer.extend_from_slice(token.key);
            self.buffer.extend_from_slice(&tag);
            match self.long.get(self.buffer.as_slice()) {
                Some(&number) => number,
                None => *self
                    .long
                    .entry(self.buffer.as_slice().into())
                    .or_insert(next),
            }
        };
        if number == next {
            let stem = self.stems.stem(token, text, language);
            let mut spelling = Spelling::new(&stem, token.key, variant);
            spelling.language = language;
            if variant.diacritics & (OTHER | STROKE) != 0 {
                spelling.digraphs = with_digraphs(&text[token.start..token.end]).into();
            }
            self.spellings.push(spelling);
        }
        number
    }
}
