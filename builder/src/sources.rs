//! Where pages come from. A new kind of source is a file here, and an arm in [`open`].

pub mod crawl;
pub mod folder;
mod host_rules;
mod records;
mod source;
mod warc;

use anyhow::Result;

pub use self::source::Source;
use crate::config::Location;
use crate::job::Job;
use crate::notes::Notes;
use crate::problem::Problem;

/// Prepares the job's sources. They stay open until the build ends.
pub fn open<'a>(job: &'a Job, notes: &Notes) -> Result<Vec<Box<dyn Source + 'a>>> {
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    let mut crawled = Vec::new();
    for source in job.config.active_sources() {
        let blame = |_: &anyhow::Error| {
            notes.blame(Problem::Unreadable {
                path: source.describe(),
            })
        };
        match source.location() {
            Location::Web => crawled.push(source),
            Location::Folder(path) => sources.push(Box::new(
                folder::Folder::open(job, source, path).inspect_err(blame)?,
            )),
            Location::Records(path) => sources.push(Box::new(
                records::Records::open(job, source, path).inspect_err(blame)?,
            )),
            Location::Warc(path) => sources.push(Box::new(
                warc::Warc::open(job, source, path).inspect_err(blame)?,
            )),
        }
    }
    // All sites share one crawl, so that their hosts are fetched in parallel.
    if !crawled.is_empty() {
        let crawl = crawl::Crawl::new(job, crawled);
        sources.push(Box::new(
            crawl.inspect_err(|_| notes.blame(Problem::Headers))?,
        ));
    }
    Ok(sources)
}
