//! The settings of a build.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use timra_address::Credentials;

use super::crawl::CrawlConfig;
use super::link_style::LinkStyle;
use super::pattern::Pattern;
use super::source::SourceConfig;
use super::values::{ByteSize, Link, Weight, one_or_many};

/// Everything that decides what a build reads and writes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The folder of the config file, or the working directory (an empty path).
    #[serde(skip)]
    pub home: PathBuf,
    /// See [`Config::out_dir`].
    pub out: Option<PathBuf>,
    /// Where the site's root is, if not in the parent of the output folder.
    pub base_url: Option<Link>,
    /// `None` keeps `.html` and drops `index.html`.
    pub links: Option<LinkStyle>,
    /// See [`Config::memory_bytes`].
    pub memory: Option<ByteSize>,
    /// The share of postings to drop, from 0 to 0.9.
    pub prune: f32,
    /// How much newer pages are preferred, from 0 to 10. `None` is 1.
    pub recency: Option<f32>,
    /// Whether to write the one-file edition too.
    pub single_file: bool,
    /// Groups of words or phrases that find each other.
    pub synonyms: Vec<Vec<String>>,
    /// How sites are fetched.
    pub crawl: CrawlConfig,
    /// Disabled ones too; see [`Config::active_sources`].
    #[serde(rename = "source")]
    pub sources: Vec<SourceConfig>,
    /// Parts of a site that rank higher or lower.
    #[serde(rename = "boost")]
    pub boosts: Vec<Boost>,
    /// Pages that lead for some queries.
    #[serde(rename = "pin")]
    pub pins: Vec<Pin>,
    /// Results that the owner wrote.
    #[serde(rename = "entry")]
    pub entries: Vec<Entry>,
}

/// Multiplies the score of the pages whose published URL matches.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boost {
    /// The pages.
    #[serde(rename = "path", deserialize_with = "one_or_many")]
    pub paths: Vec<Pattern>,
    /// The factor.
    pub weight: Weight,
}

/// Puts a page first for some queries.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// What a visitor would search for.
    #[serde(rename = "query", deserialize_with = "one_or_many")]
    pub queries: Vec<String>,
    /// The page.
    pub url: Link,
}

/// A result that the owner wrote, for a page that no source holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// Where the result leads.
    pub url: Link,
    /// Its title.
    pub title: String,
    /// Its text.
    #[serde(default)]
    pub description: String,
}

impl Config {
    /// Builds from the `named` sources alone. One that the file lists keeps its settings there, or
    /// naming a folder would publish what the file excludes from it.
    pub(crate) fn replace_sources(&mut self, named: Vec<SourceConfig>) {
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

    /// The sources that this build reads.
    pub fn active_sources(&self) -> impl Iterator<Item = &SourceConfig> + Clone {
        self.sources.iter().filter(|source| !source.disabled)
    }

    pub(crate) fn boost_patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.boosts.iter().flat_map(|boost| &boost.paths)
    }

    /// For each source's id, how many active sources come before it.
    pub(crate) fn source_ordinals(&self) -> Vec<usize> {
        let ordinal = |before: &mut usize, source: &SourceConfig| {
            Some(std::mem::replace(
                before,
                *before + usize::from(!source.disabled),
            ))
        };
        self.sources.iter().scan(0, ordinal).collect()
    }

    /// Those in the start URLs and sitemap addresses of all sources.
    pub(crate) fn credentials(&self) -> Credentials {
        self.sources.iter().flat_map(SourceConfig::starts).collect()
    }

    /// The build's memory budget.
    pub fn memory_bytes(&self) -> usize {
        let bytes = self.memory.map_or(1 << 30, |size| size.0);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    pub(super) fn number_and_name_sources(&mut self) {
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
    pub(super) fn move_home(&mut self, home: &Path) {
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
