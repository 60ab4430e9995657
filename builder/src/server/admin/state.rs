//! What the admin page's handlers share.

use std::path::PathBuf;

use anyhow::Result;

use super::runs::Builds;
use crate::config::{self, Config};

/// The config is not kept: the file is the one truth.
pub struct Admin {
    pub config_file: PathBuf,
    pub builds: Builds,
}

impl Admin {
    pub fn config(&self) -> Result<Config> {
        let text = config::read_text(&self.config_file)?;
        Ok(Config::parse(&text, &self.config_file)?)
    }
}

/// The input of a handler that takes none.
#[derive(serde::Deserialize)]
pub struct NoInput {}
