//! A build, as a program sets it up and runs it.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use timra_crawler::Control;

use super::error::Error;
use super::record::Record;
use crate::config::{Config, SourceConfig};
use crate::job::Job;
use crate::pipeline;
use crate::report::Report;

/// One build of an index. It prints nothing.
///
/// ```
/// use timra::{Build, Config, Index, Record};
///
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
/// let teas = [("lotus", "Scented overnight."), ("sencha", "Steamed and rolled.")];
/// let records = teas.iter().map(|(name, text)| Record::new(format!("/{name}"), *name, *text));
/// let report = Build::new(Config::default()).records(records).run()?;
///
/// assert_eq!(report.pages, 2);
/// assert_eq!(Index::open(&report.out)?.search("steamed")?.hits[0].url, "/sencha");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a build does nothing until it is run"]
pub struct Build {
    job: Job,
    /// The records so far, in a temporary file, so that any number of them takes no memory.
    records: Option<io::Result<BufWriter<File>>>,
}

impl Build {
    /// A build of the sources in `config`.
    pub fn new(config: Config) -> Self {
        Self {
            job: Job {
                config,
                ..Job::default()
            },
            records: None,
        }
    }

    /// Adds records, which it takes from the iterator at once. Call it as often as you like.
    ///
    /// They belong to the source whose `records` is `-`, or else to a new one called `records`.
    /// A bad record is left out, and the report gives its number.
    pub fn records(mut self, records: impl IntoIterator<Item = impl Borrow<Record>>) -> Self {
        let spool = self.records.take();
        let spool = spool.unwrap_or_else(|| tempfile::tempfile().map(BufWriter::new));
        self.records = Some(spool.and_then(|mut spool| {
            for record in records {
                serde_json::to_writer(&mut spool, record.borrow())?;
                spool.write_all(b"\n")?;
            }
            Ok(spool)
        }));
        self
    }

    /// Rebuilds crawled sources from what the last crawl stored, with no request.
    pub fn offline(mut self, offline: bool) -> Self {
        self.job.offline = offline;
        self
    }

    /// Publishes even if visitors would lose many pages.
    pub fn allow_loss(mut self, allow_loss: bool) -> Self {
        self.job.allow_loss = allow_loss;
        self
    }

    /// A handle with which another thread can pause or stop the build, and follow its crawl.
    pub fn control(&self) -> Control {
        self.job.control.clone()
    }

    /// Reads the sources and publishes the index. After a failure, the previous index is whole.
    ///
    /// It blocks, and uses all cores. In async code, call it on a thread for blocking work.
    pub fn run(self) -> Result<Report, Error> {
        let mut job = self.job;
        if let Some(spool) = self.records {
            job.records = Some(spool.and_then(rewound).map_err(|error| {
                Error::of(anyhow::anyhow!(
                    "cannot keep the records in a temporary file: {error}"
                ))
            })?);
            if !job.config.sources.iter().any(SourceConfig::is_piped) {
                job.config.sources.push(SourceConfig {
                    name: "records".into(),
                    records: Some("-".into()),
                    ..SourceConfig::default()
                });
            }
        }
        job.config = job.config.checked()?;
        match pipeline::build(&job) {
            (report, Ok(())) => Ok(report),
            (report, Err(error)) => Err(Error::of_build(error, report)),
        }
    }
}

fn rewound(spool: BufWriter<File>) -> io::Result<File> {
    let mut file = spool.into_inner()?;
    file.rewind()?;
    Ok(file)
}
