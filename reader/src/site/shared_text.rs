//! Which paragraphs stand on several pages, and whose they are.

use foldhash::{HashMap, HashSet};
use timra_address::last_name;
use timra_engine::document::Section;
use xxhash_rust::xxh3::xxh3_64;

use super::hash_sample::HashSample;
use super::sections::MINOR_WEIGHT;
use crate::{Content, Page};

/// Shorter paragraphs are equal by chance.
const MIN_BYTES: usize = 60;
/// A paragraph on this many pages is boilerplate.
const MANY_PAGES: u32 = 5;
/// Unless they have fewer file names than this, as the versions of one page do.
const MANY_NAMES: u32 = 3;

#[derive(Clone, Copy, Debug)]
struct Holders {
    pages: u32,
    /// A bit for the hash of the file name of each.
    names: u64,
    /// The bytes of text in the shortest of them.
    shortest: u32,
}

#[derive(Debug, Default)]
pub struct ParagraphTally(HashSample<Holders, 448_000>);

impl ParagraphTally {
    pub fn observe(&self, page: &Page) {
        let content = &page.content;
        let name = 1 << (xxh3_64(last_name(&page.url).as_bytes()) % 64);
        let length = content.text.len() as u32;
        let hashes: HashSet<u64> = content.texts().filter_map(hash).collect();
        for hash in hashes {
            let new = || Holders {
                pages: 0,
                names: 0,
                shortest: length,
            };
            self.0.update(hash, new, |holders| {
                holders.pages += 1;
                holders.names |= name;
                holders.shortest = holders.shortest.min(length);
            });
        }
    }

    pub fn finish(self) -> SharedText {
        SharedText(self.0.into_entries().filter(|it| it.1.pages > 1).collect())
    }
}

#[derive(Debug, Default)]
pub struct SharedText(HashMap<u64, Holders>);

impl SharedText {
    /// Stops counting a page among the holders of the paragraphs that it had `before`, and lacks `now`.
    pub fn retract(&mut self, before: &Content, now: &Content) {
        let mut seen: HashSet<u64> = now.texts().filter_map(hash).collect();
        for hash in before
            .texts()
            .filter_map(hash)
            .filter(|it| seen.insert(*it))
        {
            if let Some(holders) = self.0.get_mut(&hash) {
                holders.pages = holders.pages.saturating_sub(1);
                if holders.shortest as usize == before.text.len() {
                    // The next shortest is not known.
                    holders.shortest = u32::MAX;
                }
            }
        }
    }

    /// Lowers the weight of a page's boilerplate. Returns the share of its text that is on pages of
    /// under half its length, as all of a print edition is.
    pub fn weigh(&self, content: &Content, sections: &mut [Section]) -> f32 {
        let (mut all, mut copied) = (1, 0);
        for paragraph in sections.iter_mut().flat_map(|it| &mut it.paragraphs) {
            let Some(hash) = hash(&paragraph.text).filter(|_| paragraph.weight.is_none()) else {
                continue;
            };
            all += paragraph.text.len();
            let Some(holders) = self.0.get(&hash) else {
                continue;
            };
            if (holders.shortest as usize) < content.text.len() / 2 {
                copied += paragraph.text.len();
            }
            if holders.pages >= MANY_PAGES && holders.names.count_ones() >= MANY_NAMES {
                paragraph.weight = Some(MINOR_WEIGHT);
            }
        }
        copied as f32 / all as f32
    }
}

fn hash(text: &str) -> Option<u64> {
    (text.len() >= MIN_BYTES).then(|| xxh3_64(text.as_bytes()))
}
