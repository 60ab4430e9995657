//! Decides where the sorted groups are cut into term blocks.

use super::budget::FileBudget;
use super::shard::{Filed, Shard};

/// How groups are cut into term blocks.
pub struct Layout {
    /// Where each block starts among the entries, followed by their end.
    pub starts: Vec<usize>,
    pub blocks_per_file: u32,
    pub has_inline_positions: bool,
}

impl Layout {
    /// The smallest blocks for which terms and positions need at most `files` files.
    pub fn choose(
        filed: &[Filed<'_>],
        shards: &[Shard],
        budget: &FileBudget,
        files: usize,
    ) -> Self {
        let long_blocks: usize = shards.iter().map(|shard| shard.long_lists.len()).sum();
        let has_inline_positions = budget.prefers_inline_positions;
        let files_per_block = if has_inline_positions { 1 } else { 2 };
        let most_blocks = (files.saturating_sub(2 * long_blocks) / files_per_block).max(1);
        let keys = || key_sizes(filed, shards, has_inline_positions);
        let shape = budget.terms_shape(keys().map(|key| key.bytes).sum(), most_blocks);
        if shape.blocks_per_file > 1 || long_blocks > files / 3 {
            let starts = cut(key_sizes(filed, shards, false), budget.sizes.shared_block);
            let blocks_per_file =
                FileBudget::blocks_per_file(starts.len() + long_blocks, files / 2);
            return Self {
                starts,
                blocks_per_file,
                has_inline_positions: false,
            };
        }
        // Large groups fill blocks of their own, so the rest fit in smaller ones than the mean.
        let mut block_bytes = (shape.block_bytes * 3 / 4).max(budget.sizes.term_block);
        loop {
            let starts = cut(keys(), block_bytes);
            if starts.len() - 1 <= most_blocks {
                return Self {
                    starts,
                    blocks_per_file: 1,
                    has_inline_positions,
                };
            }
            block_bytes += block_bytes / 16 + 1;
        }
    }
}

/// The entries with one key, which stay in one block.
struct KeySize {
    entries: usize,
    /// Of the groups that are filed under the key. Aliases count for nothing.
    bytes: usize,
}

fn key_sizes(
    filed: &[Filed<'_>],
    shards: &[Shard],
    with_positions: bool,
) -> impl Iterator<Item = KeySize> {
    let size = move |filed: &Filed<'_>| {
        let stored = &shards[filed.shard].groups[filed.entry.group as usize];
        match (filed.entry.is_home, with_positions) {
            (false, _) => 0,
            (true, false) => stored.block_bytes as usize,
            (true, true) => stored.range.len(),
        }
    };
    filed
        .chunk_by(|a, b| a.key == b.key)
        .map(move |same| KeySize {
            entries: same.len(),
            bytes: same.iter().map(size).sum(),
        })
}

/// [`Layout::starts`] for blocks of about `block_bytes`.
fn cut(keys: impl Iterator<Item = KeySize>, block_bytes: usize) -> Vec<usize> {
    let (mut starts, mut index, mut filled) = (vec![0], 0, 0);
    for KeySize { entries, bytes } in keys {
        // A large group starts a new block, so that a lookup of the keys before it does not fetch it.
        if bytes > 0
            && filled > 0
            && (filled >= block_bytes || filled + bytes > block_bytes * 5 / 4)
        {
            starts.push(index);
            filled = 0;
        }
        filled += bytes;
        index += entries;
    }
    starts.push(index);
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_group_is_alone_and_an_alias_opens_no_block() {
        let keys = [30, 30, 500, 0, 60, 50, 10].map(|bytes| KeySize { entries: 1, bytes });
        assert_eq!(cut(keys.into_iter(), 100), [0, 2, 4, 6, 7]);
    }
}
