//! Finds the words of a text, their parts, and the chains that they form.

use alloc::vec::Vec;

use super::letters::{Class, Letters};
use crate::Host;

/// A longer word is known by this many of its first bytes, and has no parts.
pub const MAX_KEY_BYTES: usize = 96;
const MIN_PART_BYTES: usize = 2;

/// How a token relates to the words of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// `pg_dump`, `addFruit`, `C++`, `15.2`, or two characters of a script without spaces.
    Word,
    /// `dump` in `pg_dump`, or one Chinese character. It follows its word and shares its position.
    Part,
    /// Words joined by `.`, `-`, `::` or an apostrophe. It follows them, at the first one's position.
    Chain,
    /// What stands between words: `??`, an emoji or a full stop. It takes up no position.
    Symbol,
}

/// The shape of a word's capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    /// `table`
    #[default]
    Lower,
    /// `Table`, `ArrayList`
    Capital,
    /// `TABLE`
    Upper,
    /// `addFruit`
    Mixed,
}

/// One searchable piece of a text.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// The spelling in lower case without accents.
    pub key: &'a [u8],
    /// The accents, as [`super::diacritics`].
    pub diacritics: u16,
    /// A word, a part of one, a chain of them, or a symbol.
    pub kind: TokenKind,
    /// The shape of its capitals.
    pub case: Case,
    /// The offset of its first byte in the text.
    pub start: usize,
    /// The offset just past its last byte.
    pub end: usize,
    /// How many words come before it.
    pub position: u32,
}

/// A stretch of the text, and of the key buffer.
#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    end: usize,
    key_start: usize,
    key_end: usize,
    diacritics: u16,
}

/// Cuts text into tokens.
pub struct Analyzer {
    letters: Letters,
    key: Vec<u8>,
    parts: Vec<Span>,
    position: u32,
}

type Emit<'a> = &'a mut dyn FnMut(&Token<'_>);

impl Analyzer {
    /// An analyzer that takes its Unicode data from `host`.
    pub fn new(host: Host) -> Self {
        Self {
            letters: Letters::new(host),
            key: Vec::new(),
            parts: Vec::new(),
            position: 0,
        }
    }

    /// Passes each token to `emit` in reading order, and returns the number of positions used.
    pub fn tokenize(&mut self, text: &str, emit: Emit<'_>) -> u32 {
        self.position = 0;
        let mut offset = 0;
        while offset < text.len() {
            let letter = self.letters.at(text, offset);
            self.key.clear();
            offset = match letter.class {
                Class::Syllabic | Class::Unspaced => self.bigrams(text, offset, letter.class, emit),
                class if class.starts_word() => self.chain(text, offset, emit),
                Class::Separator if letter.width == 1 => offset + 1,
                _ => self.symbol(text, offset, emit),
            };
        }
        self.position
    }

    /// A run of operators, or one separator beyond ASCII.
    fn symbol(&mut self, text: &str, start: usize, emit: Emit<'_>) -> usize {
        let (span, mut end) = (self.open(start), start);
        loop {
            let is_operator = self.letters.at(text, end).class == Class::Operator;
            if end > start && !is_operator {
                break;
            }
            end = self.cluster(text, end).end;
            if !is_operator {
                break;
            }
        }
        let span = self.close(span, end);
        self.emit(span, TokenKind::Symbol, Case::Lower, self.position, emit);
        span.end
    }

    /// The keys of a text's words, joined by spaces: equal for texts that read the same.
    pub fn fold(&mut self, text: &str) -> Vec<u8> {
        let mut folded = Vec::new();
        self.tokenize(text, &mut |token| {
            if token.kind == TokenKind::Word {
                if !folded.is_empty() {
                    folded.push(b' ');
                }
                folded.extend_from_slice(token.key);
            }
        });
        folded
    }

    fn open(&self, start: usize) -> Span {
        Span {
            start,
            key_start: self.key.len(),
            ..Span::default()
        }
    }

    fn close(&self, span: Span, end: usize) -> Span {
        Span {
            end,
            key_end: self.key.len(),
            ..span
        }
    }

    fn emit(&self, span: Span, kind: TokenKind, case: Case, position: u32, emit: Emit<'_>) {
        let key_end = span.key_end.min(span.key_start + MAX_KEY_BYTES);
        let key = self.key.get(span.key_start..key_end).unwrap_or(&[]);
        if !key.is_empty() {
            let Span {
                start,
                end,
                diacritics,
                ..
            } = span;
            emit(&Token {
                key,
                diacritics,
                kind,
                case,
                start,
                end,
                position,
            });
        }
    }

    fn chain(&mut self, text: &str, start: usize, emit: Emit<'_>) -> usize {
        let first_position = self.position;
        let mut chain = self.open(start);
        let mut offset = start;
        loop {
            let word = self.word(text, offset, emit);
            chain.diacritics |= word.diacritics;
            offset = word.end;
            let letter = self.letters.at(text, offset);
            let (joiner, width) = match letter.key() {
                &[byte @ (b'.' | b'-' | b'\'')] => (byte, usize::from(letter.width)),
                b":" if text.as_bytes().get(offset + 1) == Some(&b':') => (b'.', 2),
                // The only mark that ends a word is a Persian half-space.
                _ if letter.class == Class::Mark => (b'-', 3),
                _ => break,
            };
            if !self.letters.at(text, offset + width).class.starts_word() {
                break;
            }
            // `Wi-Fi` is `wifi` and `UTF-8` is `utf8`, but `1-2` is not `12`.
            let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
            if joiner != b'-'
                || is_digit(self.key.last()) && is_digit(text.as_bytes().get(offset + width))
            {
                self.key.push(joiner);
            }
            offset += width;
        }
        if self.position > first_position + 1 && self.key.len() <= MAX_KEY_BYTES {
            let chain = self.close(chain, offset);
            self.emit(chain, TokenKind::Chain, Case::Lower, first_position, emit);
        }
        offset
    }

    fn word(&mut self, text: &str, start: usize, emit: Emit<'_>) -> Span {
        let bytes = text.as_bytes();
        let (mut word, mut offset) = (self.open(start), start);
        let mut part = word;
        let mut previous = Class::Underscore;
        let [mut has_lower, mut has_upper, mut has_text, mut starts_upper] = [false; 4];
        self.parts.clear();
        loop {
            if previous == Class::Lower {
                while let Some(&byte @ b'a'..=b'z') = bytes.get(offset) {
                    self.key.push(byte);
                    offset += 1;
                }
            }
            let letter = self.letters.at(text, offset);
            let ahead = bytes.get(offset..).unwrap_or(&[]);
            let class = match (letter.class, ahead) {
                // Only in the Arabic script does a non-joiner part words.
                (Class::Mark, [0xe2, 0x80, 0x8c, 0xd8..=0xdb, ..]) => break,
                (Class::Mark, _) => previous,
                (_, [b'.', b'0'..=b'9', ..]) if previous == Class::Digit => Class::Digit,
                (class, _) if class.starts_word() => class,
                _ => break,
            };
            if starts_part(previous, class, ahead) {
                if previous != Class::Underscore {
                    self.parts.push(self.close(part, offset));
                }
                part = self.open(offset);
            }
            starts_upper |= class == Class::Upper && !has_text;
            has_lower |= class == Class::Lower;
            has_upper |= class == Class::Upper;
            has_text |= class != Class::Underscore;
            match letter.key() {
                [byte] => self.key.push(*byte),
                key => self.key.extend_from_slice(key),
            }
            word.diacritics |= letter.diacritics;
            part.diacritics |= letter.diacritics;
            offset += usize::from(letter.width);
            previous = class;
        }
        if previous != Class::Underscore && part.start != start {
            self.parts.push(self.close(part, offset));
        }
        if offset == start + 1 && previous != Class::Digit {
            let suffix = language_suffix(bytes.get(offset..).unwrap_or(&[]));
            self.key.extend_from_slice(suffix);
            offset += suffix.len();
        }
        let word = self.close(word, offset);
        if has_text {
            let case = match (has_upper, has_lower, starts_upper) {
                (false, ..) => Case::Lower,
                (_, false, _) => Case::Upper,
                (.., true) => Case::Capital,
                _ => Case::Mixed,
            };
            self.emit(word, TokenKind::Word, case, self.position, emit);
            if word.key_end - word.key_start <= MAX_KEY_BYTES {
                for &part in &self.parts {
                    if part.key_end - part.key_start >= MIN_PART_BYTES {
                        self.emit(part, TokenKind::Part, case, self.position, emit);
                    }
                }
            }
            self.position += 1;
        }
        word
    }

    /// Where spaces do not part words, each pair of characters stands for one.
    fn bigrams(&mut self, text: &str, start: usize, class: Class, emit: Emit<'_>) -> usize {
        let mut current = self.cluster(text, start);
        loop {
            let is_last = self.letters.at(text, current.end).class != class;
            let is_alone = is_last && current.start == start;
            let mut next = current;
            if !is_last {
                next = self.cluster(text, current.end);
            }
            if is_alone || !is_last {
                let pair = self.close(current, next.end);
                self.emit(pair, TokenKind::Word, Case::Lower, self.position, emit);
            }
            if class == Class::Syllabic && !is_alone {
                self.emit(current, TokenKind::Part, Case::Lower, self.position, emit);
            }
            self.position += 1;
            if is_last {
                return current.end;
            }
            current = next;
        }
    }

    /// One character and the combining marks on it.
    fn cluster(&mut self, text: &str, start: usize) -> Span {
        let span = self.open(start);
        let mut offset = start;
        loop {
            let letter = self.letters.at(text, offset);
            if offset > start && letter.class != Class::Mark {
                return self.close(span, offset);
            }
            self.key.extend_from_slice(letter.key());
            offset += usize::from(letter.width);
        }
    }
}

/// Whether the character of class `class` at the start of `ahead` opens a new part of its word.
fn starts_part(previous: Class, class: Class, ahead: &[u8]) -> bool {
    match (previous, class) {
        (Class::Upper, Class::Lower) => false,
        // `HTMLParser` parts before its P, but `URLs` stays whole.
        (Class::Upper, Class::Upper) => {
            matches!(ahead, [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..])
        }
        _ => previous != class,
    }
}

/// The signs that make `C++` and `F#` names of their own.
fn language_suffix(ahead: &[u8]) -> &'static [u8] {
    match ahead {
        [b'+', b'+', ..] => b"++",
        [b'#', next, ..] if next.is_ascii_alphabetic() => b"",
        [b'#', ..] => b"#",
        _ => b"",
    }
}
