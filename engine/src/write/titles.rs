//! Files the pages with the shortest titles under their titles' words, each with its opening text.
//!
//! A short prefix would need many term blocks and text blocks. One title block has its likeliest
//! pages, with all that their hits show.

use std::sync::Arc;

use rayon::prelude::*;

use super::files::Files;
use super::io::Failure;
use super::lists::Pages;
use super::numbering::Numbering;
use super::stored_snippet::StoredSnippet;
use super::table::{TableBlock, TableWriter, separator};
use crate::format::envelope::Deflated;
use crate::format::ids::PageId;
use crate::format::postings::{FieldInfo, Place, Posting};
use crate::format::root::Table;
use crate::format::terms::{Form, NORMAL_WEIGHT, TermBlockWriter, with_tail};
use crate::format::text::{Passages, TextBlockWriter};

/// A page whose URL and metadata make its snippet larger is left out.
const MAX_SNIPPET_BYTES: usize = 2000;
/// Counted in each language apart.
const MAX_PAGES_PER_WORD: usize = 10;
/// The table has one entry for this much text or for each page, whichever is fewer, within `ENTRIES`.
const TEXT_BYTES_PER_ENTRY: usize = 6000;
const ENTRIES: std::ops::RangeInclusive<usize> = 600..=20_000;
/// The snippets of one block, before compression.
const MIN_BLOCK_BYTES: usize = 6000;
const MAX_BLOCKS: usize = 150;

/// A word of a title, and its role there.
#[derive(Clone)]
pub struct TitleWord {
    pub key: Box<[u8]>,
    pub diacritics: u16,
    pub field_info: FieldInfo,
}

struct Entry {
    word: TitleWord,
    page: PageId,
    language: u8,
    snippet: Arc<[u8]>,
}

impl Entry {
    /// [`MAX_PAGES_PER_WORD`] applies to the entries that share this.
    fn word_and_language(&self) -> (&[u8], u8) {
        (&self.word.key, self.language)
    }

    /// Lower is kept first: a word of a short title is more likely to be a query for its page.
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
        let snippet = snippet.into_block();
        if snippet.len() <= MAX_SNIPPET_BYTES {
            let snippet: Arc<[u8]> = snippet.into();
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

    /// Drops the entries past either limit. Later entries can only push these further down, so
    /// the final table is the same however often this runs.
    fn trim(&mut self) {
        let entries = &mut self.entries;
        entries.sort_by(|a, b| {
            (a.word_and_language(), a.preference()).cmp(&(b.word_and_language(), b.preference()))
        });
        let mut pages = 1;
        entries.dedup_by(|entry, kept| {
            if entry.word_and_language() != kept.word_and_language() {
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
