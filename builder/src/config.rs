//! `timra.toml`: its types, and reading it.

mod check;
pub mod crawl;
pub mod edit;
mod mistake;
mod pattern;
mod places;
mod source;
pub mod tables;
pub mod values;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

pub use self::crawl::CrawlConfig;
pub use self::mistake::{Mistake, choices};
pub use self::pattern::{Pattern, split_origin};
pub use self::places::resolved;
pub use self::source::{LOCAL_DOMAIN, Location, SourceConfig};
use self::values::{ByteSize, Link, Weight, one_or_many};
use crate::exit::Usage;

/// The config file that is read when none is named.
pub const FILE_NAME: &str = "timra.toml";

/// Everything that decides what a build reads and writes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The folder of the config file, or the working directory (an empty path).
    #[serde(skip)]
    pub home: PathBuf,
    /// See [`Config::out_dir`].
    pub out: Option<PathBuf>,
    pub base_url: Option<Link>,
    /// See [`Config::memory_bytes`].
    pub memory: Option<ByteSize>,
    /// The share of postings to drop, from 0 to 0.9.
    pub prune: f32,
    pub single_file: bool,
    pub synonyms: Vec<Vec<String>>,
    pub crawl: CrawlConfig,
    /// Disabled ones too; see [`Config::active_sources`].
    #[serde(rename = "source")]
    pub sources: Vec<SourceConfig>,
    #[serde(rename = "boost")]
    pub boosts: Vec<Boost>,
    #[serde(rename = "pin")]
    pub pins: Vec<Pin>,
    #[serde(rename = "entry")]
    pub entries: Vec<Entry>,
}

/// Multiplies the score of the pages whose published URL matches.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    #[serde(rename = "path", deserialize_with = "one_or_many")]
    pub paths: Vec<Pattern>,
    pub weight: Weight,
}

/// Puts a page first for some queries.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    #[serde(rename = "query", deserialize_with = "one_or_many")]
    pub queries: Vec<String>,
    pub url: Link,
}

/// A result that the owner wrote, for a page that no source holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub url: Link,
    pub title: String,
    #[serde(default)]
    pub description: String,
}

impl Config {
    /// Reads the named file, or else `timra.toml` if there is one, or else gives the defaults.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let path = named.unwrap_or(Path::new(FILE_NAME));
        if named.is_some() && !path.exists() {
            let path = path.display();
            let message = format!("there is no {path}; check the path, or run `timra init`");
            return Err(Usage(message).into());
        }
        Self::parse(&read_text(path)?, path).map_err(|mistake| Usage(mistake.report(path)).into())
    }

    /// Reads `text` as the content of the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Mistake> {
        let mut config: Self =
            toml::from_str(text).map_err(|error| Mistake::from_toml(text, &error))?;
        check::config(&config).map_err(|(key, message)| Mistake::at_key(text, key, message))?;
        config.number_and_name_sources();
        config.move_home(path.parent().unwrap_or(Path::new("")));
        Ok(config)
    }

    /// Builds from the `named` sources alone. One that the file lists keeps its settings there, or
    /// naming a folder would publish what the file excludes from it.
    pub fn replace_sources(&mut self, named: Vec<SourceConfig>) {
        let mut sources: Vec<SourceConfig> = Vec::new();
        let mut listed = std::mem::take(&mut self.sources);
        for source in named {
            if sources.iter().any(|chosen| chosen.holds(&source)) {
                continue;
            }
            let mut tables: Vec<_> = listed.extract_if(.., |it| it.holds(&source)).collect();
            // Naming a source turns it on, unless another table for the same place is on.
            if tables.iter().all(|table| table.disabled) {
                let first = tables.into_iter().next().unwrap_or(source);
                tables = vec![SourceConfig {
                    disabled: false,
                    ..first
                }];
            }
            sources.extend(tables);
        }
        // The others still own their stored pages, and their folders are still published.
        sources.extend(listed.into_iter().map(|other| SourceConfig {
            disabled: true,
            ..other
        }));
        self.sources = sources;
        self.number_and_name_sources();
    }

    pub fn active_sources(&self) -> impl Iterator<Item = &SourceConfig> + Clone {
        self.sources.iter().filter(|source| !source.disabled)
    }

    /// The build's memory budget.
    pub fn memory_bytes(&self) -> usize {
        let bytes = self.memory.map_or(1 << 30, |size| size.0);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    fn number_and_name_sources(&mut self) {
        for id in 0..self.sources.len() {
            self.sources[id].id = id;
            if !self.sources[id].name.is_empty() {
                continue;
            }
            let plain = self.sources[id].default_name();
            let mut name = plain.clone();
            for number in 2.. {
                if self.sources.iter().all(|source| source.name != name) {
                    break;
                }
                name = format!("{plain}-{number}");
            }
            self.sources[id].name = name;
        }
    }

    /// Makes the file's paths, which start from its own folder, start from the working directory.
    fn move_home(&mut self, home: &Path) {
        let source_paths = (self.sources.iter_mut())
            .flat_map(|source| [&mut source.folder, &mut source.records, &mut source.warc]);
        for path in source_paths.chain([&mut self.out]).flatten() {
            if path != Path::new("-") {
                // Collecting drops the `.` of `site/./timra`.
                *path = home.join(&path).components().collect();
            }
        }
        self.home = home.to_owned();
    }
}

/// The text of a config file. A file that does not exist is empty.
pub fn read_text(path: &Path) -> Result<String> {
    let name = path.display();
    match fs::read_to_string(path) {
        Ok(text) => Ok(text),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(Usage(format!("{name} is not UTF-8 text; save it as UTF-8")).into())
        }
        Err(error) => Err(Usage(format!("cannot read {name}: {error}")).into()),
    }
}
