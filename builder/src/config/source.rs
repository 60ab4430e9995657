//! A `[[source]]` table: one site, folder or file to index.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use timra_address::{Credentials, split_origin};
use timra_crawler::Scope;
use timra_reader::{FieldSelectors, Kind, Options};
use url::Url;

use super::paths::resolved;
use super::pattern::Pattern;
use super::values::{Language, Link, WebUrl, Weight, one_or_many};
use crate::usage::Usage;

/// Ends the host name of every [`SourceConfig::local_root`].
pub const LOCAL_DOMAIN: &str = ".timra.invalid";

/// One source. Paths are relative to the working directory once the config is loaded.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SourceConfig {
    /// Its position among the config's sources, which a build sets.
    #[doc(hidden)]
    #[serde(skip)]
    pub id: usize,
    /// Unique. When the file gives none, it is made from the first URL or the path.
    pub name: String,
    /// Kept in the config, but out of builds.
    pub disabled: bool,

    /// Start URLs.
    #[serde(rename = "url", deserialize_with = "one_or_many")]
    pub urls: Vec<WebUrl>,
    /// Sitemaps to read.
    #[serde(rename = "sitemap", deserialize_with = "one_or_many")]
    pub sitemaps: Vec<WebUrl>,
    /// A built site, or any folder of documents.
    pub folder: Option<PathBuf>,
    /// A JSON Lines file, or `-` for standard input.
    pub records: Option<PathBuf>,
    /// A web archive.
    pub warc: Option<PathBuf>,

    /// If there are any, only the pages that match are indexed.
    #[serde(deserialize_with = "one_or_many")]
    pub include: Vec<Pattern>,
    /// Pages that are left out.
    #[serde(deserialize_with = "one_or_many")]
    pub exclude: Vec<Pattern>,
    /// Pages that are read for their links, and not indexed.
    #[serde(deserialize_with = "one_or_many")]
    pub noindex: Vec<Pattern>,
    /// The most links from a start URL.
    pub max_depth: Option<u32>,
    /// The most pages to fetch.
    pub max_pages: Option<u32>,
    /// Which links to follow.
    pub scope: Scope,
    /// How many links to follow beyond the scope, into other domains.
    pub external_hops: u32,
    /// Header name to the name of the environment variable that holds its value.
    pub headers: BTreeMap<String, String>,
    /// Consent to put pages fetched with `headers` in the public index.
    pub publish_private_pages: bool,

    /// Multiplies its pages' scores.
    pub weight: Option<Weight>,
    /// The language of the pages that declare none.
    pub language: Option<Language>,
    /// Where visitors find this source's pages.
    pub public_url: Option<Link>,

    /// Where its pages have their content.
    pub selectors: Selectors,
    /// The encoding of the documents that declare none.
    pub charset: Option<String>,
    /// The kinds of file to read. Empty is the reader's default set.
    #[serde(deserialize_with = "one_or_many")]
    pub types: Vec<Kind>,
}

/// CSS selectors that override the automatic choice of a page's content and values.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selectors {
    /// The element that holds the content.
    pub content: Option<String>,
    /// Elements to leave out.
    #[serde(deserialize_with = "one_or_many")]
    pub exclude: Vec<String>,
    /// The element that holds the title.
    pub title: Option<String>,
    /// The element that holds the date.
    pub date: Option<String>,
    /// By the filter's name.
    pub filters: BTreeMap<String, String>,
}

/// Where a source's documents come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location<'a> {
    /// See `urls` and `sitemaps`.
    Web,
    Folder(&'a Path),
    Records(&'a Path),
    Warc(&'a Path),
}

impl SourceConfig {
    /// A built site, or any folder of documents.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(path.into()),
            ..Self::default()
        }
    }

    /// A site to crawl from `start`.
    pub fn url(start: WebUrl) -> Self {
        Self {
            urls: vec![start],
            ..Self::default()
        }
    }

    /// Whether it reads standard input, or the records that a program gives in its place.
    pub(crate) fn is_piped(&self) -> bool {
        self.records.as_deref() == Some(Path::new("-"))
    }

    /// The source that a command-line argument names: a URL, a folder, records or a WARC file.
    pub(crate) fn from_argument(argument: &str) -> Result<Self, String> {
        let mut source = Self::default();
        let path = PathBuf::from(argument);
        let lower_case = argument.to_ascii_lowercase();
        let ends_with = |endings: &[&str]| endings.iter().any(|end| lower_case.ends_with(end));
        if argument.contains("://") {
            source.urls.push(argument.parse().map_err(|Usage(it)| it)?);
        } else if path.is_dir() {
            source.folder = Some(path);
        } else if argument == "-" || ends_with(&[".jsonl", ".ndjson"]) {
            source.records = Some(path);
        } else if ends_with(&[".warc", ".warc.gz"]) {
            source.warc = Some(path);
        } else if path.exists() {
            return Err(format!(
                "{argument} is a file; name its folder, a URL, a .jsonl file or a .warc file"
            ));
        } else {
            return Err(format!(
                "there is no folder {argument}; check the path, or start a site's address with https://"
            ));
        }
        Ok(source)
    }

    pub(crate) fn location(&self) -> Location<'_> {
        match (&self.folder, &self.records, &self.warc) {
            (Some(path), ..) => Location::Folder(path),
            (_, Some(path), _) => Location::Records(path),
            (.., Some(path)) => Location::Warc(path),
            _ => Location::Web,
        }
    }

    /// The first start URL, or else the first sitemap.
    pub(crate) fn first_url(&self) -> Option<&Url> {
        self.starts().next()
    }

    /// The start URLs and sitemaps.
    pub(crate) fn starts(&self) -> impl Iterator<Item = &Url> {
        self.urls.iter().chain(&self.sitemaps).map(|url| &url.0)
    }

    /// Whether its pages are a server's answers, now or when they were archived.
    pub(crate) fn is_served(&self) -> bool {
        matches!(self.location(), Location::Web | Location::Warc(_))
    }

    /// The settings that decide which pages it finds, as text to compare between builds.
    pub(crate) fn reach(&self) -> String {
        let starts: Vec<&str> = self.starts().map(Url::as_str).collect();
        let patterns = [&self.include, &self.exclude];
        let patterns = patterns.map(|list| list.iter().map(Pattern::to_string).collect::<Vec<_>>());
        let limits = (
            self.scope,
            self.external_hops,
            self.max_depth,
            self.max_pages,
        );
        format!("{:?}", (self.path(), starts, patterns, limits, &self.types))
    }

    /// The made-up origin under which pages without one (files, records) are read.
    pub(crate) fn local_root(&self) -> Url {
        let root = format!("http://source-{}{LOCAL_DOMAIN}/", self.id);
        root.parse().expect("a number makes a valid host name")
    }

    pub(crate) fn reader_options(&self) -> Options {
        Options {
            types: match self.types.as_slice() {
                [] => Kind::DEFAULT.to_vec(),
                types => types.to_vec(),
            },
            content: self.selectors.content.clone(),
            exclude: self.selectors.exclude.clone(),
            fields: FieldSelectors {
                title: self.selectors.title.clone(),
                date: self.selectors.date.clone(),
                filters: self.selectors.filters.clone().into_iter().collect(),
            },
            charset: self.charset.clone(),
            language: self.language.clone().map(|language| language.0),
        }
    }

    /// What it reads, for people: its first URL or its path.
    pub(crate) fn describe(&self) -> String {
        match self.path() {
            Some(path) => path.display().to_string(),
            None => self.first_url().map(Url::to_string).unwrap_or_default(),
        }
    }

    /// Its URL without the scheme, or the last name in its path. Names reach the index, as the
    /// `site` filter, so they must not tell where on this machine the files are.
    pub(super) fn default_name(&self) -> String {
        match (self.path(), self.first_url()) {
            (Some(path), _) => {
                let absolute = resolved(path);
                let name = path.file_name().or(absolute.file_name());
                name.map_or("files".into(), |it| it.to_string_lossy().into())
            }
            (None, Some(url)) => {
                let public = Credentials::of(url).strip(url.as_str());
                let (_scheme, rest) = public.split_once("://").unwrap_or_default();
                rest.trim_end_matches('/').to_owned()
            }
            (None, None) => String::new(),
        }
    }

    /// Whether it reads the place that the argument `named` stands for, however that is spelled.
    pub(crate) fn holds(&self, named: &Self) -> bool {
        let bare = |url: &Url| url.as_str().trim_end_matches('/').to_owned();
        match (self.path(), named.path()) {
            (Some(own), Some(path)) => resolved(own) == resolved(path),
            _ => (self.urls.iter()).any(|own| Some(bare(&own.0)) == named.first_url().map(bare)),
        }
    }

    fn path(&self) -> Option<&Path> {
        match self.location() {
            Location::Web => None,
            Location::Folder(path) | Location::Records(path) | Location::Warc(path) => Some(path),
        }
    }
}

/// How to name a page in a message: by its path, when its origin is made up.
pub fn without_local_origin(url: &str) -> &str {
    match split_origin(url) {
        (origin, path) if origin.ends_with(LOCAL_DOMAIN) => path,
        _ => url,
    }
}
