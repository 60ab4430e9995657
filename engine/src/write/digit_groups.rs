//! Indexes the bare digits of a number that is written in groups: `25,000`, `500.000`, `(202) 555-0143`.

use std::ops::Range;

use foldhash::HashMap;

use super::occurrences::Spelling;
use super::vocabulary::{NumberedToken, Vocabulary};
use crate::analysis::{Case, Token, TokenKind};
use crate::format::terms::FormKind;

/// How many digits a phone number has.
const PHONE_DIGITS: Range<usize> = 7..16;

/// A longer row of numbers is read in pieces.
const MAX_GROUPS: usize = 64;

/// Digits that stand together.
struct Group {
    digits: Range<usize>,
    /// What parts it from the group before. Any space is a plain one.
    separator: u8,
    /// Where its word is in the text, and that word's position.
    word: Range<usize>,
    position: u32,
}

/// Gathers the groups of one text.
#[derive(Default)]
pub struct DigitGroups {
    digits: Vec<u8>,
    groups: Vec<Group>,
    follows_plus: bool,
    has_emitted: bool,
}

impl DigitGroups {
    /// Takes the next token, and emits a chain for a number that has ended before it.
    #[inline]
    pub fn read(&mut self, text: &str, token: &Token<'_>, emit: &mut impl FnMut(&Token<'_>)) {
        let may_be_number = token.key[0].is_ascii_digit();
        if token.kind != TokenKind::Word || !may_be_number && self.groups.is_empty() {
            return;
        }
        // A unit may follow the last group, as in `500.000đ`.
        let length = token
            .key
            .iter()
            .take_while(|it| it.is_ascii_digit() || **it == b'.')
            .count();
        let between = self
            .groups
            .last()
            .and_then(|last| text.get(last.word.end..token.start));
        let mut separator = match between.filter(|_| may_be_number) {
            Some(" " | "\u{a0}" | "\u{2009}" | "\u{202f}" | "'" | "’") => b' ',
            Some(",") => b',',
            Some("-" | "‑" | ")" | ") " | " (" | ")-") => b'-',
            _ => {
                self.finish(emit);
                self.follows_plus = text[..token.start].ends_with('+');
                0
            }
        };
        for digits in token.key[..length]
            .split(|&byte| byte == b'.')
            .filter(|_| may_be_number)
        {
            self.groups.push(Group {
                digits: self.digits.len()..self.digits.len() + digits.len(),
                separator: std::mem::replace(&mut separator, b'.'),
                word: token.start..token.end,
                position: token.position,
            });
            self.digits.extend_from_slice(digits);
        }
        if length < token.key.len() || self.groups.len() > MAX_GROUPS {
            self.finish(emit);
        }
    }

    /// Emits the numbers among the groups that were gathered.
    pub fn finish(&mut self, emit: &mut impl FnMut(&Token<'_>)) {
        let mut groups = &self.groups[..];
        while let [first, _, ..] = groups {
            let (thousands, phone) = (thousands(groups, &self.digits), phone(groups));
            let count = thousands.max(phone);
            // A visitor may leave out the country code.
            let has_country =
                phone > 2 && (self.follows_plus || first.digits.len() == 1 && phone > thousands);
            for from in groups
                .iter()
                .take(usize::from(count > 1) + usize::from(has_country))
            {
                let last = &groups[count - 1];
                self.has_emitted = true;
                emit(&Token {
                    key: &self.digits[from.digits.start..last.digits.end],
                    diacritics: 0,
                    kind: TokenKind::Chain,
                    case: Case::Lower,
                    start: from.word.start,
                    end: last.word.end,
                    position: from.position,
                });
            }
            // What follows in the same word is a fraction.
            let position = groups[count.max(1) - 1].position;
            groups = &groups[groups
                .iter()
                .take_while(|it| it.position <= position)
                .count()..];
        }
        self.groups.clear();
        self.digits.clear();
    }
}

/// How many of the first groups are a number in thousands. India has groups of two before the last.
fn thousands(groups: &[Group], digits: &[u8]) -> usize {
    let (first, separator) = (&groups[0].digits, groups[1].separator);
    if first.len() > 3 || digits[first.start] == b'0' || separator == b'-' {
        return 0;
    }
    let fits = |it: &&Group| {
        it.separator == separator
            && (it.digits.len() == 3 || it.digits.len() == 2 && separator == b',')
    };
    let later = groups[1..].iter().take(4).take_while(fits).count();
    (1..=later)
        .rfind(|&at| groups[at].digits.len() == 3)
        .map_or(0, |at| at + 1)
}

/// How many of the first groups are a phone number. A longer row of numbers is a table.
fn phone(groups: &[Group]) -> usize {
    let fits = |it: &&Group| match it.separator {
        b',' => false,
        b'.' => (2..=4).contains(&it.digits.len()),
        _ => it.digits.len() >= 2,
    };
    let later = groups[1..]
        .iter()
        .take(PHONE_DIGITS.end)
        .take_while(fits)
        .count();
    let digits = groups[later].digits.end - groups[0].digits.start;
    if later > 0 && PHONE_DIGITS.contains(&digits) {
        later + 1
    } else {
        0
    }
}

/// Adds to `highlights` the words of each number that `numbers` has put among `tokens`.
pub fn add_highlights(
    tokens: &[NumberedToken],
    numbers: &DigitGroups,
    vocabulary: &Vocabulary,
    highlights: &mut HashMap<(u32, u32), Spelling>,
) {
    for (index, number) in tokens.iter().enumerate().filter(|_| numbers.has_emitted) {
        let key = &vocabulary.spellings[number.spelling as usize].key;
        if number.kind == FormKind::Chain && key.iter().all(u8::is_ascii_digit) {
            let words = tokens[..index]
                .iter()
                .rev()
                .filter(|it| it.kind == FormKind::Word);
            let near = words.take_while(|it| it.start >= number.start);
            let words: Vec<_> = near.filter(|it| it.end <= number.end).collect();
            let key_of = |word: &NumberedToken| &*vocabulary.spellings[word.spelling as usize].key;
            // An excerpt joins two words by itself, and would mark a lone digit all over.
            if let [second, first] = words[..]
                && key_of(first).len() + key_of(second).len() == key.len()
            {
                continue;
            }
            for word in words.into_iter().filter(|it| key_of(it).len() > 1) {
                let entry = highlights.entry((number.spelling, word.spelling));
                entry.or_insert_with(|| vocabulary.highlight(number, word));
            }
        }
    }
}
