//! Spelling blocks: every word of the site, once forwards and once backwards.
//!
//! One edit leaves the first or the second half of a word intact, so the words near a typo lie in
//! two short stretches of this table.

use alloc::vec::Vec;

use super::bytes::Reader;

/// Starts the key of a reversed word. No UTF-8 has this byte, so these keys sort last.
const REVERSED: u8 = 0xfe;

/// The key under which a word, or the end of one, is filed backwards.
pub fn reversed_key(word: &[u8]) -> Vec<u8> {
    let mut key = word.to_vec();
    key.push(REVERSED);
    key.reverse();
    key
}

/// Passes each word of a block, read forwards, to `visit` with the logarithm of its page count.
pub fn for_each_word(block: &[u8], visit: &mut impl FnMut(&[u8], u8)) {
    let mut reader = Reader(block);
    let (mut key, mut word) = (Vec::new(), Vec::new());
    for &commonness in reader.bytes() {
        reader.next_key(&mut key);
        word.clear();
        word.extend_from_slice(&key);
        if word.first() == Some(&REVERSED) {
            word.reverse();
            word.pop();
        }
        visit(&word, commonness);
    }
}

/// Writes what [`for_each_word`] reads, from sorted keys.
#[cfg(feature = "native")]
pub fn encode_block(words: &[(&[u8], u8)]) -> Vec<u8> {
    use super::bytes::Writer;
    let mut block = Vec::new();
    block.put_bytes(&words.iter().map(|word| word.1).collect::<Vec<u8>>());
    let mut previous = Vec::new();
    for (key, _) in words {
        block.put_key(&mut previous, key);
    }
    block
}
