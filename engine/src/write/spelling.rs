//! Writes the spelling table and the lexicon, from which typos are corrected.

use rayon::prelude::*;

use super::files::Files;
use super::io::Failure;
use super::shard::Filed;
use super::table::{TableBlock, TableWriter, separator};
use crate::format::envelope::{BlockId, Deflated, Kind};
use crate::format::ids::BlockNo;
use crate::format::lexicon::{BLOCKS, ENGLISH};
use crate::format::root::Table;
use crate::format::spelling::{encode_block, reversed_key};

const MAX_SPELLING_BLOCKS: usize = 200;

/// Writes the words of English, which a site with pages in it needs.
pub fn write_lexicon(files: &Files<'_>) -> Result<(), Failure> {
    for (number, block) in (0..).zip(ENGLISH.chunks(ENGLISH.len() / BLOCKS)) {
        let id = BlockId::new(Kind::Lexicon, BlockNo(number));
        files.write(id, Deflated::new(block, 1))?;
    }
    Ok(())
}

/// `filed` is in the order of keys.
pub fn write(filed: &[Filed<'_>], files: &Files<'_>) -> Result<Table, Failure> {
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
