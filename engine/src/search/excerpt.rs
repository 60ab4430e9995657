//! Finds a query's words in a passage, and the stretch of it that shows them best.

use alloc::vec::Vec;
use core::ops::Range;

use super::query::{Query, Role, Term, TermSet};
use super::syntax::Occur;
use crate::analysis::{Analyzer, Token, TokenKind};

/// In Latin letters; a Chinese character counts as two.
const WIDTH: usize = 190;
/// How much text comes before the first match, unless its sentence starts within reach.
const LEAD: usize = 40;

/// A token that matches.
#[derive(Clone, Copy)]
pub struct Mark {
    pub start: usize,
    pub end: usize,
    position: u32,
    pub terms: TermSet,
    /// The terms that it matches but for its marks.
    weak_terms: TermSet,
}

/// Whether `token` matches `term`, and if so whether only but for its marks.
fn compare(term: &Term, token: &Token<'_>) -> Option<bool> {
    let found = &term.found;
    if found.role == Role::Unused
        || term.clause.occur == Occur::Not
        || token.kind == TokenKind::Chain && found.role == Role::Bonus
    {
        return None;
    }
    let is_part = token.kind == TokenKind::Part;
    let mut spellings = found.highlights.iter();
    if let Some(spelling) = spellings.find(|known| {
        known.key == token.key && known.marks == token.diacritics && known.is_part == is_part
    }) {
        // A lone character of a longer query counts where the passage has nothing better.
        return Some(spelling.is_weak || found.role == Role::Bonus && is_part);
    }
    let (start, marks) = found.completed.as_ref()?;
    (token.kind != TokenKind::Chain
        && token.key.starts_with(start)
        && marks & !token.diacritics == 0)
        .then_some(false)
}

/// The matches in `text`, in order. They may overlap.
pub fn marks(analyzer: &mut Analyzer, query: &Query, text: &str) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    let mut strong = 0;
    analyzer.tokenize(text, &mut |token| {
        let mut mark = Mark {
            start: token.start,
            end: token.end,
            position: token.position,
            terms: 0,
            weak_terms: 0,
        };
        let mut bit = 1;
        for term in &query.terms {
            match compare(term, token) {
                Some(true) => mark.weak_terms |= bit,
                Some(false) => mark.terms |= bit,
                None => {}
            }
            bit <<= 1;
        }
        if mark.terms | mark.weak_terms != 0 {
            strong |= mark.terms;
            // A chain comes after its words.
            let later = marks
                .iter()
                .rev()
                .take_while(|other| other.start > mark.start)
                .count();
            marks.insert(marks.len() - later, mark);
        }
    });
    let mut kept = Vec::new();
    let outside_phrases = query.terms_where(&|term| !term.clause.is_phrase);
    for with_broken_phrases in [false, true] {
        for &mark in &marks {
            let mut terms = mark.terms
                & if with_broken_phrases {
                    TermSet::MAX
                } else {
                    outside_phrases
                };
            for (number, term) in query.terms.iter().enumerate() {
                if term.clause.is_phrase
                    && mark.terms >> number & 1 == 1
                    && is_in_phrase(query, term, mark.position, &marks)
                {
                    terms |= 1 << number;
                }
            }
            terms |= if strong == 0 { mark.weak_terms } else { 0 };
            if terms != 0 {
                kept.push(Mark { terms, ..mark });
            }
        }
        // A phrase can run on from the passage before, and then its words are all there is to show.
        if !kept.is_empty() {
            break;
        }
    }
    kept
}

fn is_in_phrase(query: &Query, term: &Term, position: u32, marks: &[Mark]) -> bool {
    query
        .terms
        .iter()
        .enumerate()
        .filter(|(_, other)| other.clause.number == term.clause.number)
        .all(|(number, other)| {
            let wanted = position
                .wrapping_add(other.position)
                .wrapping_sub(term.position);
            marks
                .iter()
                .any(|mark| mark.position == wanted && mark.terms >> number & 1 == 1)
        })
}

fn width(byte: u8) -> usize {
    match byte {
        0x80..=0xbf => 0,
        0xe3.. => 2,
        _ => 1,
    }
}

/// The offset that is `reach` wide after `from`, on a character boundary.
fn forward(text: &[u8], mut from: usize, mut reach: usize) -> usize {
    while let Some(left) = text
        .get(from)
        .and_then(|&byte| reach.checked_sub(width(byte)))
    {
        (from, reach) = (from + 1, left);
    }
    from
}

/// The stretch of `text` with the most different terms, then the most matches, cut between words.
pub fn window(text: &str, marks: &[Mark]) -> Range<usize> {
    let text = text.as_bytes();
    let (mut best, mut core) = (0, 0..0);
    for (number, first) in marks.iter().enumerate() {
        let limit = forward(text, first.start, WIDTH - LEAD).max(first.end);
        let (mut terms, mut count, mut end) = (0, 0, first.end);
        for mark in marks
            .iter()
            .skip(number)
            .take_while(|mark| mark.end <= limit)
        {
            (terms, count, end) = (terms | mark.terms, count + 1, end.max(mark.end));
        }
        let density = TermSet::count_ones(terms) * 256 + count;
        if density > best {
            (best, core) = (density, first.start..end);
        }
    }
    // Walks back over the starts of words, as far as a sentence's start that keeps the matches in view.
    let (mut start, mut lead) = (core.start, 0);
    let core_width: usize = text
        .get(core.clone())
        .unwrap_or(&[])
        .iter()
        .map(|&byte| width(byte))
        .sum();
    for offset in (0..=core.start).rev() {
        let before = text.get(..offset).unwrap_or(&[]);
        if matches!(
            before,
            [] | [.., b'\n'] | [.., b'.' | b'?' | b'!', b' '] | [.., 0xe3, 0x80, 0x82]
        ) {
            start = offset;
            break;
        }
        if lead <= LEAD
            && (before.last() == Some(&b' ') || text.get(offset).is_some_and(|&byte| byte >= 0xe3))
        {
            start = offset;
        }
        lead += before.last().map_or(0, |&byte| width(byte));
        if lead > 2 * LEAD && lead + core_width > WIDTH - LEAD {
            break;
        }
    }
    let mut end = forward(text, start, WIDTH).max(core.end);
    if text.get(end).is_some_and(|&byte| byte < 0xe3) {
        let tail = text.get(core.end..=end).unwrap_or(&[]);
        end = tail
            .iter()
            .rposition(|&byte| byte <= b' ')
            .map_or(end, |space| core.end + space);
    }
    start..end
}
