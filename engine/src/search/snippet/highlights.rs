//! Finds a query's words in a text.

use alloc::vec::Vec;

use crate::analysis::{Analyzer, Token, TokenKind};
use crate::search::query::{Query, Term, TermSet};
use crate::search::rewrite::{ResolvedTerm, Role};

/// A token that matches.
#[derive(Clone, Copy)]
pub struct Highlight {
    pub start: usize,
    pub end: usize,
    position: u32,
    pub terms: TermSet,
    /// The terms that it matches but for its diacritics.
    weak_terms: TermSet,
}

pub struct Highlighter<'a> {
    pub query: &'a Query,
    pub resolved: &'a [ResolvedTerm],
    pub analyzer: &'a mut Analyzer,
}

impl Highlighter<'_> {
    /// The matches in `text`, in order. They may overlap. A phrase's words count only in their
    /// phrase, unless `with_broken_phrases`.
    pub fn find(&mut self, text: &str, with_broken_phrases: bool) -> Vec<Highlight> {
        let (query, tokens) = (self.query, self.matching_tokens(text));
        let has_strong = tokens.iter().any(|it| it.terms != 0);
        let mut highlights = Vec::new();
        for token in &tokens {
            let counts = |number: usize, term: &Term| {
                token.terms >> number & 1 == 1
                    && (with_broken_phrases
                        || !term.clause.is_phrase
                        || is_in_phrase(query, term, token.position, &tokens))
            };
            let terms = if has_strong {
                query.terms_where(&counts)
            } else {
                token.weak_terms
            };
            if terms != 0 {
                highlights.push(Highlight { terms, ..*token });
            }
        }
        highlights
    }

    pub fn phrase_terms(&self) -> TermSet {
        self.query.terms_where(&|_, term| term.clause.is_phrase)
    }

    pub fn has_phrase(&mut self, text: &str) -> bool {
        let phrases = self.phrase_terms();
        self.find(text, false)
            .iter()
            .any(|it| it.terms & phrases != 0)
    }

    /// Whether `text` starts with a word of a phrase, and has no whole one.
    pub fn opens_inside_phrase(&mut self, text: &str) -> bool {
        let phrases = self.phrase_terms();
        let opens = |it: &Highlight| it.position == 0 && it.terms & phrases != 0;
        phrases != 0 && self.matching_tokens(text).iter().any(opens) && !self.has_phrase(text)
    }

    fn matching_tokens(&mut self, text: &str) -> Vec<Highlight> {
        let mut tokens: Vec<Highlight> = Vec::new();
        let (mut read, mut line_breaks) = (0, 0);
        let mut on_token = |token: &Token<'_>| {
            // No phrase runs from one paragraph into the next.
            while read < token.start {
                line_breaks += u32::from(text.as_bytes().get(read) == Some(&b'\n'));
                read += 1;
            }
            let mut found = Highlight {
                start: token.start,
                end: token.end,
                position: token.position + line_breaks,
                terms: 0,
                weak_terms: 0,
            };
            let mut bit = 1;
            for (term, resolved) in self.query.terms.iter().zip(self.resolved) {
                match compare(term, resolved, token) {
                    Some(Strength::Weak) => found.weak_terms |= bit,
                    Some(Strength::Strong) => found.terms |= bit,
                    None => {}
                }
                bit <<= 1;
            }
            if found.terms | found.weak_terms != 0 {
                // A chain comes after its words.
                let later = tokens.iter().rev().take_while(|it| it.start > found.start);
                tokens.insert(tokens.len() - later.count(), found);
            }
        };
        // `health care` is marked for `healthcare`.
        let (mut key, mut start, mut end, mut diacritics) = (Vec::new(), 0, text.len(), 0);
        self.analyzer.tokenize(text, &mut |token| {
            on_token(token);
            if token.kind == TokenKind::Word {
                if matches!(token.start.wrapping_sub(end), 1 | 2) {
                    key.extend_from_slice(token.key);
                    on_token(&Token {
                        key: &key,
                        diacritics: diacritics | token.diacritics,
                        kind: TokenKind::Chain,
                        start,
                        ..*token
                    });
                }
                key.clear();
                key.extend_from_slice(token.key);
                (start, end, diacritics) = (token.start, token.end, token.diacritics);
            }
        });
        tokens
    }
}

/// A weak match is highlighted only where the text has no strong one.
enum Strength {
    Weak,
    Strong,
}

fn compare(term: &Term, resolved: &ResolvedTerm, token: &Token<'_>) -> Option<Strength> {
    let (is_bonus, is_part) = (resolved.role == Role::Bonus, token.kind == TokenKind::Part);
    if term.clause.is_excluded() || is_bonus && token.kind == TokenKind::Chain {
        return None;
    }
    let spelling = resolved.spellings.iter().find(|known| {
        known.key == token.key && known.diacritics == token.diacritics && known.is_part == is_part
    });
    match spelling {
        // One character of a longer query is a poor match too.
        Some(spelling) if spelling.is_weak || is_bonus && is_part => Some(Strength::Weak),
        Some(_) => Some(Strength::Strong),
        None => (resolved.has_completion
            && token.kind != TokenKind::Chain
            && token.key.starts_with(&term.key)
            && term.diacritics & !token.diacritics == 0)
            .then_some(Strength::Strong),
    }
}

/// Whether all words of the phrase of `term` stand around it, given that it is at `position`.
fn is_in_phrase(query: &Query, term: &Term, position: u32, tokens: &[Highlight]) -> bool {
    query.terms.iter().enumerate().all(|(number, other)| {
        let wanted = position
            .wrapping_add(other.position)
            .wrapping_sub(term.position);
        other.clause.start != term.clause.start
            || !other.clause.is_phrase
            || (tokens.iter()).any(|it| it.position == wanted && it.terms >> number & 1 == 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_phrase_is_highlighted_whole_or_on_request_in_part() {
        let text = "pot of tea pots, tea pot";
        let mut site = Fixture::new(&[text]);
        let (query, resolved) = site.resolve("\"tea pot\"");
        let mut highlighter = Highlighter {
            query: &query,
            resolved: &resolved,
            analyzer: &mut site.index.analyzer,
        };
        for (with_broken_phrases, starts) in [(false, &[17, 21][..]), (true, &[0, 7, 17, 21])] {
            let found = highlighter.find(text, with_broken_phrases);
            assert_eq!(found.iter().map(|it| it.start).collect::<Vec<_>>(), starts);
        }
    }
}
