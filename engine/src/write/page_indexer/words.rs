//! Cuts a text into numbered tokens, with its symbols, groups of digits and synonyms.

use foldhash::HashMap;

use crate::Host;
use crate::analysis::{Analyzer, Token, TokenKind};
use crate::format::terms::FormKind;
use crate::write::digit_groups::{self, DigitGroups};
use crate::write::occurrences::{Spelling, Variant};
use crate::write::symbols;
use crate::write::synonyms::Synonyms;
use crate::write::vocabulary::{NumberedToken, Vocabulary};

/// The words of one run of pages.
pub struct Words<'a> {
    pub vocabulary: Vocabulary,
    /// Those of the text that was analysed last.
    pub tokens: Vec<NumberedToken>,
    /// That of the current page.
    pub language: u8,
    synonyms: &'a Synonyms<'a>,
    analyzer: Analyzer,
    highlights: HashMap<(u32, u32), Spelling>,
}

impl<'a> Words<'a> {
    pub fn new(languages: &[String], synonyms: &'a Synonyms<'a>) -> Self {
        Self {
            vocabulary: Vocabulary::new(languages),
            tokens: Vec::new(),
            language: 0,
            synonyms,
            analyzer: Analyzer::new(Host::NATIVE),
            highlights: HashMap::default(),
        }
    }

    pub fn into_spellings(self) -> impl Iterator<Item = Spelling> {
        let spellings = self.vocabulary.spellings.into_iter();
        spellings.chain(self.highlights.into_values())
    }

    /// Fills `self.tokens`, and returns the number of positions.
    pub fn analyze(&mut self, text: &str, weight: u8) -> u32 {
        let Self {
            analyzer,
            vocabulary,
            tokens,
            language,
            ..
        } = self;
        tokens.clear();
        let mut push = |token: &Token<'_>| {
            let kind = match token.kind {
                TokenKind::Word => FormKind::Word,
                TokenKind::Part => FormKind::Part,
                TokenKind::Chain | TokenKind::Symbol => FormKind::Chain,
            };
            let spelling = vocabulary.number(
                token,
                text,
                Variant {
                    kind,
                    diacritics: token.diacritics,
                    weight,
                },
                *language,
            );
            let (start, end) = (token.start as u32, token.end as u32);
            tokens.push(NumberedToken {
                spelling,
                position: token.position,
                start,
                end,
                kind,
                case: token.case,
                follows_space: follows_word_and_space(&text[..token.start]),
            });
        };
        let mut numbers = DigitGroups::default();
        let length = analyzer.tokenize(text, &mut |token| match token.kind {
            TokenKind::Symbol => symbols::select(text, token, &mut push),
            _ => {
                numbers.read(text, token, &mut push);
                push(token);
            }
        });
        numbers.finish(&mut push);
        digit_groups::add_highlights(tokens, &numbers, vocabulary, &mut self.highlights);
        self.synonyms.expand(
            tokens,
            *language,
            analyzer,
            vocabulary,
            &mut self.highlights,
        );
        length
    }
}

/// Whether `before` ends with a word and one space.
fn follows_word_and_space(before: &str) -> bool {
    match before.as_bytes() {
        [.., last, b' '] if last.is_ascii() => last.is_ascii_alphanumeric(),
        _ => (before.strip_suffix([' ', '\u{a0}']))
            .is_some_and(|it| it.ends_with(char::is_alphanumeric)),
    }
}
