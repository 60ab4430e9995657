//! Builds again when the sources or the config change.
//!
//! It polls. A watch by the system ends when a generator deletes the folder, and misses changes on
//! network and container mounts.

mod stamp;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::config::{Config, Location, SourceConfig};
use crate::job::Job;
use crate::pipeline;
use crate::progress::Progress;
use crate::publish::holds_index;
use crate::terminal;
use crate::usage::Usage;

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// A pause lasts this many times as long as the look before it, so a large site costs little CPU.
const PAUSE_PER_LOOK: u32 = 10;

/// The state of the files that decide whether to build.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamps {
    config: u64,
    sources: u64,
    /// A generator may delete the index, and leave its own files as they were.
    has_index: bool,
}

pub struct Watcher<Load> {
    config_file: PathBuf,
    load: Load,
    allow_loss: bool,
    /// The last one that could be loaded.
    config: Config,
    /// As the last build found the inputs, and left the output.
    built: Stamps,
    /// The stamp of the config for which the sites were crawled.
    crawled: Option<u64>,
    /// The error and warnings of the last build.
    said: Option<(Option<String>, Vec<String>)>,
}

impl<Load: Fn() -> Result<Config>> Watcher<Load> {
    /// Runs the first build. Only a mistake in the arguments or the config is an error.
    pub fn start(config_file: PathBuf, load: Load, allow_loss: bool) -> Result<Self> {
        let mut watcher = Self {
            config_file,
            load,
            allow_loss,
            config: Config::default(),
            built: Stamps::default(),
            crawled: None,
            said: None,
        };
        match watcher.build() {
            Err(error) if error.is::<Usage>() => return Err(error),
            Err(error) => watcher.complain(&error),
            Ok(()) => {}
        }
        Ok(watcher)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Returns once the files have changed, and then stayed the same for one pause.
    pub fn wait_for_change(&self) {
        let mut former = self.built;
        loop {
            let started = Instant::now();
            let stamps = Stamps {
                config: stamp::of_file(&self.config_file),
                sources: stamp::of_sources(&self.config),
                has_index: self.has_index(),
            };
            if stamps != self.built && stamps == former {
                return;
            }
            former = stamps;
            sleep(SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK));
        }
    }

    pub fn rebuild(&mut self) {
        let outcome = catch_unwind(AssertUnwindSafe(|| self.build()));
        if let Err(error) = outcome.unwrap_or_else(|_| Err(anyhow!("the build crashed"))) {
            self.complain(&error);
        }
    }

    /// Inputs are stamped before they are read, so a change during the build brings another.
    fn build(&mut self) -> Result<()> {
        self.built.config = stamp::of_file(&self.config_file);
        self.built.sources = stamp::of_sources(&self.config);
        self.built.has_index = self.has_index();
        let config = (self.load)()?;
        if config.active_sources().any(SourceConfig::is_piped) {
            let message = "`--watch` cannot read standard input again; put the records in a file";
            return Err(Usage(message.into()).into());
        }
        self.built.sources = stamp::of_sources(&config);
        self.config = config.clone();
        let crawls = config
            .active_sources()
            .any(|it| it.location() == Location::Web);
        let (report, outcome) = pipeline::build(&Job {
            config,
            offline: crawls && self.crawled == Some(self.built.config),
            // The owner is looking at these files, but a crawl's stored pages still need the guard.
            allow_loss: self.allow_loss || !crawls,
            progress: Progress::on_terminal(),
            ..Job::default()
        });
        // An index that was deleted as soon as it was published must count as a change.
        self.built.has_index = outcome.is_ok() || self.has_index();
        if let Err(error) = outcome {
            // The documents that were left out often say why.
            if self
                .said
                .as_ref()
                .is_none_or(|(said, _)| *said != Some(format!("{error:#}")))
            {
                report.print();
            }
            return Err(error);
        }
        self.crawled = Some(self.built.config);
        if self.is_news(None, &report.warnings) || report.changed {
            report.print();
        }
        Ok(())
    }

    fn complain(&mut self, error: &anyhow::Error) {
        let message = format!("{error:#}");
        if self.is_news(Some(&message), &[]) {
            terminal::error(&message);
            terminal::message("Waiting for a change.");
        }
    }

    /// Nothing is said twice in a row, or a log that is kept in a source would bring endless builds.
    fn is_news(&mut self, error: Option<&str>, warnings: &[String]) -> bool {
        let saying = (error.map(String::from), warnings.to_vec());
        self.said.replace(saying.clone()) != Some(saying)
    }

    fn has_index(&self) -> bool {
        holds_index(&self.config.out_dir())
    }
}
