//! Counts what repeats, on a sample of each site's pages.
//!
//! The sample is the pages with the lowest fingerprints. It is therefore the same in whatever
//! order pages come, and copies of one page count once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Page;

const PAGES_PER_SITE: usize = 256;
const PAGES_IN_ALL: usize = 16_384;

/// A hash of something that pages may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trait(u64);

impl Trait {
    /// A text at one place in the markup.
    pub fn block(text: &str, path: u32) -> Self {
        Self::new(text, path.into())
    }

    /// The text of a link together with its address.
    pub fn link(text: &str, target: u32) -> Self {
        Self::new(text, 4 << 32 | u64::from(target))
    }

    /// A whole title, or one end of it with its separator.
    pub fn title(text: &str) -> Self {
        Self::new(text, 1 << 32)
    }

    pub fn description(text: &str) -> Self {
        Self::new(text, 2 << 32)
    }

    pub fn keywords(text: &str) -> Self {
        Self::new(text, 3 << 32)
    }

    /// The words that give a page its date.
    pub fn date(text: &str) -> Self {
        Self::new(text, 9 << 32)
    }

    fn new(text: &str, seed: u64) -> Self {
        Self(xxh3_64_with_seed(text.as_bytes(), seed))
    }
}

/// Pages share a template when they share a host, a type, and a language that they or their
/// folder declare.
pub fn site(page: &Page) -> u64 {
    let host = page.url.split('/').nth(2).unwrap_or_default();
    let content = &page.content;
    let declared = content
        .language_is_declared
        .then(|| content.language.clone());
    let language = declared.or_else(|| Some(crate::language_folder(&page.url)?.1));
    let seed = xxh3_64_with_seed(language.unwrap_or_default().as_bytes(), page.kind as u64);
    xxh3_64_with_seed(host.as_bytes(), seed)
}

#[derive(Debug, Default)]
pub struct Sample {
    /// By site and fingerprint, the sorted traits of a page.
    sites: HashMap<u64, BTreeMap<u64, Vec<Trait>>>,
    /// The fingerprint and site of each of those pages.
    pages: BTreeSet<(u64, u64)>,
}

impl Sample {
    /// Whether [`Self::add`] might keep this page.
    pub fn wants(&self, page: &Page) -> bool {
        let full = self
            .sites
            .get(&site(page))
            .filter(|pages| pages.len() == PAGES_PER_SITE);
        let highest = full.and_then(|pages| pages.keys().next_back());
        highest.is_none_or(|&highest| page.fingerprint <= highest)
    }

    pub fn add(&mut self, page: &Page, mut traits: Vec<Trait>) {
        traits.sort_unstable();
        traits.dedup();
        let site = site(page);
        let pages = self.sites.entry(site).or_default();
        // Copies may differ in their markup, and any fixed rule will do to choose among them.
        if pages
            .get(&page.fingerprint)
            .is_none_or(|known| traits < *known)
        {
            pages.insert(page.fingerprint, traits);
        }
        self.pages.insert((page.fingerprint, site));
        if pages.len() > PAGES_PER_SITE {
            self.evict_from(site);
        } else if let Some(&(_, site)) = self
            .pages
            .last()
            .filter(|_| self.pages.len() > PAGES_IN_ALL)
        {
            self.evict_from(site);
        }
    }

    fn evict_from(&mut self, site: u64) {
        if let Some((fingerprint, _)) = self.sites.get_mut(&site).and_then(BTreeMap::pop_last) {
            self.pages.remove(&(fingerprint, site));
        }
    }

    pub fn finish(self) -> HashMap<u64, Repeats> {
        let sites = self.sites.into_iter().filter(|(_, pages)| pages.len() > 1);
        sites
            .map(|(site, pages)| (site, Repeats::count(pages)))
            .collect()
    }
}

/// What repeats on one site.
#[derive(Debug, Default)]
pub struct Repeats {
    pages: u32,
    counts: HashMap<Trait, u32>,
}

impl Repeats {
    /// For a site of which nothing is known.
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Repeats> = LazyLock::new(Repeats::default);
        &NONE
    }

    fn count(sample: BTreeMap<u64, Vec<Trait>>) -> Self {
        let pages = sample.len() as u32;
        let mut counts = HashMap::default();
        for shared in sample.into_values().flatten() {
            *counts.entry(shared).or_default() += 1;
        }
        counts.retain(|_, count| *count > 1 && *count * 10 >= pages);
        counts.shrink_to_fit();
        Self { pages, counts }
    }

    /// How many pages the sample has.
    pub fn pages(&self) -> u32 {
        self.pages
    }

    /// The share of pages that have a trait. It is 0 for one page alone, and under a tenth.
    pub fn share(&self, shared: Trait) -> f32 {
        let count = self.counts.get(&shared);
        count.map_or(0.0, |&count| count as f32 / self.pages as f32)
    }
}
