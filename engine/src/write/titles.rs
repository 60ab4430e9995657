//! Files the pages with the shortest titles under their titles' words, each with its opening text.
//!
//! A few letters start words in many term blocks, on pages that lie in as many text blocks. One title
//! block has the pages that those letters most likely mean, and all that their hits show.

use std::sync::Arc;

use rayon::prelude::*;

use super::Failure;
use super::lists::Pages;
use super::numbering::Numbering;
use super::table::{Files, TableBlock, TableWriter, separator};
use crate::format::envelope::Deflated;
use crate::format::ids::PageId;
use crate::format::postings::{FieldInfo, Place, Posting};
use crate::format::root::Table;
use crate::format::terms::{Form, NORMAL_WEIGHT, TermBlockWriter, with_tail};
use crate::format::text::{MIN_EXCERPT_BYTES, Passage, Passages, TextBlockWriter};

/// A little more than an excerpt shows.
const OPENING_BYTES: usize = 240;
/// A page whose URL and metadata make its snippet larger is left out.
const MAX_SNIPPET_BYTES: usize = 2000;
/// In each language.
const MAX_PAGES_PER_WORD: usize = 10;
/// The table has one entry for this much text or for each page, whichever is fewer, within `ENTRIES`.
const TEXT_BYTES_PER_ENTRY: usize = 6000;
const ENTRIES: std::ops::RangeInclusive<usize> = 600..=20_000;
/// The snippets of one block, before compression.
const MIN_BLOCK_BYTES: usize = 6000;
const MAX_BLOCKS: usize = 150;

/// A word of a title, and how it stands there.
#[derive(Clone)]
pub struct TitleWord {
    pub key: Box<[u8]>,
    pub diacritics: u16,
    pub field_info: FieldInfo,
}

/// The first passages of the page that is being indexed.
#[derive(Default)]
pub struct StoredSnippet {
    writer: TextBlockWriter,
    text_bytes: usize,
    passages: usize,
}

impl StoredSnippet {
    /// Takes each passage of the page in turn, and keeps those that an excerpt of the first would use.
    pub fn push(&mut self, passage: &Passage<'_>) {
        if self.text_bytes >= MIN_EXCERPT_BYTES || self.passages > 4 {
            return;
        }
        let text = String::from_utf8_lossy(passage.text);
        let (opening, rest) = super::passages::split_at_space(&text, OPENING_BYTES);
        let opening = [opening, if rest.is_empty() { "" } else { "…" }].concat();
        self.writer.push(&Passage {
            text: opening.as_bytes(),
            ..*passage
        });
        self.text_bytes += opening.len();
        self.passages += 1;
    }
}

struct Entry {
    word: TitleWord,
    page: PageId,
    language: u8,
    snippet: Arc<[u8]>,
}

impl Entry {
    /// What the entries that compete for a place have in common.
    fn rivals(&self) -> (&[u8], u8) {
        (&self.word.key, self.language)
    }

    /// The fewer words a title has, the more surely each of them names its page.
    fn preference(&self) -> (u16, PageId, &[u8], u16) {
        let TitleWord {
            key, diacritics, ..
        } = &self.word;
        (
            self.word.field_info.name_words(),
            self.page,
            key,
            *diacritics,
        )
    }
}

/// The best entries of the pages so far.
pub struct Titles {
    entries: Vec<Entry>,
    capacity: usize,
}

impl Titles {
    pub fn new(numbering: &Numbering) -> Self {
        let entries = (numbering.text_bytes / TEXT_BYTES_PER_ENTRY).min(numbering.documents.len());
        Self {
            entries: Vec::new(),
            capacity: entries.clamp(*ENTRIES.start(), *ENTRIES.end()),
        }
    }

    pub fn add(
        &mut self,
        page: PageId,
        language: u8,
        words: Vec<TitleWord>,
        snippet: StoredSnippet,
    ) {
        if snippet.writer.block.len() <= MAX_SNIPPET_BYTES {
            let snippet: Arc<[u8]> = snippet.writer.block.into();
            self.keep(words.into_iter().map(|word| Entry {
                word,
                page,
                language,
                snippet: snippet.clone(),
            }));
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.keep(other.entries);
    }

    fn keep(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        if self.entries.len() > 2 * self.capacity {
            self.trim();
        }
    }

    /// What goes could never come back, so it does not matter when this is called.
    fn trim(&mut self) {
        let entries = &mut self.entries;
        entries.sort_by(|a, b| (a.rivals(), a.preference()).cmp(&(b.rivals(), b.preference())));
        let mut pages = 1;
        entries.dedup_by(|entry, kept| {
            if entry.rivals() != kept.rivals() {
                pages = 0;
            } else if entry.page == kept.page {
                return true;
            }
            pages += 1;
            pages > MAX_PAGES_PER_WORD
        });
        entries.sort_by(|a, b| a.preference().cmp(&b.preference()));
        entries.truncate(self.capacity);
    }

    pub fn write(mut self, files: &Files<'_>) -> Result<Table, Failure> {
        self.trim();
        let entries = &mut self.entries[..];
        entries.sort_by(|a, b| {
            (&a.word.key, a.word.diacritics, a.page).cmp(&(&b.word.key, b.word.diacritics, b.page))
        });
        let bytes = |entries: &[Entry]| {
            entries
                .iter()
                .map(|entry| entry.snippet.len())
                .sum::<usize>()
        };
        let block_bytes = bytes(entries).div_ceil(MAX_BLOCKS).max(MIN_BLOCK_BYTES);
        let (mut ranges, mut start, mut end, mut filled) = (Vec::new(), 0, 0, 0);
        for same_key in entries.chunk_by(|a, b| a.word.key == b.word.key) {
            end += same_key.len();
            filled += bytes(same_key);
            if filled >= block_bytes || end == entries.len() {
                ranges.push(start..end);
                (start, filled) = (end, 0);
            }
        }
        let block = |range: std::ops::Range<usize>| {
            let previous = entries[..range.start].last();
            let key = previous.map_or(&[][..], |previous| {
                separator(&previous.word.key, &entries[range.start].word.key)
            });
            TableBlock {
                key: Some(key.to_vec()),
                content: Deflated::new(&encode_block(&entries[range]), 7),
                positions: None,
            }
        };
        let mut table = TableWriter::titles(files);
        table.extend(ranges.into_par_iter().map(block).collect())?;
        table.finish()
    }
}

/// A term block of the words, whose tail is a text block of the snippets.
fn encode_block(entries: &[Entry]) -> Vec<u8> {
    let mut terms = TermBlockWriter::default();
    let is_same_word =
        |a: &Entry, b: &Entry| (&a.word.key, a.word.diacritics) == (&b.word.key, b.word.diacritics);
    for same_word in entries.chunk_by(is_same_word) {
        let posting = |entry: &Entry| Posting {
            page: entry.page,
            place: Place::TITLE,
            count: 1,
            field_info: entry.word.field_info,
        };
        let postings: Vec<Posting> = same_word.iter().map(posting).collect();
        let TitleWord {
            key, diacritics, ..
        } = &same_word[0].word;
        let form = Form {
            opens_group: true,
            diacritics: *diacritics,
            weight: NORMAL_WEIGHT,
            group_doc_freq: postings.len() as u32,
            ..Form::default()
        };
        let pages = Pages {
            postings: &postings,
            positions: &[],
        };
        let (list, form, _) = pages.encode(form, false);
        terms.push(key, &form, &list, &[]);
    }
    let mut by_page: Vec<&Entry> = entries.iter().collect();
    by_page.sort_by_key(|entry| entry.page);
    by_page.dedup_by_key(|entry| entry.page);
    let mut snippets = TextBlockWriter::default();
    for passage in by_page
        .iter()
        .flat_map(|entry| Passages::new(&entry.snippet))
    {
        snippets.push(&passage);
    }
    with_tail(&terms.finish().0, &snippets.block)
}
