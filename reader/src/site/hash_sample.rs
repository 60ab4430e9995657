//! A map that threads fill together, in bounded memory.

use std::sync::Mutex;

use foldhash::HashMap;

const SHARDS: usize = 32;

/// Holds the entries whose hash ends in `level` zeros. The level rises when there are too many,
/// so what is left is the same in whatever order they came.
#[derive(Debug)]
struct Shard<V> {
    level: u32,
    entries: HashMap<u64, V>,
}

/// Keeps every entry up to `CAPACITY`, and a sample of them beyond.
#[derive(Debug)]
pub struct HashSample<V, const CAPACITY: usize>([Mutex<Shard<V>>; SHARDS]);

impl<V, const CAPACITY: usize> Default for HashSample<V, CAPACITY> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| {
            let entries = HashMap::default();
            Mutex::new(Shard { level: 0, entries })
        }))
    }
}

impl<V, const CAPACITY: usize> HashSample<V, CAPACITY> {
    /// Changes the entry of `hash`, if the sample has room for it.
    pub fn update(&self, hash: u64, new: impl FnOnce() -> V, change: impl FnOnce(&mut V)) {
        let shard = &self.0[(hash >> 48) as usize % SHARDS];
        let mut shard = shard.lock().expect("counting does not panic");
        if hash.trailing_zeros() < shard.level {
            return;
        }
        change(shard.entries.entry(hash).or_insert_with(new));
        while shard.entries.len() > CAPACITY / SHARDS {
            shard.level += 1;
            let level = shard.level;
            (shard.entries).retain(|hash, _| hash.trailing_zeros() >= level);
        }
    }

    /// In no order.
    pub fn into_entries(self) -> impl Iterator<Item = (u64, V)> {
        let shards = self.0.into_iter().flat_map(Mutex::into_inner);
        shards.flat_map(|shard| shard.entries)
    }
}
