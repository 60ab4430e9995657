//! Tells which words of a heading are its name, so that a query for just that name ranks it first.

use super::vocabulary::NumberedToken;
use crate::analysis::Case;
use crate::analysis::stop_words::is_stop_word;
use crate::format::postings::{Field, FieldInfo};
use crate::format::terms::FormKind;

/// A word of a heading.
struct Word<'a> {
    text: &'a str,
    before: &'a str,
    after: &'a str,
    case: Case,
    has_parts: bool,
    role: WordRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WordRole {
    Name,
    Qualifier,
    Aside,
}

impl Word<'_> {
    /// `os` in `os.getcwd`.
    fn qualifies_next(&self) -> bool {
        let rest = self
            .after
            .strip_prefix("::")
            .or_else(|| self.after.strip_prefix('.'));
        rest.is_some_and(|rest| rest.starts_with(|next: char| next.is_alphabetic() || next == '_'))
    }

    fn is_number(&self) -> bool {
        self.text
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
    }

    fn looks_like_code(&self) -> bool {
        self.has_parts || self.before.ends_with(['.', ':', '*']) || self.case != Case::Lower
    }
}

/// The [`FieldInfo`] of each token of a heading.
pub fn field_infos(heading: &str, tokens: &[NumberedToken], field: Field) -> Vec<FieldInfo> {
    let mut words: Vec<(u32, Word<'_>)> = Vec::new();
    for token in tokens {
        let (start, end) = (token.start as usize, token.end as usize);
        match (token.kind, words.last_mut()) {
            (FormKind::Word, _) => {
                let (before, text, after) =
                    (&heading[..start], &heading[start..end], &heading[end..]);
                let word = Word {
                    text,
                    before,
                    after,
                    case: token.case,
                    has_parts: false,
                    role: WordRole::Name,
                };
                words.push((token.position, word));
            }
            (FormKind::Part, Some(last)) => last.1.has_parts = true,
            _ => {}
        }
    }
    let (positions, mut words): (Vec<u32>, Vec<Word<'_>>) = words.into_iter().unzip();
    set_aside_details(&mut words, field);
    if field == Field::Definition {
        find_defined_name(&mut words);
    }
    if words.iter().all(|word| word.role != WordRole::Name) {
        words.iter_mut().for_each(|word| word.role = WordRole::Name);
    }
    let name_words = words
        .iter()
        .filter(|word| word.role == WordRole::Name)
        .count();
    let field_info_of = |token: &NumberedToken| {
        let word = words.get(
            positions
                .partition_point(|&position| position <= token.position)
                .wrapping_sub(1),
        );
        let name_words = match word.map_or(WordRole::Aside, |word| word.role) {
            // A heading with no word is a symbol.
            _ if words.is_empty() => 1,
            WordRole::Aside => FieldInfo::ASIDE,
            WordRole::Name if token.kind != FormKind::Chain => {
                (name_words as u16).min(FieldInfo::ASIDE - 1)
            }
            _ => FieldInfo::QUALIFIER,
        };
        FieldInfo::new(field, token.case, name_words)
    };
    tokens.iter().map(field_info_of).collect()
}

/// Numbering, stop words and qualifiers do not lengthen a name, and what is in brackets is no part of it.
fn set_aside_details(words: &mut [Word<'_>], field: Field) {
    let (mut depth, mut scanned, mut in_numbering) = (0usize, 0, true);
    for (index, word) in words.iter_mut().enumerate() {
        for byte in word.before[scanned..].bytes().filter(|_| index > 0) {
            match byte {
                b'(' | b'[' | b'<' | b'{' => depth += 1,
                b')' | b']' | b'>' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        scanned = word.before.len();
        in_numbering &= word.is_number() || word.text.len() == 1 && word.after.starts_with('.');
        let is_stop = word.case != Case::Upper
            && is_stop_word(word.text.to_ascii_lowercase().as_bytes(), true)
            || matches!(word.text, "a" | "an" | "the" | "The" | "to" | "in" | "on");
        if depth > 0 && field == Field::Definition {
            word.role = WordRole::Aside;
        } else if depth > 0
            || in_numbering
            || is_stop
            || field == Field::Definition && word.qualifies_next()
        {
            word.role = WordRole::Qualifier;
        }
    }
}

/// Whether a heading is a function's signature, which defines the function as a `<dt>` would.
pub fn is_signature(heading: &str) -> bool {
    let Some((head, parameters)) = heading.split_once('(') else {
        return false;
    };
    let ends_name = |last: char| last.is_ascii_alphanumeric() || matches!(last, '_' | '>');
    head.ends_with(ends_name) && !parameters.starts_with("s)")
}

/// Whether a text starts with a bracket, or with type parameters and a bracket.
fn opens_parameters(text: &str) -> bool {
    let mut depth = 0;
    for byte in text.bytes() {
        match byte {
            b'<' => depth += 1,
            b'>' if depth > 0 => depth -= 1,
            _ if depth == 0 => return byte == b'(',
            _ => {}
        }
    }
    false
}

/// In `int close(int fd)` the name stands before the bracket, and in `size: int = 0` before the colon.
fn find_defined_name(words: &mut [Word<'_>]) {
    let ends_head = |word: &Word<'_>| {
        let after = word.after.trim_start();
        opens_parameters(after) || after.starts_with(['=', '→']) || after.starts_with(": ")
    };
    let head_length = words
        .iter()
        .position(ends_head)
        .map_or(words.len(), |last| last + 1);
    let (head, tail) = words.split_at_mut(head_length);
    tail.iter_mut().for_each(|word| word.role = WordRole::Aside);
    let Some((last, leading)) = head.split_last_mut() else {
        return;
    };
    let is_declaration = opens_parameters(last.after)
        || last.looks_like_code()
            && (last.has_parts
                || leading
                    .iter()
                    .all(|word| word.case == Case::Lower || word.qualifies_next()));
    if is_declaration && last.role != WordRole::Aside {
        last.role = WordRole::Name;
        // Beside other names, as in `-d dbname, --dbname`, each one counts.
        for word in leading
            .iter_mut()
            .rev()
            .take_while(|word| !word.after.starts_with(','))
        {
            word.role = if word.qualifies_next() {
                WordRole::Qualifier
            } else {
                WordRole::Aside
            };
        }
    }
}
