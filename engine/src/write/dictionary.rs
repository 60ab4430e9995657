//! Writes the merged groups as the term table, and their words as the spelling table.

use rayon::prelude::*;

use super::budget::FileBudget;
use super::files::Files;
use super::io::Failure;
use super::layout::Layout;
use super::packer::{Packer, compress};
use super::shard::{Filed, Shard, Stored, file_entries};
use super::spelling;
use super::spill::Spill;
use super::table::TableWriter;
use crate::format::root::Table;

/// How many blocks are compressed before they are written.
const BLOCKS_AT_ONCE: usize = 512;

/// What the root says of the term and spelling tables.
pub struct Dictionary {
    pub terms: Table,
    pub spelling: Table,
    pub has_inline_positions: bool,
}

/// Writes the term table and the spelling table.
pub fn write(
    shards: &[Shard],
    spill: &Spill<'_>,
    files: &Files<'_>,
    budget: &FileBudget,
) -> Result<Dictionary, Failure> {
    let filed = file_entries(shards);
    let spelling = spelling::write(&filed, files)?;
    let layout = Layout::choose(&filed, shards, budget, budget.terms(files.count()));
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
