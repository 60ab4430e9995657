//! What stays in memory of each page, for the site rules to judge.

use std::sync::Arc;

use timra_address::site_of;
use timra_engine::document::Version;
use timra_reader::{Label, clean};

use super::schema::Schema;
use super::spool::Slot;
use crate::config::{Config, SourceConfig};

/// Which source a document came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Provenance {
    /// The source's id.
    pub source: u32,
    /// Whether it is of another site, which the source only links to.
    pub is_foreign: bool,
}

impl Provenance {
    pub fn new(source: &SourceConfig, is_own: bool) -> Self {
        Self {
            source: source.id as u32,
            is_foreign: !is_own,
        }
    }

    pub fn id(self) -> usize {
        self.source as usize
    }
}

impl From<&SourceConfig> for Provenance {
    fn from(source: &SourceConfig) -> Self {
        Self::new(source, true)
    }
}

/// What a page's canonical link says.
pub enum Canonical {
    Itself,
    Undeclared,
    /// An absolute URL, which may yet prove to be a spelling of its own.
    Other(Box<str>),
}

/// A page that is indexed unless a site rule leaves it out.
pub struct Candidate {
    /// The URL that it was read at: a fetched one, or one under [`SourceConfig::local_root`].
    pub url: Box<str>,
    /// The URL that visitors are given. Empty until the site rules set it.
    pub public_url: Box<str>,
    pub from: Provenance,
    pub canonical: Canonical,
    /// Equal for pages with the same text.
    pub fingerprint: u64,
    /// Of an HTML page: a hash of its [headline](timra_reader::Page::headline).
    pub headline: Option<u64>,
    /// Of an HTML page: whether it has `data-timra-body`.
    pub marks_body: Option<bool>,
    /// Whether it has so little text that it may be an error page, even with its site's template.
    pub is_short: bool,
    pub schema: Arc<Schema>,
    pub slot: Slot,
    /// Of a web page, until lists are found: how one would show it, and the slot of its outline.
    pub outline: Option<Box<(Label, Slot)>>,
    /// Of a record: the fractions that were JSON numbers, as (name, value).
    pub numbers: Box<[(String, String)]>,
    /// Its own `version` filter.
    pub declared_version: Option<Box<str>>,
    /// Its version of a manual, and those of the copies that it stands for. May be empty.
    pub versions: Box<[Arc<Version>]>,
    /// The filter values that its folder gives it, and those of the copies that it stands for.
    pub inherited_filters: Box<[(String, String)]>,
}

impl Candidate {
    /// Its `site` filter, unless it declares one: its host, or among several sources the name of
    /// its own. May be empty.
    pub fn site(&self, config: &Config) -> String {
        if self.public_url.starts_with('/') && config.active_sources().nth(1).is_some() {
            clean(&config.sources[self.from.id()].name)
        } else {
            site_of(&self.public_url).to_owned()
        }
    }
}
