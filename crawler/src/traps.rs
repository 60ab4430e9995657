//! Telling endless sets of URLs from large sites.
//!
//! URLs that differ only in their numbers or their query have one *shape*. A page is *barren* when
//! it says nothing that the site's other numbered pages have not said, numbers aside. After many
//! barren pages of a shape in a row, links to that shape from barren pages are not followed. Links
//! from other pages and from sitemaps always are, so a long run of real pages is never cut short.

use std::hash::Hasher;

use foldhash::{HashMap, HashSet};
use timra_address::split_path;
use url::{Position, Url};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// How many pages in a row may repeat the relative link that led to them. The same text twice
/// counts for all.
pub(crate) const MAX_ECHOES: u8 = 3;
const MAX_SEGMENTS: usize = 40;
const MAX_SEGMENT_REPEATS: usize = 3;
/// Barren pages in a row that end a shape with a query or a date.
const BARREN_QUERIES: u32 = 200;
/// Barren pages in a row that end a shape with plain numbers, which is more often real.
const BARREN_NUMBERS: u32 = 2000;
/// How many queries of one path may be found on that path's own pages, whatever they say.
const VARIANTS: u32 = 50_000;
/// The same for queries of three or more parameters, as combinations of filters are.
const COMBINATIONS: u32 = 5000;
const REMEMBERED_PHRASES: usize = 2_000_000;

/// Hashes the paragraphs, headings and link texts of the page at `url`, leaving out numbers and
/// words echoed from its query. Empty, and free, where the URL cannot be one of an endless set.
pub fn phrases<'a>(url: &Url, texts: impl IntoIterator<Item = &'a str>) -> Vec<u32> {
    if !can_vary(url) {
        return Vec::new();
    }
    let values: Vec<_> = url.query_pairs().map(|(_, value)| value).collect();
    let echoes: HashSet<&str> = values.iter().flat_map(|value| words(value)).collect();
    let mut phrase = String::new();
    let hashes = texts.into_iter().map(|text| {
        phrase.clear();
        phrase.extend(words(text).filter(|word| !echoes.contains(word)));
        xxh3_64(phrase.as_bytes()) as u32
    });
    let mut hashes: Vec<u32> = hashes.collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| word.starts_with(|first: char| !first.is_ascii_digit()))
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether `url` could be one of an endless set.
pub(crate) fn can_vary(url: &Url) -> bool {
    url.query().is_some() || has_digit(url.path())
}

fn shape(url: &Url) -> Option<u64> {
    can_vary(url).then(|| {
        let mut hasher = Xxh3Default::new();
        hasher.write(url[..Position::BeforePath].as_bytes());
        for segment in url.path().split('/') {
            hasher.write(if has_digit(segment) { "#" } else { segment }.as_bytes());
            hasher.write_u8(b'/');
        }
        hasher.write_u8(url.query().is_some().into());
        hasher.finish()
    })
}

/// Whether a path holds a year and then a month.
fn has_date(path: &str) -> bool {
    let numbers = path.split(|letter: char| !letter.is_ascii_digit());
    let lengths: Vec<usize> = numbers.map(str::len).filter(|&length| length > 0).collect();
    lengths.contains(&8) || lengths.windows(2).any(|pair| matches!(pair, [4, 1 | 2]))
}

/// Whether a path is of the kind that only ever-deeper relative links produce.
pub(crate) fn is_runaway(url: &Url) -> bool {
    let segments: Vec<&str> = url.path().split('/').skip(1).collect();
    // Numbers repeat in dates, and single letters in sharded folders.
    let mut names = segments
        .iter()
        .filter(|it| it.len() > 1 && it.parse::<u32>().is_err());
    let repeats = |name| segments.iter().filter(|other| *other == name).count();
    segments.len() > MAX_SEGMENTS || names.any(|name| repeats(name) > MAX_SEGMENT_REPEATS)
}

fn folder(url: &Url) -> &str {
    split_path(&url[..Position::AfterPath]).0
}

/// The relative link that leads from `page` down to `url`, if that is in a folder below.
pub(crate) fn step_down<'a>(page: &Url, url: &'a Url) -> Option<&'a str> {
    let step = url.as_str().strip_prefix(folder(page))?;
    (folder(url).len() > folder(page).len()).then_some(step)
}

/// Whether `page` has the same relative link that led down to it from `referrer`.
pub(crate) fn repeats_step(referrer: &Url, page: &Url, links: &[String]) -> bool {
    let is_name = |step: &&str| !step.starts_with(|first: char| first.is_ascii_digit());
    step_down(referrer, page)
        .filter(is_name)
        .is_some_and(|step| {
            let own = folder(page);
            links
                .iter()
                .any(|link| link.strip_prefix(own) == Some(step))
        })
}

/// What one site's pages have shown so far.
#[derive(Default)]
pub(crate) struct Traps {
    phrases: HashSet<u32>,
    shapes: HashMap<u64, Shape>,
}

#[derive(Default)]
struct Shape {
    barren: u32,
    variants: u32,
}

impl Traps {
    /// Notes a page, and says whether it is barren. A page with something new also vouches for the
    /// shape of the one that led to it, as an article does for a numbered list.
    pub fn observe(&mut self, url: &Url, phrases: &[u32], referrer: Option<&Url>) -> bool {
        if self.phrases.len() > REMEMBERED_PHRASES {
            self.phrases.clear();
        }
        let known = self.phrases.len();
        self.phrases.extend(phrases);
        let own = shape(url);
        if let Some(own) = own.filter(|_| self.phrases.len() == known) {
            self.shapes.entry(own).or_default().barren += 1;
            return true;
        }
        for fertile in own.into_iter().chain(referrer.and_then(shape)) {
            if let Some(shape) = self.shapes.get_mut(&fertile) {
                shape.barren = 0;
            }
        }
        false
    }

    /// Judges a new link on `page`, and says what is wrong with it.
    pub fn judge(&mut self, url: &Url, page: &Url, page_is_barren: bool) -> Option<&'static str> {
        let own = shape(url)?;
        let state = self.shapes.entry(own).or_default();
        let patience = if url.query().is_some() || has_date(url.path()) {
            BARREN_QUERIES
        } else {
            BARREN_NUMBERS
        };
        if page_is_barren && state.barren >= patience {
            return Some(
                "one of an endless series of pages that say nothing new, as in a calendar; \
                 exclude them, or list the real ones in a sitemap",
            );
        }
        let query = url.query().filter(|_| shape(page) == Some(own))?;
        state.variants += 1;
        let is_combination = query.split('&').count() >= 3;
        (state.variants
            > if is_combination {
                COMBINATIONS
            } else {
                VARIANTS
            })
        .then_some(
            "one of too many queries of one path; exclude them, or list the real ones in a sitemap",
        )
    }
}
