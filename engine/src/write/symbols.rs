//! Tells operators, emoji and names with a sign from punctuation, which is not indexed.

use crate::analysis::{MAX_KEY_BYTES, Token};

/// A longer run of signs is a rule or a drawing.
const MAX_OPERATOR_BYTES: usize = 4;

/// Passes on a symbol of `text` if it counts, or the name that it opens, such as `$state`.
pub fn select(text: &str, token: &Token<'_>, emit: &mut impl FnMut(&Token<'_>)) {
    // Most are a full stop or a hyphen, right after a word.
    let follows_word = token.start > 0 && text.as_bytes()[token.start - 1].is_ascii_alphanumeric();
    if follows_word && token.key[0].is_ascii() {
        return;
    }
    let (before, after) = (&text[..token.start], &text[token.end..]);
    let is_open = || {
        before
            .chars()
            .next_back()
            .is_none_or(|it| it.is_whitespace() || "([{`\"'“‘«".contains(it))
    };
    let is_closed = || {
        after
            .chars()
            .next()
            .is_none_or(|it| it.is_whitespace() || ")]},;`\"'”’»".contains(it))
    };
    // `…` has the key `...`, and is none.
    let is_operator =
        text.as_bytes()[token.start].is_ascii() && token.key.len() <= MAX_OPERATOR_BYTES;
    match token.key {
        [sign @ (b'$' | b'@' | b'#' | b'.')]
            if after.starts_with(|it: char| it.is_ascii_alphabetic()) =>
        {
            let name = after
                .bytes()
                .take_while(|it| it.is_ascii_alphanumeric() || *it == b'_');
            if is_open() {
                let key = Vec::from_iter([*sign].into_iter().chain(name).take(MAX_KEY_BYTES))
                    .to_ascii_lowercase();
                emit(&Token {
                    key: &key,
                    end: token.end + key.len() - 1,
                    ..*token
                });
            }
        }
        [..0x80, ..] if is_operator && is_open() && is_closed() => emit(token),
        // Box drawing says nothing.
        [0xe2, 0x94 | 0x95, ..] => {}
        // £, ¥, © and §, then from other currencies to arrows and dingbats, and emoji.
        [0xc2, 0xa3 | 0xa5 | 0xa7 | 0xa9] | [0xe2, 0x82..=0xaf, ..] | [0xf0, 0x9f, ..] => {
            emit(token)
        }
        _ => {}
    }
}
