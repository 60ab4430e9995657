//! Packs the merged groups into term blocks, and their words into spelling blocks.

use rayon::prelude::*;

use super::Failure;
use super::merge::{Entry, Shard, Stored};
use super::spill::Spill;
use super::table::{FileBudget, Files, TableBlock, TableWriter, separator};
use crate::format::envelope::Deflated;
use crate::format::ids::BlockNo;
use crate::format::root::Table;
use crate::format::spelling::{encode_block, reversed_key};
use crate::format::terms::{Form, FormKind, Forms, TermBlockWriter, with_tail};

/// How many blocks are compressed before they are written.
const BLOCKS_AT_ONCE: usize = 512;
const MAX_SPELLING_BLOCKS: usize = 200;

/// An entry of a shard, in the order of keys.
#[derive(Clone, Copy)]
struct Filed<'a> {
    key: &'a [u8],
    shard: usize,
    entry: &'a Entry,
}

/// What the root says of the term and spelling tables.
pub struct Dictionary {
    pub terms: Table,
    pub spelling: Table,
    pub has_inline_positions: bool,
}

/// How groups are cut into term blocks.
struct Layout {
    /// Where each block starts among the entries, followed by their end.
    starts: Vec<usize>,
    blocks_per_file: u32,
    has_inline_positions: bool,
}

/// Writes the term table and the spelling table.
pub fn write(
    shards: &[Shard],
    spill: &Spill<'_>,
    files: &Files<'_>,
    budget: &FileBudget,
) -> Result<Dictionary, Failure> {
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
    let spelling = write_spelling(&filed, files)?;
    let layout = choose_layout(&filed, shards, budget, budget.terms(files));
    Ok(Dictionary {
        terms: write_terms(&filed, shards, spill, files, &layout)?,
        spelling,
        has_inline_positions: layout.has_inline_positions,
    })
}

fn write_terms(
    filed: &[Filed<'_>],
    shards: &[Shard],
    spill: &Spill<'_>,
    files: &Files<'_>,
    layout: &Layout,
) -> Result<Table, Failure> {
    let long_lists: Vec<(&Shard, &Stored)> = shards
        .iter()
        .flat_map(|shard| shard.long_lists.iter().map(move |stored| (shard, stored)))
        .collect();

    let packer = Packer::new(filed, shards, spill, layout);
    let block = |number: usize| match number.checked_sub(packer.dictionary_blocks()) {
        None => packer.pack(number),
        Some(long_list) => {
            let (shard, stored) = long_lists[long_list];
            let bytes = spill.read(&shard.bytes, stored.range.clone())?;
            let (content, positions) = bytes.split_at(stored.block_bytes as usize);
            Ok(compress(None, content, positions))
        }
    };
    let mut table = TableWriter::terms(files, layout.blocks_per_file);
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

fn compress(key: Option<Vec<u8>>, content: &[u8], positions: &[u8]) -> TableBlock {
    // Positions do not repeat, and only their Huffman code saves anything.
    TableBlock {
        key,
        content: Deflated::new(content, 6),
        positions: Some(Deflated::new(positions, 1)),
    }
}

fn choose_layout(
    filed: &[Filed<'_>],
    shards: &[Shard],
    budget: &FileBudget,
    files: usize,
) -> Layout {
    let size = |filed: &Filed<'_>, with_positions: bool| {
        let stored = &shards[filed.shard].groups[filed.entry.group as usize];
        match (filed.entry.is_home, with_positions) {
            (false, _) => 0,
            (true, false) => stored.block_bytes as usize,
            (true, true) => stored.range.len(),
        }
    };
    let cut = |block_bytes: usize, with_positions: bool| {
        let (mut starts, mut index, mut filled) = (vec![0], 0, 0);
        for same_key in filed.chunk_by(|a, b| a.key == b.key) {
            let bytes: usize = same_key
                .iter()
                .map(|filed| size(filed, with_positions))
                .sum();
            // A large group gets a block to itself, so that its neighbours do not pay for it.
            if bytes > 0
                && filled > 0
                && (filled >= block_bytes || filled + bytes > block_bytes * 5 / 4)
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
    let long_blocks: usize = shards.iter().map(|shard| shard.long_lists.len()).sum();
    let has_inline_positions = budget.prefers_inline_positions;
    let most_blocks =
        files.saturating_sub(2 * long_blocks) / if has_inline_positions { 1 } else { 2 };
    let bytes = filed
        .iter()
        .map(|filed| size(filed, has_inline_positions))
        .sum();
    let mut shape = budget.terms_shape(bytes, most_blocks.max(1));
    if shape.blocks_per_file > 1 || long_blocks > files / 3 {
        let starts = cut(budget.sizes.shared_block, false);
        let blocks_per_file = FileBudget::blocks_per_file(starts.len() + long_blocks, files / 2);
        return Layout {
            starts,
            blocks_per_file,
            has_inline_positions: false,
        };
    }
    // Large groups fill blocks of their own, so the rest fit in smaller ones than the mean.
    shape.block_bytes = (shape.block_bytes * 3 / 4).max(budget.sizes.term_block);
    loop {
        let starts = cut(shape.block_bytes, has_inline_positions);
        if starts.len() - 1 <= most_blocks.max(1) {
            return Layout {
                starts,
                blocks_per_file: 1,
                has_inline_positions,
            };
        }
        shape.block_bytes += shape.block_bytes / 16 + 1;
    }
}

struct Packer<'a> {
    filed: &'a [Filed<'a>],
    shards: &'a [Shard],
    spill: &'a Spill<'a>,
    layout: &'a Layout,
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
        layout: &'a Layout,
    ) -> Self {
        let starts = &layout.starts;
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
            layout,
            homes,
            long_list_starts,
        }
    }

    fn dictionary_blocks(&self) -> usize {
        self.layout.starts.len() - 1
    }

    fn pack(&self, number: usize) -> Result<TableBlock, Failure> {
        let (start, end) = (self.layout.starts[number], self.layout.starts[number + 1]);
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
                    block: BlockNo(home),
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
        let key = Some(key.to_vec());
        Ok(if self.layout.has_inline_positions {
            TableBlock {
                key,
                content: Deflated::new(&with_tail(&content, &positions), 6),
                positions: None,
            }
        } else {
            compress(key, &content, &positions)
        })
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
                block: BlockNo(forms.form.block.0 + self.long_list_starts[shard]),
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
            *commonness > 0 && key.len() >= 3 && crate::analysis::is_spelt(key)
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
        TableBlock {
            key: Some(key.to_vec()),
            content: Deflated::new(&encode_block(block), 6),
            positions: None,
        }
    };
    let mut table = TableWriter::spelling(files);
    table.extend(words.par_chunks(per_block).enumerate().map(block).collect())?;
    table.finish()
}
