//! A built site, or any folder of documents, on disk.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rayon::prelude::*;
use timra_crawler::RobotsTxt;
use timra_reader::{Kind, Reader, Refusal, limits};
use url::Url;
use walkdir::{DirEntry, WalkDir};

use super::Source;
use super::host_rules::{Bar, HostRules};
use crate::config::{SourceConfig, resolved};
use crate::pipeline::{Job, Sink};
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

pub struct Folder<'a> {
    config: &'a SourceConfig,
    /// Absolute, and free of links.
    root: PathBuf,
    root_url: Url,
    out: PathBuf,
    reader: Reader,
    robots: RobotsTxt,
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
            robots: RobotsTxt::parse(&robots),
        })
    }

    /// Every file that is part of the site.
    fn list(&self, sink: &Sink) -> Vec<PathBuf> {
        let mut outputs = HashSet::from([self.out.clone()]);
        let walk = WalkDir::new(&self.root).follow_links(true).into_iter();
        let mut files = Vec::new();
        for entry in walk.filter_entry(|entry| self.belongs(entry, &mut outputs, sink)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&self.root);
                    if path.is_symlink() && (error.loop_ancestor().is_some() || !path.exists()) {
                        sink.skip(
                            self.url_of(path).as_str(),
                            "symlink that loops or leads nowhere",
                        );
                    } else {
                        report_unreadable(sink, &self.url_of(path), &error);
                    }
                }
            }
        }
        files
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
                sink.skip(self.url_of(path).as_str(), "symlink that leaves the site");
                return false;
            }
        }
        let in_output = path.parent().is_some_and(|parent| outputs.contains(parent));
        if !entry.file_type().is_dir() {
            return !(in_output && is_written_by_timra(path));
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
        let mut url = written.clone();
        if let Some(folder) = written.path().strip_suffix("/index.html") {
            url.set_path(&format!("{folder}/"));
        }
        // A rule may name an `index.html` either way.
        let either =
            |applies: &dyn Fn(&Url) -> bool| applies(&written) || (url != written && applies(&url));
        let left_out = if Kind::of_path(written.path()).is_none() || url.path() == "/robots.txt" {
            Some(Refusal::UnknownType.label())
        } else if either(&|url| self.config.excludes(url))
            || !either(&|url| self.config.admits(url))
        {
            Some("excluded")
        } else if either(&|url| !self.robots.allows(url)) {
            Some("robots.txt")
        } else if is_error_page(url.path()) {
            Some("404 page")
        } else {
            let bar = self.host_rules.bars(path.strip_prefix(&self.root)?)?;
            let is_lifted = bar == Some(Bar::Protected) && self.config.publish_private_pages;
            bar.filter(|_| !is_lifted).map(Bar::reason)
        };
        if let Some(reason) = left_out {
            sink.skip(url.as_str(), reason);
            return Ok(());
        }
        if let Err(refusal) = self.reader.kind(&written, None) {
            sink.refused(url.as_str(), &refusal);
            return Ok(());
        }
        match load(path).map(|bytes| self.reader.read(&bytes?, &url, None)) {
            Ok(Ok(page)) => sink.page(self.config, page)?,
            Ok(Err(refusal)) => sink.refused(url.as_str(), &refusal),
            Err(error) => report_unreadable(sink, &url, &error),
        }
        Ok(())
    }
}

impl Source for Folder<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let files = self.list(sink);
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
fn is_hidden(name: &std::ffi::OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [b'~', b'$', ..])
}

fn is_error_page(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    path == "/404/"
        || ["404.html", "404.htm"]
            .iter()
            .any(|page| name.eq_ignore_ascii_case(page))
}

fn report_unreadable(sink: &Sink, url: &Url, error: &dyn std::error::Error) {
    let detail = format!(
        "{}; check its permissions, or exclude it",
        error.source().unwrap_or(error)
    );
    sink.fault(url.as_str(), "unreadable", &detail);
}
