//! The opening of a page, which a title block stores so that its hit needs no text block.

use super::passages::split_at_space;
use crate::format::text::{MIN_EXCERPT_BYTES, Passage, TextBlockWriter};

/// A little more than an excerpt shows.
const OPENING_BYTES: usize = 240;

/// The first passages of the page that is being indexed.
#[derive(Default)]
pub struct StoredSnippet {
    writer: TextBlockWriter,
    text_bytes: usize,
    passages: usize,
}

impl StoredSnippet {
    /// The passages kept, as a text block.
    pub fn into_block(self) -> Vec<u8> {
        self.writer.block
    }

    /// Takes each passage of the page in turn, and keeps those that an excerpt of the first would use.
    pub fn push(&mut self, passage: &Passage<'_>) {
        if self.text_bytes >= MIN_EXCERPT_BYTES || self.passages > 4 {
            return;
        }
        let text = String::from_utf8_lossy(passage.text);
        let (opening, rest) = split_at_space(&text, OPENING_BYTES);
        let opening = [opening, if rest.is_empty() { "" } else { "…" }].concat();
        self.writer.push(&Passage {
            text: opening.as_bytes(),
            ..*passage
        });
        self.text_bytes += opening.len();
        self.passages += 1;
    }
}
