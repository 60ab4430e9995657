//! The terms of a query, and what each is for.

use alloc::string::String;
use alloc::vec::Vec;

use super::scan::Highlight;
use super::syntax::{Chunk, Clause, Occur, split};
use super::{Index, Request};
use crate::Error;
use crate::analysis::is_spelt;
use crate::analysis::stop_words::{self, is_stop_word};
use crate::analysis::{Case, TokenKind};

/// A longer query is refused.
pub const MAX_QUERY_BYTES: usize = 2000;
/// A query of more words is refused.
pub const MAX_QUERY_WORDS: usize = 128;

const MAX_JOINED_WORDS: usize = 4;

/// A set of a query's terms.
pub type TermSet = u128;

/// What a term does for the query.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// A page should have it.
    #[default]
    Main,
    /// It lifts the pages that the main terms find.
    Bonus,
    /// A stop word, or the part of a word that the site has whole.
    Unused,
}

/// One token of the query.
#[derive(Default)]
pub struct Term {
    pub key: Vec<u8>,
    pub marks: u16,
    pub case: Case,
    pub start: usize,
    pub end: usize,
    pub position: u32,
    pub is_word: bool,
    /// A part of a spelt word, searched only if the site lacks the word.
    pub is_part: bool,
    /// It ends the query, and may be unfinished.
    pub is_prefix: bool,
    pub clause: Clause,
    pub parsed_role: Role,
    pub found: Found,
}

/// What the index says of a term.
#[derive(Default)]
pub struct Found {
    pub role: Role,
    /// About how many pages have it.
    pub pages: u32,
    /// The pages of its longest list.
    pub least_pages: u32,
    pub idf: f32,
    /// Only the best pages of its long list are loaded.
    pub is_cut: bool,
    /// It starts more words than were read.
    pub lacks_completions: bool,
    /// The key and marks that its completions start with.
    pub completed: Option<(Vec<u8>, u16)>,
    /// The title blocks that were read for it.
    pub title_blocks: core::ops::Range<u32>,
    pub highlights: Vec<Highlight>,
    /// The key that was searched in its place, or empty.
    pub correction: Vec<u8>,
}

pub struct Query {
    pub text: String,
    pub terms: Vec<Term>,
    pub has_marks: bool,
    /// The site has Vietnamese, and nothing says that the query is in another language.
    pub is_vietnamese: bool,
    /// Only some of its terms are in use for now, to find the pages that may be results.
    pub is_scouting: bool,
}

impl Query {
    /// Moves the request's query here, and adds its `name:value` clauses to the request's filters.
    #[inline(never)]
    pub fn parse(index: &mut Index, request: &mut Request) -> Result<Self, Error> {
        let text = core::mem::take(&mut request.query);
        if text.len() > MAX_QUERY_BYTES {
            return Err(Error::QueryTooLong);
        }
        let own_filters_start = request.filters.len();
        let mut chunks = split(index, &text, &mut request.filters);
        // With nothing to take pages from, `-Wall` is a word.
        if request.filters.len() == own_filters_start
            && chunks.iter().all(|chunk| chunk.clause.occur == Occur::Not)
        {
            chunks
                .iter_mut()
                .for_each(|chunk| chunk.clause.occur = Occur::Should);
        }
        let mut terms = Vec::new();
        // Parts and chains only add to a query, so a very long one does without them.
        for with_extras in [true, false] {
            terms = tokenize(index, &text, &chunks, with_extras);
            if terms.len() <= MAX_QUERY_WORDS {
                break;
            }
        }
        if terms.len() > MAX_QUERY_WORDS {
            return Err(Error::QueryTooLong);
        }
        let has_marks = terms.iter().any(|term| term.marks != 0);
        let is_vietnamese = index.language_number("vi").is_some()
            && (request.language == "vi" || has_marks || index.is_mostly("vi"));
        let mut query = Self {
            text,
            terms,
            has_marks,
            is_vietnamese,
            is_scouting: false,
        };
        query.skip_stop_words(index.language_number("en").is_some());
        // Run together, words sort far from the first of them, and a large site's blocks are dear.
        query.add_joined_words(if index.root.has_inline_positions {
            &["_"]
        } else {
            &["_", ""]
        });
        Ok(query)
    }

    fn skip_stop_words(&mut self, has_english: bool) {
        let may_be_vietnamese = self.is_vietnamese;
        let text = self.text.as_bytes();
        let is_skipped = |term: &Term| {
            let is_apostrophe = |before: Option<&[u8]>| {
                matches!(before, Some([.., b'\''] | [.., 0xe2, 0x80, 0x99]))
            };
            // As in `l'eau` and `user's`.
            let is_clitic = term.key.len() <= 2
                && (is_apostrophe(text.get(..term.start))
                    || is_apostrophe(text.get(..term.end + 1))
                    || is_apostrophe(
                        text.get(..term.end + 3)
                            .filter(|_| text.get(term.end) == Some(&0xe2)),
                    ));
            // `IN` and `AS` in capitals are keywords.
            let is_plain = term.marks == 0
                && (term.case != Case::Upper
                    || term.key == b"i"
                    || term.position == 0 && term.key == b"a");
            term.clause.is_plain()
                && (is_clitic
                    || has_english && is_plain && is_stop_word(&term.key, may_be_vietnamese))
        };
        let is_wanted =
            |term: &Term| term.parsed_role == Role::Main && term.clause.occur != Occur::Not;
        if self
            .terms
            .iter()
            .any(|term| is_wanted(term) && !is_skipped(term))
        {
            for term in &mut self.terms {
                if is_skipped(term) {
                    term.parsed_role = Role::Unused;
                }
            }
        }
    }

    /// A few plain words may be one name: `max connections` for `max_connections`, or a heading
    /// such as "GROUP BY" whose stop word counts.
    fn add_joined_words(&mut self, joiners: &[&str]) {
        let words: Vec<&Term> = self.terms.iter().filter(|term| term.is_word).collect();
        let is_plain = |word: &&Term| word.clause.is_plain() && is_spelt(&word.key);
        if self.is_vietnamese
            || !(2..=MAX_JOINED_WORDS).contains(&words.len())
            || !words.iter().all(is_plain)
        {
            return;
        }
        let mut joined = Vec::new();
        let mut add = |key: Vec<u8>, first: &Term, last: &Term| {
            let clause = Clause {
                number: u16::MAX,
                ..Clause::default()
            };
            joined.push(Term {
                key,
                start: first.start,
                end: last.end,
                case: first.case,
                clause,
                parsed_role: Role::Bonus,
                ..Term::default()
            });
        };
        for pair in words.windows(2) {
            if let Some(key) = stop_words::pair_key(&pair[0].key, &pair[1].key) {
                add(key, pair[0], pair[1]);
            }
        }
        for joiner in joiners {
            let mut key = Vec::new();
            for word in &words {
                key.extend_from_slice(if key.is_empty() {
                    &[]
                } else {
                    joiner.as_bytes()
                });
                key.extend_from_slice(&word.key);
            }
            if self.terms.iter().all(|term| term.key != key) {
                add(key, words[0], words[words.len() - 1]);
            }
        }
        joined.truncate(MAX_QUERY_WORDS - self.terms.len());
        self.terms.append(&mut joined);
    }

    /// The terms that pass a test.
    pub fn terms_where(&self, test: &dyn Fn(&Term) -> bool) -> TermSet {
        self.terms
            .iter()
            .rev()
            .fold(0, |set, term| set << 1 | TermSet::from(test(term)))
    }

    /// A term as it was typed.
    pub fn written(&self, term: &Term) -> &str {
        self.text.get(term.start..term.end).unwrap_or("")
    }
}

impl Index {
    fn is_mostly(&self, language: &str) -> bool {
        let classes = self
            .root
            .classes
            .iter()
            .filter(|class| Some(class.language) == self.language_number(language));
        classes.map(|class| class.pages).sum::<u32>() > self.pages / 2
    }
}

fn tokenize(index: &mut Index, text: &str, chunks: &[Chunk], with_extras: bool) -> Vec<Term> {
    let (mut terms, mut position) = (Vec::<Term>::new(), 0);
    for &Chunk {
        mut clause,
        start,
        end,
    } in chunks
    {
        clause.is_phrase |= clause.occur == Occur::Not
            && index
                .analyzer
                .tokenize(text.get(start..end).unwrap_or(""), &mut |_| ())
                > 1;
        let is_literal = clause.is_phrase || clause.occur == Occur::Not;
        position += index
            .analyzer
            .tokenize(text.get(start..end).unwrap_or(""), &mut |token| {
                let is_word = token.kind == TokenKind::Word;
                if !is_word && (is_literal || !with_extras) {
                    return;
                }
                let is_part = token.kind == TokenKind::Part && is_spelt(token.key);
                terms.push(Term {
                    key: token.key.to_vec(),
                    marks: token.diacritics,
                    case: token.case,
                    start: start + token.start,
                    end: start + token.end,
                    position: position + token.position,
                    is_word,
                    is_part,
                    is_prefix: is_word && !is_literal && start + token.end == text.len(),
                    clause,
                    parsed_role: match (is_word, is_part) {
                        (true, _) => Role::Main,
                        (_, true) => Role::Unused,
                        _ => Role::Bonus,
                    },
                    found: Found::default(),
                });
            });
    }
    terms
}
