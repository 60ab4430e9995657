//! Postings split by the hash of their stem, before and after the merge.

use std::ops::Range;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::io::Failure;
use super::spill::{Kept, Spill};

/// One run's postings, shard after shard.
pub struct Share {
    pub records: Kept,
    pub shard_starts: Vec<usize>,
}

impl Share {
    pub fn shards(&self) -> usize {
        self.shard_starts.len() - 1
    }

    /// Where some of its shards are in `records`.
    pub fn range(&self, shards: Range<usize>) -> Range<usize> {
        self.shard_starts[shards.start]..self.shard_starts[shards.end]
    }
}

/// Sorts records into the shards of a [`Share`].
pub struct ShareWriter(Vec<Vec<u8>>);

impl ShareWriter {
    pub fn new(shards: usize) -> Self {
        Self(vec![Vec::new(); shards])
    }

    /// The shard that has the records of a stem.
    pub fn shard(&mut self, stem: &[u8]) -> &mut Vec<u8> {
        let number = xxh3_64(stem) % self.0.len() as u64;
        &mut self.0[number as usize]
    }

    pub fn finish(self, spill: &Spill<'_>) -> Result<Share, Failure> {
        let mut shard_starts = vec![0];
        for (number, shard) in self.0.iter().enumerate() {
            shard_starts.push(shard_starts[number] + shard.len());
        }
        Ok(Share {
            records: spill.keep(&self.0.concat())?,
            shard_starts,
        })
    }
}

/// A term block and its positions, where a shard keeps them.
#[derive(Clone)]
pub struct Stored {
    pub range: Range<usize>,
    /// The length of the term block, which comes first.
    pub block_bytes: u32,
}

/// A key that leads to a group.
pub struct Entry {
    pub key_start: u32,
    pub key_length: u8,
    /// The group is filed under this key.
    pub is_home: bool,
    /// For a word that a typo may be corrected to, the logarithm of its page count plus one.
    pub commonness: u8,
    /// The text has its group just once.
    pub occurs_once: bool,
    pub group: u32,
}

/// The groups whose stems hash alike.
pub struct Shard {
    pub bytes: Kept,
    pub groups: Vec<Stored>,
    /// The blocks of long lists. Forms number them from the start of this vector.
    pub long_lists: Vec<Stored>,
    pub entries: Vec<Entry>,
    /// The keys of the entries, end to end.
    pub keys: Vec<u8>,
}

impl Shard {
    pub fn key(&self, entry: &Entry) -> &[u8] {
        &self.keys[entry.key_start as usize..][..entry.key_length.into()]
    }
}

/// An entry, with its key and the number of its shard.
#[derive(Clone, Copy)]
pub struct Filed<'a> {
    pub key: &'a [u8],
    pub shard: usize,
    pub entry: &'a Entry,
}

/// The entries of all shards, in the order of their keys.
pub fn file_entries(shards: &[Shard]) -> Vec<Filed<'_>> {
    let mut filed = Vec::with_capacity(shards.iter().map(|shard| shard.entries.len()).sum());
    for (number, shard) in shards.iter().enumerate() {
        filed.extend(shard.entries.iter().map(|entry| Filed {
            key: shard.key(entry),
            shard: number,
            entry,
        }));
    }
    filed.par_sort_unstable_by_key(|filed| (filed.key, filed.shard, filed.entry.group));
    filed
}
