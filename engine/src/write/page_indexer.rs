//! Walks a page's sections, records the place and position of each word, and stores the text.

mod headings;
mod words;

use std::mem::take;

use self::words::Words;
use super::occurrences::Spelling;
use super::passages::{Cut, OpenPassage, later_place, split_at_space, split_tokens};
use super::stored_snippet::StoredSnippet;
use super::synonyms::Synonyms;
use super::table::TableBlock;
use super::text_blocks::TextBlocks;
use super::titles::TitleWord;
use crate::document::{Document, Paragraph, Section};
use crate::format::bytes::Writer;
use crate::format::ids::PageId;
use crate::format::postings::{Field, FieldInfo, Place};
use crate::format::scale::scale_code;
use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::format::text::Passage;

/// The rest of a longer heading is indexed as text.
const MAX_HEADING_BYTES: usize = 400;
const MAX_TITLE_BYTES: usize = 600;
const MAX_LINK_TEXTS: usize = 16;
const MAX_KEYWORDS: usize = 32;

/// Indexes the pages of one run, in order.
pub struct PageIndexer<'a> {
    words: Words<'a>,
    text_blocks: TextBlocks<'a>,
    cuts: Vec<Cut>,
    passage: OpenPassage,
    snippet: StoredSnippet,
    page: PageId,
}

impl<'a> PageIndexer<'a> {
    pub fn new(
        languages: &[String],
        synonyms: &'a Synonyms<'a>,
        text_blocks: TextBlocks<'a>,
    ) -> Self {
        Self {
            words: Words::new(languages, synonyms),
            text_blocks,
            cuts: Vec::new(),
            passage: OpenPassage::default(),
            snippet: StoredSnippet::default(),
            page: PageId(0),
        }
    }

    /// The text and the spellings of all the pages.
    pub fn finish(self) -> (Vec<TableBlock>, impl Iterator<Item = Spelling>) {
        (self.text_blocks.finish(), self.words.into_spellings())
    }

    /// Returns what the title table needs of the page.
    pub fn index(
        &mut self,
        page: PageId,
        language: u8,
        document: &Document,
    ) -> (Vec<TitleWord>, StoredSnippet) {
        (self.page, self.words.language) = (page, language);
        let title = split_at_space(&document.title, MAX_TITLE_BYTES).0;
        self.words.analyze(title, NORMAL_WEIGHT);
        let title_words = headings::title_words(&self.words, title);
        headings::record(&mut self.words, title, page, Place::TITLE, Field::Title);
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
            self.words.analyze(text, NORMAL_WEIGHT);
            headings::record(&mut self.words, text, page, Place::new(section, 0), field);
        }
        (title_words, take(&mut self.snippet))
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
        let field = headings::field_of(section.role, heading, title);
        let heading_place = Place::new(stored.place.section(), 0);
        self.passage.open_section();
        let mut position = 0;
        if field.is_some() || !overflow.is_empty() {
            // Analysed whole, so that positions and pairs of characters run on into the overflow.
            position = self.words.analyze(&section.heading, NORMAL_WEIGHT);
            let (first, later_tokens) = split_tokens(
                &mut self.words.tokens,
                section.heading.len() - overflow.len(),
            );
            if let Some(field) = field {
                headings::record(
                    &mut self.words,
                    &section.heading,
                    self.page,
                    heading_place,
                    field,
                );
            }
            if !overflow.is_empty() {
                self.words.tokens = later_tokens;
                stored.place = self.record_paragraph(overflow, position - first, first, stored);
            }
        }
        for Paragraph { text, weight } in &section.paragraphs {
            // One position stays empty, so that no phrase runs into a paragraph.
            position += 1;
            let weight = weight.map_or(NORMAL_WEIGHT, |weight| scale_code(weight, NORMAL_WEIGHT));
            let length = self.words.analyze(text, weight);
            stored.place = self.record_paragraph(text, length, position, stored);
            position += length;
        }
        self.store_passage(stored);
        stored.place
    }

    /// Records `self.words.tokens`, the `length` positions of `text`, from `position` on. `open` is the
    /// passage being filled. Returns the place of the passage that is open afterwards.
    fn record_paragraph(
        &mut self,
        text: &str,
        length: u32,
        position: u32,
        mut open: Passage<'_>,
    ) -> Place {
        self.passage
            .cuts(text, &self.words.tokens, length, &mut self.cuts);
        for token in &self.words.tokens {
            let passages = self
                .cuts
                .partition_point(|cut| cut.position <= token.position);
            let place = later_place(open.place, passages as u32);
            let position = (position + token.position) as u8;
            let spelling = &mut self.words.vocabulary.spellings[token.spelling as usize];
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

#[cfg(test)]
mod tests;
