//! Where sources put what they read.

use std::sync::Mutex;

use anyhow::Result;
use timra_reader::{Kind, Page, Refusal, SiteObserver};

use super::addresses::without_local_origin;
use super::capacity::Schemas;
use super::corpus::{Corpus, Spooled};
use super::duplicates::Identity;
use super::spool::Spool;
use super::{Job, Progress};
use crate::config::SourceConfig;
use crate::report::Notes;

/// The share of the memory budget that spooled pages may take. Half goes to the index writer, and
/// the rest to the site profile and to the list of pages.
const SPOOL_SHARE: usize = 8;

/// Takes pages, and the reasons for leaving others out, from any number of threads.
///
/// Every URL here is the one that was read: a fetched address, or one under
/// [`SourceConfig::local_root`]. The corpus makes it public.
pub struct Sink<'a> {
    job: &'a Job,
    notes: &'a Notes,
    observer: SiteObserver,
    schemas: Schemas,
    spool: Spool,
    pages: Mutex<Vec<Spooled>>,
}

impl<'a> Sink<'a> {
    pub(super) fn new(job: &'a Job, notes: &'a Notes) -> Self {
        Self {
            job,
            notes,
            observer: SiteObserver::default(),
            schemas: Schemas::default(),
            spool: Spool::new(job.config.memory_bytes() / SPOOL_SHARE),
            pages: Mutex::default(),
        }
    }

    /// Takes a page, unless it is noindex, a redirect or empty. Stop reading on an error.
    pub fn page(&self, source: &SourceConfig, mut page: Page) -> Result<()> {
        self.job.checkpoint()?;
        let left_out = [
            (page.noindex, "noindex"),
            (page.refresh.is_some(), "redirect"),
            (page.is_empty(), "no text"),
        ];
        if let Some((_, reason)) = left_out.iter().find(|(applies, _)| *applies) {
            self.skip(&page.url, reason);
            return Ok(());
        }
        self.observer.observe(&page);
        page.links = Vec::new();
        let spooled = Spooled {
            slot: self.spool.put(&page)?,
            identity: Identity::of(&page),
            schema: self.schemas.of(&page.content),
            url: page.url.as_str().into(),
            source: source.id as u32,
            marks_body: (page.kind == Kind::Html).then(|| page.marks_body()),
        };
        self.pages.lock().unwrap().push(spooled);
        self.progress().advance();
        Ok(())
    }

    /// Counts a document that was left out by a rule, under a few words such as "robots.txt".
    pub fn skip(&self, url: &str, reason: &str) {
        self.notes.skip(without_local_origin(url), reason, "");
        self.progress().advance();
    }

    /// Counts a document that should have been indexed, and names it in the summary. `detail` gives
    /// the cause and the remedy.
    pub fn fault(&self, url: &str, reason: &str, detail: &str) {
        self.notes.fault(without_local_origin(url), reason, detail);
        self.progress().advance();
    }

    /// Reports a document that the reader refused.
    pub fn refused(&self, url: &str, refusal: &Refusal) {
        match refusal {
            Refusal::TypeOff(kind) => self.skip(
                url,
                &format!("{kind} files (add \"{kind}\" to the `types` setting to read them)"),
            ),
            _ if refusal.is_fault() => self.fault(url, refusal.label(), &refusal.to_string()),
            _ => self.skip(url, refusal.label()),
        }
    }

    /// Adds a line to the summary about the build as a whole.
    pub fn warn(&self, message: impl Into<String>) {
        self.notes.warn(message.into());
    }

    pub fn progress(&self) -> &Progress {
        &self.job.progress
    }

    pub(super) fn into_corpus(self) -> Result<Corpus<'a>> {
        let pages = self.pages.into_inner().unwrap();
        let profile = self.observer.finish();
        Corpus::new(self.job, pages, self.spool, profile, self.notes)
    }
}
