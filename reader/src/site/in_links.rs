//! Who links to each page from their content, and with what words.

use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::{HashMap, HashSet};
use timra_address::PageKey;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::hash_sample::HashSample;
use crate::Page;

const TEXTS_PER_PAGE: usize = 16;
/// A text that leads to more pages than this, such as "Next" or "here", names none of them.
const TARGETS_PER_TEXT: u32 = 12;
/// A page shares this vote out among the pages that it links to, and gives each a little besides.
/// Votes are whole numbers, so that their sum is the same in any order.
const VOTE: u32 = 1 << 10;
const LEAST_VOTE: u32 = VOTE / 20;

/// One target, linked with one text.
#[derive(Debug)]
struct Entry {
    target: PageKey,
    text: Box<str>,
    pages: u32,
}

/// What the links to one page say of it.
#[derive(Debug, Default)]
pub struct InLinks {
    /// The most used first.
    pub texts: Vec<String>,
    pub votes: f32,
}

#[derive(Debug, Default)]
pub struct LinkTally {
    entries: HashSample<Entry, 448_000>,
    votes: HashSample<u32, 3_500_000>,
    pages: AtomicU32,
}

impl LinkTally {
    pub fn observe(&self, page: &Page) {
        self.pages.fetch_add(1, Ordering::Relaxed);
        let own = PageKey::of(&page.url);
        let mut targets = HashSet::default();
        for link in &page.links {
            if link.text.is_empty() || link.nofollow || page.nofollow {
                continue;
            }
            let target = PageKey::of(&link.url);
            if target == own {
                continue;
            }

            let hash = xxh3_64_with_seed(link.text.as_bytes(), target.0);
            let new = || Entry {
                target,
                text: link.text.as_str().into(),
                pages: 0,
            };
            self.entries.update(hash, new, |entry| entry.pages += 1);
            targets.insert(target);
        }
        for target in &targets {
            let vote = LEAST_VOTE + VOTE / targets.len() as u32;
            (self.votes).update(target.0, || 0, |sum| *sum = sum.saturating_add(vote));
        }
    }

    pub fn finish(self) -> HashMap<PageKey, InLinks> {
        let mut entries: Vec<Entry> = self.entries.into_entries().map(|it| it.1).collect();
        entries.sort_unstable_by(|a, b| b.pages.cmp(&a.pages).then_with(|| a.text.cmp(&b.text)));

        let mut targets_of: HashMap<u64, u32> = HashMap::default();
        for entry in &entries {
            *targets_of
                .entry(xxh3_64(entry.text.as_bytes()))
                .or_default() += 1;
        }
        // The same link on nearly every page is in a menu that no landmark gave away.
        let most_pages = (self.pages.into_inner() / 5 * 4).max(5);
        let mut in_links: HashMap<PageKey, InLinks> = HashMap::default();
        for (target, votes) in self.votes.into_entries() {
            in_links.entry(PageKey(target)).or_default().votes = votes as f32 / VOTE as f32;
        }
        for entry in entries {
            let targets = targets_of[&xxh3_64(entry.text.as_bytes())];
            if entry.pages < most_pages && targets <= TARGETS_PER_TEXT {
                let texts = &mut in_links.entry(entry.target).or_default().texts;
                if texts.len() < TEXTS_PER_PAGE {
                    texts.push(entry.text.into());
                }
            }
        }
        in_links
    }
}
