//! The `--config` option, for a command to flatten into its arguments.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::config::{self, Config};

#[derive(Args)]
pub struct ConfigOption {
    /// The config file [default: timra.toml]
    #[arg(long, short, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

impl ConfigOption {
    pub fn load(&self) -> Result<Config> {
        Ok(Config::load(self.config.as_deref())?)
    }

    pub fn path(&self) -> &Path {
        (self.config.as_deref()).unwrap_or(Path::new(config::FILE_NAME))
    }
}
