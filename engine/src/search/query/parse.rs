//! From the typed text to a [`Query`].

use alloc::string::String;
use alloc::vec::Vec;

use super::clause::{Clause, Occur, Target};
use super::term::{MAX_QUERY_WORDS, Term, TermKind, TermSet};
use super::{joined, stop_words, syntax};
use crate::Error;
use crate::analysis::{Analyzer, Token, TokenKind, is_spelt};
use crate::format::root::Root;
use crate::search::request::Request;

/// A longer query is refused.
pub const MAX_QUERY_BYTES: usize = 2000;

pub struct Query {
    pub text: String,
    pub clauses: Vec<Clause>,
    /// In the order of the text, with joined words last.
    pub terms: Vec<Term>,
    pub has_diacritics: bool,
    /// The site has Vietnamese, and nothing says that the query is in another language.
    pub is_vietnamese: bool,
    /// It has more than one word to search for.
    pub has_several_words: bool,
}

impl Query {
    /// Reads `text` in place of the request's own query.
    #[inline(never)]
    pub fn parse(
        text: String,
        request: &Request,
        root: &Root,
        analyzer: &mut Analyzer,
    ) -> Result<Self, Error> {
        if text.len() > MAX_QUERY_BYTES {
            return Err(Error::QueryTooLong);
        }
        let mut clauses = syntax::clauses(&text, &mut |name| field(name, root, analyzer));
        // With nothing to take pages from, `-Wall` is a word.
        if !request.browses() && clauses.iter().all(|it| it.is_excluded() && !it.is_filter()) {
            for clause in &mut clauses {
                clause.is_signed = false;
                let is_plain = !clause.is_phrase && clause.target == Target::Text;
                clause.occur = if is_plain { Occur::Should } else { Occur::Must };
            }
        }
        let mut terms = tokenize(&text, &clauses, analyzer);
        // Parts and chains only add to a query, so a very long one does without them.
        if terms.len() > MAX_QUERY_WORDS {
            terms.retain(Term::is_word);
        }
        if terms.len().max(clauses.len()) > MAX_QUERY_WORDS {
            return Err(Error::QueryTooLong);
        }

        let has_diacritics = terms.iter().any(|term| term.diacritics != 0);
        let language = request.language.as_str();
        let (english, vietnamese) = (root.pages_in("en"), root.pages_in("vi"));
        let is_vietnamese =
            vietnamese > 0 && (language == "vi" || has_diacritics || vietnamese > root.pages() / 2);
        // `or` is gold in French. The list of stop words knows which are Vietnamese too.
        let others = root.pages() - english - vietnamese;
        let is_english = english > 0
            && (language == "en"
                || others <= english / 10 && (language == "vi" || root.pages_in(language) == 0));
        stop_words::mark(&mut terms, &text, is_english, is_vietnamese);
        joined::add(&mut terms, &text, is_vietnamese, root.has_inline_positions);
        let words = terms.iter().filter(|it| it.kind == TermKind::Word);
        Ok(Self {
            has_several_words: words.count() > 1,
            text,
            clauses,
            terms,
            has_diacritics,
            is_vietnamese,
        })
    }

    /// The terms whose numbers pass a test.
    pub fn terms_where(&self, test: &dyn Fn(usize, &Term) -> bool) -> TermSet {
        let terms = self.terms.iter().enumerate().rev();
        terms.fold(0, |set, (number, term)| {
            set << 1 | TermSet::from(test(number, term))
        })
    }

    /// A term as it was typed.
    pub fn written(&self, term: &Term) -> &str {
        self.text.get(term.start..term.end).unwrap_or("")
    }
}

/// What the name before a colon stands for, in any case and with or without accents.
fn field(name: &str, root: &Root, analyzer: &mut Analyzer) -> Option<Target> {
    let name = analyzer.fold(name);
    let mut columns = root.columns.iter();
    let column = columns.position(|column| analyzer.fold(&column.name) == name);
    match (&name[..], column) {
        (b"", _) => None,
        (b"title", _) => Some(Target::Title),
        (_, Some(column)) => Some(Target::Column(column as u8)),
        (b"site" | b"type" | b"lang", _) => Some(Target::Column(u8::MAX)),
        _ => None,
    }
}

fn tokenize(text: &str, clauses: &[Clause], analyzer: &mut Analyzer) -> Vec<Term> {
    let (mut terms, mut position) = (Vec::new(), 0);
    for mut clause in clauses.iter().copied().filter(|it| !it.is_filter()) {
        let words = text.get(clause.start..clause.end).unwrap_or("");
        let length = analyzer.tokenize(words, &mut |_| ());
        clause.is_phrase = clause.is_phrase && length > 0 || clause.is_signed && length > 1;
        analyzer.tokenize(words, &mut |token| {
            let mut key = token.key.to_vec();
            let kind = match token.kind {
                TokenKind::Word => TermKind::Word,
                _ if clause.is_phrase => return,
                TokenKind::Part if is_spelt(token.key) => TermKind::Part,
                TokenKind::Symbol => match token.key {
                    [b'$' | b'@' | b'#' | b'.'] if token.start == 0 && length == 1 => {
                        key = words.as_bytes().to_ascii_lowercase();
                        // A page with `notes.txt` does not lack `.txt`.
                        if token.key == b"." {
                            TermKind::Bonus
                        } else {
                            TermKind::Symbol
                        }
                    }
                    // Beside words, `&` is only punctuation, and so is all that touches one but an emoji.
                    [_] if text.len() > 2 => return,
                    [..0xf0, ..] if length > 0 => return,
                    _ => TermKind::Symbol,
                },
                _ => TermKind::Bonus,
            };
            let end = clause.start + token.end;
            let may_go_on = may_go_on(token, text.get(end..).unwrap_or(""));
            terms.push(Term {
                key,
                diacritics: token.diacritics,
                case: token.case,
                start: clause.start + token.start,
                end,
                position: position + token.position,
                kind,
                is_prefix: may_go_on
                    && matches!(kind, TermKind::Word | TermKind::Part)
                    && !clause.is_phrase,
                clause,
            });
        });
        position += length;
    }
    terms
}

/// Whether the next letter typed could belong to `token`, as one could to `2.13.`.
fn may_go_on(token: &Token<'_>, rest: &str) -> bool {
    rest.is_empty() || rest == "." && token.key.last().is_some_and(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    fn keys(site: &mut Fixture, text: &str, kind: TermKind) -> String {
        let terms = site.query(text).terms.into_iter();
        let keys = terms.filter(|it| it.kind == kind).map(|it| it.key);
        String::from_utf8(keys.collect::<Vec<_>>().join(&b' ')).unwrap()
    }

    #[test]
    fn only_clitics_and_english_stop_words_are_skipped() {
        let mut english = Fixture::new(&["tea"]);
        for (text, words) in [
            ("S3's limits", "s3 limits"),
            ("'ls' command", "ls command"),
            ("l'or isn't", "isn"),
            ("the IN clause", "in clause"),
            ("to be", "to be"),
        ] {
            assert_eq!(keys(&mut english, text, TermKind::Word), words);
        }
        let mut french = Fixture::in_languages(&[("fr", "or"), ("fr", "or"), ("en", "tea")]);
        assert_eq!(keys(&mut french, "bague or", TermKind::Word), "bague or");
    }

    #[test]
    fn a_few_words_are_also_searched_as_one_name() {
        let mut site = Fixture::new(&["tea"]);
        assert_eq!(keys(&mut site, "max heat", TermKind::Name), "max_heat");
        assert_eq!(keys(&mut site, "max heat", TermKind::Joined), "maxheat");
        assert_eq!(site.query("max +heat").terms.len(), 2);
    }

    #[test]
    fn only_a_word_that_can_go_on_is_a_prefix() {
        let mut site = Fixture::new(&["tea"]);
        for (text, is_prefix) in [
            ("tea", true),
            ("2.13.", true),
            ("tea ", false),
            ("tea.", false),
            ("\"tea\"", false),
        ] {
            assert_eq!(site.query(text).terms[0].is_prefix, is_prefix, "{text}");
        }
    }
}
