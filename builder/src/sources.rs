//! Where pages come from. A new kind of source is a file here, and an arm in [`open`].

pub mod crawl;
pub mod folder;
mod host_rules;
mod records;
mod warc;

use anyhow::Result;

use crate::config::Location;
use crate::pipeline::{Job, Sink};
use crate::report::Report;

/// Something that holds pages.
pub trait Source {
    /// Hands every page, and the reason for every one left out, to `sink`, from any number of
    /// threads and in any order. An error fails the build, and nothing is published.
    fn read(&mut self, sink: &Sink) -> Result<()>;

    /// Adds figures of its own to the report, once it has been read.
    fn describe(&self, _report: &mut Report) {}
}

/// Prepares the job's sources. They stay open until the build ends.
pub fn open<'a>(job: &'a Job) -> Result<Vec<Box<dyn Source + 'a>>> {
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    let mut crawled = Vec::new();
    for source in job.config.active_sources() {
        match source.location() {
            Location::Web => crawled.push(source),
            Location::Folder(path) => {
                sources.push(Box::new(folder::Folder::open(job, source, path)?))
            }
            Location::Records(path) => {
                sources.push(Box::new(records::Records::open(source, path)?))
            }
            Location::Warc(path) => sources.push(Box::new(warc::Warc::open(job, source, path)?)),
        }
    }
    // All sites share one crawl, so that their hosts are fetched in parallel.
    if !crawled.is_empty() {
        sources.push(Box::new(crawl::Crawl::new(job, crawled)?));
    }
    Ok(sources)
}
