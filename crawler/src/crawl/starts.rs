//! What became of the start URLs, and what their owner should do about it.

use super::Crawler;
use super::links::{Found, Link};
use crate::error::Result;
use crate::{Mode, Reason};

/// A start URL that gave no document.
#[derive(Clone, Debug)]
pub struct FailedStart {
    /// The number of its site.
    pub site: usize,
    /// The cause and the remedy.
    pub message: String,
    /// Whether an earlier crawl stored something for it.
    pub was_stored: bool,
}

impl Crawler<'_> {
    pub(super) fn failed_starts(&self) -> Result<Vec<FailedStart>> {
        let mut failures = Vec::new();
        let states = self.states.iter().enumerate();
        for (site, seed) in states.flat_map(|(site, it)| it.seeds.iter().map(move |&id| (site, id)))
        {
            let start = &self.links[seed];
            let end = &self.links[self.links.destination(seed).unwrap_or(seed)];
            if matches!(end.found, Found::Page | Found::Document) {
                continue;
            }
            let uses_store = self.settings.mode == Mode::Incremental && !self.settings.offline;
            failures.push(FailedStart {
                site,
                message: format!(
                    "the start URL {} failed ({}). {}",
                    start.url,
                    end.account(),
                    remedy(end)
                ),
                was_stored: uses_store && self.run.response(start.known.row, false)?.is_some(),
            });
        }
        Ok(failures)
    }

    /// A likely mistake in a site's start URL.
    pub(super) fn advice(&self, site: usize) -> Option<String> {
        let (settings, state) = (&self.sites[site], &self.states[site]);
        let name = &settings.name;
        let mut pages = self
            .links
            .iter()
            .filter(|it| it.site == site && it.is_page());
        let first = pages.next()?;
        if !settings.headers.is_empty() && first.is_start && !state.credentials.apply_to(&first.url)
        {
            return Some(format!(
                "source {name}: its headers were not sent to {}, which is another origin; to send \
                 them, make that the start URL",
                first.url
            ));
        }
        let is_limited = settings.max_depth.is_some() || settings.max_pages.is_some();
        (pages.all(|it| it.fingerprint == first.fingerprint) && state.out_of_scope > 1 && !is_limited).then(|| {
            format!(
                "source {name} has one page, as its links lead out of the start URL's folder; to \
                 follow them, start higher up or set scope = \"host\""
            )
        })
    }
}

fn remedy(link: &Link) -> &'static str {
    match (link.reason, link.status) {
        (Some(Reason::Outside), _) => "That is another site: to index it, make it the start URL.",
        (Some(Reason::Robots), _) => "Allow the user agent Timra in robots.txt.",
        (Some(Reason::NotStored), _) => "Build once without --offline.",
        (Some(Reason::Type), _) => "Start from a page.",
        (_, Some(401 | 403)) => "Let the user agent Timra in, or give the source `headers`.",
        (Some(Reason::Failing), None) if link.detail.contains("certificate") => {
            "Mend its certificate, or add the issuer to those that this machine trusts."
        }
        (Some(Reason::Failing), _) => "Check the address, and that the server is running.",
        _ => "Check the address.",
    }
}
