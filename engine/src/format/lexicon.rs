//! Lexicon blocks: a Bloom filter of English words and names, which tells a real word from a typo.
//!
//! A word's bits are all in one block, and so are those of its plural.

use super::ids::BlockNo;

/// How many blocks the filter has.
pub const BLOCKS: usize = 16;
const PROBES: u32 = 9;

/// The filter's blocks, end to end.
#[cfg(feature = "native")]
pub const ENGLISH: &[u8] = include_bytes!("../../data/english.bin");

/// FNV-1a, of the key without a plural's `s`.
fn hash(key: &[u8]) -> u64 {
    let singular = match key {
        [.., b's' | b'i' | b'u' | b'x' | b'y' | b'h', b's'] => key,
        [singular @ .., b's'] if singular.len() > 2 => singular,
        _ => key,
    };
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    singular.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// The block that knows of a key.
pub fn block_for(key: &[u8]) -> BlockNo {
    BlockNo((hash(key) >> 28) as u32 % BLOCKS as u32)
}

/// The numbers of a key's bits, in a block of this many bytes.
fn bits(key: &[u8], bytes: usize) -> impl Iterator<Item = usize> {
    let mut state = hash(key);
    (0..PROBES).map(move |_| {
        state = (state ^ state >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (state >> 32) as usize % (bytes * 8).max(1)
    })
}

/// Whether a key is in its block. About one in 500 other keys seems to be.
pub fn contains(block: &[u8], key: &[u8]) -> bool {
    bits(key, block.len()).all(|bit| {
        block
            .get(bit / 8)
            .is_some_and(|it| it >> (bit % 8) & 1 == 1)
    })
}

/// Whether a key is in [`ENGLISH`].
#[cfg(feature = "native")]
pub fn is_english(key: &[u8]) -> bool {
    let bytes = ENGLISH.len() / BLOCKS;
    contains(&ENGLISH[block_for(key).0 as usize * bytes..][..bytes], key)
}

/// The blocks of a filter of these keys, end to end.
#[cfg(feature = "native")]
pub fn encode(keys: &std::collections::BTreeSet<&[u8]>) -> Vec<u8> {
    const BITS_PER_KEY: usize = 13;
    let distinct: std::collections::BTreeSet<u64> = keys.iter().map(|key| hash(key)).collect();
    let bytes = (distinct.len() * BITS_PER_KEY).div_ceil(8 * BLOCKS);
    let mut filter = vec![0; bytes * BLOCKS];
    for key in keys {
        for bit in bits(key, bytes) {
            filter[block_for(key).0 as usize * bytes + bit / 8] |= 1 << (bit % 8);
        }
    }
    filter
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_names_are_told_from_typos() {
        for word in ["best", "beans", "colour", "walked", "smith", "maria"] {
            assert!(is_english(word.as_bytes()), "{word}");
        }
        for typo in ["selct", "classs", "recieve", "tabel"] {
            assert!(!is_english(typo.as_bytes()), "{typo}");
        }
        let others = (0..10_000).filter(|it| is_english(format!("x{it}").as_bytes()));
        assert!(others.count() < 40);
    }
}
