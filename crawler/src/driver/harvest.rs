//! A finished crawl, which its caller accepts or rejects.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use url::Url;

use super::ledger::Ledger;
use super::meter::Summary;
use super::starts::FailedStart;
use super::unlinked::FormerPage;
use crate::error::{Error, Result};
use crate::frontier::{Found, Link, Links, NamedSitemaps, Role};
use crate::reason::Reason;
use crate::settings::{Mode, Settings};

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
    /// The pages that the last accepted crawl had in the index, in URL order.
    pub formerly_indexed: Vec<FormerPage>,
    /// Likely mistakes in the settings.
    pub warnings: Vec<String>,
    pub(super) links: Links,
    pub(super) named_sitemaps: NamedSitemaps,
    pub(super) settings: Settings,
    pub(super) ledger: Mutex<Ledger>,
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

/// The links that are not simply pages, in URL order.
pub(super) fn left_out(links: &Links) -> Vec<LeftOut> {
    let url_of = |id: usize| links[id].url.clone();
    let describe = |link: &Link| {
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
                Found::Redirect(next) => links.destination(next).map(url_of),
                _ => None,
            },
            referrer: link.referrers.first().copied().map(url_of),
            is_kept: link.is_page(),
        })
    };
    let mut left_out: Vec<_> = links
        .iter()
        .filter(|it| !it.is_guess)
        .filter_map(describe)
        .collect();
    left_out.sort_by(|a, b| a.url.cmp(&b.url));
    left_out
}

impl Harvest {
    /// Calls `take` on many threads for each page, copies included. It gets the site, whether the
    /// page is the site's own and not reached by hops, and its [`Reading::form`](crate::Reading::form).
    pub fn deliver<E: From<Error> + Send>(
        &self,
        take: impl Fn(usize, bool, &[u8]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let lock = || self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pages: Vec<_> = (self.links.iter().zip(&lock().entries))
            .filter(|(link, _)| link.is_page())
            .filter_map(|(link, entry)| Some((entry.document?, link.site, link.distance.hops == 0)))
            .collect();
        pages.sort_unstable();
        let folder = lock().run.folder().to_owned();
        pages.par_iter().try_for_each(|&(document, site, is_own)| {
            let packed = lock().run.packed_form(document)?;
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
        let ledger = self
            .ledger
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let links = &mut self.links;
        for verdict in verdicts {
            let respelled = || links.find(timra_address::parse(&verdict.url)?.as_str());
            if let Some(id) = links.find(&verdict.url).or_else(respelled) {
                links.update(id, |link| {
                    link.found = Found::Document;
                    link.explain(verdict.reason, verdict.detail.clone());
                });
            }
        }
        // This also saves every link's final count of in-links.
        for id in links.ids() {
            links.update(id, |_| ());
            if is_accepted {
                ledger.entries[id].known.indexed = links[id].is_page();
            }
        }
        ledger.save(links)?;
        let run = &ledger.run;
        if is_accepted {
            for (origin, sitemaps) in &self.named_sitemaps {
                run.save_named_sitemaps(origin, sitemaps)?;
            }
            let unused = ledger
                .entries
                .iter()
                .filter(|it| !it.has_response && !it.known.is_new);
            run.accept(unused.map(|it| it.known.row), &self.settings.resting)?;
        } else {
            run.reject()?;
        }
        match self.settings.mode {
            Mode::Batch => run.erase_content(),
            Mode::Incremental => Ok(()),
        }
    }
}
