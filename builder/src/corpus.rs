//! The documents of a build, numbered in URL order.

mod digest;
mod entries;
mod links;
mod slug;

use std::borrow::Cow;
use std::sync::OnceLock;

use anyhow::Result;
use foldhash::HashMap;
use timra_address::{PageKey, site_of};
use timra_engine::document::Document;
use timra_reader::{Kind, clean};

pub use self::digest::Digest;
use self::links::Links;
use crate::config::{Config, Pattern, Subject};
use crate::intake::Intake;
use crate::job::Job;
use crate::notes::Notes;
use crate::problem::Problem;
use crate::rules::Addresses;

/// A document of the corpus: a page or a directory entry, by its position among those.
#[derive(Clone, Copy)]
enum Member {
    Page(u32),
    Entry(u32),
}

/// Every document to index. The same pages give the same corpus, in whatever order they came.
pub struct Corpus<'a> {
    job: &'a Job,
    intake: &'a Intake,
    addresses: &'a Addresses,
    links: Links<'a>,
    members: Vec<Member>,
    /// Of each page, from the first time that it is read.
    digests: Vec<OnceLock<Digest>>,
    /// The owner's pins, as (query, URL of a document).
    pub pins: Vec<(String, String)>,
}

impl<'a> Corpus<'a> {
    /// `intake` is as the site rules left it.
    pub fn new(job: &'a Job, intake: &'a Intake, addresses: &'a Addresses, notes: &Notes) -> Self {
        let count = intake.pages.len();
        let mut corpus = Self {
            job,
            intake,
            addresses,
            links: Links::new(&job.config, &intake.pages),
            members: (0..count as u32).map(Member::Page).collect(),
            digests: vec![OnceLock::new(); count],
            pins: Vec::new(),
        };
        for (number, entry) in job.config.entries.iter().enumerate() {
            // An entry for a page that was read is added to that page instead.
            if let Err(at) = corpus.position(&entry.url.0)
                && !corpus.links.is_respelled(&entry.url.0)
            {
                corpus.members.insert(at, Member::Entry(number as u32));
            }
        }
        if !job.config.pins.is_empty() {
            corpus.pins = corpus.resolve_pins(notes);
        }
        if job.config.links.is_some() && job.config.active_sources().all(|it| it.folder.is_none()) {
            notes.warn("`links` changes nothing: it is for the pages of a folder".to_owned());
        }
        corpus.check_boosts(notes);
        corpus
    }

    /// The number of documents.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn intake(&self) -> &'a Intake {
        self.intake
    }

    /// The document numbered `number`, from 0.
    pub fn document(&self, number: usize) -> Result<Document> {
        self.job.checkpoint()?;
        let config = self.config();
        let member = self.members[number];
        let url = self.url(member);
        let (mut document, mut boost) = match member {
            Member::Page(at) => {
                let source = &config.sources[self.intake.pages[at as usize].from.id()];
                let weight = source.weight.map_or(1.0, |weight| weight.0);
                (self.page(at as usize)?, weight)
            }
            Member::Entry(at) => (entries::blank_document(&config.entries[at as usize])?, 1.0),
        };
        document.url = self.link(member).into_owned();
        document.slug = slug::slug(url);
        let mut entries = config.entries.iter();
        if let Some(entry) = entries.find(|it| it.url.0 == url || it.url.0 == document.url) {
            entries::describe(&mut document, entry);
        }
        add_absent(&mut document.filters, "lang", &document.language);
        add_absent(&mut document.filters, "site", site_of(url));
        if !config.boosts.is_empty() {
            let subject = Subject::new(url);
            let rules = config.boosts.iter();
            let rules = rules.filter(|rule| rule.paths.iter().any(|it| it.matches(&subject)));
            boost = rules.fold(boost, |boost, rule| boost * rule.weight.0);
        }
        if boost != 1.0 {
            document.boost = Some(boost * document.boost.unwrap_or(1.0));
        }
        Ok(document)
    }

    /// The page at this position in the intake, without its site's template.
    pub fn page(&self, position: usize) -> Result<Document> {
        let candidate = &self.intake.pages[position];
        let page = self.intake.spool.get(&candidate.slot)?;
        let mut document = self.intake.profile.document(&page);
        self.redact(&mut document);
        self.digests[position].get_or_init(|| Digest::of(&document));
        add_absent(&mut document.filters, "type", page.kind.name());
        // The rest are pages, which need no badge.
        if !matches!(page.kind, Kind::Html | Kind::Markdown) {
            add_absent(&mut document.meta, "type", page.kind.name());
        }
        add_absent(
            &mut document.filters,
            "site",
            &candidate.site(self.config()),
        );
        add_absent(&mut document.filters, "lang", &document.language);
        for (name, value) in &candidate.inherited_filters {
            let mut value = value.clone();
            self.addresses.credentials().redact(&mut value);
            document.filters.push((name.clone(), value));
        }
        document.numbers = candidate.numbers.to_vec();
        document.versions = candidate.versions.iter().map(|it| (**it).clone()).collect();
        Ok(document)
    }

    /// The digest of the page at this position in the intake.
    pub fn digest(&self, position: usize) -> Result<Digest> {
        match self.digests[position].get() {
            Some(&digest) => Ok(digest),
            None => Ok(Digest::of(&self.page(position)?)),
        }
    }

    /// What URLs from the site's root are resolved against, if not the parent of the output.
    /// It may itself be relative to the output.
    pub fn base_url(&self) -> Option<String> {
        match &self.config().base_url {
            Some(base) => Some(format!("{}/", base.0.trim_end_matches('/'))),
            None if self.addresses.count_from_host_root() => Some("/".to_owned()),
            None => Some(self.way_to_root()).filter(|way| way != "../"),
        }
    }

    /// The same for an output that is opened from a disk, where a folder's pages lie around it.
    pub fn base_url_on_disk(&self) -> String {
        let has_files = self.config().active_sources().any(|it| it.folder.is_some());
        let online = self
            .base_url()
            .filter(|it| !has_files && it.contains("://"));
        online.unwrap_or_else(|| self.way_to_root())
    }

    fn way_to_root(&self) -> String {
        match self.config().out_segments().len() {
            0 => "./".to_owned(),
            depth => "../".repeat(depth),
        }
    }

    /// How many pages each source gave, by its id.
    pub fn pages_by_source(&self) -> Vec<usize> {
        let mut counts = vec![0; self.config().sources.len()];
        for page in &self.intake.pages {
            counts[page.from.id()] += 1;
        }
        counts
    }

    fn config(&self) -> &Config {
        &self.job.config
    }

    /// A page may repeat the address that it was fetched with, credential included.
    fn redact(&self, document: &mut Document) {
        let credentials = self.addresses.credentials();
        if credentials.is_empty() {
            return;
        }
        let values = document
            .meta
            .iter_mut()
            .chain(&mut document.filters)
            .chain(&mut document.sort);
        let mut texts: Vec<&mut String> = values.map(|(_, value)| value).collect();
        texts.extend(document.link_texts.iter_mut().chain([&mut document.title]));
        texts.extend(&mut document.keywords);
        for section in &mut document.sections {
            texts.push(&mut section.heading);
            texts.extend(section.paragraphs.iter_mut().map(|it| &mut it.text));
        }
        texts.into_iter().for_each(|text| credentials.redact(text));
    }

    fn url(&self, member: Member) -> &str {
        match member {
            Member::Page(at) => &self.intake.pages[at as usize].public_url,
            Member::Entry(at) => &self.config().entries[at as usize].url.0,
        }
    }

    /// The address that the member's result shows.
    fn link(&self, member: Member) -> Cow<'_, str> {
        match member {
            Member::Page(at) => self.links.of(at as usize),
            Member::Entry(_) => self.url(member).into(),
        }
    }

    fn position(&self, url: &str) -> Result<usize, usize> {
        (self.members).binary_search_by(|&member| self.url(member).cmp(url))
    }

    fn check_boosts(&self, notes: &Notes) {
        let pages = self.members.iter().map(|&it| Subject::new(self.url(it)));
        for pattern in Pattern::unused(self.config().boost_patterns().collect(), pages) {
            let written = pattern.to_string();
            let message = format!(
                "the boost for `{written}` matches no page; write the path as a result shows it"
            );
            notes.warn_of(Problem::UnusedPattern { written }.saying(message));
        }
    }

    /// A pin's URL may have been copied with the base URL or an anchor, or in another spelling.
    fn resolve_pins(&self, notes: &Notes) -> Vec<(String, String)> {
        let keyed = |&member: &Member| (PageKey::of(self.url(member)), member);
        let by_key: HashMap<PageKey, Member> = self.members.iter().rev().map(keyed).collect();
        let find = |url: &str| {
            let page = url.split('#').next().unwrap_or(url);
            let exact = [url, page]
                .into_iter()
                .find_map(|it| self.position(it).ok());
            let exact = exact.map(|at| self.members[at]);
            exact.or_else(|| by_key.get(&PageKey::of(page)).copied())
        };
        let base = self.config().base_url.as_ref();
        let base = base.map_or("", |it| it.0.trim_end_matches('/'));
        let mut pins = Vec::new();
        for pin in &self.config().pins {
            let written = pin.url.0.as_str();
            match (written.strip_prefix(base).and_then(find)).or_else(|| find(written)) {
                Some(member) => {
                    let link = self.link(member);
                    pins.extend(pin.queries.iter().map(|it| (clean(it), link.to_string())));
                }
                None => notes.warn_of(
                    Problem::UnusedPin {
                        url: written.to_owned(),
                    }
                    .saying(format!(
                        "the pinned page {written} is not in the index; write its URL as a result \
                     shows it, or add an [[entry]] for it"
                    )),
                ),
            }
        }
        pins
    }
}

/// Adds a field unless it is blank, or the page has its own of that name.
fn add_absent(fields: &mut Vec<(String, String)>, name: &str, value: &str) {
    if !value.is_empty() && fields.iter().all(|(own, _)| own != name) {
        fields.push((name.to_owned(), value.to_owned()));
    }
}
