//! Who links to each page from their content, and with what words.

use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::{HashMap, HashSet};
use timra_address::PageKey;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::hash_sample::HashSample;
use super::lists::{Outline, OutlineLink};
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
    /// Each with the number of pages that use it, the most used first.
    texts: Vec<(Box<str>, u32)>,
    votes: u32,
}

impl InLinks {
    pub fn texts(&self) -> Vec<String> {
        self.texts.iter().map(|it| (*it.0).to_owned()).collect()
    }

    pub fn votes(&self) -> f32 {
        self.votes as f32 / VOTE as f32
    }
}

/// The links to each page.
#[derive(Debug, Default)]
pub struct LinkGraph {
    pages: HashMap<PageKey, InLinks>,
    /// The page that each public address stands for, where it was read at another.
    aliases: HashMap<PageKey, PageKey>,
}

impl LinkGraph {
    pub fn get(&self, page: PageKey) -> Option<&InLinks> {
        self.pages.get(&page)
    }

    pub fn has_aliases(&self) -> bool {
        !self.aliases.is_empty()
    }

    pub fn resolve(&self, target: PageKey) -> PageKey {
        self.aliases.get(&target).copied().unwrap_or(target)
    }

    /// Takes back the votes and texts that the page with `outline` gave to `targets`.
    pub fn retract(&mut self, outline: &Outline, targets: &HashSet<PageKey>) {
        let vote = vote(outline).1;
        let mut voted = HashSet::default();
        for link in outline.links.iter().filter(|link| link.is_counted) {
            let target = self.resolve(link.target());
            let Some(in_links) =
                (self.pages.get_mut(&target)).filter(|_| targets.contains(&target))
            else {
                continue;
            };
            if voted.insert(link.target()) {
                in_links.votes = in_links.votes.saturating_sub(vote);
            }
            in_links.texts.retain_mut(|(text, pages)| {
                *pages -= u32::from(link.has_text(text));
                *pages > 0
            });
        }
    }
}

/// The pages that a page votes for, and what it gives each.
fn vote(outline: &Outline) -> (HashSet<PageKey>, u32) {
    let links = outline.links.iter().filter(|link| link.is_counted);
    let targets: HashSet<PageKey> = links.map(OutlineLink::target).collect();
    let vote = LEAST_VOTE + VOTE / targets.len().max(1) as u32;
    (targets, vote)
}

#[derive(Debug, Default)]
pub struct LinkTally {
    entries: HashSample<Entry, 448_000>,
    votes: HashSample<u32, 3_500_000>,
    pages: AtomicU32,
}

impl LinkTally {
    pub fn observe(&self, page: &Page) -> Outline {
        self.pages.fetch_add(1, Ordering::Relaxed);
        let outline = Outline::of(page, |target, text| {
            let hash = xxh3_64_with_seed(text.as_bytes(), target.0);
            let new = || Entry {
                target,
                text: text.into(),
                pages: 0,
            };
            self.entries.update(hash, new, |entry| entry.pages += 1);
        });
        let (targets, vote) = vote(&outline);
        for target in targets {
            (self.votes).update(target.0, || 0, |sum| *sum = sum.saturating_add(vote));
        }
        outline
    }

    pub fn finish(self, aliases: HashMap<PageKey, PageKey>) -> LinkGraph {
        let mut graph = LinkGraph {
            pages: HashMap::default(),
            aliases,
        };
        let mut entries: Vec<Entry> = self.entries.into_entries().map(|it| it.1).collect();
        if !graph.aliases.is_empty() {
            for entry in &mut entries {
                entry.target = graph.resolve(entry.target);
            }
            entries.sort_unstable_by(|a, b| (a.target, &a.text).cmp(&(b.target, &b.text)));
            entries.dedup_by(|later, first| {
                let is_same = (later.target, &later.text) == (first.target, &first.text);
                first.pages += if is_same { later.pages } else { 0 };
                is_same
            });
        }
        entries.sort_unstable_by(|a, b| b.pages.cmp(&a.pages).then_with(|| a.text.cmp(&b.text)));

        let mut targets_of: HashMap<u64, u32> = HashMap::default();
        for entry in &entries {
            *targets_of
                .entry(xxh3_64(entry.text.as_bytes()))
                .or_default() += 1;
        }
        // The same link on nearly every page is in a menu that no landmark gave away.
        let most_pages = (self.pages.into_inner() / 5 * 4).max(5);
        for (target, votes) in self.votes.into_entries() {
            let target = graph.resolve(PageKey(target));
            let sum = &mut graph.pages.entry(target).or_default().votes;
            *sum = sum.saturating_add(votes);
        }
        for entry in entries {
            let targets = targets_of[&xxh3_64(entry.text.as_bytes())];
            if entry.pages < most_pages && targets <= TARGETS_PER_TEXT {
                let texts = &mut graph.pages.entry(entry.target).or_default().texts;
                if texts.len() < TEXTS_PER_PAGE {
                    texts.push((entry.text, entry.pages));
                }
            }
        }
        graph
    }
}
