//! Records the place and position of each word of a page, and stores the page's text.

use std::mem::take;

use foldhash::HashMap;

use super::digit_groups::{self, DigitGroups};
use super::occurrences::{Spelling, Variant};
use super::passages::{Cut, OpenPassage, later_place, split_at_space, split_tokens};
use super::stored_snippet::StoredSnippet;
use super::synonyms::Synonyms;
use super::table::TableBlock;
use super::text_blocks::TextBlocks;
use super::titles::TitleWord;
use super::vocabulary::{NumberedToken, Vocabulary};
use super::{names, symbols};
use crate::Host;
use crate::analysis::{Analyzer, Token, TokenKind, is_spelt, stop_words};
use crate::document::{Document, Paragraph, Role, Section};
use crate::format::bytes::Writer;
use crate::format::ids::PageId;
use crate::format::postings::{Field, FieldInfo, Place};
use crate::format::root::scale_code;
use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::format::text::Passage;

/// The rest of a longer heading is indexed as text.
const MAX_HEADING_BYTES: usize = 400;
const MAX_TITLE_BYTES: usize = 600;
const MAX_LINK_TEXTS: usize = 16;
const MAX_KEYWORDS: usize = 32;

/// Indexes the pages of one run, in order.
pub struct PageIndexer<'a> {
    synonyms: &'a Synonyms<'a>,
    analyzer: Analyzer,
    vocabulary: Vocabulary,
    highlights: HashMap<(u32, u32), Spelling>,
    text_blocks: TextBlocks<'a>,
    tokens: Vec<NumberedToken>,
    cuts: Vec<Cut>,
    passage: OpenPassage,
    snippet: StoredSnippet,
    title_words: Vec<TitleWord>,
    page: PageId,
    language: u8,
}

impl<'a> PageIndexer<'a> {
    pub fn new(
        languages: &[String],
        synonyms: &'a Synonyms<'a>,
        text_blocks: TextBlocks<'a>,
    ) -> Self {
        Self {
            synonyms,
            analyzer: Analyzer::new(Host::NATIVE),
            vocabulary: Vocabulary::new(languages),
            highlights: HashMap::default(),
            text_blocks,
            tokens: Vec::new(),
            cuts: Vec::new(),
            passage: OpenPassage::default(),
            snippet: StoredSnippet::default(),
            title_words: Vec::new(),
            page: PageId(0),
            language: 0,
        }
    }

    /// The text and the spellings of all the pages.
    pub fn finish(self) -> (Vec<TableBlock>, impl Iterator<Item = Spelling>) {
        let spellings = self.vocabulary.spellings.into_iter();
        (
            self.text_blocks.finish(),
            spellings.chain(self.highlights.into_values()),
        )
    }

    /// Returns what the title table needs of the page.
    pub fn index(
        &mut self,
        page: PageId,
        language: u8,
        document: &Document,
    ) -> (Vec<TitleWord>, StoredSnippet) {
        (self.page, self.language) = (page, language);
        let title = split_at_space(&document.title, MAX_TITLE_BYTES).0;
        self.index_heading(title, Place::TITLE, Field::Title);
        let mut meta = Vec::new();
        for (name, value) in &document.meta {
            meta.put_bytes(name.as_bytes());
            meta.put_bytes(value.as_bytes());
        }

        let mut stored = Passage {
            page: self.page,
            url: document.url.as_bytes(),
            title: title.as_bytes(),
            meta: &meta,
            ..Passage::default()
        };
        // A title that was cut is also text, whole, so that all its words and phrases are found.
        // A page with no text gets an empty passage, as a hit is read from one.
        let mut opening = Section::default();
        if title.len() < document.title.len() {
            opening.paragraphs.push(Paragraph {
                text: document.title.clone(),
                weight: None,
            });
        }
        let has_opening = document.sections.is_empty() || !opening.paragraphs.is_empty();
        for section in has_opening
            .then_some(&opening)
            .into_iter()
            .chain(&document.sections)
        {
            stored.place = self.index_section(section, title, stored);
        }
        let link_texts = (document.link_texts.iter())
            .filter(|text| !document.title.contains(*text))
            .take(MAX_LINK_TEXTS);
        let keywords = document.keywords.iter().take(MAX_KEYWORDS);
        let names = [(&document.slug, Field::Address)]
            .into_iter()
            .chain(keywords.map(|text| (text, Field::Keyword)))
            .chain(link_texts.map(|text| (text, Field::Link)));
        for (section, (text, field)) in (stored.place.section() + 1..).zip(names) {
            let text = split_at_space(text, MAX_HEADING_BYTES).0;
            self.index_heading(text, Place::new(section, 0), field);
        }
        (take(&mut self.title_words), take(&mut self.snippet))
    }

    /// Fills `self.tokens`, and returns the number of positions.
    fn analyze(&mut self, text: &str, weight: u8) -> u32 {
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

    fn index_heading(&mut self, heading: &str, place: Place, field: Field) {
        self.analyze(heading, NORMAL_WEIGHT);
        self.record_heading(heading, place, field);
    }

    /// Records `self.tokens`, which are of `heading`.
    fn record_heading(&mut self, heading: &str, place: Place, field: Field) {
        for (token, field_info) in
            self.tokens
                .iter()
                .zip(names::field_infos(heading, &self.tokens, field))
        {
            let spelling = &mut self.vocabulary.spellings[token.spelling as usize];
            // A link's word is recorded only if the page has it too, so that a hit can show it.
            if field != Field::Link || spelling.occurs_in(self.page) {
                spelling.record_token(
                    self.page,
                    place,
                    token.position as u8,
                    field_info,
                    token.follows_space,
                );
            }
            let is_name = !matches!(
                field_info.name_words(),
                FieldInfo::QUALIFIER | FieldInfo::ASIDE
            );
            if field == Field::Title
                && token.kind == FormKind::Word
                && is_name
                && is_spelt(&spelling.key)
            {
                self.title_words.push(TitleWord {
                    key: spelling.key.clone(),
                    diacritics: spelling.variant.diacritics,
                    field_info,
                });
            }
        }
        // Queries skip stop words only in languages that have a stemmer.
        if field.is_shown() && self.vocabulary.stems.has_stemmer(self.language) {
            self.index_stop_word_pairs(place, field);
        }
    }

    fn index_stop_word_pairs(&mut self, place: Place, field: Field) {
        self.tokens.retain(|token| token.kind == FormKind::Word);
        for [first, second] in self.tokens.array_windows() {
            let key_of =
                |token: &NumberedToken| &self.vocabulary.spellings[token.spelling as usize].key;
            let Some(key) = stop_words::pair_key(key_of(first), key_of(second)) else {
                continue;
            };
            let token = Token {
                key: &key,
                diacritics: 0,
                kind: TokenKind::Chain,
                case: first.case,
                start: 0,
                end: 0,
                position: 0,
            };
            let variant = Variant {
                kind: FormKind::Chain,
                diacritics: 0,
                weight: NORMAL_WEIGHT,
            };
            let number = self.vocabulary.number(&token, "", variant, self.language);
            let field_info = FieldInfo::new(field, first.case, FieldInfo::QUALIFIER);
            self.vocabulary.spellings[number as usize].record(
                self.page,
                place,
                first.position as u8,
                field_info,
            );
        }
    }

    /// Indexes the section that follows the passage `last`, and returns the place of its own last passage.
    fn index_section(&mut self, section: &Section, title: &str, last: Passage<'_>) -> Place {
        let (heading, overflow) = split_at_space(&section.heading, MAX_HEADING_BYTES);
        let mut stored = Passage {
            place: Place::new(last.place.section() + 1, 1),
            ..last
        };
        // A hit on the page's own heading is a hit on the page.
        if stored.place != Place::FIRST_PASSAGE || heading != title {
            (stored.heading, stored.anchor) = (heading.as_bytes(), section.anchor.as_bytes());
        }
        let field = field_of(section.role, heading, title);
        let heading_place = Place::new(stored.place.section(), 0);
        self.passage.open_section();
        let mut position = 0;
        if field.is_some() || !overflow.is_empty() {
            // Analysed whole, so that positions and pairs of characters run on into the overflow.
            position = self.analyze(&section.heading, NORMAL_WEIGHT);
            let (first, later_tokens) =
                split_tokens(&mut self.tokens, section.heading.len() - overflow.len());
            if let Some(field) = field {
                self.record_heading(&section.heading, heading_place, field);
            }
            if !overflow.is_empty() {
                self.tokens = later_tokens;
                stored.place = self.record_paragraph(overflow, position - first, first, stored);
            }
        }
        for Paragraph { text, weight } in &section.paragraphs {
            // One position stays empty, so that no phrase runs into a paragraph.
            position += 1;
            let weight = weight.map_or(NORMAL_WEIGHT, |weight| scale_code(weight, NORMAL_WEIGHT));
            let length = self.analyze(text, weight);
            stored.place = self.record_paragraph(text, length, position, stored);
            position += length;
        }
        self.store_passage(stored);
        stored.place
    }

    /// Records `self.tokens`, the `length` positions of `text`, from `position` on. `open` is the
    /// passage being filled. Returns the place of the passage that is open afterwards.
    fn record_paragraph(
        &mut self,
        text: &str,
        length: u32,
        position: u32,
        mut open: Passage<'_>,
    ) -> Place {
        self.passage
            .cuts(text, &self.tokens, length, &mut self.cuts);
        for token in &self.tokens {
            let passages = self
                .cuts
                .partition_point(|cut| cut.position <= token.position);
            let place = later_place(open.place, passages as u32);
            let position = (position + token.position) as u8;
            let spelling = &mut self.vocabulary.spellings[token.spelling as usize];
            // One sign alone is punctuation, unless a heading names it.
            if token.kind != FormKind::Chain || spelling.key.len() > 1 {
                spelling.record_token(
                    self.page,
                    place,
                    position,
                    FieldInfo::default(),
                    token.follows_space,
                );
            }
        }
        let mut start = 0;
        for index in 0..self.cuts.len() {
            let end = self.cuts[index].offset;
            self.passage.append(&text[start..end]);
            self.store_passage(open);
            (start, open.place) = (end, later_place(open.place, 1));
        }
        self.passage.append(&text[start..]);
        open.place
    }

    fn store_passage(&mut self, stored: Passage<'_>) {
        let passage = Passage {
            text: self.passage.text.as_bytes(),
            ..stored
        };
        self.text_blocks.push(&passage);
        self.snippet.push(&passage);
        self.passage.text.clear();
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

/// The field that a heading is searched in. A label is not searched.
fn field_of(role: Role, heading: &str, title: &str) -> Option<Field> {
    Some(match role {
        Role::Label => return None,
        Role::Heading(..=1) if title.contains(heading) || heading.contains(title) => {
            Field::TopHeading
        }
        Role::Heading(_) if !names::is_signature(heading) => Field::Heading,
        Role::Heading(_) | Role::Definition => Field::Definition,
    })
}

#[cfg(test)]
mod tests;
