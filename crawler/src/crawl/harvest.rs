//! The end of a crawl: accepting or rejecting it, and handing over its pages.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use url::Url;

use super::Crawler;
use super::links::{Found, Link, Role};
use crate::error::{Error, Result};
use crate::store::Run;
use crate::{Mode, Reason, scope};

/// An accepted crawl. It holds the store's lock until it is dropped.
pub struct Harvest {
    /// What the crawl took.
    pub summary: Summary,
    /// The links that are not simply pages, in URL order.
    pub left_out: Vec<LeftOut>,
    /// What the owner should know, though the crawl was accepted.
    pub warnings: Vec<String>,
    /// The site and the document of each page.
    pages: Vec<(usize, i64)>,
    keeps_content: bool,
    run: Mutex<Run>,
}

/// What a crawl took.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Summary {
    /// Whether it carried on from an unfinished one.
    pub resumed: bool,
    /// Requests for pages and sitemaps, retries included.
    pub requests: usize,
    /// Bytes of documents downloaded.
    pub bytes: u64,
    /// Answers that confirmed a stored document.
    pub unchanged: usize,
    /// Stored responses that stood in for a request.
    pub recalled: usize,
    /// Documents that had to be read.
    pub read: usize,
}

/// A link that is not simply a page.
#[derive(Clone, Debug)]
pub struct LeftOut {
    /// The number of its site.
    pub site: usize,
    /// Its address.
    pub url: Url,
    /// What became of it.
    pub reason: Reason,
    /// More about the reason. May be empty.
    pub detail: String,
    /// The first link found to lead to it.
    pub referrer: Option<Url>,
    /// Whether its server fails, and its stored copy is among the pages all the same.
    pub is_kept: bool,
}

impl Crawler<'_> {
    pub(super) fn harvest(mut self, resumed: bool) -> Result<Harvest> {
        self.leave_out_unmarked();
        self.fold_duplicates();
        let failed_starts = self.failed_starts()?;
        let mut is_accepted = failed_starts.iter().all(|start| start.was_stored);
        let mut warnings: Vec<String> = failed_starts.into_iter().map(|it| it.message).collect();
        if self.settings.allow_loss {
            is_accepted = true;
        } else if is_accepted {
            let losses = self.heavy_losses()?;
            is_accepted = losses.is_empty();
            warnings.extend(losses);
        }
        self.close(is_accepted)?;
        if !is_accepted {
            return Err(Error::Loss(warnings.join("\n")));
        }
        warnings.extend((0..self.sites.len()).filter_map(|site| self.advice(site)));
        let pages = self.links.iter().filter(|link| link.is_page());
        let mut pages: Vec<_> = pages
            .filter_map(|it| Some((it.site, it.document?)))
            .collect();
        pages.sort_unstable_by_key(|&(_, document)| document);
        let mut left_out: Vec<_> = self
            .links
            .iter()
            .filter_map(|it| self.left_out(it))
            .collect();
        left_out.sort_by(|a, b| a.url.cmp(&b.url));
        Ok(Harvest {
            summary: Summary {
                resumed,
                ..self.summary
            },
            left_out,
            warnings,
            pages,
            keeps_content: self.settings.mode == Mode::Incremental,
            run: Mutex::new(self.run),
        })
    }

    /// This comes before losses are counted, since one stray mark would empty the index. Pages of
    /// other sites, reached by hops, are no part of it.
    fn leave_out_unmarked(&mut self) {
        let is_own_page = |link: &Link, marks_body| {
            link.is_page() && link.distance.hops == 0 && link.marks_body == Some(marks_body)
        };
        let mut is_marked = vec![false; self.sites.len()];
        for link in self.links.iter() {
            is_marked[link.site] |= is_own_page(link, true);
        }
        for id in self.links.ids() {
            if is_marked[self.links[id].site] && is_own_page(&self.links[id], false) {
                self.links.update(id, |link| {
                    link.found = Found::Document;
                    let detail = "no data-timra-body, which other pages have";
                    link.explain(Reason::Empty, detail.into());
                });
            }
        }
    }

    fn close(&mut self, is_accepted: bool) -> Result<()> {
        self.report();
        if self.settings.offline {
            return self.run.checkpoint();
        }
        // This also saves every link's final count of in-links.
        for id in self.links.ids() {
            self.links.update(id, |link| {
                if is_accepted {
                    link.known.indexed = link.is_page();
                }
            });
        }
        self.links.save(&self.run, self.sites)?;
        if !is_accepted {
            self.run.reject()?;
            return match self.settings.mode {
                Mode::Batch => self.run.vacuum(),
                Mode::Incremental => Ok(()),
            };
        }
        let unused = self
            .links
            .iter()
            .filter(|it| !it.has_response && !it.known.is_new);
        for (origin, sitemaps) in &self.hosts.named_sitemaps {
            self.run.save_named_sitemaps(origin, sitemaps)?;
        }
        for site in self.sites {
            self.run.save_scope(&site.name, scope::hash(site))?;
        }
        self.run
            .accept(unused.map(|link| link.known.row), &self.settings.resting)
    }

    fn left_out(&self, link: &Link) -> Option<LeftOut> {
        Some(LeftOut {
            site: link.site,
            reason: link.reason.filter(|_| link.role != Role::Probe)?,
            url: link.url.clone(),
            detail: link.detail.clone(),
            referrer: link
                .referrers
                .first()
                .map(|&from| self.links[from].url.clone()),
            is_kept: link.is_page(),
        })
    }
}

impl Harvest {
    /// Calls `take` on many threads with the site and the [`Reading::form`](crate::Reading::form)
    /// of each page.
    pub fn deliver<E: From<Error> + Send>(
        &self,
        take: impl Fn(usize, &[u8]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let lock = || self.run.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = lock().folder().to_owned();
        let delivered = self.pages.par_iter().try_for_each(|&(site, document)| {
            let packed = lock().packed_form(document)?;
            take(site, &packed.open(&folder)?)
        });
        if !self.keeps_content {
            lock().erase_content()?;
        }
        delivered
    }
}
