//! Ranks newer pages higher. Ages count from the site's newest page, never from today.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::io::{Corpus, Failure};
use super::value_order::instant;
use crate::document::Document;
use crate::format::class::PageClass;
use crate::ranking::{RECENCY, power};

const DAY_SECONDS: i64 = 86_400;
/// One page in this many, and at least one, may have a mistaken date in the future.
const PAGES_PER_MISTAKE: usize = 20;
/// The days between such a page and the next that put its date in doubt, and that rule it out.
const DOUBTFUL_GAP: i64 = 400;
const ABSURD_GAP: i64 = 25 * 365;
/// Only this many newer editions count against a page.
const EDITIONS: usize = 3;
/// A title with fewer words in lower case may be in title case, or be little but its names.
const COMMON_WORDS: usize = 3;
/// A day with this many pages, and a third of all, is that of a build or an import.
const STAMPED_PAGES: usize = 10;

/// What ranking needs of a page with a date.
#[derive(Clone, Copy)]
pub struct Dated {
    /// Since 1970.
    pub seconds: i64,
    /// Equal for the editions of a page, whose titles differ only in numbers and names.
    series: u64,
    votes: f32,
    copied_share: f32,
}

impl Dated {
    pub fn of(document: &Document) -> Option<Self> {
        Some(Self {
            seconds: (instant(date(document)?)? / 1_000_000_000) as i64,
            series: series(&document.title),
            votes: document.votes,
            copied_share: document.copied_share,
        })
    }

    fn day(&self) -> i64 {
        self.seconds.div_euclid(DAY_SECONDS)
    }
}

/// A hash of a title's words. Those in capitals are names, such as a month's, if others abound.
fn series(title: &str) -> u64 {
    let words = title.split(|it: char| !it.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    let is_common = |word: &&str| !word.starts_with(char::is_uppercase);
    let has_names = words.clone().filter(is_common).count() >= COMMON_WORDS;
    let kept = (words.enumerate()).filter(|(at, word)| *at == 0 || !has_names || is_common(word));
    kept.fold(0, |hash, (_, word)| {
        xxh3_64_with_seed(word.to_lowercase().as_bytes(), hash)
    })
}

fn date(document: &Document) -> Option<&str> {
    let (_, date) = document.sort.iter().find(|(name, _)| name == "date")?;
    Some(date)
}

/// Sets the freshness and the standing of the pages that have a date. `strength` is the owner's.
pub fn weigh(mut pages: Vec<(Dated, &mut PageClass)>, strength: f32) {
    pages.sort_by_key(|(page, _)| Reverse(page.seconds));
    let mut pages_on: BTreeMap<i64, usize> = BTreeMap::new();
    for (page, _) in &pages {
        *pages_on.entry(page.day()).or_default() += 1;
    }
    if pages_on.len() < 2 {
        return;
    }
    let present = Present::among(&pages_on, pages.len());
    let stamped = STAMPED_PAGES.max(pages.len() / 3);
    let mut votes: Vec<f32> = pages.iter().map(|(page, _)| page.votes).collect();
    let usual_votes = *(votes.select_nth_unstable_by((pages.len() - 1) / 2, f32::total_cmp)).1;
    // Of each series: the day of the last edition seen, and how many are newer than that.
    let mut editions: foldhash::HashMap<u64, (i64, usize)> = foldhash::HashMap::default();
    for (page, class) in pages {
        let day = page.day();
        let Some(worth) = present.worth(day) else {
            continue;
        };
        let (last, newer) = editions.entry(page.series).or_insert((day, 0));
        *newer += usize::from(std::mem::replace(last, day) != day);
        let worth = worth * power(RECENCY.edition, (*newer).min(EDITIONS) as f32);
        class.freshness = PageClass::freshness(power(worth, strength));
        if pages_on[&day] < stamped {
            class.standing = PageClass::standing(level(page.votes, usual_votes), page.copied_share);
        }
    }
}

/// A post gathers links as it ages, so a few more or fewer than usual say nothing of its worth.
fn level(votes: f32, usual: f32) -> f32 {
    let lead = (votes + RECENCY.gathered_votes) / (usual + RECENCY.gathered_votes);
    let doublings = (lead as u32).max(1).ilog2();
    (usual + PageClass::OWN_VOTES) * (1u32 << doublings) as f32 - PageClass::OWN_VOTES
}

/// Where the site's dates end.
struct Present {
    /// The newest day that is believed.
    last: i64,
    /// The newest day that is in no doubt, from which ages count.
    sure: i64,
}

impl Present {
    fn among(pages_on: &BTreeMap<i64, usize>, pages: usize) -> Self {
        let days: Vec<i64> = pages_on.keys().rev().copied().collect();
        let (mut last, mut sure, mut ahead) = (days[0], days[0], 0);
        // A gap is measured against two days or more.
        for &[day, next, _] in days.array_windows() {
            ahead += pages_on[&day];
            if ahead > 1 + pages / PAGES_PER_MISTAKE {
                break;
            }
            if day - next > DOUBTFUL_GAP {
                sure = next;
            }
            if day - next > ABSURD_GAP {
                last = next;
            }
        }
        Self { last, sure }
    }

    /// The factor for a page of this day. A page far ahead of the rest may be the first after a
    /// pause, so it leads them, but they still differ among themselves.
    fn worth(&self, day: i64) -> Option<f32> {
        if day > self.sure {
            return (day <= self.last).then_some(RECENCY.newest);
        }
        let age = (self.sure - day) as f32 / RECENCY.days;
        let pause = if self.sure < self.last {
            RECENCY.pause
        } else {
            1.0
        };
        Some((RECENCY.newest * pause * power(1.0 + age, -RECENCY.decay)).max(RECENCY.oldest))
    }
}

/// A corpus whose pages are also found by the year of their date.
pub struct WithYears<'a>(pub &'a dyn Corpus);

impl Corpus for WithYears<'_> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn document(&self, number: usize) -> Result<Document, Failure> {
        let mut document = self.0.document(number)?;
        let date = date(&document).filter(|date| instant(date).is_some());
        if let Some(year) = date.and_then(|date| date.get(..4)).map(str::to_owned) {
            document.keywords.insert(0, year);
        }
        Ok(document)
    }
}
