//! What a site's own files tell its host to keep from visitors, or from search engines.

mod apache;
mod file;
mod pages;

use std::path::Path;

use anyhow::Result;

use self::apache::Apache;
pub use self::file::Bar;
use self::pages::Pages;

/// The rules of one folder. Any number of threads may ask.
pub struct HostRules {
    pages: Pages,
    apache: Apache,
}

impl HostRules {
    /// Reads the files at the root. A subfolder's are read when it is first asked about.
    pub fn read(root: &Path) -> Result<Self> {
        Ok(Self {
            pages: Pages::read(root)?,
            apache: Apache::read(root)?,
        })
    }

    /// What keeps out the file at `path` from the root. It is an error if a file of rules cannot
    /// be read, since going on would publish what it protects.
    pub fn bars(&self, path: &Path) -> Result<Option<Bar>> {
        Ok(self.pages.bars(path).max(self.apache.bars(path)?))
    }
}
