//! Parses what a visitor types. Whatever is not complete syntax is text.

use alloc::string::String;
use alloc::vec::Vec;

use super::lookup::Highlight;
use super::typos::is_spelt;
use super::{Filter, Index, Request};
use crate::Error;
use crate::analysis::stop_words::is_stop_word;
use crate::analysis::{Case, TokenKind};

/// A longer query is refused.
pub const MAX_QUERY_BYTES: usize = 2000;
/// A query of more words is refused.
pub const MAX_QUERY_WORDS: usize = 128;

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
    pub idf: f32,
    /// Only the best pages of its long list are loaded.
    pub is_cut: bool,
    /// It starts more words than were read.
    pub lacks_completions: bool,
    pub has_completions: bool,
    pub highlights: Vec<Highlight>,
    /// The key that was searched in its place, or empty.
    pub correction: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Occur {
    #[default]
    Should,
    Must,
    Not,
}

/// A run of text without spaces, or in quotes.
#[derive(Clone, Copy, Default)]
pub struct Clause {
    pub number: u16,
    /// Clauses joined by `OR` share this.
    pub group: u16,
    pub occur: Occur,
    pub is_phrase: bool,
    pub in_title: bool,
}

pub struct Query {
    pub text: String,
    pub terms: Vec<Term>,
    pub has_marks: bool,
    /// The site has Vietnamese, and nothing says that the query is in another language.
    pub is_vietnamese: bool,
}

/// A clause and where its text is.
struct Chunk {
    clause: Clause,
    start: usize,
    end: usize,
}

impl Query {
    /// Moves the request's query here, and adds its `name:value` clauses to the request's filters.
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
        };
        query.skip_stop_words(index.language_number("en").is_some());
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
            term.clause.occur == Occur::Should
                && !term.clause.is_phrase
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
                    marks: token.marks,
                    case: token.case,
                    start: start + token.start,
                    end: start + token.end,
                    position: position + token.position,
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

/// Cuts the query into clauses and filters.
fn split(index: &Index, text: &str, filters: &mut Vec<Filter>) -> Vec<Chunk> {
    let syntax = plain_syntax(text);
    let find = |from: usize, byte: u8| {
        Some(
            from + syntax
                .get(from..)?
                .iter()
                .position(|&other| other == byte)?,
        )
    };
    let own_filters_start = filters.len();
    let mut chunks: Vec<Chunk> = Vec::new();
    let (mut start, mut after_or) = (0, false);
    while let Some(rest @ [first, ..]) = syntax.get(start..) {
        let space = find(start, b' ').unwrap_or(syntax.len());
        let follows_clause = !chunks.is_empty() || filters.len() > own_filters_start;
        if *first == b' '
            || follows_clause
                && rest.starts_with(b"OR ")
                && rest.iter().skip(3).any(|&byte| byte != b' ')
        {
            after_or |= *first != b' ';
            start = space + 1;
            continue;
        }
        let number = chunks.len() as u16;
        let group = chunks
            .last()
            .filter(|_| after_or)
            .map_or(number, |last| last.clause.group);
        let mut clause = Clause {
            number,
            group,
            ..Clause::default()
        };
        after_or = false;
        if let [sign @ (b'+' | b'-'), next, ..] = rest
            && !matches!(next, b' ' | b'+' | b'-')
        {
            clause.occur = if *sign == b'+' {
                Occur::Must
            } else {
                Occur::Not
            };
            start += 1;
        }
        let mut field = "";
        if let Some(colon) = find(start, b':')
            .filter(|&colon| colon + 1 < space && syntax.get(colon + 1) != Some(&b':'))
        {
            let name = text.get(start..colon).unwrap_or("");
            if matches!(name, "title" | "site" | "type" | "lang")
                || index.root.filters.iter().any(|filter| filter.name == name)
            {
                (field, start) = (name, colon + 1);
            }
        }
        let mut end = space;
        if let (Some(b'"'), Some(closing)) = (syntax.get(start), find(start + 1, b'"')) {
            (clause.is_phrase, end) = (true, closing);
        }
        clause.in_title = field == "title";
        if field.is_empty() || clause.in_title {
            if clause.occur == Occur::Should && (clause.is_phrase || clause.in_title) {
                clause.occur = Occur::Must;
            }
            chunks.push(Chunk { clause, start, end });
        } else {
            let value = text.get(start..end).unwrap_or("");
            Filter::add_typed(filters, field, value, clause.occur == Occur::Not);
        }
        start = end + 1;
    }
    chunks
}

/// The text's bytes, with every kind of space and the quotes that phones type made plain.
fn plain_syntax(text: &str) -> Vec<u8> {
    let mut syntax = Vec::new();
    for character in text.chars() {
        syntax.push(match character {
            '“' | '”' => b'"',
            '\0'..=' ' | '\u{a0}' | '\u{3000}' => b' ',
            '!'..='~' => character as u8,
            _ => b'x',
        });
        let filler = if syntax.last() == Some(&b'x') {
            b'x'
        } else {
            b' '
        };
        (1..character.len_utf8()).for_each(|_| syntax.push(filler));
    }
    syntax
}
