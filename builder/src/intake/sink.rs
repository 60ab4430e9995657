//! Where sources put what they read.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use timra_crawler::Reason;
use timra_reader::{Kind, Label, Page, Refusal, SiteObserver};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::candidate::{Candidate, Canonical, Provenance};
use super::gathered::Intake;
use super::omission::{Cause, Omission};
use super::published::LinkSample;
use super::schema::Schemas;
use super::selection::Selection;
use super::spool::Spool;
use crate::config::{SourceConfig, without_local_origin};
use crate::job::Job;
use crate::notes::Notes;
use crate::problem::{Finding, Problem};
use crate::progress::Progress;

/// The share of the memory budget that spooled pages may take. Half goes to the index writer, and
/// the rest to the site profile and to the list of pages.
const SPOOL_SHARE: usize = 8;
/// The most bytes of text in an error page, with the menus around it.
const SHORT_PAGE_BYTES: usize = 8_000;

/// Takes pages, and the reasons for leaving others out, from any number of threads.
///
/// Every URL here is the one that was read. The site rules make it public.
pub struct Sink<'a> {
    job: &'a Job,
    notes: &'a Notes,
    selection: Arc<Selection>,
    observer: SiteObserver,
    links: LinkSample,
    schemas: Schemas,
    spool: Spool,
    pages: Mutex<Vec<Candidate>>,
    omissions: Mutex<Vec<Omission>>,
    gaps: Mutex<Vec<Finding>>,
    /// Files with no text. They wait until all links are known.
    scans: Mutex<Vec<(Candidate, Page)>>,
}

impl<'a> Sink<'a> {
    pub fn new(job: &'a Job, notes: &'a Notes) -> Self {
        Self {
            job,
            notes,
            selection: Arc::new(Selection::new(&job.config)),
            observer: SiteObserver::default(),
            links: LinkSample::default(),
            schemas: Schemas::default(),
            spool: Spool::new(job.config.memory_bytes() / SPOOL_SHARE),
            pages: Mutex::default(),
            omissions: Mutex::default(),
            gaps: Mutex::default(),
            scans: Mutex::default(),
        }
    }

    pub fn selection(&self) -> &Arc<Selection> {
        &self.selection
    }

    /// Whether the owner's patterns let the document at `url` into the index. If not, it is
    /// counted as left out. Ask before reading it.
    pub fn wants(&self, from: impl Into<Provenance>, url: &Url) -> bool {
        let from = from.into();
        let is_noindex = self.selection.is_noindex(from.id(), url);
        let (cause, reason) = match self.selection.admits(from.id(), url) {
            false => (Cause::Excluded, "excluded"),
            true if is_noindex => (Cause::Intended, "noindex setting"),
            true => return true,
        };
        self.omit(Omission::new(from, url.as_str(), cause, reason).with_verdict(Reason::Excluded));
        false
    }

    /// Takes a page, unless it is noindex, a redirect or empty. Stop reading on an error.
    pub fn page(&self, from: impl Into<Provenance>, page: Page) -> Result<()> {
        self.record(from, page, Vec::new())
    }

    /// [`Self::page`], with its [`Candidate::numbers`].
    pub fn record(
        &self,
        from: impl Into<Provenance>,
        mut page: Page,
        numbers: Vec<(String, String)>,
    ) -> Result<()> {
        self.job.checkpoint()?;
        let from = from.into();
        let left_out = [
            (page.noindex, Reason::Noindex),
            (page.refresh.is_some(), Reason::Redirect),
            (page.is_empty(), Reason::Empty),
        ];
        if let Some(&(_, reason)) = left_out.iter().find(|(applies, _)| *applies) {
            self.omit(Omission {
                leads_to: page.refresh.as_deref().map(Into::into),
                ..Omission::new(from, &page.url, Cause::Withdrawn, reason.label())
            });
            return Ok(());
        }
        for warning in &page.warnings {
            self.notes.flaw(without_local_origin(&page.url), warning);
        }
        let outline = self.observer.observe(&page);
        let is_record = self.job.config.sources[from.id()].records.is_some();
        let outline = match matches!(page.kind, Kind::Html | Kind::Markdown) && !is_record {
            true => Some(Box::new((Label::of(&page), self.spool.put(&outline)?))),
            false => None,
        };
        self.links.observe(from, &page);
        page.links = Vec::new();
        let text_bytes: usize = page.content.texts().map(str::len).sum();
        let declared_version = page.content.filters.iter().find(|it| it.0 == "version");
        let candidate = Candidate {
            slot: self.spool.put(&page)?,
            outline,
            schema: self.schemas.of(&page.content),
            url: page.url.as_str().into(),
            public_url: Box::default(),
            numbers: numbers.into(),
            inherited_filters: Box::default(),
            from,
            fingerprint: page.fingerprint,
            headline: (page.kind == Kind::Html).then(|| xxh3_64(page.headline().as_bytes())),
            declared_version: declared_version.map(|it| it.1.as_str().into()),
            versions: Box::default(),
            marks_body: (page.kind == Kind::Html).then(|| page.marks_body()),
            is_short: text_bytes <= SHORT_PAGE_BYTES,
            canonical: match page.canonical.take() {
                Some(named) if named == page.url => Canonical::Itself,
                Some(named) => Canonical::Other(named.into()),
                None => Canonical::Undeclared,
            },
        };
        match page.is_scan {
            true => self.scans.lock().unwrap().push((candidate, page)),
            false => self.pages.lock().unwrap().push(candidate),
        }
        self.progress().advance();
        Ok(())
    }

    /// Counts a document that is not indexed.
    pub fn omit(&self, omission: Omission) {
        omission.report(self.notes);
        self.omissions.lock().unwrap().push(omission);
        self.progress().advance();
    }

    /// Counts a document that a rule keeps out, under a few words such as "robots.txt".
    pub fn skip(&self, from: impl Into<Provenance>, url: &Url, cause: Cause, reason: &str) {
        self.omit(Omission::new(from, url.as_str(), cause, reason));
    }

    /// Counts a file that is no document, such as an image. They are many, so none is remembered.
    pub fn asset(&self, source: &SourceConfig, url: &Url) {
        // A pattern that names only such files has still matched.
        self.selection.admits(source.id, url);
        let label = Refusal::UnknownType.label();
        self.notes
            .skip(without_local_origin(url.as_str()), label, "");
        self.progress().advance();
    }

    /// Counts a document that the reader refused.
    pub fn refused(&self, from: impl Into<Provenance>, url: &Url, refusal: &Refusal) {
        let omission = |cause, reason: &str| Omission::new(from, url.as_str(), cause, reason);
        self.omit(match refusal {
            Refusal::TypeOff(kind) => omission(
                Cause::Intended,
                &format!("{kind} files (add \"{kind}\" to the `types` setting to read them)"),
            ),
            _ if refusal.is_fault() => {
                omission(Cause::Unusable, refusal.label()).fault(refusal.to_string())
            }
            _ => omission(Cause::Withdrawn, refusal.label()),
        });
    }

    /// Says why a part of a source, of unknown size, was not read. The guard refuses such a build.
    pub fn gap(&self, finding: Finding) {
        self.gaps.lock().unwrap().push(finding);
    }

    /// Adds a line to the summary about the build as a whole.
    pub fn warn(&self, message: impl Into<String>) {
        self.notes.warn(message.into());
    }

    pub fn warn_of(&self, finding: Finding) {
        self.notes.warn_of(finding);
    }

    /// Says why reading is about to fail.
    pub fn blame(&self, problem: Problem) {
        self.notes.blame(problem);
    }

    pub fn progress(&self) -> &Progress {
        &self.job.progress
    }

    pub fn finish(mut self) -> Intake {
        self.selection.report_unused(&self.job.config, self.notes);
        let pages = self.pages.into_inner().unwrap();
        let scans = self.scans.into_inner().unwrap();
        let all: Vec<_> = pages.iter().chain(scans.iter().map(|it| &it.0)).collect();
        (self.links).add_aliases(&all, &self.job.config, &mut self.observer);
        let mut intake = Intake {
            pages,
            omissions: self.omissions.into_inner().unwrap(),
            gaps: self.gaps.into_inner().unwrap(),
            spool: self.spool,
            profile: self.observer.finish(),
        };
        for (candidate, scan) in scans {
            let refusal = Refusal::Scanned;
            if intake.profile.is_linked_file(&scan) {
                let flaw = format!("found only by the links to it, as it {refusal}");
                self.notes.flaw(without_local_origin(&scan.url), &flaw);
                intake.pages.push(candidate);
            } else {
                let omission =
                    Omission::new(candidate.from, &scan.url, Cause::Unusable, refusal.label());
                let omission = omission.fault(refusal.to_string());
                omission.report(self.notes);
                (intake.omissions).push(omission.with_verdict(Reason::Unreadable));
            }
        }
        intake
    }
}
