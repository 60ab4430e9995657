//! What became of the start URLs, and what their owner should do about it.

use super::ledger::Ledger;
use crate::error::Result;
use crate::frontier::{Found, Graph, Link};
use crate::net::Credentials;
use crate::reason::Reason;
use crate::settings::{Mode, Settings, Site};

/// A start URL that gave no document.
#[derive(Clone, Debug)]
pub struct FailedStart {
    /// The number of its site.
    pub site: usize,
    /// Its address, without credentials.
    pub url: String,
    /// What became of it, after any redirects.
    pub reason: Option<Reason>,
    /// The HTTP status of that answer.
    pub status: Option<u16>,
    /// The cause and the remedy.
    pub message: String,
    /// Whether an earlier crawl stored something for it.
    pub was_stored: bool,
}

pub(super) fn failures(
    graph: &Graph<'_>,
    ledger: &Ledger,
    settings: &Settings,
) -> Result<Vec<FailedStart>> {
    let uses_store = settings.mode == Mode::Incremental && !settings.offline;
    let (links, mut failures) = (&graph.links, Vec::new());
    for &(site, seed) in &graph.seeds {
        let end = &links[links.destination(seed).unwrap_or(seed)];
        if matches!(end.found, Found::Page | Found::Document) {
            continue;
        }
        let start = &links[seed].url;
        let shown = timra_address::Credentials::of(start).strip(start.as_str());
        failures.push(FailedStart {
            site,
            url: shown.clone(),
            reason: end.reason,
            status: end.status,
            message: format!(
                "the start URL {shown} failed ({}). {}",
                end.account(),
                remedy(end)
            ),
            was_stored: uses_store && ledger.run.response(ledger.row(seed), false)?.is_some(),
        });
    }
    Ok(failures)
}

/// A likely mistake in the start URL of the site with this number.
pub(super) fn advice(
    graph: &Graph<'_>,
    number: usize,
    site: &Site,
    credentials: &Credentials,
) -> Option<String> {
    let name = &site.name;
    let first = (graph.links.iter()).find(|it| it.site == number && it.is_page())?;
    (!site.headers.is_empty() && first.is_start && !credentials.apply_to(&first.url)).then(|| {
        format!(
            "source {name}: its headers were not sent to {}, which is another origin; to send \
             them, make that the start URL",
            first.url
        )
    })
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
