//! Numbers a table's blocks, puts them into files, and lists their keys.

use rayon::prelude::*;

use super::files::Files;
use super::io::Failure;
use crate::format::bytes::shared_length;
use crate::format::directory::{BLOCKS_PER_DIRECTORY, Directory, KeyCoding, encode_keys};
use crate::format::envelope::{BlockId, Deflated, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::Table;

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
