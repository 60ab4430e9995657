//! WARC files, as written by wget, Heritrix, Nutch, StormCrawler and Browsertrix.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use foldhash::HashMap;
use rayon::prelude::*;
use timra_crawler::RobotsTag;
use timra_reader::Reader;
use timra_reader::warc::{Archive, Capture};
use xxhash_rust::xxh3::xxh3_64;

use super::Source;
use crate::config::SourceConfig;
use crate::pipeline::{Job, Sink};

/// A capture's file, and its number in that file.
type Place = (u32, u32);

pub struct Warc<'a> {
    config: &'a SourceConfig,
    files: Vec<PathBuf>,
    reader: Reader,
    allow_loss: bool,
}

impl<'a> Warc<'a> {
    /// `path` is one file, or a folder of them.
    pub fn open(job: &Job, config: &'a SourceConfig, path: &Path) -> Result<Self> {
        let mut files = vec![path.to_owned()];
        if path.is_dir() {
            let entries = fs::read_dir(path).with_context(|| unreadable(path))?;
            files = entries
                .map(|entry| Ok(entry?.path()))
                .collect::<Result<_>>()?;
            files.retain(|file| {
                let name = file.to_string_lossy().to_ascii_lowercase();
                name.ends_with(".warc") || name.ends_with(".warc.gz")
            });
            files.sort();
        }
        Ok(Self {
            config,
            files,
            reader: Reader::new(config.reader_options())?,
            allow_loss: job.allow_loss,
        })
    }

    /// Finds the capture that stands for each address: the latest that shows what is there.
    /// This takes a pass of its own, so that no page has to be held back or taken back.
    fn choose(&self, sink: &Sink) -> Result<HashMap<u64, Place>> {
        let mut best = HashMap::default();
        for (path, file) in self.files.iter().zip(0..) {
            for (capture, number) in open(path)?.zip(0..) {
                match capture {
                    Ok(capture) => {
                        let rank = (
                            is_conclusive(&capture),
                            moment(&capture.date),
                            (file, number),
                        );
                        let known = best.entry(key(&capture)).or_insert(rank);
                        *known = rank.max(*known);
                    }
                    Err(error) if self.allow_loss => {
                        sink.warn(format!(
                            "{}: {error}, so the rest was not read",
                            path.display()
                        ));
                    }
                    Err(error) => bail!(
                        "{}: {error}; copy the file again, or pass --allow-loss to index the \
                         records before that one",
                        path.display()
                    ),
                }
            }
        }
        Ok(best
            .into_iter()
            .map(|(key, (.., place))| (key, place))
            .collect())
    }

    fn read_capture(&self, mut capture: Capture, sink: &Sink) -> Result<()> {
        let url = capture.url.clone();
        let content_type = capture.content_type.take();
        let content_type = content_type.as_deref();
        let left_out = match capture.status {
            _ if !self.config.admits(&url) => Some("excluded".to_owned()),
            _ if url.path() == "/robots.txt" => Some("not a document".to_owned()),
            200 | 203 => {
                let tags = RobotsTag::parse(capture.robots_tags.iter().map(String::as_str));
                tags.noindex.then(|| "noindex".to_owned())
            }
            301..=303 | 307 | 308 => Some("redirect".to_owned()),
            status => Some(format!("HTTP {status}")),
        };
        if let Some(reason) = left_out {
            sink.skip(url.as_str(), &reason);
            return Ok(());
        }
        let body = self
            .reader
            .kind(&url, content_type)
            .and_then(|_| capture.take_body());
        match body.and_then(|body| self.reader.read(&body, &url, content_type)) {
            Ok(page) => sink.page(self.config, page)?,
            Err(refusal) => sink.refused(url.as_str(), &refusal),
        }
        Ok(())
    }
}

impl Source for Warc<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let chosen = self.choose(sink)?;
        sink.progress().expect(chosen.len());
        for (path, file) in self.files.iter().zip(0..) {
            let captures = open(path)?.zip(0..).par_bridge();
            captures.try_for_each(|(capture, number)| match capture {
                Ok(capture) if chosen.get(&key(&capture)) == Some(&(file, number)) => {
                    self.read_capture(capture, sink)
                }
                Err(error) if !self.allow_loss => Err(error).with_context(|| unreadable(path)),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }
}

fn open(path: &Path) -> Result<Archive<'static>> {
    File::open(path)
        .and_then(Archive::new)
        .with_context(|| unreadable(path))
}

fn unreadable(path: &Path) -> String {
    format!("cannot read the archive {}", path.display())
}

fn key(capture: &Capture) -> u64 {
    xxh3_64(capture.url.as_str().as_bytes())
}

/// Whether a capture shows what its address holds, and not a passing failure or a part.
fn is_conclusive(capture: &Capture) -> bool {
    match capture.status {
        200 | 203 => capture.is_whole(),
        status => matches!(status, 301..=303 | 307 | 308 | 401 | 403 | 404 | 410),
    }
}

/// A number that orders WARC dates, to the second.
fn moment(date: &str) -> u64 {
    let digits = date
        .bytes()
        .filter(u8::is_ascii_digit)
        .chain(std::iter::repeat(b'0'));
    digits
        .take(14)
        .fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))
}
