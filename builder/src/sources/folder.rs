//! A built site, or any folder of documents, on disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rayon::prelude::*;
use timra_address::spellings;
use timra_crawler::RobotsTxt;
use timra_reader::{Kind, Reader, Refusal, limits};
use url::Url;
use walkdir::{DirEntry, WalkDir};

use super::host_rules::{Bar, HostRules};
use super::source::Source;
use crate::config::{SourceConfig, resolved};
use crate::intake::{Cause, Omission, Sink};
use crate::job::Job;
use crate::problem::Problem;
use crate::publish::{holds_index, is_build_name, is_written_by_timra};

/// What is escaped in a file's name: all that RFC 3986 does not allow in a path segment.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b'!')
    .remove(b'$')
    .remove(b'&')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')')
    .remove(b'*')
    .remove(b'+')
    .remove(b',')
    .remove(b';')
    .remove(b'=')
    .remove(b':')
    .remove(b'@');

/// Folders of a site's sources that no generator publishes.
pub const UNPUBLISHED: [&str; 2] = ["_drafts", "node_modules"];

const NEIGHBOURS: usize = 100;

pub struct Folder<'a> {
    config: &'a SourceConfig,
    /// Absolute, and free of links.
    root: PathBuf,
    root_url: Url,
    out: PathBuf,
    reader: Reader,
    robots: Option<RobotsTxt>,
    host_rules: HostRules,
}

impl<'a> Folder<'a> {
    pub fn open(job: &Job, config: &'a SourceConfig, path: &Path) -> Result<Self> {
        let root = fs::read_dir(path).and_then(|_| path.canonicalize());
        let root = root.with_context(|| {
            format!(
                "cannot read the folder {} (check the path, and build the site first)",
                path.display()
            )
        })?;
        let robots = match fs::read(root.join("robots.txt")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            // Going on without it would publish what it bans.
            outcome => {
                outcome.with_context(|| format!("cannot read robots.txt in {}", path.display()))?
            }
        };
        Ok(Self {
            config,
            host_rules: HostRules::read(&root)?,
            root,
            root_url: config.local_root(),
            out: resolved(&job.config.out_dir()),
            reader: Reader::new(config.reader_options())?,
            robots: (!robots.is_empty()).then(|| RobotsTxt::parse(&robots)),
        })
    }

    /// Reads `file` and some of the files beside it, for a folder that may be no site.
    pub fn read_beside(&self, file: &Path, sink: &Sink) -> Result<()> {
        let mut files = self.list(1, sink);
        files.retain(|it| it != file && Kind::of_path(&it.to_string_lossy()).is_some());
        files.sort();
        files.truncate(NEIGHBOURS);
        files.push(file.to_owned());
        (files.par_iter()).try_for_each(|path| self.read_file(path, sink))
    }

    /// Every file that is part of the site, down to `depth`.
    fn list(&self, depth: usize, sink: &Sink) -> Vec<PathBuf> {
        let mut outputs = HashSet::from([self.out.clone()]);
        let walk = WalkDir::new(&self.root)
            .max_depth(depth)
            .follow_links(true)
            .into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| self.belongs(entry, &mut outputs, sink)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => self.report_unlisted(&error, sink),
            }
        }
        files
    }

    fn report_unlisted(&self, error: &walkdir::Error, sink: &Sink) {
        let path = error.path().unwrap_or(&self.root);
        let url = self.url_of(path);
        if path.is_symlink() && (error.loop_ancestor().is_some() || !path.exists()) {
            let reason = "symlink that loops or leads nowhere";
            sink.skip(self.config, &url, Cause::Withdrawn, reason);
        } else if !sink.selection().excludes(self.config.id, &url) && self.robots_allow(&url) {
            let (path, detail) = (path.display(), unreadable(error));
            let problem = Problem::Unreadable {
                path: path.to_string(),
            };
            sink.gap(problem.saying(format!("cannot list {path}: {detail}")));
        }
    }

    /// Whether to take a file, or to look into a folder. `outputs` are the folders met so far
    /// that a build has written to.
    fn belongs(&self, entry: &DirEntry, outputs: &mut HashSet<PathBuf>, sink: &Sink) -> bool {
        let path = entry.path();
        if entry.depth() > 0 && is_hidden(entry.file_name()) {
            return false;
        }
        if entry.path_is_symlink() {
            let target = resolved(path);
            let inside = target.strip_prefix(&self.root);
            if !inside.is_ok_and(|inside| !inside.iter().any(is_hidden)) {
                let reason = "symlink that leaves the site";
                sink.skip(self.config, &self.url_of(path), Cause::Withdrawn, reason);
                return false;
            }
        }
        let in_output = path.parent().is_some_and(|parent| outputs.contains(parent));
        if !entry.file_type().is_dir() {
            return !(in_output && is_written_by_timra(path));
        }
        if entry.depth() > 0 && UNPUBLISHED.iter().any(|name| entry.file_name() == *name) {
            let url = self.url_of(path);
            if !sink.selection().excludes(self.config.id, &url) {
                sink.skip(
                    self.config,
                    &url,
                    Cause::Intended,
                    "_drafts or node_modules folder",
                );
            }
            return false;
        }
        if holds_index(path) {
            outputs.insert(path.to_owned());
        }
        !(in_output && is_build_name(entry.file_name()))
    }

    fn url_of(&self, path: &Path) -> Url {
        url_of(
            path.strip_prefix(&self.root).unwrap_or(path),
            &self.root_url,
        )
    }

    fn read_file(&self, path: &Path, sink: &Sink) -> Result<()> {
        let written = self.url_of(path);
        let url = page_url(&written);
        if Kind::of_path(written.path()).is_none() || url.path() == "/robots.txt" {
            sink.asset(self.config, &url);
            return Ok(());
        }
        if !sink.wants(self.config, &written) {
            return Ok(());
        }
        if let Some((cause, reason)) = self.left_out(path, &written)? {
            sink.skip(self.config, &url, cause, reason);
        } else if let Err(refusal) = self.reader.kind(&written, None) {
            sink.refused(self.config, &url, &refusal);
        } else {
            match load(path).map(|bytes| self.reader.read(&bytes?, &url, None)) {
                Ok(Ok(page)) => sink.page(self.config, page)?,
                Ok(Err(refusal)) => sink.refused(self.config, &url, &refusal),
                Err(error) => sink.omit(
                    Omission::new(self.config, url.as_str(), Cause::Unusable, "unreadable")
                        .fault(unreadable(&error)),
                ),
            }
        }
        Ok(())
    }

    /// Why the site's own files keep the one at `path` from visitors or from search engines.
    fn left_out(&self, path: &Path, url: &Url) -> Result<Option<(Cause, &'static str)>> {
        if !self.robots_allow(url) {
            return Ok(Some((Cause::Withdrawn, "robots.txt")));
        }
        if is_error_page(url.path()) {
            return Ok(Some((Cause::Intended, "404 page")));
        }
        let bar = self.host_rules.bars(path.strip_prefix(&self.root)?)?;
        let is_lifted = bar == Some(Bar::Protected) && self.config.publish_private_pages;
        Ok((bar.filter(|_| !is_lifted)).map(|bar| (Cause::Intended, bar.reason())))
    }

    /// A ban may name a page by any address that hosts serve it at.
    fn robots_allow(&self, url: &Url) -> bool {
        let Some(robots) = &self.robots else {
            return true;
        };
        let bans = |url: &str| url.parse().is_ok_and(|url| !robots.allows(&url));
        // `Disallow: /` with `Allow: /a.html` or `Allow: /a/` says nothing of `/a`, so that address
        // counts only where a rule ends at it.
        let is_named =
            |it: &str| it == url.as_str() || it.ends_with('/') || !bans(&format!("{it}~"));
        !spellings(url.as_str())
            .iter()
            .any(|it| bans(it) && is_named(it))
    }
}

impl Source for Folder<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let files = self.list(usize::MAX, sink);
        sink.progress().expect(files.len());
        // Files differ a thousandfold in cost, so threads take them a few at a time.
        let files = files.par_iter().with_max_len(4);
        files.try_for_each(|path| self.read_file(path, sink))
    }
}

/// The URL of the file at `path` from the root of a site.
pub fn url_of(path: &Path, root: &Url) -> Url {
    let mut encoded = String::new();
    for name in path {
        encoded.push('/');
        encoded.extend(percent_encode(name.as_encoded_bytes(), ESCAPED));
    }
    let mut url = root.clone();
    url.set_path(&encoded);
    url
}

/// The URL that the file at `written` is indexed under: an index page is its folder.
pub fn page_url(written: &Url) -> Url {
    let mut url = written.clone();
    if let Some(folder) = written.path().strip_suffix("/index.html") {
        url.set_path(&format!("{folder}/"));
    }
    url
}

/// The bytes of a file, unless there are too many.
pub fn load(path: &Path) -> io::Result<Result<Vec<u8>, Refusal>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limits::DOCUMENT_BYTES as u64 {
        return Ok(Err(Refusal::TooLarge));
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limits::DOCUMENT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(Ok(bytes))
}

/// Dot-files, and the lock files that Office keeps beside an open document.
pub fn is_hidden(name: &std::ffi::OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..])
}

fn is_error_page(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    path == "/404/index.html"
        || ["404.html", "404.htm"]
            .iter()
            .any(|page| name.eq_ignore_ascii_case(page))
}

fn unreadable(error: &dyn std::error::Error) -> String {
    let cause = error.source().unwrap_or(error);
    format!("{cause}; check its permissions, or exclude it")
}
