//! What each character contributes to a word.

use alloc::vec::Vec;

use super::diacritics;
use crate::{CharKind, Host};

/// How a character behaves in a word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Class {
    #[default]
    Separator,
    /// Also every letter that has no case.
    Lower,
    Upper,
    Digit,
    Underscore,
    /// A separator that operators are made of.
    Operator,
    /// Belongs to the character before it.
    Mark,
    /// Chinese, Japanese and Korean: one character can be a word.
    Syllabic,
    /// Thai, Lao, Khmer and Burmese: an alphabet written without spaces.
    Unspaced,
}

impl Class {
    pub fn starts_word(self) -> bool {
        matches!(
            self,
            Self::Lower | Self::Upper | Self::Digit | Self::Underscore
        )
    }
}

/// One character, analysed.
#[derive(Clone, Copy, Default)]
pub(super) struct Letter {
    character: char,
    pub class: Class,
    /// Its length in the text.
    pub width: u8,
    pub diacritics: u16,
    key_length: u8,
    key: [u8; 11],
}

impl Letter {
    pub fn key(&self) -> &[u8] {
        self.key.get(..usize::from(self.key_length)).unwrap_or(&[])
    }

    fn ascii(byte: u8) -> Self {
        let class = match byte {
            b'a'..=b'z' => Class::Lower,
            b'A'..=b'Z' => Class::Upper,
            b'0'..=b'9' => Class::Digit,
            b'_' => Class::Underscore,
            b'!'
            | b'#'..=b'&'
            | b'*'
            | b'+'
            | b'-'..=b'/'
            | b':'
            | b'<'..=b'@'
            | b'^'
            | b'|'
            | b'~' => Class::Operator,
            _ => Class::Separator,
        };
        let mut letter = Self {
            class,
            width: 1,
            key_length: 1,
            ..Self::default()
        };
        letter.key[0] = byte.to_ascii_lowercase();
        letter
    }

    fn describe(character: char, host: &Host) -> Self {
        let mut letter = Self {
            character,
            width: character.len_utf8() as u8,
            ..Self::default()
        };
        // A soft hyphen or a joiner is invisible, and does not end a word. A skin tone is no emoji.
        if matches!(
            character,
            '\u{ad}' | '\u{200c}' | '\u{200d}' | '\u{2060}' | '\u{1f3fb}'..='\u{1f3ff}'
        ) {
            letter.class = Class::Mark;
            return letter;
        }
        let decomposed = (host.decompose)(character);
        letter.class = classify(
            (host.kind)(character),
            decomposed.chars().next().unwrap_or(' '),
        );
        for piece in decomposed.chars() {
            let piece = diacritics::unify(piece);
            let mut buffer = [0; 4];
            let (text, diacritics) =
                diacritics::fold(piece).unwrap_or((piece.encode_utf8(&mut buffer), 0));
            letter.diacritics |= diacritics;
            for byte in text.bytes() {
                if let Some(slot) = letter.key.get_mut(usize::from(letter.key_length)) {
                    *slot = byte;
                    letter.key_length += 1;
                }
            }
        }
        letter
    }
}

/// `base` starts the decomposition, which brings half-width and compatibility forms to their script.
fn classify(kind: CharKind, base: char) -> Class {
    match (kind, base) {
        // Unicode counts two apostrophes as letters.
        (CharKind::Other, _) | (_, 'ʻ' | 'ʼ') => Class::Separator,
        // Hangul vowels and finals, and kana voicing signs, complete a syllable.
        (CharKind::Mark, _) | (_, '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}') => Class::Mark,
        (_, '\u{1100}'..='\u{115f}' | '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
        | (_, '\u{20000}'..) => Class::Syllabic,
        (CharKind::Number, _) => Class::Digit,
        (_, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}') => {
            Class::Unspaced
        }
        (CharKind::Upper, _) => Class::Upper,
        (CharKind::Letter, _) => Class::Lower,
    }
}

/// Remembers what the host said of each character, as asking is slow.
pub(super) struct Letters {
    host: Host,
    cache: Vec<Letter>,
}

const CACHE_SLOTS: usize = 8192;

impl Letters {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            cache: Vec::new(),
        }
    }

    /// The character at a byte offset. Past the end it is a separator of no width.
    #[inline]
    pub fn at(&mut self, text: &str, offset: usize) -> Letter {
        match text.as_bytes().get(offset) {
            Some(&byte) if byte.is_ascii() => Letter::ascii(byte),
            _ => self.beyond_ascii(text, offset),
        }
    }

    fn beyond_ascii(&mut self, text: &str, offset: usize) -> Letter {
        let Some(character) = text.get(offset..).and_then(|rest| rest.chars().next()) else {
            return Letter::default();
        };
        if self.cache.is_empty() {
            self.cache = alloc::vec![Letter::default(); CACHE_SLOTS];
        }
        let slot = &mut self.cache[character as usize % CACHE_SLOTS];
        if slot.character != character {
            *slot = Letter::describe(character, &self.host);
        }
        *slot
    }
}
