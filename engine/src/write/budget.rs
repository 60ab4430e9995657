//! Sizes blocks so that an index stays within the number of files that static hosts allow.

use super::settings::Sizes;
use crate::format::directory::BLOCKS_PER_DIRECTORY;

/// Past this many blocks in a file, blocks are made larger instead, which keeps directories few.
const USUAL_MAX_BLOCKS_PER_FILE: usize = 64;

/// How large a table's blocks are, and how many share a file.
pub struct Shape {
    pub block_bytes: usize,
    pub blocks_per_file: u32,
}

/// How many files each table may have.
pub struct FileBudget {
    pub sizes: Sizes,
    limit: usize,
    text: usize,
    /// On a large site, one block with postings and positions is a smaller download than two
    /// blocks of twice the size, which the same number of files would need.
    pub prefers_inline_positions: bool,
}

impl FileBudget {
    pub fn new(pages: usize, text_bytes: usize, sizes: &Sizes) -> Self {
        // Small blocks compress badly, so they grow to half a mean page, within bounds.
        let half_page = text_bytes / pages.max(1) / 2;
        let is_large = pages > sizes.small_site_pages;
        let limit = sizes.files * if is_large { 3 } else { 1 };
        Self {
            sizes: Sizes {
                text_block: half_page.clamp(sizes.text_block, sizes.text_block * 7 / 2),
                term_block: half_page.clamp(sizes.term_block, sizes.term_block * 5 / 2),
                ..*sizes
            },
            limit,
            text: limit * if is_large { 64 } else { 69 } / 100,
            prefers_inline_positions: is_large,
        }
    }

    /// The files left for terms and positions, after a reserve for the runtime's.
    pub fn terms(&self, files_written: usize) -> usize {
        let reserve = self.sizes.files.div_ceil(200);
        self.limit.saturating_sub(files_written + reserve)
    }

    pub fn text_shape(&self, bytes: usize) -> Shape {
        self.shape(bytes, self.sizes.text_block, self.text)
    }

    pub fn terms_shape(&self, bytes: usize, files: usize) -> Shape {
        self.shape(bytes, self.sizes.term_block, files)
    }

    fn shape(&self, bytes: usize, least_block: usize, files: usize) -> Shape {
        let block_bytes = bytes.div_ceil(files).max(least_block);
        if block_bytes <= self.sizes.shared_block * 4 {
            return Shape {
                block_bytes,
                blocks_per_file: 1,
            };
        }
        let block_bytes = self
            .sizes
            .shared_block
            .max(bytes / Self::shared(files) / USUAL_MAX_BLOCKS_PER_FILE + 1);
        Shape {
            block_bytes,
            blocks_per_file: Self::blocks_per_file(bytes.div_ceil(block_bytes), files),
        }
    }

    /// How many blocks must share a file for all of them, and their directories, to fit in `files`.
    pub fn blocks_per_file(blocks: usize, files: usize) -> u32 {
        (blocks.div_ceil(Self::shared(files)).next_power_of_two() as u32)
            .clamp(2, BLOCKS_PER_DIRECTORY)
    }

    fn shared(files: usize) -> usize {
        (files * 3 / 4).max(1)
    }
}
