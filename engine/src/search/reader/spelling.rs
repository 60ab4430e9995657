//! Finds the spelling blocks for a word that the site lacks.

use alloc::vec::Vec;

use super::cache::BlockCache;
use super::fetch::Fetch;
use crate::analysis::is_spelt;
use crate::format::envelope::Kind;
use crate::format::ids::BlockNo;
use crate::format::spelling::reversed_key;

/// A shorter word is too near to too many others.
pub const ONE_EDIT_LETTERS: usize = 4;
/// The most blocks to read for one half of a word.
const MAX_BLOCKS: usize = 24;

/// Loads the spelling blocks that have every word within one edit of a key.
pub fn blocks(cache: &mut BlockCache, key: &[u8]) -> Fetch<Vec<BlockNo>> {
    let (mut typed, mut blocks, mut loaded) = (Vec::new(), Vec::new(), Ok(()));
    letters(key, &mut typed);
    if typed.len() < ONE_EDIT_LETTERS || !is_spelt(key) {
        return Ok(blocks);
    }
    // One edit leaves one half as it is, unless it is a swap across the middle.
    let middle = typed.len() / 2;
    let (first, second) = (bytes(&typed[..middle]), bytes(&typed[middle..]));
    typed.swap(middle - 1, middle);
    for prefix in [first, reversed_key(&second), bytes(&typed)] {
        let range = cache.blocks_for_prefix(Kind::Spelling, &prefix)?;
        for number in range.take(MAX_BLOCKS).map(BlockNo) {
            loaded = cache.get(Kind::Spelling, number).and(loaded);
            if !blocks.contains(&number) {
                blocks.push(number);
            }
        }
    }
    loaded.map(|()| blocks)
}

/// Each letter's bytes as one number.
pub fn letters(key: &[u8], letters: &mut Vec<u32>) {
    letters.clear();
    for &byte in key {
        match letters.last_mut() {
            Some(last) if byte & 0xc0 == 0x80 => *last = *last << 8 | u32::from(byte),
            _ => letters.push(byte.into()),
        }
    }
}

/// The key that [`letters`] gave these for.
pub fn bytes(letters: &[u32]) -> Vec<u8> {
    let mut key = Vec::new();
    for byte in letters.iter().flat_map(|letter| letter.to_be_bytes()) {
        if byte != 0 {
            key.push(byte);
        }
    }
    key
}
