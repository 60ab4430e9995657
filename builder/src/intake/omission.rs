//! A document that is not indexed, and why.

use timra_crawler::Reason;

use super::candidate::Provenance;
use crate::config::without_local_origin;
use crate::notes::Notes;

/// Why a document is not indexed, as far as the guard tells reasons apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its owner said so beyond doubt: with a setting, a password or a 410. Or it only
    /// continues a list.
    Intended,
    /// `include` or `exclude` leaves it out, so a crawl does not see its links.
    Excluded,
    /// It is past a limit of the crawl, and so may other pages be.
    PastLimit,
    /// The site no longer offers it: 404, a redirect, `noindex`, a copy of another page.
    Withdrawn,
    /// Nothing links to it.
    Unlinked,
    /// Its server fails or does not answer.
    Unavailable,
    /// Its server does not let the crawler in.
    Denied,
    /// It is there, but its text cannot be used.
    Unusable,
}

impl Cause {
    /// For an answer with this HTTP status, which is no success.
    pub fn of_status(status: u16) -> Self {
        match status {
            410 => Self::Intended,
            401 | 403 => Self::Denied,
            408 | 429 | 500.. => Self::Unavailable,
            _ => Self::Withdrawn,
        }
    }
}

/// A document that is not indexed.
pub struct Omission {
    pub from: Provenance,
    /// The URL that it was read at, or would have been.
    pub url: Box<str>,
    pub cause: Cause,
    /// A few words to count it under, such as "robots.txt".
    pub reason: String,
    pub detail: String,
    pub status: Option<u16>,
    /// Whether the owner would want it indexed, so that the summary names it.
    pub is_fault: bool,
    /// The URL, as read, of the page that stands in its place.
    pub leads_to: Option<Box<str>>,
    /// What the crawl store is to say of it, if a crawl gave it as a page.
    pub verdict: Option<Reason>,
}

impl Omission {
    pub fn new(from: impl Into<Provenance>, url: &str, cause: Cause, reason: &str) -> Self {
        Self {
            from: from.into(),
            url: url.into(),
            cause,
            reason: reason.to_owned(),
            detail: String::new(),
            status: None,
            is_fault: false,
            leads_to: None,
            verdict: None,
        }
    }

    /// Has the summary name it. `detail` gives the cause and the remedy.
    pub fn fault(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            is_fault: true,
            ..self
        }
    }

    pub fn with_verdict(self, verdict: Reason) -> Self {
        Self {
            verdict: Some(verdict),
            ..self
        }
    }

    /// The reason, with the status if the server's answer is what went wrong.
    pub fn summary(&self) -> String {
        match self.status {
            Some(status @ 400..) => format!("{} (HTTP {status})", self.reason),
            _ => self.reason.clone(),
        }
    }

    /// Counts it in the summary.
    pub fn report(&self, notes: &Notes) {
        let url = without_local_origin(&self.url);
        match self.cause {
            // The guard speaks of these where they matter.
            Cause::Unlinked => {}
            _ if self.is_fault => notes.fault(url, &self.reason, &self.detail),
            _ => notes.skip(url, &self.reason, &self.detail),
        }
    }
}
