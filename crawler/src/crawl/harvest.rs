//! A finished crawl, which its caller accepts or rejects.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use url::Url;

use super::Crawler;
use super::links::{Distance, Found, Link, Links, Role};
use super::starts::FailedStart;
use crate::error::{Error, Result};
use crate::store::Run;
use crate::{Mode, Reason, Settings, Site, address};

/// How many unlinked pages are asked about at a time.
const PROBES_AT_ONCE: usize = 32;

/// A finished crawl, whose answers are pending in the store until [`Harvest::accept`] or
/// [`Harvest::reject`]. With neither, it counts as interrupted. It holds the store's lock until it
/// is dropped.
pub struct Harvest {
    /// What the crawl took.
    pub summary: Summary,
    /// The links that are not simply pages, in URL order.
    pub left_out: Vec<LeftOut>,
    /// The start URLs that gave no document.
    pub failed_starts: Vec<FailedStart>,
    /// The site and URL of each page that the last accepted crawl had in the index, in URL order.
    pub formerly_indexed: Vec<(usize, Url)>,
    /// Likely mistakes in the settings.
    pub warnings: Vec<String>,
    links: Links,
    named_sitemaps: HashMap<String, String>,
    sites: Vec<Site>,
    settings: Settings,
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
    /// What became of it. A page that is no longer linked is [`Reason::Unlinked`], whatever it
    /// answers.
    pub reason: Reason,
    /// More about the reason. May be empty.
    pub detail: String,
    /// The HTTP status of its last answer.
    pub status: Option<u16>,
    /// The link of this crawl at which its redirects end.
    pub leads_to: Option<Url>,
    /// The first link found to lead to it.
    pub referrer: Option<Url>,
    /// Whether its server fails, and its stored copy is among the pages all the same.
    pub is_kept: bool,
}

/// Why the caller left a delivered page out of the index.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The URL that the page was read with.
    pub url: String,
    /// What `timra links` is to show.
    pub reason: Reason,
    /// More about the reason. May be empty.
    pub detail: String,
}

impl Crawler<'_> {
    pub(super) fn harvest(mut self, resumed: bool) -> Result<Harvest> {
        for id in self.links.ids() {
            if self.links.destination(id).is_none() {
                let detail = "the redirects go round in a loop";
                (self.links).update(id, |link| link.explain(Reason::BadRedirect, detail.into()));
            }
        }
        let formerly_indexed = self.formerly_indexed()?;
        if !self.settings.offline {
            self.probe(&formerly_indexed)?;
        }
        self.checkpoint()?;
        let mut left_out: Vec<_> = (self.links.iter())
            .filter_map(|it| self.left_out(it))
            .collect();
        left_out.sort_by(|a, b| a.url.cmp(&b.url));
        Ok(Harvest {
            summary: Summary {
                resumed,
                ..self.summary
            },
            left_out,
            failed_starts: self.failed_starts()?,
            formerly_indexed,
            warnings: (0..self.sites.len())
                .filter_map(|site| self.advice(site))
                .collect(),
            links: self.links,
            named_sitemaps: self.hosts.named_sitemaps,
            sites: self.sites.to_vec(),
            settings: self.settings.clone(),
            run: Mutex::new(self.run),
        })
    }

    fn formerly_indexed(&self) -> Result<Vec<(usize, Url)>> {
        let with_site = |(url, source): (String, String)| {
            if let Some(id) = self.links.find(&url) {
                return Some((self.links[id].site, self.links[id].url.clone()));
            }
            let url = Url::parse(&url).ok()?;
            let by_name = || self.sites.iter().position(|site| site.name == source);
            let site = self.home(&url).or_else(by_name)?;
            (!self.settings.resting.contains(&source)).then_some((site, url))
        };
        let indexed = self.run.indexed_links()?;
        Ok(indexed.into_iter().filter_map(with_site).collect())
    }

    /// Owners take links away when they remove pages, so only asking shows a 410.
    fn probe(&mut self, formerly_indexed: &[(usize, Url)]) -> Result<()> {
        let mut unlinked = vec![Vec::new(); self.sites.len()];
        for (site, url) in formerly_indexed {
            let is_wanted = || self.home(url).is_some() && self.reader.admits(*site, url);
            if self.links.find(url.as_str()).is_none() && is_wanted() {
                unlinked[*site].push(url);
            }
        }
        for (site, urls) in unlinked.into_iter().enumerate() {
            for batch in urls.chunks(PROBES_AT_ONCE) {
                let first = self.links.ids().end;
                for &url in batch {
                    let id = self.add_link(url.clone(), site, Role::Probe, Distance::default())?;
                    self.admit(id)?;
                }
                self.work()?;
                if !(first..self.links.ids().end).any(|id| self.links[id].status == Some(410)) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn left_out(&self, link: &Link) -> Option<LeftOut> {
        let url_of = |id: usize| self.links[id].url.clone();
        Some(LeftOut {
            site: link.site,
            reason: match link.role {
                Role::Probe => Reason::Unlinked,
                _ => link.reason?,
            },
            url: link.url.clone(),
            detail: link.detail.clone(),
            status: link.status,
            leads_to: match link.found {
                Found::Redirect(next) => self.links.destination(next).map(url_of),
                _ => None,
            },
            referrer: link.referrers.first().copied().map(url_of),
            is_kept: link.is_page(),
        })
    }
}

impl Harvest {
    /// Calls `take` on many threads for each page, copies included. It gets the site, whether the
    /// page is the site's own and not reached by hops, and its [`Reading::form`](crate::Reading::form).
    pub fn deliver<E: From<Error> + Send>(
        &self,
        take: impl Fn(usize, bool, &[u8]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let pages = self.links.iter().filter(|link| link.is_page());
        let mut pages: Vec<_> = pages
            .filter_map(|it| Some((it.document?, it.site, it.distance.hops == 0)))
            .collect();
        pages.sort_unstable();
        let lock = || self.run.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = lock().folder().to_owned();
        pages.par_iter().try_for_each(|&(document, site, is_own)| {
            let packed = lock().packed_form(document)?;
            take(site, is_own, &packed.open(&folder)?)
        })
    }

    /// Makes the crawl's answers the store's own. Pages with no verdict count as indexed.
    pub fn accept(&mut self, verdicts: &[Verdict]) -> Result<(), Error> {
        self.close(verdicts, true)
    }

    /// Discards the crawl's answers, so that the stored pages stay and no crawl resumes from these.
    pub fn reject(&mut self, verdicts: &[Verdict]) -> Result<(), Error> {
        self.close(verdicts, false)
    }

    fn close(&mut self, verdicts: &[Verdict], is_accepted: bool) -> Result<()> {
        if self.settings.offline {
            return Ok(());
        }
        let run = self.run.get_mut().unwrap_or_else(PoisonError::into_inner);
        let links = &mut self.links;
        for verdict in verdicts {
            let respelled = || links.find(address::parse(&verdict.url)?.as_str());
            if let Some(id) = links.find(&verdict.url).or_else(respelled) {
                links.update(id, |link| {
                    link.found = Found::Document;
                    link.explain(verdict.reason, verdict.detail.clone());
                });
            }
        }
        // This also saves every link's final count of in-links.
        for id in links.ids() {
            links.update(id, |link| {
                if is_accepted {
                    link.known.indexed = link.is_page();
                }
            });
        }
        links.save(run, &self.sites)?;
        if is_accepted {
            for (origin, sitemaps) in &self.named_sitemaps {
                run.save_named_sitemaps(origin, sitemaps)?;
            }
            let unused = links
                .iter()
                .filter(|it| !it.has_response && !it.known.is_new);
            run.accept(unused.map(|link| link.known.row), &self.settings.resting)?;
        } else {
            run.reject()?;
        }
        match self.settings.mode {
            Mode::Batch => run.erase_content(),
            Mode::Incremental => Ok(()),
        }
    }
}
