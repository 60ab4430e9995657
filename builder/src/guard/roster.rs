//! The list of the pages that a build published.
//!
//! One copy is published with the index, and depends on nothing but the pages. A build that crawls
//! keeps another in the state folder, with a [`History`].

use std::borrow::Cow;
use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use timra_engine::format::envelope::MAGIC;
use xxhash_rust::xxh3::xxh3_64;

use crate::config::{Config, Location};
use crate::corpus::{Corpus, Digest};
use crate::index;

const FORMAT: &[u8] = b"roster 1\n";
const STORED_FILE: &str = "roster.bin";
/// Earlier losses are forgotten once a source has lost nothing for this long.
const MEMORY: Duration = Duration::from_secs(30 * 24 * 3600);

/// Sources are known by their ordinal among the active ones, as their names may be private.
#[derive(Serialize, Deserialize)]
pub struct Roster<'a> {
    pub sources: usize,
    pub pages: Vec<Listed<'a>>,
    pub history: Option<History>,
}

/// A published page.
#[derive(Serialize, Deserialize)]
pub struct Listed<'a> {
    pub url: Cow<'a, str>,
    pub source: usize,
    pub digest: Option<Digest>,
    /// Whether its bytes have changed. A crawl store tells this in place of a digest.
    #[serde(skip)]
    pub has_changed: bool,
}

/// What the pages alone do not tell of a build.
#[derive(Serialize, Deserialize)]
pub struct History {
    /// A hash of the settings that decide which pages are found.
    reach: u64,
    /// By source.
    shortfalls: Vec<Option<Shortfall>>,
}

/// The pages that a source lost in earlier builds, and has not made up for.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shortfall {
    pub pages: usize,
    pub last_loss: SystemTime,
}

impl History {
    pub fn new(config: &Config) -> Self {
        let sources: Vec<String> = config.active_sources().map(|it| it.reach()).collect();
        Self {
            reach: xxh3_64(sources.join("\n").as_bytes()),
            shortfalls: Vec::new(),
        }
    }

    /// Adds the shortfall of the next source.
    pub fn record(&mut self, shortfall: Option<Shortfall>) {
        self.shortfalls.push(shortfall);
    }

    pub fn has_reach_of(&self, config: &Config) -> bool {
        self.reach == Self::new(config).reach
    }

    pub fn shortfall(&self, source: usize) -> Option<Shortfall> {
        let shortfall = *self.shortfalls.get(source)?;
        shortfall.filter(|it| it.last_loss.elapsed().unwrap_or_default() < MEMORY)
    }
}

impl<'a> Roster<'a> {
    pub fn of(corpus: &Corpus<'a>, config: &Config) -> Result<Self> {
        let ordinals = config.source_ordinals();
        let mut roster = Self::empty(config);
        for (position, page) in corpus.intake().pages.iter().enumerate() {
            roster.pages.push(Listed {
                url: Cow::Borrowed(&page.public_url),
                source: ordinals[page.from.id()],
                digest: Some(corpus.digest(position)?),
                has_changed: false,
            });
        }
        Ok(roster)
    }

    /// From (source id, public URL, whether it has changed), unless there are none.
    pub fn of_urls(
        urls: impl Iterator<Item = (usize, String, bool)>,
        config: &Config,
    ) -> Option<Self> {
        let ordinals = config.source_ordinals();
        let mut roster = Self::empty(config);
        roster
            .pages
            .extend(urls.map(|(id, url, has_changed)| Listed {
                url: url.into(),
                source: ordinals[id],
                digest: None,
                has_changed,
            }));
        (!roster.pages.is_empty()).then_some(roster)
    }

    /// The one in the state folder, unless it is missing or damaged.
    pub fn stored(config: &Config) -> Option<Self> {
        Self::from_bytes(&fs::read(stored_path(config)?).ok()?)
    }

    /// The one of the index in the output folder, unless it is missing or damaged.
    pub fn published(config: &Config) -> Option<Self> {
        Self::from_bytes(&index::read_roster(&config.out_dir())?)
    }

    /// Keeps it in the state folder, if the build has one.
    pub fn store(mut self, history: History, config: &Config) -> Result<()> {
        let Some(path) = stored_path(config) else {
            return Ok(());
        };
        self.history = Some(history);
        let staged = path.with_extension("new");
        (fs::write(&staged, self.to_bytes()?).and_then(|()| fs::rename(&staged, &path)))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut encoder = ZlibEncoder::new([&MAGIC, FORMAT].concat(), Compression::new(3));
        encoder.write_all(&postcard::to_stdvec(self)?)?;
        Ok(encoder.finish()?)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let packed = bytes.strip_prefix(&MAGIC)?.strip_prefix(FORMAT)?;
        let mut plain = Vec::new();
        ZlibDecoder::new(packed).read_to_end(&mut plain).ok()?;
        postcard::from_bytes(&plain).ok()
    }

    fn empty(config: &Config) -> Self {
        Self {
            sources: config.active_sources().count(),
            pages: Vec::new(),
            history: None,
        }
    }
}

/// Only a build that crawls has a state folder.
fn stored_path(config: &Config) -> Option<PathBuf> {
    let mut sources = config.active_sources();
    sources.find(|source| source.location() == Location::Web)?;
    Some(config.state_dir().ok()?.join(STORED_FILE))
}
