//! Packs the merged groups into term blocks, and their words into spelling blocks.

use rayon::prelude::*;

use super::Failure;
use super::merge::{Entry, Shard, Stored};
use super::spill::Spill;
use super::table::{Block, FileBudget, Files, TableWriter};
use crate::format::bytes::shared_length;
use crate::format::envelope::Deflated;
use crate::format::root::Table;
use crate::format::spelling::{encode_block, reversed_key};
use crate::format::terms::{Form, FormKind, Forms, TermBlockWriter};

/// How many blocks are compressed before they are written.
const BLOCKS_AT_ONCE: usize = 512;
const MAX_SPELLING_BLOCKS: usize = 600;

/// An entry of a shard, in the order of keys.
#[derive(Clone, Copy)]
struct Filed<'a> {
    key: &'a [u8],
    shard: usize,
    entry: &'a Entry,
}

/// Writes the term table and the spelling table.
pub fn write(
    shards: &[Shard],
    spill: &Spill<'_>,
    files: &Files<'_>,
    budget: &FileBudget,
) -> Result<(Table, Table), Failure> {
    let mut filed: Vec<Filed<'_>> =
        Vec::with_capacity(shards.iter().map(|shard| shard.entries.len()).sum());
    for (number, shard) in shards.iter().enumerate() {
        filed.extend(shard.entries.iter().map(|entry| Filed {
            key: shard.key(entry),
            shard: number,
            entry,
        }));
    }
    filed.par_sort_unstable_by_key(|filed| (filed.key, filed.shard, filed.entry.group));
    let (terms, spelling) = rayon::join(
        || write_terms(&filed, shards, spill, files, budget),
        || write_spelling(&filed, files),
    );
    Ok((terms?, spelling?))
}

fn write_terms(
    filed: &[Filed<'_>],
    shards: &[Shard],
    spill: &Spill<'_>,
    files: &Files<'_>,
    budget: &FileBudget,
) -> Result<Table, Failure> {
    let long_lists: Vec<(&Shard, &Stored)> = shards
        .iter()
        .flat_map(|shard| shard.long_lists.iter().map(move |stored| (shard, stored)))
        .collect();
    let (starts, blocks_per_file) = choose_blocks(filed, shards, long_lists.len(), budget);
    let packer = Packer::new(filed, shards, spill, &starts);
    let block = |number: usize| match number.checked_sub(packer.dictionary_blocks()) {
        None => packer.pack(number),
        Some(long_list) => {
            let (shard, stored) = long_lists[long_list];
            let bytes = spill.read(&shard.bytes, stored.range.clone())?;
            let (content, positions) = bytes.split_at(stored.block_bytes as usize);
            Ok(compress(None, content, positions))
        }
    };
    let mut table = TableWriter::terms(files, blocks_per_file);
    let count = packer.dictionary_blocks() + long_lists.len();
    for first in (0..count).step_by(BLOCKS_AT_ONCE) {
        table.extend(
            (first..count.min(first + BLOCKS_AT_ONCE))
                .into_par_iter()
                .map(block)
                .collect::<Result<_, _>>()?,
        )?;
    }
    table.finish()
}

fn compress(key: Option<Vec<u8>>, content: &[u8], positions: &[u8]) -> Block {
    // Positions do not repeat, and only their Huffman code saves anything.
    Block {
        key,
        content: Deflated::new(content, 6),
        positions: Some(Deflated::new(positions, 1)),
    }
}

/// Where each block starts in `filed`, followed by its end, and how many blocks share a file.
fn choose_blocks(
    filed: &[Filed<'_>],
    shards: &[Shard],
    long_blocks: usize,
    budget: &FileBudget,
) -> (Vec<usize>, u32) {
    let size = |filed: &Filed<'_>| {
        let stored = &shards[filed.shard].groups[filed.entry.group as usize];
        if filed.entry.is_home {
            stored.block_bytes as usize
        } else {
            0
        }
    };
    let cut = |block_bytes: usize| {
        let (mut starts, mut index, mut filled) = (vec![0], 0, 0);
        for same_key in filed.chunk_by(|a, b| a.key == b.key) {
            let bytes: usize = same_key.iter().map(size).sum();
            // A large group gets a block to itself, so that its neighbours do not pay for it.
            if bytes > 0
                && filled > 0
                && (filled >= block_bytes || filled + bytes > block_bytes * 3 / 2)
            {
                starts.push(index);
                filled = 0;
            }
            filled += bytes;
            index += same_key.len();
        }
        starts.push(filed.len());
        starts
    };
    let shape = budget.terms_shape(filed.iter().map(size).sum());
    if shape.blocks_per_file > 1 || long_blocks > budget.terms * 2 / 3 {
        let starts = cut(shape
            .block_bytes
            .max(budget.sizes.shared_block)
            .min(budget.sizes.shared_block * 2));
        let blocks_per_file = FileBudget::blocks_per_file(starts.len() + long_blocks, budget.terms);
        return (starts, blocks_per_file);
    }
    let mut block_bytes = shape.block_bytes;
    loop {
        let starts = cut(block_bytes);
        if starts.len() - 1 + long_blocks <= budget.terms {
            return (starts, 1);
        }
        block_bytes += block_bytes / 10 + 1;
    }
}

struct Packer<'a> {
    filed: &'a [Filed<'a>],
    shards: &'a [Shard],
    spill: &'a Spill<'a>,
    starts: &'a [usize],
    /// For each shard, the block of each of its groups.
    homes: Vec<Vec<u32>>,
    /// For each shard, the block where its long lists start.
    long_list_starts: Vec<u32>,
}

impl<'a> Packer<'a> {
    fn new(
        filed: &'a [Filed<'a>],
        shards: &'a [Shard],
        spill: &'a Spill<'a>,
        starts: &'a [usize],
    ) -> Self {
        let mut homes: Vec<Vec<u32>> = shards
            .iter()
            .map(|shard| vec![0; shard.groups.len()])
            .collect();
        for (block, bounds) in (0..).zip(starts.windows(2)) {
            for filed in filed[bounds[0]..bounds[1]]
                .iter()
                .filter(|filed| filed.entry.is_home)
            {
                homes[filed.shard][filed.entry.group as usize] = block;
            }
        }
        let mut next = starts.len() as u32 - 1;
        let mut start_of = |shard: &Shard| {
            next += shard.long_lists.len() as u32;
            next - shard.long_lists.len() as u32
        };
        let long_list_starts = shards.iter().map(&mut start_of).collect();
        Self {
            filed,
            shards,
            spill,
            starts,
            homes,
            long_list_starts,
        }
    }

    fn dictionary_blocks(&self) -> usize {
        self.starts.len() - 1
    }

    fn pack(&self, number: usize) -> Result<Block, Failure> {
        let (start, end) = (self.starts[number], self.starts[number + 1]);
        let mut writer = TermBlockWriter::default();
        for filed in &self.filed[start..end] {
            let group = filed.entry.group as usize;
            let home = self.homes[filed.shard][group];
            if filed.entry.is_home {
                self.copy_group(filed.shard, group, &mut writer)?;
            } else if home as usize != number {
                let alias = Form {
                    kind: FormKind::Alias,
                    opens_group: true,
                    block: home,
                    ..Form::default()
                };
                writer.push(filed.key, &alias, &[], &[]);
            }
        }
        let key = if start == 0 {
            &[]
        } else {
            separator(self.filed[start - 1].key, self.filed[start].key)
        };
        let (content, positions) = writer.finish();
        Ok(compress(Some(key.to_vec()), &content, &positions))
    }

    fn copy_group(
        &self,
        shard: usize,
        group: usize,
        writer: &mut TermBlockWriter,
    ) -> Result<(), Failure> {
        let stored = &self.shards[shard].groups[group];
        let bytes = self
            .spill
            .read(&self.shards[shard].bytes, stored.range.clone())?;
        let (block, positions) = bytes.split_at(stored.block_bytes as usize);
        let mut forms = Forms::new(block);
        while forms.advance() {
            let form = Form {
                block: forms.form.block + self.long_list_starts[shard],
                ..forms.form
            };
            let list = &block[forms.list_offset as usize..][..form.list_bytes as usize];
            let positions =
                &positions[forms.position_offset as usize..][..form.occurrences as usize];
            writer.push(&forms.key, &form, list, positions);
        }
        Ok(())
    }
}

/// The shortest start of `key` that sorts after `previous`.
fn separator<'a>(previous: &[u8], key: &'a [u8]) -> &'a [u8] {
    &key[..=shared_length(previous, key)]
}

fn write_spelling(filed: &[Filed<'_>], files: &Files<'_>) -> Result<Table, Failure> {
    let mut words: Vec<(&[u8], u8)> = filed
        .chunk_by(|a, b| a.key == b.key)
        .map(|same| {
            (
                same[0].key,
                same.iter()
                    .map(|filed| filed.entry.commonness)
                    .max()
                    .unwrap_or(0),
            )
        })
        .filter(|(key, commonness)| {
            *commonness > 0 && key.len() >= 3 && crate::search::is_spelt(key)
        })
        .collect();
    let mut reversed: Vec<(Vec<u8>, u8)> = words
        .iter()
        .map(|(key, commonness)| (reversed_key(key), *commonness))
        .collect();
    reversed.par_sort_unstable();
    words.extend(
        reversed
            .iter()
            .map(|(key, commonness)| (key.as_slice(), *commonness)),
    );

    // The root's keys grow with the number of blocks, and a typo's download with their size.
    let per_block = (words.len().isqrt() * 4)
        .max(1000)
        .max(words.len().div_ceil(MAX_SPELLING_BLOCKS));
    let block = |(number, block): (usize, &[(&[u8], u8)])| {
        let key = if number == 0 {
            &[]
        } else {
            separator(words[number * per_block - 1].0, block[0].0)
        };
        Block {
            key: Some(key.to_vec()),
            content: Deflated::new(&encode_block(block), 6),
            positions: None,
        }
    };
    let mut table = TableWriter::spelling(files);
    table.extend(words.par_chunks(per_block).enumerate().map(block).collect())?;
    table.finish()
}
