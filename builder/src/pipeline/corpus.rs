//! The documents of a build, numbered in URL order.

use std::sync::Arc;

use anyhow::{Result, bail};
use timra_engine::document::{Document, Paragraph, Section};
use timra_reader::{Kind, Options, Reader, Record, SiteProfile, clean};

use super::Job;
use super::addresses::{self, site_of};
use super::capacity::{self, Schema};
use super::duplicates::{self, Identity};
use super::spool::{Slot, Spool};
use crate::config::{Config, Entry, SourceConfig};
use crate::report::Notes;

/// What is kept in memory for each page.
pub(super) struct Spooled {
    /// As read, until the corpus makes it public.
    pub url: Box<str>,
    pub source: u32,
    /// Of an HTML page: whether it has `data-timra-body`.
    pub marks_body: Option<bool>,
    pub identity: Identity,
    pub schema: Arc<Schema>,
    pub slot: Slot,
}

/// A document of the corpus: a page or a directory entry, by its position among those.
#[derive(Clone, Copy)]
enum Member {
    Page(u32),
    Entry(u32),
}

/// Every document to index. The same pages give the same corpus, in whatever order they came.
pub struct Corpus<'a> {
    job: &'a Job,
    members: Vec<Member>,
    pages: Vec<Spooled>,
    spool: Spool,
    profile: SiteProfile,
    counts_from_host_root: bool,
}

impl<'a> Corpus<'a> {
    pub(super) fn new(
        job: &'a Job,
        mut pages: Vec<Spooled>,
        spool: Spool,
        profile: SiteProfile,
        notes: &Notes,
    ) -> Result<Self> {
        let config = &job.config;
        if pages.is_empty() {
            let places: Vec<String> = config.active_sources().map(|it| it.describe()).collect();
            bail!(
                "found no page to index in {}; name the folder that holds the built site, or the \
                 address of its home page, and check `include`, `exclude` and `types`",
                places.join(", ")
            );
        }
        let counts_from_host_root = addresses::make_public(&mut pages, config, notes);
        remove_unmarked(&mut pages, config, notes);
        duplicates::remove(&mut pages, config, notes);
        capacity::remove_excess(&mut pages, notes)?;
        pages.shrink_to_fit();

        let mut corpus = Self {
            job,
            members: (0..pages.len() as u32).map(Member::Page).collect(),
            pages,
            spool,
            profile,
            counts_from_host_root,
        };
        for (number, entry) in config.entries.iter().enumerate() {
            // An entry for a page that was read is added to that page instead.
            if let Err(at) = corpus.position(&entry.url.0) {
                corpus.members.insert(at, Member::Entry(number as u32));
            }
        }
        for pin in &config.pins {
            if corpus.position(corpus.pinned_url(&pin.url.0)).is_err() {
                notes.warn(format!(
                    "the pinned page {} is not in the index; write its URL as a result shows it, \
                     or add an [[entry]] for it",
                    pin.url.0
                ));
            }
        }
        Ok(corpus)
    }

    /// The number of documents, which is at least one.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The document numbered `number`, from 0.
    pub fn document(&self, number: usize) -> Result<Document> {
        self.job.checkpoint()?;
        let config = self.config();
        let member = self.members[number];
        let url = self.url(member);
        let (mut document, mut boost) = match member {
            Member::Page(at) => {
                let page = &self.pages[at as usize];
                let source = &config.sources[page.source as usize];
                let weight = source.weight.map_or(1.0, |weight| weight.0);
                (self.read(page, source)?, weight)
            }
            Member::Entry(at) => (blank_document(&config.entries[at as usize])?, 1.0),
        };
        url.clone_into(&mut document.url);
        if let Some(entry) = config.entries.iter().find(|entry| entry.url.0 == url) {
            describe(&mut document, entry);
        }
        add_absent(&mut document.filters, "lang", &document.language);
        add_absent(&mut document.filters, "site", site_of(url));
        for rule in &config.boosts {
            if rule.paths.iter().any(|path| path.matches(url)) {
                boost *= rule.weight.0;
            }
        }
        if boost != 1.0 {
            document.boost = Some(boost * document.boost.unwrap_or(1.0));
        }
        Ok(document)
    }

    /// The owner's pins, as (query, URL of a document).
    pub fn pins(&self) -> Vec<(String, String)> {
        let mut pins = Vec::new();
        for pin in &self.config().pins {
            let url = self.pinned_url(&pin.url.0);
            if self.position(url).is_ok() {
                pins.extend(pin.queries.iter().map(|it| (clean(it), url.to_owned())));
            }
        }
        pins
    }

    /// What URLs from the site's root are resolved against, if not the parent of the output.
    /// It may itself be relative to the output.
    pub fn base_url(&self) -> Option<String> {
        match &self.config().base_url {
            Some(base) => Some(format!("{}/", base.0.trim_end_matches('/'))),
            None if self.counts_from_host_root => Some("/".to_owned()),
            None => match self.config().out_segments().len() {
                1 => None,
                0 => Some("./".to_owned()),
                depth => Some("../".repeat(depth)),
            },
        }
    }

    /// How many pages each source gave, by its id.
    pub fn pages_by_source(&self) -> Vec<usize> {
        let mut counts = vec![0; self.config().sources.len()];
        for page in &self.pages {
            counts[page.source as usize] += 1;
        }
        counts
    }

    fn config(&self) -> &Config {
        &self.job.config
    }

    fn read(&self, spooled: &Spooled, source: &SourceConfig) -> Result<Document> {
        let page = self.spool.get(&spooled.slot)?;
        let mut document = self.profile.document(&page);
        add_absent(&mut document.filters, "type", page.kind.name());
        // The rest are pages, which need no badge.
        if !matches!(page.kind, Kind::Html | Kind::Markdown) {
            add_absent(&mut document.meta, "type", page.kind.name());
        }
        // A page with no host belongs to the site that its source is.
        if spooled.url.starts_with('/') && self.config().active_sources().nth(1).is_some() {
            add_absent(&mut document.filters, "site", &clean(&source.name));
        }
        Ok(document)
    }

    fn url(&self, member: Member) -> &str {
        match member {
            Member::Page(at) => &self.pages[at as usize].url,
            Member::Entry(at) => &self.config().entries[at as usize].url.0,
        }
    }

    fn position(&self, url: &str) -> Result<usize, usize> {
        (self.members).binary_search_by(|&member| self.url(member).cmp(url))
    }

    /// The document that a pin means, when its URL was copied with the base URL, an anchor, an
    /// `index.html` or the wrong final slash.
    fn pinned_url<'s>(&'s self, written: &'s str) -> &'s str {
        let base = self
            .config()
            .base_url
            .as_ref()
            .map_or("", |it| it.0.trim_end_matches('/'));
        let find = |url: &str| {
            let page = url.split('#').next().unwrap_or(url);
            let bare = page.trim_end_matches("index.html").trim_end_matches('/');
            let spellings = [url, page, bare, &format!("{bare}/")];
            spellings.into_iter().find_map(|it| self.position(it).ok())
        };
        let found = written
            .strip_prefix(base)
            .and_then(find)
            .or_else(|| find(written));
        found.map_or(written, |at| self.url(self.members[at]))
    }
}

/// An owner who marks the content of some of a site's pages means the others not to be searched.
fn remove_unmarked(pages: &mut Vec<Spooled>, config: &Config, notes: &Notes) {
    let mut is_marked = vec![false; config.sources.len()];
    for page in pages.iter().filter(|page| page.marks_body == Some(true)) {
        let source = &config.sources[page.source as usize];
        // A crawl has seen to this itself, in order to count the pages that it loses.
        is_marked[page.source as usize] = source.records.is_none() && source.first_url().is_none();
    }
    let is_left_out =
        |page: &mut Spooled| is_marked[page.source as usize] && page.marks_body == Some(false);
    for page in pages.extract_if(.., is_left_out) {
        notes.skip(&page.url, "no data-timra-body, which other pages have", "");
    }
}

/// A document in the language of `entry`, so that the entry's words are stemmed as a page's are.
fn blank_document(entry: &Entry) -> Result<Document> {
    let record = Record {
        title: Some(entry.title.clone()),
        text: Some(entry.description.clone()),
        ..Record::default()
    };
    let reader = Reader::new(Options::default())?;
    let page = reader.read_record(record, &SourceConfig::default().local_root())?;
    Ok(Document {
        language: SiteProfile::default().document(&page).language,
        ..Document::default()
    })
}

/// Gives a document the owner's title, and the owner's description before its own text.
fn describe(document: &mut Document, entry: &Entry) {
    document.title = clean(&entry.title);
    let text = clean(&entry.description);
    if !text.is_empty() {
        let section = Section {
            paragraphs: vec![Paragraph { text, weight: None }],
            ..Section::default()
        };
        document.sections.insert(0, section);
    }
}

/// Adds a field unless it is blank, or the page has its own of that name.
fn add_absent(fields: &mut Vec<(String, String)>, name: &str, value: &str) {
    if !value.is_empty() && fields.iter().all(|(own, _)| own != name) {
        fields.push((name.to_owned(), value.to_owned()));
    }
}
