//! The first key of each block of a table, and for blocks that share files, their extents.

use alloc::vec::Vec;

use super::bits::BitReader;
use super::bytes::Reader;
use super::ids::PageId;
use super::postings::Place;

/// How many blocks one directory block describes.
pub const BLOCKS_PER_DIRECTORY: u32 = 512;

/// The key of a passage in the text table.
pub fn passage_key(page: PageId, place: Place) -> [u8; 8] {
    (u64::from(page.0) << 32 | u64::from(place.0)).to_be_bytes()
}

/// How a table's keys are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyCoding {
    /// Front-coded.
    Words,
    /// As differences between [`passage_key`]s.
    Passages,
}

/// Ascending keys.
#[derive(Default)]
pub struct Keys {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Keys {
    pub fn decode(stored: &[u8], coding: KeyCoding) -> Self {
        let mut keys = Self::default();
        let mut reader = Reader(stored);
        let count = reader.varint();
        let mut bits = BitReader {
            bytes: reader.0,
            offset: 0,
        };
        let (mut word, mut page, mut section) = (Vec::new(), 0u32, 0u32);
        for _ in 0..count {
            if reader.is_empty() || bits.is_exhausted() {
                break;
            }
            if coding == KeyCoding::Words {
                reader.next_key(&mut word);
                keys.bytes.extend_from_slice(&word);
            } else {
                let page_gap = bits.golomb(0);
                page = page.wrapping_add(page_gap);
                section = if page_gap == 0 { section } else { 0 }.wrapping_add(bits.golomb(1));
                keys.bytes.extend_from_slice(&passage_key(
                    PageId(page),
                    Place::new(section, bits.golomb(0)),
                ));
            }
            keys.ends.push(keys.bytes.len() as u32);
        }
        keys
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The number of the last key that is not above `key`, or 0.
    pub fn find(&self, key: &[u8]) -> u32 {
        let (mut low, mut high) = (0, self.ends.len());
        while high - low > 1 {
            let middle = (low + high) / 2;
            if &self.bytes[self.ends[middle - 1] as usize..self.ends[middle] as usize] <= key {
                low = middle;
            } else {
                high = middle;
            }
        }
        low as u32
    }
}

/// Writes what [`Keys::decode`] reads.
#[cfg(feature = "native")]
pub fn encode_keys(keys: &[&[u8]], coding: KeyCoding) -> Vec<u8> {
    use super::bytes::Writer;
    let mut stored = Vec::new();
    stored.put_varint(keys.len() as u32);
    let mut bits = super::bits::BitWriter::default();
    let (mut word, mut last_page, mut last_section) = (Vec::new(), 0, 0);
    for &key in keys {
        if coding == KeyCoding::Words {
            stored.put_key(&mut word, key);
            continue;
        }
        let key = u64::from_be_bytes(key.try_into().expect("a passage key has eight bytes"));
        let (page, place) = ((key >> 32) as u32, Place(key as u32));
        bits.golomb(page - last_page, 0);
        bits.golomb(
            place.section() - if page == last_page { last_section } else { 0 },
            1,
        );
        bits.golomb(place.slot(), 0);
        (last_page, last_section) = (page, place.section());
    }
    stored.extend(bits.finish());
    stored
}

/// Where a block lies in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    /// The offset of its first byte.
    pub start: u32,
    /// Its length. Zero stands for the whole file.
    pub length: u32,
}

/// A directory block.
pub struct Directory<'a> {
    pub keys: &'a [u8],
    /// For the table's blocks, and for their positions.
    extents: [&'a [u8]; 2],
}

impl<'a> Directory<'a> {
    pub fn read(block: &'a [u8]) -> Self {
        let mut reader = Reader(block);
        Self {
            keys: reader.bytes(),
            extents: [reader.bytes(), reader.bytes()],
        }
    }

    /// The extent of block `number` of the table, or of its positions.
    pub fn extent(&self, number: u32, blocks_per_file: u32, of_positions: bool) -> Extent {
        let mut reader = Reader(self.extents[usize::from(of_positions)]);
        let mut extent = Extent::default();
        for block in number - number % BLOCKS_PER_DIRECTORY..=number {
            let opens_file = block % blocks_per_file.max(1) == 0;
            extent.start = if opens_file {
                0
            } else {
                extent.start.wrapping_add(extent.length)
            };
            extent.length = reader.varint();
        }
        extent
    }

    /// A directory block. Files hold a power of two of blocks, so none spans two directories.
    #[cfg(feature = "native")]
    pub fn encode(keys: &[u8], lengths: [&[u32]; 2]) -> Vec<u8> {
        use super::bytes::Writer;
        let mut block = Vec::new();
        block.put_bytes(keys);
        for lengths in lengths {
            let mut stored = Vec::new();
            lengths.iter().for_each(|&length| stored.put_varint(length));
            block.put_bytes(&stored);
        }
        block
    }
}
