//! Fills text blocks with passages, and compresses them.

use super::table::TableBlock;
use crate::format::directory::passage_key;
use crate::format::envelope::Deflated;
use crate::format::text::{Passage, TextBlockWriter};

/// A higher level of compression saves bytes only in blocks of at least this size.
const LARGE_BLOCK_BYTES: usize = 24_000;
const WINDOW_BITS: u8 = 15;

/// The text blocks of one run.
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
        // Each block repeats its pages' metadata, so it holds at least as much text as metadata.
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
