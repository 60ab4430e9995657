//! What every kind of source does.

use anyhow::Result;
use timra_crawler::FormerPage;

use crate::config::SourceConfig;
use crate::intake::{Omission, Sink};
use crate::report::Report;

/// Something that holds pages.
pub trait Source {
    /// Hands every page, and the reason for every one left out, to `sink`, from any number of
    /// threads and in any order. An error fails the build, and nothing is published.
    fn read(&mut self, sink: &Sink) -> Result<()>;

    /// Adds figures of its own to the report, once it has been read.
    fn describe(&self, _report: &mut Report) {}

    /// The pages that it remembers giving to the last accepted build.
    fn stored_pages(&self) -> Vec<(&SourceConfig, &FormerPage)> {
        Vec::new()
    }

    /// Tells it whether the guard accepted the build, and what was left out. A source that keeps
    /// state changes it only now, and only if so.
    fn settle(&mut self, _is_accepted: bool, _omissions: &[Omission]) -> Result<()> {
        Ok(())
    }
}
