//! Picks for each address the latest capture that shows what a visitor finds there.

use foldhash::HashMap;
use timra_crawler::RobotsTag;
use timra_reader::warc::Capture;
use url::Url;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A record's file, and its number among the entries of that file.
pub type Place = (u32, u32);

/// Whether a capture may be published, judged by how it was asked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// It answers a POST, a HEAD or the like.
    OtherMethod,
    /// It took a login, and there is no consent.
    Private,
    Open,
}

/// What the choice needs to know of a capture.
#[derive(Clone, Copy)]
pub struct Candidate {
    key: u64,
    place: Place,
    moment: u128,
    is_conclusive: bool,
    is_page: bool,
    /// A hash of the address and the digest, if it holds the whole body.
    holds: Option<u64>,
    /// The same of a revisit's original, which is read in its place.
    revisits: Option<u64>,
}

impl Candidate {
    pub fn new(capture: &Capture, place: Place) -> Self {
        let key = key(&capture.url);
        let is_page = matches!(capture.status, 200 | 203);
        let digest = capture.digest.as_ref().filter(|_| is_page);
        let version = digest.map(|digest| xxh3_64_with_seed(digest.as_bytes(), key));
        Self {
            key,
            place,
            moment: moment(&capture.date),
            is_conclusive: is_conclusive(capture),
            is_page,
            holds: version.filter(|_| capture.is_whole()),
            revisits: version.filter(|_| capture.is_revisit && !is_noindex(capture)),
        }
    }

    fn rank(&self) -> impl Ord {
        (self.is_conclusive, self.moment, self.place)
    }
}

/// The records to read or to report, one for each address.
pub fn choose(offers: impl Iterator<Item = (Candidate, Access)>) -> HashMap<Place, Access> {
    let mut best = HashMap::<u64, (Candidate, Access)>::default();
    let (mut originals, mut private_pages) = (HashMap::default(), HashMap::default());
    for (candidate, access) in offers {
        originals.extend(candidate.holds.map(|version| (version, candidate.place)));
        if access == Access::Private && candidate.is_page {
            private_pages.insert(candidate.key, candidate.place);
        }
        let best = best.entry(candidate.key).or_insert((candidate, access));
        if (access, candidate.rank()) > (best.1, best.0.rank()) {
            *best = (candidate, access);
        }
    }
    let chosen = best.into_values().map(|(best, access)| {
        // An archiver is often turned away before it logs in. The summary should name the remedy.
        if let Some(&place) = private_pages.get(&best.key).filter(|_| !best.is_page) {
            return (place, Access::Private);
        }
        let original = best.revisits.and_then(|version| originals.get(&version));
        (original.copied().unwrap_or(best.place), access)
    });
    chosen.collect()
}

/// The address under which a capture is published: without session IDs and tracking parameters.
pub fn address(url: &Url) -> Url {
    timra_address::normalize(url.clone()).unwrap_or_else(|| url.clone())
}

pub fn is_noindex(capture: &Capture) -> bool {
    RobotsTag::parse(capture.robots_tags.iter().map(String::as_str)).noindex
}

fn key(url: &Url) -> u64 {
    xxh3_64(address(url).as_str().as_bytes())
}

/// Whether a capture shows what its address holds, and not a passing failure or a part.
fn is_conclusive(capture: &Capture) -> bool {
    match capture.status {
        200 | 203 => capture.is_whole() || capture.is_revisit,
        // One that only adds or drops a session ID leads to the same page.
        301..=303 | 307 | 308 => capture.location.as_deref().map(key) != Some(key(&capture.url)),
        status => matches!(status, 401 | 403 | 404 | 410),
    }
}

/// A number that orders WARC dates, to the nanosecond.
pub fn moment(date: &str) -> u128 {
    let digits = date
        .bytes()
        .filter(u8::is_ascii_digit)
        .chain(std::iter::repeat(b'0'));
    digits
        .take(23)
        .fold(0, |number, digit| number * 10 + u128::from(digit - b'0'))
}
