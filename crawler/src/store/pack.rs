//! The store's blobs: a checksum, then LZ4. SQLite checks its own structure, but not content.
//!
//! Bytes 0 to 7 are the XXH3 of the rest, and 8 to 11 the unpacked length, both little-endian.

use xxhash_rust::xxh3::xxh3_64;

/// Compressed bytes, ready to be stored.
pub(crate) struct Packed(pub(super) Vec<u8>);

impl Packed {
    pub fn new(bytes: &[u8]) -> Self {
        let compressed = lz4_flex::block::compress_prepend_size(bytes);
        Self([&xxh3_64(&compressed).to_le_bytes(), &compressed[..]].concat())
    }

    pub(super) fn unpack(&self) -> Option<Vec<u8>> {
        let (checksum, compressed) = self.0.split_first_chunk()?;
        if u64::from_le_bytes(*checksum) != xxh3_64(compressed) {
            return None;
        }
        lz4_flex::block::decompress_size_prepended(compressed).ok()
    }
}
