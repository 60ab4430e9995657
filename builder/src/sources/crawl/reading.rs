//! Reads documents for the crawler, with each source's own options.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use timra_address::site_of;
use timra_crawler::{Hindrance, Outline, Reading};
use timra_reader::{Kind, Page, Reader, Refusal, limits};
use url::Url;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::config::SourceConfig;
use crate::intake::Selection;

/// How this page is read goes into the key of every stored reading. So two builds of Timra that
/// share a version number, but not the layout of a `Page`, never share readings.
const SPECIMEN: &str = "<html lang=vi><title>Tìm ra</title><link rel=canonical href=/a>\
    <meta name=description content=Mô><nav><a href=b>B</a></nav><h2 id=c>C</h2>\
    <p data-timra-filter=d data-timra-weight=2>E <a href=f rel=nofollow>F</a><dl><dt>G<dd>H</dl>";

/// A page that waits for its scripts says little more than "Loading".
const SHELL_TEXT_BYTES: usize = 200;

pub struct Readers {
    sites: Vec<SourceReader>,
    selection: Arc<Selection>,
}

struct SourceReader {
    source: usize,
    reader: Reader,
    key: u64,
}

impl Readers {
    pub fn new(sources: &[&SourceConfig], selection: Arc<Selection>) -> Result<Self> {
        let url = Url::parse("http://specimen.invalid/")?;
        let specimen = Reader::default().read(SPECIMEN.as_bytes(), &url, Some("text/html"));
        let layout = xxh3_64_with_seed(&postcard::to_stdvec(&specimen)?, 0);
        let reader = |&config: &&SourceConfig| {
            let options = config.reader_options();
            // `types` decides whether a document is read, and not how.
            let how = (
                &options.content,
                &options.exclude,
                &options.fields,
                &options.charset,
                &options.language,
            );
            Ok(SourceReader {
                source: config.id,
                key: xxh3_64_with_seed(&postcard::to_stdvec(&how)?, layout),
                reader: Reader::new(options)?,
            })
        };
        let sites = sources.iter().map(reader).collect::<Result<_>>()?;
        Ok(Self { sites, selection })
    }
}

impl timra_crawler::Reader for Readers {
    fn key(&self, site: usize) -> u64 {
        self.sites[site].key
    }

    fn max_bytes(&self) -> usize {
        limits::DOCUMENT_BYTES
    }

    fn admits(&self, site: usize, url: &Url) -> bool {
        let source = self.sites[site].source;
        // A file has no links to follow, so `noindex` leaves no reason to fetch it.
        let is_file = Kind::of_path(url.path()).is_some_and(Kind::is_file);
        let is_needless = self.selection.is_noindex(source, url) && is_file;
        self.selection.admits(source, url) && !is_needless
    }

    fn accepts(&self, site: usize, url: &Url, content_type: Option<&str>) -> Result<(), String> {
        match self.sites[site].reader.kind(url, content_type) {
            Ok(_) => Ok(()),
            Err(Refusal::UnknownType) => Err(String::new()),
            Err(refusal) => Err(refusal.to_string()),
        }
    }

    fn read(
        &self,
        site: usize,
        url: &Url,
        content_type: Option<&str>,
        body: &[u8],
    ) -> Result<Reading, timra_crawler::Refusal> {
        match self.sites[site].reader.read(body, url, content_type) {
            Ok(page) => Ok(Reading {
                outline: outline(&page, url, body),
                form: postcard::to_stdvec(&page).expect("a page has no unsized sequence"),
            }),
            Err(refusal) => Err(timra_crawler::Refusal {
                message: refusal.to_string(),
                lasting: !matches!(refusal, Refusal::TooSlow(_) | Refusal::Crashed(_)),
            }),
        }
    }
}

fn outline(page: &Page, url: &Url, body: &[u8]) -> Outline {
    let mut seen = HashSet::with_capacity(page.links.len());
    let followed = page
        .links
        .iter()
        .filter(|link| !page.nofollow && !link.nofollow);
    let distinct = followed.filter(|link| seen.insert(&link.url));
    Outline {
        links: distinct.map(|link| link.url.clone()).collect(),
        canonical: page.canonical.clone(),
        refresh: page.refresh.clone(),
        noindex: page.noindex,
        fingerprint: (!page.is_empty()).then_some(page.fingerprint),
        phrases: timra_crawler::phrases(url, page.content.texts()),
        hindrance: Hindrance {
            is_drawn_by_scripts: is_drawn_by_scripts(page, body),
            is_nofollow: page.nofollow && !page.links.is_empty(),
        },
    }
}

/// Whether a page with scripts has next to no text and links, or links to routes such as `#/a`.
fn is_drawn_by_scripts(page: &Page, body: &[u8]) -> bool {
    let own_site = site_of(&page.url);
    if page.kind != Kind::Html || page.links.iter().any(|it| site_of(&it.url) == own_site) {
        return false;
    }
    let markup = String::from_utf8_lossy(body).to_ascii_lowercase();
    let is_bare = page.content.texts().map(str::len).sum::<usize>() < SHELL_TEXT_BYTES;
    let has_routes = ["\"#/", "\"#!/", "\"/#/"]
        .iter()
        .any(|it| markup.contains(it));
    markup.contains("<script") && (is_bare || has_routes)
}
