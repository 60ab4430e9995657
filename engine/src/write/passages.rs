//! Cuts a section's paragraphs into passages, and passages into text blocks.

use super::invert::Found;
use super::table::TableBlock;
use crate::format::directory::passage_key;
use crate::format::envelope::Deflated;
use crate::format::text::{Passage, TextBlockWriter};

/// Positions are stored modulo 256, so two passages in a row must have fewer than that.
const MAX_POSITIONS: u32 = 120;
/// A passage ends before the first word that starts past this many bytes.
const USUAL_MAX_BYTES: usize = 1400;
/// Only a giant word or run of signs is cut off here.
const MAX_BYTES: usize = 2000;
/// Only a block this large repeats enough of itself to repay a higher level of compression.
const LARGE_BLOCK_BYTES: usize = 24_000;
const WINDOW_BITS: u8 = 15;

/// Where a new passage starts in a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub position: u32,
    pub offset: usize,
}

/// The passage that is being filled.
#[derive(Default)]
pub struct OpenPassage {
    pub text: String,
    positions: u32,
}

impl OpenPassage {
    /// Where passages start in a paragraph that has `tokens` at `length` positions.
    pub fn cuts(&mut self, text: &str, tokens: &[Found], length: u32, cuts: &mut Vec<Cut>) {
        cuts.clear();
        let mut start = Cut {
            position: 0,
            offset: 0,
        };
        let mut taken_bytes = self.text.len();
        let fits =
            self.positions + length < MAX_POSITIONS && taken_bytes + text.len() <= USUAL_MAX_BYTES;
        if !fits && (self.positions >= MAX_POSITIONS / 3 || taken_bytes >= USUAL_MAX_BYTES / 3) {
            cuts.push(start);
            (self.positions, taken_bytes) = (0, 0);
        }
        let (mut sentence, mut space, mut next_position) = (None, None, 0);
        for token in tokens.iter().take(if fits { 0 } else { usize::MAX }) {
            if token.position < next_position {
                continue;
            }
            next_position = token.position + 1;
            let here = Cut {
                position: token.position,
                offset: token.start as usize,
            };
            let filled = self.positions + here.position - start.position;
            if filled >= MAX_POSITIONS / 2 {
                let before = &text[..here.offset];
                if before
                    .strip_suffix(' ')
                    .is_some_and(|before| before.ends_with(['.', '!', '?']))
                    || before.ends_with('。')
                {
                    sentence = Some(here);
                } else if before.ends_with(' ') {
                    space = Some(here);
                }
            }
            let too_many_bytes = taken_bytes + here.offset - start.offset > USUAL_MAX_BYTES;
            if too_many_bytes || filled >= MAX_POSITIONS - 1 {
                start = sentence
                    .or(space)
                    .filter(|cut| here.offset - cut.offset <= USUAL_MAX_BYTES / 2)
                    .unwrap_or(here);
                cuts.push(start);
                (self.positions, taken_bytes, sentence, space) = (0, 0, None, None);
            }
        }
        // One position is left empty, so that no phrase runs from one paragraph into the next.
        self.positions += length - start.position + 1;
    }

    pub fn append(&mut self, text: &str) {
        let text = text.trim_end();
        if !text.is_empty() && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text
            .push_str(&text[..text.floor_char_boundary(MAX_BYTES)]);
    }

    pub fn open_section(&mut self) {
        self.positions = 0;
    }
}

/// The start of `text` that fits, and the rest.
pub fn split_at_space(text: &str, max_bytes: usize) -> (&str, &str) {
    if text.len() <= max_bytes {
        return (text, "");
    }
    let end = text.floor_char_boundary(max_bytes);
    // In a script without spaces, the last one may be far back.
    let space = text[..end].rfind(' ').filter(|&space| space >= end / 2);
    let (head, rest) = text.split_at(space.unwrap_or(end));
    (head, rest.trim_start())
}

/// Fills text blocks with passages.
pub struct TextBlocks<'a> {
    compression_dictionary: &'a [u8],
    compressor: zlib_rs::Deflate,
    block_bytes: usize,
    writer: TextBlockWriter,
    first_key: [u8; 8],
    /// What the block holds, apart from what it repeats from the block before.
    new_bytes: usize,
    blocks: Vec<TableBlock>,
}

impl<'a> TextBlocks<'a> {
    pub fn new(block_bytes: usize, compression_dictionary: &'a [u8]) -> Self {
        Self {
            compression_dictionary,
            compressor: zlib_rs::Deflate::new(
                if block_bytes < LARGE_BLOCK_BYTES {
                    5
                } else {
                    7
                },
                false,
                WINDOW_BITS,
            ),
            block_bytes,
            writer: TextBlockWriter::default(),
            first_key: [0; 8],
            new_bytes: 0,
            blocks: Vec::new(),
        }
    }

    pub fn push(&mut self, passage: &Passage<'_>) {
        // Each block repeats its pages' metadata, which must not outweigh their text.
        if self.new_bytes >= self.block_bytes.max(passage.meta.len()) {
            self.close_block();
        }
        if self.writer.block.is_empty() {
            self.first_key = passage_key(passage.page, passage.place);
        }
        self.writer.push(passage);
        self.new_bytes += passage.text.len();
        if passage.place.slot() == 1 {
            self.new_bytes += passage.heading.len() + passage.anchor.len();
        }
        if passage.place == crate::format::postings::Place::FIRST_PASSAGE {
            self.new_bytes += passage.title.len() + passage.url.len();
        }
    }

    fn close_block(&mut self) {
        let content = Deflated::with_dictionary(
            &std::mem::take(&mut self.writer).block,
            self.compression_dictionary,
            &mut self.compressor,
        );
        self.blocks.push(TableBlock {
            key: Some(self.first_key.to_vec()),
            content,
            positions: None,
        });
        self.new_bytes = 0;
    }

    pub fn finish(mut self) -> Vec<TableBlock> {
        if !self.writer.block.is_empty() {
            self.close_block();
        }
        self.blocks
    }
}
