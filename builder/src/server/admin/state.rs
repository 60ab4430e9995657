//! What the admin page's handlers share.

use std::path::PathBuf;

use anyhow::Result;
use timra_crawler::Store;

use super::outcome::{self, Outcome, Published};
use super::runs::Builds;
use crate::config::{self, Config};

/// The config is not kept: the file is the one truth.
pub struct Admin {
    pub config_file: PathBuf,
    pub builds: Builds,
    /// The address of the viewer, with no final slash.
    pub viewer: String,
}

impl Admin {
    pub fn config(&self) -> Result<Config> {
        let text = config::read_text(&self.config_file)?;
        Ok(Config::parse(&text, &self.config_file)?)
    }

    /// That of the last build to end, unless another program has built since.
    pub fn outcome(&self) -> Option<Outcome> {
        let own = (self.builds.latest()).and_then(|run| Some(run.end.get()?.0.clone()));
        let outcome = own.or_else(|| Outcome::load(&self.config().ok()?));
        outcome.filter(Outcome::is_current)
    }

    pub fn published(&self) -> Option<Published> {
        self.outcome()?.published
    }

    pub fn needs_build(&self, config: &Config) -> bool {
        outcome::needs_build(config, &self.config_file, self.published().as_ref())
    }

    /// The crawl store, if there is one, and whose links it should show.
    pub fn crawl(&self) -> Result<Option<Crawl>> {
        let config = self.config()?;
        let Some(store) = Store::open(&config.state_dir()?)? else {
            return Ok(None);
        };
        store.requeue_abandoned()?;
        let indexed = self.published().map(|it| it.sources).or_else(|| {
            let active: Vec<String> = config.active_sources().map(|it| it.name.clone()).collect();
            (!active.is_empty() && !self.needs_build(&config)).then_some(active)
        });
        let listed = config.sources.iter().map(|it| it.name.clone());
        let shown = (indexed.clone()).map(|indexed| listed.chain(indexed).collect());
        Ok(Some(Crawl {
            store,
            indexed,
            shown,
        }))
    }
}

/// A store keeps the links of a removed source until the next crawl, and those of a disabled one
/// for good. Sources are given by name, and `None` stands for all, where it is not known.
pub struct Crawl {
    pub store: Store,
    /// The sources of the published index.
    pub indexed: Option<Vec<String>>,
    /// Those, and the ones in the config.
    pub shown: Option<Vec<String>>,
}

/// The input of a handler that takes none.
#[derive(serde::Deserialize)]
pub struct NoInput {}
