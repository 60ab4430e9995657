//! The links of one page, each resolved once.

use std::ops::Range;

use foldhash::HashSet;
use url::{Position, Url, form_urlencoded};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::attributes::Attributes;
use super::blocks::Blocks;
use super::surroundings::{self, Spot};
use crate::content::Scope;
use crate::naming::name_in;
use crate::{Kind, Link, Refusal, limits, text};

/// Longer link text is a teaser or a whole card, and not a name for its target.
const TEXT_BYTES: usize = 200;

/// An `href` without its fragment, as stored in [`Links`].
#[derive(Clone, Debug)]
pub struct Target {
    href: Range<usize>,
    /// Where its fragment ends.
    end: usize,
    nofollow: bool,
}

#[derive(Debug)]
struct Written {
    target: Target,
    text: String,
    scope: Scope,
    /// `None` if it is hidden or in a menu.
    spot: Option<Spot>,
    around: String,
}

/// Links as they are written. They are resolved at the end, when the `<base>` is certain.
#[derive(Debug, Default)]
pub struct Links {
    /// The last segment of the page's own path.
    own_name: Vec<u8>,
    hrefs: Vec<u8>,
    written: Vec<Written>,
    seen: HashSet<u64>,
    /// The block and the offset where the last link ended, and its target.
    pub last: Option<((u32, usize), Option<Target>)>,
}

impl Links {
    pub fn on(page: &Url) -> Self {
        Self {
            own_name: last_segment(page.path().as_bytes()).to_vec(),
            ..Self::default()
        }
    }

    /// Whether `href` seems to lead to the page itself. This is asked before it can be resolved.
    pub fn stays(&self, href: &[u8]) -> bool {
        let path = without_fragment(href);
        path.is_empty() || last_segment(path) == self.own_name
    }

    /// Stores an `href`, unless it stays on the page.
    pub fn target(&mut self, href: &[u8], nofollow: bool) -> Option<Target> {
        let (href, path) = (href.trim_ascii(), without_fragment(href));
        if path.is_empty() || path.len() > limits::URL_BYTES {
            return None;
        }
        let start = self.hrefs.len();
        self.hrefs.extend_from_slice(href);
        Some(Target {
            href: start..start + path.len(),
            end: self.hrefs.len(),
            nofollow,
        })
    }

    /// Whether `target` was written as `href`, fragment and all.
    pub fn is_written_as(&self, target: &Target, href: &[u8]) -> bool {
        self.hrefs[target.href.start..target.end] == *href.trim_ascii()
    }

    /// Adds what a frame, an `<embed>` or an `<object>` shows.
    pub fn embed(&mut self, attributes: &Attributes, is_shown: bool, scope: Scope) {
        let source = attributes.get("src").or_else(|| attributes.get("data"));
        let source = without_fragment(source.unwrap_or_default());
        // A viewer such as PDF.js is given its file in the query.
        let query = source.splitn(2, |&byte| byte == b'?').nth(1);
        let values = form_urlencoded::parse(query.unwrap_or_default()).map(|(_, value)| value);
        let files = values.filter(|it| {
            (it.starts_with('/') || it.contains("://"))
                && Kind::of_path(it).is_some_and(Kind::is_file)
        });
        let file = files.last();
        for href in [source]
            .into_iter()
            .chain(file.as_deref().map(str::as_bytes))
        {
            if let Some(target) = self.target(href, false) {
                self.add(target, b"", is_shown.then(Spot::default), scope);
            }
        }
    }

    /// Adds a link with the raw `text` that it has at `spot` in `scope`, unless it is there already.
    pub fn add(&mut self, target: Target, text: &[u8], spot: Option<Spot>, scope: Scope) {
        let text = Some(text.trim_ascii()).filter(|text| text.len() <= TEXT_BYTES);
        let text = text.unwrap_or_default();
        let seed = xxh3_64(text) ^ (u64::from(target.nofollow) << 8) ^ scope as u64;
        let seed = seed ^ (u64::from(spot.is_some()) << 9);
        let key = xxh3_64_with_seed(&self.hrefs[target.href.clone()], seed);
        if self.written.len() <= limits::LINKS && self.seen.insert(key) {
            self.written.push(Written {
                target,
                text: text::clean_bytes(text),
                scope,
                spot,
                around: String::new(),
            });
        }
    }

    /// Tells the links in a table's row, which has just ended, what its blocks are.
    pub fn end_row(&mut self, row: Range<u32>) {
        let spots = self
            .written
            .iter_mut()
            .rev()
            .map_while(|it| it.spot.as_mut());
        for spot in spots.take_while(|it| it.row.is_none() && it.block >= row.start) {
            spot.row = Some(row.clone());
        }
    }

    /// Notes the words beside the links that may lead to files, once all blocks have ended.
    pub fn surround(&mut self, blocks: &Blocks) {
        for links in self.written.chunk_by_mut(|a, b| a.spot == b.spot) {
            let offers_file = |it: &Written| {
                let href = str::from_utf8(&self.hrefs[it.target.href.clone()]);
                // Most other addresses are pages, whose links have names of their own.
                href.is_ok_and(|href| {
                    may_be_file(href)
                        && (href.contains('?')
                            || Kind::of_path(href).is_some_and(Kind::is_file)
                            || name_in(&it.text).is_none())
                })
            };
            let Some(spot) = links[0]
                .spot
                .as_ref()
                .filter(|_| links.iter().any(offers_file))
            else {
                continue;
            };
            let texts: Vec<&str> = links.iter().map(|it| it.text.as_str()).collect();
            let names = surroundings::names(blocks, spot, &texts);
            for (link, name) in links.iter_mut().zip(names) {
                link.around = name.to_owned();
            }
        }
    }

    /// The links to other pages than `url`. Only those in the content's `scope` keep their text.
    pub fn finish(mut self, url: &Url, base: &Url, scope: Scope) -> Result<Vec<Link>, Refusal> {
        if self.written.len() > limits::LINKS {
            return Err(Refusal::TooManyLinks);
        }
        self.seen.clear();
        let mut links = Vec::with_capacity(self.written.len());
        let mut bytes_left = limits::LINK_BYTES;
        for written in self.written {
            let href = String::from_utf8_lossy(&self.hrefs[written.target.href]);
            let Some(target) = resolve(base, &href).filter(|target| target != url.as_str()) else {
                continue;
            };
            bytes_left = bytes_left
                .checked_sub(target.len())
                .ok_or(Refusal::TooManyLinks)?;
            let text = Some(written.text).filter(|_| written.scope == scope);
            let is_shown = written.scope == scope && written.spot.is_some();
            let link = Link {
                around: (is_shown && may_be_file(&target)).then_some(written.around),
                url: target,
                text: text.unwrap_or_default(),
                nofollow: written.target.nofollow,
            };
            let seed = xxh3_64(link.text.as_bytes()) ^ u64::from(link.nofollow);
            let seed = seed ^ (u64::from(link.around.is_some()) << 1);
            let key = xxh3_64_with_seed(link.url.as_bytes(), seed);
            if self.seen.insert(key) {
                links.push(link);
            }
        }
        Ok(links)
    }
}

/// Whether `url` does not plainly name a page. A script may send a file from any other address.
fn may_be_file(url: &str) -> bool {
    let is_page = match url.ends_with('/') {
        true => !url.contains("/download"),
        false => url.ends_with(".html") || url.ends_with(".htm"),
    };
    !is_page
}

fn without_fragment(href: &[u8]) -> &[u8] {
    href[..memchr::memchr(b'#', href).unwrap_or(href.len())].trim_ascii()
}

fn last_segment(path: &[u8]) -> &[u8] {
    let mut segments = path.rsplit(|&byte| byte == b'/');
    segments
        .find(|segment| !segment.is_empty())
        .unwrap_or_default()
}

/// The http(s) address that `href` names, without its fragment.
pub fn resolve(base: &Url, href: &str) -> Option<String> {
    join_plain_path(base, href)
        .or_else(|| join(base, href).map(String::from))
        .filter(|url| url.len() <= limits::URL_BYTES)
}

/// [`resolve`], as a parsed URL.
pub fn join(base: &Url, href: &str) -> Option<Url> {
    let mut url = base.join(href).ok()?;
    url.set_fragment(None);
    matches!(url.scheme(), "http" | "https").then_some(url)
}

/// Joins a path that needs no escaping, as most are, at a tenth of the cost of parsing it.
fn join_plain_path(base: &Url, href: &str) -> Option<String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte);
    if href.is_empty() || href.starts_with("//") || !href.bytes().all(is_plain) {
        return None;
    }
    let (mut folder, mut rest) = match href.strip_prefix('/') {
        Some(rest) => ("", rest),
        None => (base.path().rsplit_once('/')?.0, href),
    };
    while let Some(below) = rest.strip_prefix("../") {
        folder = folder.rsplit_once('/').map_or("", |(parent, _)| parent);
        rest = below;
    }
    let has_dot_segment =
        rest.starts_with('.') || rest.as_bytes().array_windows().any(|w| w == b"/.");
    (!has_dot_segment).then(|| [&base[..Position::BeforePath], folder, "/", rest].concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

        #[test]
        fn the_short_cut_agrees_with_the_url_parser(
            path in "(/[ab]{0,2}){0,3}(\\?q=/x)?",
            href in "(\\.\\./|\\./|/|a|b\\.html|\\.|-|\\?|%2e){1,6}",
        ) {
            let base = Url::parse(&format!("https://example.org:8443{path}")).unwrap();
            prop_assert_eq!(resolve(&base, &href), join(&base, &href).map(String::from));
        }
    }
}
