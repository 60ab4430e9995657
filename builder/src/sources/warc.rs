//! WARC files, as written by wget, Heritrix, Nutch, StormCrawler and Browsertrix.

mod choice;
mod cookies;
mod pairing;
mod robots;
mod site;
mod survey;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use timra_address::{Credentials, site_of};
use timra_reader::Reader;
use timra_reader::warc::{Archive, Capture};
use url::Url;

use self::choice::{Access, address, is_noindex};
use self::robots::Robots;
use self::survey::{Findings, Survey};
use super::source::Source;
use crate::config::SourceConfig;
use crate::intake::{Cause, Provenance, Sink};
use crate::job::Job;
use crate::problem::Problem;

const PRIVATE: &str = "captured with a login (anyone can read an index; to publish them all the \
                       same, set `publish_private_pages = true`)";

pub struct Warc<'a> {
    config: &'a SourceConfig,
    files: Vec<PathBuf>,
    reader: Reader,
    allow_loss: bool,
    /// The site that was archived. An archive also holds what its pages load from others.
    own_site: Option<String>,
    credentials: Credentials,
    robots: Robots,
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
            own_site: None,
            credentials: Credentials::default(),
            robots: Robots::default(),
        })
    }

    /// Finds the capture that stands for each address. This takes a pass of its own, so that no
    /// page has to be held back or taken back.
    fn survey(&mut self, sink: &Sink) -> Result<Findings> {
        let mut survey = Survey::default();
        for (path, file) in self.files.iter().zip(0..) {
            for (entry, number) in open(path)?.zip(0..) {
                match entry {
                    Ok(entry) => {
                        survey.add(&entry, (file, number));
                        if let Some(mut capture) = entry.into_capture() {
                            self.robots.add(&mut capture);
                        }
                    }
                    Err(error) if self.allow_loss => {
                        sink.warn(format!(
                            "{}: {error}, so the rest was not read",
                            path.display()
                        ));
                    }
                    Err(error) => {
                        sink.blame(Problem::Unreadable {
                            path: path.display().to_string(),
                        });
                        sink.blame(Problem::LossRefused);
                        bail!(
                            "{}: {error}; copy the file again, or pass --allow-loss to index the \
                         records before that one",
                            path.display()
                        )
                    }
                }
            }
        }
        Ok(survey.finish(self.config.publish_private_pages))
    }

    fn read_capture(&self, mut capture: Capture, access: Access, sink: &Sink) -> Result<()> {
        let url = Url::parse(&self.credentials.strip(address(&capture.url).as_str()))?;
        let content_type = capture.content_type.take();
        let content_type = content_type.as_deref();
        let is_own = self.own_site.as_deref() == Some(site_of(url.as_str()));
        let from = Provenance::new(self.config, is_own);
        if !sink.wants(from, &url) {
            return Ok(());
        }
        if !self.robots.allows(&url) {
            sink.skip(from, &url, Cause::Withdrawn, "robots.txt");
            return Ok(());
        }
        if let Some((cause, reason)) = left_out(&capture, access) {
            sink.skip(from, &url, cause, &reason);
            return Ok(());
        }
        let body = self
            .reader
            .kind(&url, content_type)
            .and_then(|_| capture.take_body());
        match body.and_then(|body| self.reader.read(&body, &url, content_type)) {
            Ok(page) => sink.page(from, page)?,
            Err(refusal) => sink.refused(from, &url, &refusal),
        }
        Ok(())
    }
}

impl Source for Warc<'_> {
    fn read(&mut self, sink: &Sink) -> Result<()> {
        let Findings {
            chosen,
            own_site,
            credentials,
        } = self.survey(sink)?;
        (self.own_site, self.credentials) = (own_site, credentials);
        sink.progress().expect(chosen.len());
        for (path, file) in self.files.iter().zip(0..) {
            let entries = open(path)?.zip(0..).par_bridge();
            entries.try_for_each(|(entry, number)| match entry {
                Ok(entry) => match (entry.into_capture(), chosen.get(&(file, number))) {
                    (Some(capture), Some(&access)) => self.read_capture(capture, access, sink),
                    _ => Ok(()),
                },
                Err(error) if !self.allow_loss => Err(error).with_context(|| unreadable(path)),
                _ => Ok(()),
            })?;
        }
        Ok(())
    }
}

/// Why a capture is no page.
fn left_out(capture: &Capture, access: Access) -> Option<(Cause, String)> {
    let (cause, reason) = match capture.status {
        _ if capture.url.path() == "/robots.txt" => (Cause::Intended, "not a document"),
        _ if access == Access::OtherMethod => {
            (Cause::Withdrawn, "reply to a request other than GET")
        }
        200 | 203 if access == Access::Private => (Cause::Denied, PRIVATE),
        200 | 203 if is_noindex(capture) => (Cause::Withdrawn, "noindex"),
        200 | 203 if capture.is_revisit => (Cause::Withdrawn, "duplicate of a capture elsewhere"),
        200 | 203 => return None,
        301..=303 | 307 | 308 => (Cause::Withdrawn, "redirect"),
        status => return Some((Cause::of_status(status), format!("HTTP {status}"))),
    };
    Some((cause, reason.to_owned()))
}

fn open(path: &Path) -> Result<Archive<'static>> {
    File::open(path)
        .and_then(Archive::new)
        .with_context(|| unreadable(path))
}

fn unreadable(path: &Path) -> String {
    format!("cannot read the archive {}", path.display())
}
