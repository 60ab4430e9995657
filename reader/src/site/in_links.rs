//! Who links to each page from their content, and with what words.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashMap;
use timra_address::PageKey;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Page;

const SHARDS: usize = 32;
const ENTRIES_PER_SHARD: usize = 14_000;
const TEXTS_PER_PAGE: usize = 16;
/// A text that leads to more pages than this, such as "Next" or "here", names none of them.
const TARGETS_PER_TEXT: u32 = 12;

/// One target, linked with one text.
#[derive(Debug)]
struct Entry {
    target: PageKey,
    text: Box<str>,
    pages: u32,
}

/// Holds the entries whose hash ends in `level` zeros. The level rises when there are too many,
/// so what is left is the same in whatever order they came.
#[derive(Debug, Default)]
struct Shard {
    level: u32,
    entries: HashMap<u64, Entry>,
}

#[derive(Debug, Default)]
pub struct LinkTally {
    shards: [Mutex<Shard>; SHARDS],
    pages: AtomicU32,
}

impl LinkTally {
    pub fn observe(&self, page: &Page) {
        self.pages.fetch_add(1, Ordering::Relaxed);
        let own = PageKey::of(&page.url);

        for link in &page.links {
            if link.text.is_empty() || link.nofollow || page.nofollow {
                continue;
            }
            let target = PageKey::of(&link.url);
            if target == own {
                continue;
            }

            let hash = xxh3_64_with_seed(link.text.as_bytes(), target.0);
            let shard = &self.shards[(hash >> 48) as usize % SHARDS];
            let mut shard = shard.lock().expect("counting does not panic");
            if hash.trailing_zeros() < shard.level {
                continue;
            }
            let entry = shard.entries.entry(hash).or_insert_with(|| Entry {
                target,
                text: link.text.as_str().into(),
                pages: 0,
            });
            entry.pages += 1;

            while shard.entries.len() > ENTRIES_PER_SHARD {
                shard.level += 1;
                let level = shard.level;
                shard
                    .entries
                    .retain(|hash, _| hash.trailing_zeros() >= level);
            }
        }
    }

    /// The texts of the links to each page, the most used first.
    pub fn finish(self) -> HashMap<PageKey, Vec<String>> {
        let shards = self.shards.into_iter();
        let shards = shards.map(|shard| shard.into_inner().expect("counting does not panic"));
        let mut entries: Vec<Entry> = shards.flat_map(|s| s.entries.into_values()).collect();
        entries.sort_unstable_by(|a, b| b.pages.cmp(&a.pages).then_with(|| a.text.cmp(&b.text)));

        let mut targets_of: HashMap<u64, u32> = HashMap::default();
        for entry in &entries {
            *targets_of
                .entry(xxh3_64(entry.text.as_bytes()))
                .or_default() += 1;
        }
        // The same link on nearly every page is in a menu that no landmark gave away.
        let most_pages = (self.pages.into_inner() / 5 * 4).max(5);
        let mut in_links: HashMap<PageKey, Vec<String>> = HashMap::default();
        for entry in entries {
            let targets = targets_of[&xxh3_64(entry.text.as_bytes())];
            if entry.pages < most_pages && targets <= TARGETS_PER_TEXT {
                let texts = in_links.entry(entry.target).or_default();
                if texts.len() < TEXTS_PER_PAGE {
                    texts.push(entry.text.into());
                }
            }
        }
        in_links
    }
}
