//! Adds the terms that a query's words make when they are joined.

use alloc::vec::Vec;

use super::clause::Clause;
use super::term::{MAX_QUERY_WORDS, Term, TermKind};
use crate::analysis::is_spelt;
use crate::analysis::stop_words::pair_key;

/// A query of so few words may be one name.
const MAX_NAME_WORDS: usize = 4;
/// A longer query is a sentence, and each pair of its words could cost a block.
const MAX_PAIRED_WORDS: usize = 12;

/// `time table` may be `timetable`, `max connections` may be `max_connections`, and the stop word of
/// `group by` may count in a heading.
pub fn add(terms: &mut Vec<Term>, text: &str, is_vietnamese: bool, is_large_site: bool) {
    let words: Vec<&Term> = terms.iter().filter(|term| term.is_word()).collect();
    let mut joined: Vec<Term> = Vec::new();
    let mut add = |first: &Term, last: &Term, key: Vec<u8>, kind| {
        let clause = first.clause;
        // A sign asks about any form: `+e-mail` is met by `email`.
        let is_signed = clause.is_signed
            && first.start == clause.start
            && clause.end.wrapping_sub(last.end) <= 1;
        if (is_signed || clause.is_plain() && last.clause.is_plain())
            && terms.len() + joined.len() < MAX_QUERY_WORDS
            && !terms.iter().any(|it| it.key == key)
        {
            let is_apart =
                (text.as_bytes().get(first.start..last.end)).is_some_and(|it| it.contains(&b' '));
            joined.push(Term {
                key,
                diacritics: first.diacritics | last.diacritics,
                end: last.end,
                kind: if is_apart { kind } else { TermKind::Bonus },
                is_prefix: false,
                position: 0,
                clause: Clause {
                    is_phrase: false,
                    ..clause
                },
                ..*first
            });
        }
    };
    // Run together, words sort far from the first of them. On a large site one more block costs too
    // much. In Vietnamese, `thu y` is not `thuy`.
    let joins_words = !is_vietnamese && !is_large_site && words.len() <= MAX_PAIRED_WORDS;
    let is_name = !is_vietnamese
        && words.len() <= MAX_NAME_WORDS
        && words
            .iter()
            .all(|it| it.clause.is_plain() && is_spelt(&it.key));
    if is_name && let [first, .., last] = words[..] {
        add(first, last, join(&words, b"_"), TermKind::Name);
        if joins_words && words.len() > 2 {
            add(first, last, join(&words, b""), TermKind::Joined);
        }
    }
    let mut start = 0;
    for (index, word) in words.iter().enumerate() {
        if let Some(next) = words.get(index + 1) {
            if is_name && let Some(key) = pair_key(&word.key, &next.key) {
                add(word, next, key, TermKind::Joined);
            }
            let are_numbers = is_number(word) && is_number(next);
            let is_pair = !are_numbers && (word.kind == TermKind::Word || words.len() == 2);
            if is_pair && (joins_words || is_code(word) || is_code(next)) {
                add(word, next, join(&[word, next], b""), TermKind::Joined);
            }
            // The groups of a number, and the letters of `U.S.A.`
            if are_numbers || next.key.len() == 1 && text.as_bytes().get(word.end) == Some(&b'.') {
                continue;
            }
        }
        let run = words.get(start..=index).unwrap_or(&[]);
        let key = join(run, b"");
        // `1 500` is a number, but `1 2` and `3.11.2` are not.
        let has_thousands =
            key.len() == 4 && text.as_bytes().get(word.end.wrapping_sub(4)) < Some(&b'0');
        if key.len() > 4 || has_thousands || start + 1 < index && !is_number(word) {
            add(run.first().unwrap_or(word), word, key, TermKind::Joined);
        }
        start = index + 1;
    }
    terms.append(&mut joined);
}

/// Leaves out the dots of numbers.
fn join(words: &[&Term], joiner: &[u8]) -> Vec<u8> {
    let mut key = Vec::new();
    for word in words {
        key.extend_from_slice(if key.is_empty() { &[] } else { joiner });
        for &byte in word.key.iter().filter(|&&byte| byte != b'.') {
            key.push(byte);
        }
    }
    key
}

fn is_number(word: &Term) -> bool {
    word.key.iter().all(|&byte| byte <= b'9')
}

/// A number or an abbreviation, such as those of `750 ml` and `tp hcm`.
fn is_code(word: &Term) -> bool {
    (word.key.iter()).all(|it| it.is_ascii() && !b"aeiouy".contains(it))
}
