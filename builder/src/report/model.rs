//! What a build did, as data.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::config::{Config, Location};
use crate::notes::{Notes, Skipped, SkippedDocument};
use crate::problem::Problem;

/// The outcome of one build. `--report` writes this as JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether the output folder now holds this build, and no other.
    pub published: bool,
    /// Why not.
    pub error: Option<String>,
    /// The same as data, as far as the causes are known.
    pub causes: Vec<Problem>,
    /// Whether any output file was written.
    pub changed: bool,
    /// The output folder.
    pub out: String,
    /// The documents in the index.
    pub pages: usize,
    /// The files of the output.
    pub files: usize,
    /// Their size.
    pub bytes: u64,
    /// How long the build took.
    pub seconds: f64,
    /// The active sources.
    pub sources: Vec<SourcePages>,
    /// What the crawl took, if there was one.
    pub crawl: Option<timra_crawler::Summary>,
    /// The documents that were left out, by reason.
    pub skipped: Vec<Skipped>,
    /// The documents that are indexed, though a part was not read.
    pub incomplete: Vec<SkippedDocument>,
    /// What else the owner should know.
    pub warnings: Vec<String>,
    /// By the warning's message.
    #[serde(skip)]
    pub(crate) warning_causes: BTreeMap<String, Problem>,
}

/// How many pages of the index one source gave.
#[derive(Clone, Debug, Serialize)]
pub struct SourcePages {
    #[serde(skip)]
    id: usize,
    /// The source's name.
    pub name: String,
    /// Whether its pages are fetched from a server.
    pub crawled: bool,
    /// It sends headers, so the crawl state may hold pages that are not public.
    pub private: bool,
    /// Its documents in the index.
    pub pages: usize,
}

impl Report {
    pub(crate) fn new(config: &Config) -> Self {
        let sources = config.active_sources().map(|source| SourcePages {
            id: source.id,
            name: source.name.clone(),
            crawled: source.location() == Location::Web,
            private: !source.headers.is_empty(),
            pages: 0,
        });
        Self {
            out: config.out_dir().display().to_string(),
            sources: sources.collect(),
            ..Self::default()
        }
    }

    /// The report of a build that could not start, or that crashed.
    pub(crate) fn failure(error: &anyhow::Error) -> Self {
        Self {
            error: Some(format!("{error:#}")),
            ..Self::default()
        }
    }

    pub(crate) fn count_pages(&mut self, documents: usize, by_source: &[usize]) {
        self.pages = documents;
        for source in &mut self.sources {
            source.pages = by_source[source.id];
        }
    }

    /// Completes the report when the build has ended.
    pub(crate) fn close(&mut self, notes: Notes, elapsed: Duration, outcome: &anyhow::Result<()>) {
        let error = outcome.as_ref().err();
        self.error = error.map(|error| notes.redacted(format!("{error:#}")));
        self.seconds = elapsed.as_millis() as f64 / 1000.0;
        self.published = outcome.is_ok();
        for source in &self.sources {
            if self.published && source.pages == 0 {
                let source = source.name.clone();
                let message = format!("source {source} gave no page");
                notes.warn_of(Problem::EmptySource { source }.saying(message));
            }
        }
        (self.causes, self.warning_causes) = notes.causes();
        (self.skipped, self.incomplete, self.warnings) = notes.into_lists();
    }

    /// `1,168 pages in 0.52 s: 2.9 MB in 412 files`
    pub(super) fn headline(&self) -> String {
        format!(
            "{} in {:.2} s: {} in {}",
            crate::terminal::count(self.pages, "page"),
            self.seconds,
            indicatif::DecimalBytes(self.bytes),
            crate::terminal::count(self.files, "file"),
        )
    }
}
