//! What a page says, as a flat list of blocks over one string.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use timra_engine::document::Role;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::date::Statements;
use crate::{Refusal, limits, text};

/// Values travel with every hit, so of a longer one only the start is kept.
pub(crate) const VALUE_BYTES: usize = 2000;

/// The names of filters and sort fields are in the index's root, which every visitor downloads.
const NAME_BYTES: usize = 200;

/// Pairs of name and value.
pub(crate) type Values = Vec<(String, String)>;

/// The text and metadata of a page. All of it is [clean](crate::clean).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Content {
    /// The title as written, site name included. May be empty.
    pub title: String,
    /// The summary that the page gives of itself. May be empty.
    pub description: String,
    /// The keywords and authors that the page names for itself. Each may be a list with commas.
    pub keywords: Vec<String>,
    /// The primary language subtag, or empty when there is no text to tell it from.
    pub language: String,
    /// Values returned with a hit. Names are unique.
    pub meta: Vec<(String, String)>,
    /// Values to filter by.
    pub filters: Vec<(String, String)>,
    /// Values to sort by. Names are unique.
    pub sort: Vec<(String, String)>,
    /// Whether the owner chose the title for search, so that it is to stay as it is.
    pub(crate) title_is_final: bool,
    pub(crate) language_is_declared: bool,
    /// Empty once the page is dated.
    pub(crate) dates: Statements,
    /// The text that gave its date, where that may be a clock or a stamp that all pages have.
    pub(crate) date_wording: Option<String>,
    pub(crate) scope: Scope,
    /// The text and anchors of all blocks.
    #[serde(deserialize_with = "text::deserialize_long")]
    pub(crate) text: String,
    pub(crate) blocks: Vec<Block>,
    /// The runs of blocks that make up one element and may be a menu, inner before outer.
    pub(crate) groups: Vec<Range<u32>>,
}

/// How the content was told from the rest of the page, from the least to the most certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Scope {
    /// It was not: the site's template may still be in it.
    Body,
    /// By a `<main>` landmark.
    Landmark,
    /// By `data-timra-body`.
    Marked,
    /// By the `content` selector, or because a file or record is nothing but content.
    #[default]
    Exact,
}

/// A heading or a paragraph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Block {
    pub text: Range<u32>,
    /// Of a heading: its URL fragment, not yet percent-encoded.
    pub anchor: Range<u32>,
    /// `None` for a paragraph.
    pub role: Option<Role>,
    /// Whether it is written as a heading and leads to another page, as a teaser's title does.
    pub is_linked_heading: bool,
    pub weight: Option<f32>,
    /// Whether nearly all of it is link text.
    pub is_link: bool,
    /// A hash of the name of the other page that its opening link leads to, or 0.
    pub target: u32,
    /// Whether it stands by the page's heading, where it is the site's notice if it repeats.
    pub may_be_notice: bool,
    pub position: Position,
}

/// Where a block stands in the markup of a page whose template is still to be found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    /// A hash of the names of the elements around it, to compare between pages.
    pub path: u32,
    /// Equal within a page for elements of one name and class in one parent, with no rule between.
    pub series: u32,
}

impl Content {
    /// The text of each heading and paragraph.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|block| self.slice(&block.text))
    }

    pub(crate) fn slice(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }

    /// Cleans `raw` into the shared string, and leaves it empty.
    pub(crate) fn store(&mut self, raw: &mut Vec<u8>) -> Range<u32> {
        let start = self.text.len() as u32;
        text::push_clean(&mut self.text, raw);
        start..self.text.len() as u32
    }

    /// Copies text into the shared string as it is.
    pub(crate) fn store_verbatim(&mut self, text: &str) -> Range<u32> {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        start..self.text.len() as u32
    }

    /// Adds a paragraph, unless it is blank.
    pub(crate) fn push_paragraph(&mut self, raw: &str) {
        self.push(None, raw, "");
    }

    /// Opens a section, unless its heading is blank.
    pub(crate) fn push_heading(&mut self, role: Role, raw: &str, anchor: &str) {
        self.push(Some(role), raw, anchor);
    }

    fn push(&mut self, role: Option<Role>, raw: &str, anchor: &str) {
        let text = self.store(&mut raw.as_bytes().to_vec());
        if !text.is_empty() {
            let anchor = self.store_verbatim(anchor);
            self.blocks.push(Block {
                text,
                anchor,
                role,
                ..Block::default()
            });
        }
    }

    /// Adds plain text, whose paragraphs end at blank lines.
    pub(crate) fn push_plain_text(&mut self, text: &str) {
        let (mut start, mut end) = (0, 0);
        for line in text.split_inclusive('\n') {
            end += line.len();
            if line.trim().is_empty() || end == text.len() {
                self.push_paragraph(&text[start..end]);
                start = end;
            }
        }
    }

    /// Cleans and adds an owner's values. Of two for one name the later counts, except in filters.
    pub(crate) fn add_values(&mut self, meta: Values, filters: Values, sort: Values) {
        for (list, values) in [
            (&mut self.meta, meta),
            (&mut self.filters, filters),
            (&mut self.sort, sort),
        ] {
            for (name, value) in values {
                let (name, value) = (text::clean(&name), text::clean(&value));
                if !name.is_empty() && !value.is_empty() {
                    let name = text::shorten(&name, NAME_BYTES).to_owned();
                    list.push((name, text::shorten(&value, VALUE_BYTES).to_owned()));
                }
            }
        }
        for values in [&mut self.meta, &mut self.sort] {
            values.reverse();
            values.sort_by(|a, b| a.0.cmp(&b.0));
            values.dedup_by(|a, b| a.0 == b.0);
        }
        self.filters.sort();
        self.filters.dedup();
        if let Some(place) = self.meta.iter().position(|(name, _)| name == "title") {
            self.title = self.meta.remove(place).1;
            self.title_is_final = true;
        }
    }

    /// Makes the page show the day of `value` and sort by its time, unless it has a date already.
    pub(crate) fn offer_date(&mut self, value: &str) {
        let chosen = self.meta.iter().find(|(name, _)| name == "date");
        let chosen = chosen.and_then(|(_, date)| text::iso_date(date));
        let date = match (chosen, text::iso_date(value)) {
            // The offer may add a time to the chosen day.
            (Some(chosen), Some(offered)) if offered.starts_with(&chosen) => offered,
            (Some(date), _) | (None, Some(date)) => date,
            (None, None) => return,
        };
        self.set_date(&date);
    }

    /// [`Self::offer_date`], for ISO 8601 or a month such as `2026-12`.
    pub(crate) fn set_date(&mut self, date: &str) {
        let day = date.split('T').next().unwrap_or_default();
        for (values, value) in [(&mut self.meta, day), (&mut self.sort, date)] {
            if values.iter().all(|(name, _)| name != "date") {
                values.push(("date".to_owned(), value.to_owned()));
            }
        }
    }

    pub(crate) fn check_sections(&self) -> Result<(), Refusal> {
        let sections = self.blocks.iter().filter(|block| block.role.is_some());
        if sections.count() > limits::SECTIONS {
            return Err(Refusal::TooManySections);
        }
        Ok(())
    }

    pub(crate) fn remove_anchors(&mut self) {
        for block in &mut self.blocks {
            block.anchor = 0..0;
        }
    }

    /// A hash of all that a search can tell apart, whatever the markup around it.
    pub(crate) fn fingerprint(&self) -> u64 {
        let filters = self.filters.iter().flat_map(|(name, value)| [name, value]);
        let labels = [&self.title, &self.language].into_iter().chain(filters);
        let blocks = self.blocks.iter().map(|block| self.slice(&block.text));
        let texts = labels.map(String::as_str).chain(blocks);
        texts.fold(0, |hash, text| xxh3_64_with_seed(text.as_bytes(), hash))
    }
}
