//! What to build, and the means to watch and stop it.

use std::fs::File;
use std::time::Duration;

use anyhow::{Result, bail};
use timra_crawler::Control;

use crate::config::Config;
use crate::progress::Progress;

/// What to build, and the means to watch and stop it.
#[derive(Default)]
pub struct Job {
    /// The sources, the output folder and the ranking settings.
    pub config: Config,
    /// Rebuild crawled sources from the store, with no request.
    pub offline: bool,
    /// Publish even when visitors would lose many pages.
    pub allow_loss: bool,
    /// JSON Lines that are read in place of standard input.
    pub records: Option<File>,
    /// Counts the documents handled.
    pub progress: Progress,
    /// Pauses and stops the build, and counts the crawl's links.
    pub control: Control,
}

impl Job {
    /// Waits while the build is paused, and fails once it is stopped.
    pub(crate) fn checkpoint(&self) -> Result<()> {
        while self.control.is_paused() && !self.control.is_stopped() {
            std::thread::sleep(Duration::from_millis(50));
        }
        if self.control.is_stopped() {
            bail!("the build was stopped, and nothing was published");
        }
        Ok(())
    }
}
