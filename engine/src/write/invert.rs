//! Analyses one run of pages into text blocks and postings.

use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::columns::Columns;
use super::numbering::Numbering;
use super::passages::{Cut, OpenPassage, TextBlocks, split_at_space};
use super::spill::{Kept, Spill};
use super::synonyms::Synonyms;
use super::table::TableBlock;
use super::titles::{StoredSnippet, TitleWord, Titles};
use super::vocabulary::{Spelling, Variant, Vocabulary};
use super::{Corpus, Failure, Settings, names};
use crate::Host;
use crate::analysis::is_spelt;
use crate::analysis::{Analyzer, Case, Token, TokenKind, stop_words};
use crate::document::{Document, Role, Section};
use crate::format::bytes::Writer;
use crate::format::ids::PageId;
use crate::format::postings::{Field, FieldInfo, Place};
use crate::format::root::scale_code;
use crate::format::terms::{FormKind, NORMAL_WEIGHT};
use crate::format::text::Passage;

/// The rest of a longer heading is indexed as text.
const MAX_HEADING_BYTES: usize = 400;
const MAX_TITLE_BYTES: usize = 600;
const MAX_SECTIONS: usize = 1 << 22;
const LAST_SLOT: u32 = 255;
const MAX_LINK_TEXTS: usize = 16;
/// Postings are split by stem into shards of about this much text, each merged on its own.
const SHARD_BYTES: usize = 2 << 20;

/// A token, with the number of its spelling.
#[derive(Clone, Copy)]
pub struct Found {
    pub spelling: u32,
    pub position: u32,
    pub start: u32,
    pub end: u32,
    pub kind: FormKind,
    pub case: Case,
}

/// One run's postings, shard after shard.
pub struct Share {
    pub records: Kept,
    pub shard_starts: Vec<usize>,
}

/// All that a run of pages gives.
pub struct Run {
    pub text_blocks: Vec<TableBlock>,
    pub columns: Columns,
    pub titles: Titles,
    pub share: Share,
}

pub struct Inverter<'a> {
    corpus: &'a dyn Corpus,
    numbering: &'a Numbering,
    synonyms: Synonyms<'a>,
    text_block_bytes: usize,
    compression_dictionary: &'a [u8],
    spill: &'a Spill<'a>,
}

impl<'a> Inverter<'a> {
    pub fn new(
        corpus: &'a dyn Corpus,
        numbering: &'a Numbering,
        settings: &'a Settings,
        text_block_bytes: usize,
        compression_dictionary: &'a [u8],
        spill: &'a Spill<'a>,
    ) -> Self {
        let synonyms = Synonyms::new(&settings.synonyms, &numbering.languages);
        Self {
            corpus,
            numbering,
            synonyms,
            text_block_bytes,
            compression_dictionary,
            spill,
        }
    }

    pub fn invert(&self, pages: Range<u32>) -> Result<Run, Failure> {
        let mut indexer = PageIndexer {
            synonyms: &self.synonyms,
            analyzer: Analyzer::new(Host::NATIVE),
            vocabulary: Vocabulary::new(&self.numbering.languages),
            highlights: HashMap::default(),
            text_blocks: TextBlocks::new(self.text_block_bytes, self.compression_dictionary),
            tokens: Vec::new(),
            cuts: Vec::new(),
            passage: OpenPassage::default(),
            snippet: StoredSnippet::default(),
            title_words: Vec::new(),
            page: PageId(0),
            language: 0,
        };
        let mut columns = Columns::default();
        let mut titles = Titles::new(self.numbering);
        for page in pages.map(PageId) {
            let document = self
                .corpus
                .document(self.numbering.documents[page.index()] as usize)?;
            if document.sections.len() > MAX_SECTIONS {
                return Err(format!(
                    "{} has more than {MAX_SECTIONS} sections: split or exclude it",
                    document.url
                )
                .into());
            }
            (indexer.page, indexer.language) = (page, self.numbering.class(page).language);
            indexer.index(&document);
            titles.add(
                page,
                indexer.language,
                take(&mut indexer.title_words),
                take(&mut indexer.snippet),
            );
            columns.add(page, document);
        }

        let mut shards =
            vec![Vec::new(); (self.numbering.text_bytes / SHARD_BYTES).clamp(16, 1024)];
        for spelling in indexer
            .vocabulary
            .spellings
            .into_iter()
            .chain(indexer.highlights.into_values())
        {
            let shard = xxh3_64(&spelling.stem) % shards.len() as u64;
            spelling.write(&mut shards[shard as usize]);
        }
        let mut shard_starts = vec![0];
        shards.iter().for_each(|shard| {
            shard_starts.push(shard_starts[shard_starts.len() - 1] + shard.len())
        });
        let share = Share {
            records: self.spill.keep(&shards.concat())?,
            shard_starts,
        };
        Ok(Run {
            text_blocks: indexer.text_blocks.finish(),
            columns,
            titles,
            share,
        })
    }
}

/// Records where each word of a page stands, and stores the page's text.
struct PageIndexer<'a> {
    synonyms: &'a Synonyms<'a>,
    analyzer: Analyzer,
    vocabulary: Vocabulary,
    highlights: HashMap<(u32, u32), Spelling>,
    text_blocks: TextBlocks<'a>,
    tokens: Vec<Found>,
    cuts: Vec<Cut>,
    passage: OpenPassage,
    snippet: StoredSnippet,
    title_words: Vec<TitleWord>,
    page: PageId,
    language: u8,
}

impl PageIndexer<'_> {
    fn index(&mut self, document: &Document) {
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
        // Every page has a passage, as a hit is read from one.
        let blank = [Section::default()];
        for section in if document.sections.is_empty() {
            &blank[..]
        } else {
            &document.sections
        } {
            stored.place = self.index_section(section, title, stored);
        }
        let link_texts = document
            .link_texts
            .iter()
            .filter(|text| !document.title.contains(*text));
        for (section, text) in (stored.place.section() + 1..).zip(link_texts.take(MAX_LINK_TEXTS)) {
            self.index_heading(
                split_at_space(text, MAX_HEADING_BYTES).0,
                Place::new(section, 0),
                Field::Link,
            );
        }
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
        let length = analyzer.tokenize(text, &mut |token| {
            let kind = match token.kind {
                TokenKind::Word => FormKind::Word,
                TokenKind::Part => FormKind::Part,
                TokenKind::Chain => FormKind::Chain,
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
            tokens.push(Found {
                spelling,
                position: token.position,
                start,
                end,
                kind,
                case: token.case,
            });
        });
        self.synonyms.expand(
            tokens,
            *language,
            analyzer,
            vocabulary,
            &mut self.highlights,
        );
        length
    }

    fn index_heading(&mut self, heading: &str, place: Place, field: Field) -> u32 {
        let length = self.analyze(heading, NORMAL_WEIGHT);
        for (token, field_info) in
            self.tokens
                .iter()
                .zip(names::field_infos(heading, &self.tokens, field))
        {
            let spelling = &mut self.vocabulary.spellings[token.spelling as usize];
            // Links lift a page for its own words, and never make it a hit with nothing to show.
            if field != Field::Link || spelling.occurs_in(self.page) {
                spelling.record(self.page, place, token.position as u8, field_info);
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
        // A Vietnamese query keeps all of its words.
        if field != Field::Link && self.vocabulary.stems.has_stemmer(self.language) {
            self.index_stop_word_pairs(place, field);
        }
        length
    }

    fn index_stop_word_pairs(&mut self, place: Place, field: Field) {
        self.tokens.retain(|token| token.kind == FormKind::Word);
        for [first, second] in self.tokens.array_windows() {
            let key_of = |token: &Found| &self.vocabulary.spellings[token.spelling as usize].key;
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
        let field = match section.role {
            Role::Label => None,
            Role::Heading(..=1) if title.contains(heading) || heading.contains(title) => {
                Some(Field::TopHeading)
            }
            Role::Heading(..=2) => Some(Field::Major),
            Role::Heading(_) => Some(Field::Minor),
            Role::Definition => Some(Field::Definition),
        };
        let heading_place = Place::new(stored.place.section(), 0);
        let mut position =
            field.map_or(0, |field| self.index_heading(heading, heading_place, field)) + 1;

        self.passage.open_section();
        let paragraphs = section
            .paragraphs
            .iter()
            .map(|paragraph| (paragraph.text.as_str(), paragraph.weight));
        for (text, weight) in (!overflow.is_empty())
            .then_some((overflow, None))
            .into_iter()
            .chain(paragraphs)
        {
            let length = self.analyze(
                text,
                weight.map_or(NORMAL_WEIGHT, |weight| scale_code(weight, NORMAL_WEIGHT)),
            );
            self.passage
                .cuts(text, &self.tokens, length, &mut self.cuts);
            for token in &self.tokens {
                let passages = self
                    .cuts
                    .partition_point(|cut| cut.position <= token.position);
                let place = later_place(stored.place, passages as u32);
                let spelling = &mut self.vocabulary.spellings[token.spelling as usize];
                spelling.record(
                    self.page,
                    place,
                    (position + token.position) as u8,
                    FieldInfo::default(),
                );
            }
            position += length + 1;
            let mut offset = 0;
            for index in 0..self.cuts.len() {
                let end = self.cuts[index].offset;
                self.passage
                    .append(&text[std::mem::replace(&mut offset, end)..end]);
                self.store_passage(stored);
                stored.place = later_place(stored.place, 1);
            }
            self.passage.append(&text[offset..]);
        }
        self.store_passage(stored);
        stored.place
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

/// A section with too many passages goes on as the next section.
fn later_place(place: Place, passages: u32) -> Place {
    match place.slot() + passages {
        slot @ ..=LAST_SLOT => Place::new(place.section(), slot),
        slot => Place::new(
            place.section() + (slot - 1) / LAST_SLOT,
            (slot - 1) % LAST_SLOT + 1,
        ),
    }
}
