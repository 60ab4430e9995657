//! Stored responses: when they save a request, when they stand in for one, and what they say.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;
use reqwest::header::{self, HeaderMap};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::ledger::Ledger;
use crate::error::Result;
use crate::frontier::{Link, LinkId, Outcome, Role};
use crate::net::{Credentials, prefer_html};
use crate::reading::{Digest, Reader};
use crate::reason::Reason;
use crate::response::{self, Response};
use crate::settings::{Mode, Revisit, Settings, Site};
use crate::store::{NewDocument, ReadForm, Run};

/// Raise this with any change to [`Digest`] or to how one is made within a release.
const DIGEST_VERSION: u8 = 4;

/// What is to happen next to a link.
pub(super) enum Next {
    Tell(Outcome),
    Read(Unread),
    /// This stored response saves the request.
    Recall(Response),
    /// This stored response stands in for a failing server, as the text explains.
    StandIn(Response, String),
}

impl Next {
    pub fn left_out(reason: Reason, detail: impl Into<String>) -> Self {
        Self::Tell(Outcome::LeftOut(reason, detail.into()))
    }
}

/// A body to read. It is in the store already if its response has a document.
pub(super) struct Unread {
    pub response: Response,
    pub body: Vec<u8>,
}

/// A body that was read.
pub(super) struct ReadBody {
    pub response: Response,
    pub size: usize,
    /// `None` for a body that is in the store already.
    pub new: Option<NewDocument>,
    pub digest: Digest,
    pub form: ReadForm,
}

pub(super) struct Cache<'a> {
    pub ledger: Ledger,
    /// The rows of the links whose answers, saved by an interrupted crawl, can be believed.
    pub vetted: HashSet<i64>,
    /// The rows of the links that were answered in this run.
    confirmed: HashSet<i64>,
    settings: &'a Settings,
    reader: Arc<dyn Reader>,
    /// By site.
    credentials: Vec<Arc<Credentials>>,
}

impl<'a> Cache<'a> {
    pub fn open(
        folder: &Path,
        sites: &[Site],
        settings: &'a Settings,
        reader: Arc<dyn Reader>,
    ) -> Result<Self> {
        let credentials = sites.iter().map(|it| Credentials::new(it).map(Arc::new));
        Ok(Self {
            credentials: credentials.collect::<Result<_>>()?,
            ledger: Ledger::new(Run::new(folder)?, sites),
            vetted: HashSet::default(),
            confirmed: HashSet::default(),
            settings,
            reader,
        })
    }

    pub fn credentials(&self, site: usize) -> &Arc<Credentials> {
        &self.credentials[site]
    }

    /// Whether the owner's patterns let `url` be fetched.
    pub fn admits(&self, site: usize, url: &Url) -> bool {
        self.reader.admits(site, url)
    }

    /// Tells apart all the ways in which a body might be read.
    pub fn reader_key(&self, site: usize, role: Role) -> u64 {
        let options = match role {
            Role::Sitemap => 0,
            _ => self.reader.key(site),
        };
        let release = xxh3_64(env!("CARGO_PKG_VERSION").as_bytes());
        options ^ release.wrapping_add(DIGEST_VERSION.into())
    }

    /// The link's stored response, if this run may use it.
    fn stored(&self, id: LinkId, link: &Link) -> Result<Option<Response>> {
        let (run, entry) = (&self.ledger.run, &self.ledger.entries[id]);
        if link.role == Role::Probe || (entry.known.is_new && !entry.has_response) {
            return Ok(None);
        }
        let Some(stored) = run.response(entry.known.row, !self.settings.offline)? else {
            return Ok(None);
        };
        // Consent to publish private pages ends when the headers are taken out of the settings.
        let credentials = self.credentials(link.site);
        let is_usable = (stored.private == credentials.apply_to(&link.url)
            || credentials.are_in_url)
            && (stored.pending || self.settings.mode == Mode::Incremental)
            && match stored.document {
                Some(it) => run.is_readable(it, self.reader_key(link.site, link.role))?,
                None => true,
            };
        Ok(is_usable.then_some(stored))
    }

    /// Whether `stored` is an interrupted crawl's answer that may be a passing one.
    fn is_suspect(&self, id: LinkId, stored: &Response) -> bool {
        let row = self.ledger.row(id);
        stored.pending && !self.confirmed.contains(&row) && !self.vetted.contains(&row)
    }

    pub fn consult(&self, id: LinkId, link: &Link) -> Result<Next> {
        Ok(match self.stored(id, link)? {
            Some(stored) if self.settings.offline || !self.is_due(id, link, &stored) => {
                Next::Recall(stored)
            }
            None if self.settings.offline => Next::left_out(Reason::NotStored, ""),
            _ => Next::Tell(Outcome::Due),
        })
    }

    fn is_due(&self, id: LinkId, link: &Link, stored: &Response) -> bool {
        let known = self.ledger.entries[id].known;
        if self.confirmed.contains(&known.row) {
            return false;
        }
        let is_opening = link.is_start || link.role == Role::Sitemap;
        if stored.pending {
            // A conditional request is cheap, and shows a page that was removed during the break.
            return is_opening || self.is_suspect(id, stored) || !stored.conditions().is_empty();
        }
        is_opening
            || self.settings.revisit == Revisit::Always
            || known.failing_since.is_some()
            || stored.is_due(response::now(), link.listed_change)
    }

    /// The headers of a request for the link, and the stored response that it may confirm.
    pub fn prepare(&self, id: LinkId, link: &Link) -> Result<(HeaderMap, Option<Response>)> {
        let mut headers = self.credentials(link.site).headers(link.target());
        if link.role != Role::Sitemap {
            prefer_html(&mut headers);
        }
        let stored = self.stored(id, link)?;
        if let Some(stored) = stored.as_ref().filter(|it| self.would_do(id, link, it)) {
            headers.extend(stored.conditions());
            // A maintenance page is newer than the real one, so its date would earn a 304.
            if self.is_suspect(id, stored) {
                headers.remove(header::IF_MODIFIED_SINCE);
            }
        }
        Ok((headers, stored))
    }

    /// Whether a 304 for the stored response would settle the link. It would leave out the
    /// `Content-Type`, which can mend a page of the wrong type or encoding.
    fn would_do(&self, id: LinkId, link: &Link, stored: &Response) -> bool {
        let entry = &self.ledger.entries[id];
        let is_text = (stored.content_type.as_ref()).is_some_and(|it| it.starts_with("text/"));
        let is_misread = entry.known.was_unreadable && is_text;
        !(entry.is_outdated || is_misread || link.is_on_detour())
            && self.accepts(link, stored).is_ok()
    }

    fn accepts(&self, link: &Link, response: &Response) -> Result<(), String> {
        match link.role {
            Role::Sitemap => Ok(()),
            _ => (self.reader).accepts(link.site, &link.url, response.content_type.as_deref()),
        }
    }

    /// Gives up on a link for this run. Its stored response stands in, until it has failed too long.
    pub fn give_up(&mut self, id: LinkId, link: &Link, cause: String) -> Result<Next> {
        let mut stored = self.stored(id, link)?;
        if stored.as_ref().is_some_and(|it| self.is_suspect(id, it)) {
            self.ledger.run.discard_pending(self.ledger.row(id))?;
            stored = self.stored(id, link)?;
        }
        let now = response::now();
        let since = *(self.ledger.entries[id].known.failing_since).get_or_insert(now);
        let failed_for = u64::try_from(now - since).unwrap_or(0);
        Ok(match stored {
            None => Next::left_out(Reason::Failing, cause),
            Some(stored) if failed_for < self.settings.keep_failing.as_secs() => {
                Next::StandIn(stored, format!("{cause}; the stored copy stands in"))
            }
            Some(_) => {
                let detail = format!("{cause}; it has failed for longer than keep_failing");
                Next::left_out(Reason::Failing, detail)
            }
        })
    }

    /// Stores a response that the server has just given or confirmed.
    pub fn confirm(&mut self, id: LinkId, link: &Link, response: &mut Response) -> Result<()> {
        let credentials = self.credentials(link.site);
        response.private = credentials.are_in_url || credentials.apply_to(&link.url);
        let known = &mut self.ledger.entries[id].known;
        known.failing_since = None;
        self.confirmed.insert(known.row);
        self.ledger.run.add_pending(known.row, response)
    }

    /// What a stored response comes to, unless its body must be read again.
    fn digest(&self, link: &Link, response: &Response) -> Result<Option<Digest>> {
        match response.document {
            Some(it) => (self.ledger.run).digest(it, self.reader_key(link.site, link.role)),
            None => Ok(response.location.clone().map(Digest::Redirect)),
        }
    }

    /// The content of a link that is finished.
    pub fn reload(&self, id: LinkId, link: &Link) -> Result<Option<Digest>> {
        let Some(response) = self.stored(id, link)? else {
            return Ok(None);
        };
        let digest = self.digest(link, &response)?;
        Ok(digest.map(|it| it.under(response.directives())))
    }

    /// Takes a stored response as the link's content.
    pub fn examine(&mut self, id: LinkId, link: &Link, response: Response) -> Result<Next> {
        if response.document.is_some()
            && let Err(why) = self.accepts(link, &response)
        {
            return Ok(Next::left_out(Reason::Type, why));
        }
        if let Some(digest) = self.digest(link, &response)? {
            return Ok(self.content(id, &response, digest));
        }
        let run = &self.ledger.run;
        let body = response.document.map(|it| run.body(it)).transpose()?;
        let body = (body.flatten()).ok_or_else(|| run.damaged("a response has no document"))?;
        Ok(Next::Read(Unread { response, body }))
    }

    /// Stores what reading a body gave.
    pub fn keep(&mut self, id: LinkId, link: &Link, read: ReadBody) -> Result<Next> {
        let mut response = read.response;
        if let Some(new) = read.new {
            // A sitemap that is caught half written must not take the pages that it listed with it.
            if let (Role::Sitemap, Digest::Refused(refusal)) = (link.role, &read.digest)
                && self.stored(id, link)?.is_some()
            {
                return self.give_up(id, link, refusal.message.clone());
            }
            response.document = Some(self.ledger.run.add_document(&new, &read.form)?);
            self.confirm(id, link, &mut response)?;
        } else if let Some(document) = response.document {
            self.ledger.run.replace_reading(document, &read.form)?;
        }
        Ok(self.content(id, &response, read.digest))
    }

    fn content(&mut self, id: LinkId, response: &Response, digest: Digest) -> Next {
        let entry = &mut self.ledger.entries[id];
        (entry.has_response, entry.document) = (true, response.document);
        let digest = digest.under(response.directives());
        Next::Tell(Outcome::Content(response.status, digest))
    }
}
