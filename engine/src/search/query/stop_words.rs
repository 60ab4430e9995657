//! Finds the words of a query that say too little to search for.

use super::term::{Term, TermKind};
use crate::analysis::Case;
use crate::analysis::stop_words::is_stop_word;

/// The words that make a Vietnamese query a question. Each alone has other meanings.
const QUESTIONS: &str =
    "lam sao de,lam sao,lam the nao de,lam the nao,tai sao,nhu the nao,la gi,bao nhieu";

/// Marks them, unless they are all that the query wants.
pub fn mark(terms: &mut [Term], text: &str, is_english: bool, may_be_vietnamese: bool) {
    let mut previous: Option<&mut Term> = None;
    for term in terms.iter_mut().filter(|term| term.is_word()) {
        if is_english && is_ordinary(term) && is_stop_word(&term.key, may_be_vietnamese) {
            skip(term);
        }
        if let Some(first) = previous
            && matches!(text.get(first.end..term.start), Some("'" | "’"))
        {
            // As in `user's`, and in `l'eau`.
            match (&first.key[..], &term.key[..]) {
                (_, [b's' | b't' | b'd' | b'm'] | b"ll" | b"re" | b"ve") => skip(term),
                ([b'a'..=b'z'] | b"qu", _) => skip(first),
                _ => {}
            }
        }
        previous = Some(term);
    }
    if may_be_vietnamese {
        skip_questions(terms);
    }
    if !(terms.iter()).any(|term| term.kind == TermKind::Word && !term.clause.is_excluded()) {
        for term in terms.iter_mut().filter(|term| term.is_word()) {
            term.kind = TermKind::Word;
        }
    }
}

fn skip_questions(mut terms: &mut [Term]) {
    while !terms.is_empty() {
        for question in QUESTIONS.as_bytes().split(|&byte| byte == b',') {
            let mut words = question.split(|&byte| byte == b' ');
            let mut typed = terms.iter();
            if words.all(|word| typed.next().is_some_and(|term| term.key == word)) {
                let length = terms.len() - typed.len();
                terms.iter_mut().take(length).for_each(skip);
            }
        }
        terms = &mut terms[1..];
    }
}

fn skip(term: &mut Term) {
    if term.clause.is_plain() {
        term.kind = TermKind::StopWord;
    }
}

/// `IN` and `AS` in capitals are keywords.
fn is_ordinary(term: &Term) -> bool {
    term.diacritics == 0
        && (term.case != Case::Upper || term.key == b"i" || term.position == 0 && term.key == b"a")
}
