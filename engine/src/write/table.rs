//! Puts a table's blocks into files, within the number of files that static hosts allow.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Failure, Output, Sizes};
use crate::format::bytes::shared_length;
use crate::format::directory::{BLOCKS_PER_DIRECTORY, Directory, KeyCoding, encode_keys};
use crate::format::envelope::{BlockId, BuildId, Deflated, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::Table;

/// Blocks grow rather than share a file with more than this, which keeps directories few.
const USUAL_MAX_BLOCKS_PER_FILE: usize = 64;

/// Seals blocks and hands them to the output.
pub struct Files<'a> {
    output: &'a dyn Output,
    build: BuildId,
    count: AtomicUsize,
}

impl<'a> Files<'a> {
    pub fn new(output: &'a dyn Output, build: BuildId) -> Self {
        Self {
            output,
            build,
            count: AtomicUsize::new(0),
        }
    }

    /// Writes a block that has a file to itself.
    pub fn write(&self, id: BlockId, block: Deflated) -> Result<(), Failure> {
        self.store(&id.file_name(1), &self.seal(id, block))
    }

    pub fn seal(&self, id: BlockId, block: Deflated) -> Vec<u8> {
        let sealed = block.seal(id, &self.build);
        self.output.observe(id, &sealed);
        sealed
    }

    pub fn store(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        self.count.fetch_add(1, Ordering::Relaxed);
        self.output.write(name, bytes)
    }
}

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
    /// Where files are scarce, one smaller block with both costs a visitor less than two large ones.
    pub prefers_inline_positions: bool,
}

impl FileBudget {
    pub fn new(pages: usize, text_bytes: usize, sizes: &Sizes) -> Self {
        // Small blocks compress badly, and half a page is still little to fetch for a hit.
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

    /// Terms and positions come last, and have all the files that are left but for the runtime's.
    pub fn terms(&self, files: &Files<'_>) -> usize {
        let reserve = self.sizes.files.div_ceil(200);
        self.limit
            .saturating_sub(files.count.load(Ordering::Relaxed) + reserve)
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

/// One block of a table.
pub struct TableBlock {
    /// Its first key. The blocks of long lists have none, and come last.
    pub key: Option<Vec<u8>>,
    pub content: Deflated,
    pub positions: Option<Deflated>,
}

/// The shortest start of `key` that sorts after `previous`.
pub fn separator<'a>(previous: &[u8], key: &'a [u8]) -> &'a [u8] {
    &key[..=shared_length(previous, key)]
}

/// Numbers blocks as they come, and writes each file once it is full.
pub struct TableWriter<'a> {
    files: &'a Files<'a>,
    kind: Kind,
    directory_kind: Kind,
    coding: KeyCoding,
    blocks_per_file: u32,
    keys: Vec<Vec<u8>>,
    lengths: [Vec<u32>; 2],
    pending: Vec<TableBlock>,
}

impl<'a> TableWriter<'a> {
    pub fn text(files: &'a Files<'a>, blocks_per_file: u32) -> Self {
        let (kind, directory_kind) = (Kind::Text, Kind::TextDirectory);
        Self {
            kind,
            directory_kind,
            coding: KeyCoding::Passages,
            ..Self::terms(files, blocks_per_file)
        }
    }

    pub fn spelling(files: &'a Files<'a>) -> Self {
        Self {
            kind: Kind::Spelling,
            ..Self::terms(files, 1)
        }
    }

    pub fn titles(files: &'a Files<'a>) -> Self {
        Self {
            kind: Kind::Titles,
            ..Self::terms(files, 1)
        }
    }

    pub fn terms(files: &'a Files<'a>, blocks_per_file: u32) -> Self {
        Self {
            files,
            kind: Kind::Terms,
            directory_kind: Kind::TermDirectory,
            coding: KeyCoding::Words,
            blocks_per_file,
            keys: Vec::new(),
            lengths: Default::default(),
            pending: Vec::new(),
        }
    }

    pub fn extend(&mut self, blocks: Vec<TableBlock>) -> Result<(), Failure> {
        for mut block in blocks {
            self.keys.extend(block.key.take());
            self.lengths[0].push(block.content.sealed_length() as u32);
            self.lengths[1]
                .push(block.positions.as_ref().map_or(0, Deflated::sealed_length) as u32);
            self.pending.push(block);
        }
        self.flush(self.pending.len() - self.pending.len() % self.blocks_per_file as usize)
    }

    /// Writes the first `count` pending blocks.
    fn flush(&mut self, count: usize) -> Result<(), Failure> {
        let first = (self.lengths[0].len() - self.pending.len()) as u32;
        let (files, kind, per_file) = (self.files, self.kind, self.blocks_per_file);
        self.pending
            .par_drain(..count)
            .chunks(per_file as usize)
            .enumerate()
            .try_for_each(|(file, blocks)| {
                let first = first + file as u32 * per_file;
                let (mut content, mut positions) = (Vec::new(), Vec::new());
                for (number, block) in (first..).zip(blocks) {
                    content.extend(files.seal(BlockId::new(kind, BlockNo(number)), block.content));
                    if let Some(block) = block.positions {
                        positions.extend(
                            files.seal(BlockId::new(Kind::Positions, BlockNo(number)), block),
                        );
                    }
                }
                if !positions.is_empty() {
                    files.store(
                        &BlockId::new(Kind::Positions, BlockNo(first)).file_name(per_file),
                        &positions,
                    )?;
                }
                files.store(
                    &BlockId::new(kind, BlockNo(first)).file_name(per_file),
                    &content,
                )
            })
    }

    pub fn finish(mut self) -> Result<Table, Failure> {
        self.flush(self.pending.len())?;
        let mut keys: Vec<&[u8]> = self.keys.iter().map(Vec::as_slice).collect();
        if self.blocks_per_file > 1 {
            let step = BLOCKS_PER_DIRECTORY as usize;
            for (number, (content, positions)) in self.lengths[0]
                .chunks(step)
                .zip(self.lengths[1].chunks(step))
                .enumerate()
            {
                let own_keys =
                    encode_keys(keys.chunks(step).nth(number).unwrap_or(&[]), self.coding);
                let directory = Directory::encode(&own_keys, [content, positions]);
                self.files.write(
                    BlockId::new(self.directory_kind, BlockNo(number as u32)),
                    Deflated::new(&directory, 9),
                )?;
            }
            keys = keys.into_iter().step_by(step).collect();
        }
        Ok(Table {
            blocks_per_file: self.blocks_per_file,
            keys: encode_keys(&keys, self.coding),
        })
    }
}
