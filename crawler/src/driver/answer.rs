//! What each kind of reply means for a link.

use reqwest::StatusCode;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::cache::{Cache, Next, Unread};
use super::detours::Detours;
use super::meter::Summary;
use super::truncation::{self, Ending, SecondTries};
use crate::error::Result;
use crate::frontier::{Answer, Link, LinkId, Outcome, Role};
use crate::limits;
use crate::net::{Body, Cookies, Reply};
use crate::reading::Digest;
use crate::reason::Reason;
use crate::response::{self, Response, content_type};

/// What the frontier needs to know of a request's end.
pub(super) fn classify(reply: &Result<Reply, String>) -> Answer {
    match reply {
        Ok(reply) if reply.is_transient() => Answer::Failed {
            status: Some(reply.status.as_u16()),
            cause: reply.status.to_string(),
            retry_after: reply.retry_after(),
        },
        Ok(reply) => Answer::Served {
            status: reply.status.as_u16(),
            latency: reply.latency,
            retry_after: reply.retry_after(),
        },
        Err(cause) => Answer::Failed {
            status: None,
            cause: cause.clone(),
            retry_after: None,
        },
    }
}

/// A request that its server has answered for good.
pub(super) struct Exchange<'a, 'b> {
    pub id: LinkId,
    pub link: &'a Link,
    pub stored: Option<Response>,
    pub byte_limit: usize,
    pub cache: &'a mut Cache<'b>,
    pub second_tries: &'a mut SecondTries,
    pub detours: &'a mut Detours,
    pub summary: &'a mut Summary,
}

impl Exchange<'_, '_> {
    pub fn conclude(mut self, reply: Reply) -> Result<Next> {
        let status = reply.status;
        if self.link.role == Role::Probe {
            return Ok(match reply.location(&self.link.url) {
                Some(to) => Next::Tell(Outcome::Content(
                    status.as_u16(),
                    Digest::Redirect(to.into()),
                )),
                None => Next::left_out(Reason::Unlinked, ""),
            });
        }
        let cookies = self.detours.take(self.link, &reply);
        if self.link.is_on_detour() && !status.is_redirection() {
            let end = self.link.target().clone();
            return self.redirect(end, cookies, &reply);
        }
        let is_outdated = self.cache.ledger.entries[self.id].is_outdated;
        let is_confirmed = |it: &mut Response| {
            status == StatusCode::NOT_MODIFIED && it.document.is_some() && !is_outdated
        };
        if let Some(stored) = self.stored.take_if(is_confirmed) {
            return self.on_not_modified(stored, &reply);
        }
        match status {
            StatusCode::NOT_MODIFIED | StatusCode::PARTIAL_CONTENT => {
                let cause = format!("{status}, which was not asked for");
                Ok(Next::Tell(Outcome::Retry(cause)))
            }
            _ if status.is_success() => self.on_success(reply),
            _ if status.is_redirection() => self.on_redirect(&reply, cookies),
            _ => self.refuse(Reason::Broken, status.to_string()),
        }
    }

    /// Finishes a link whose server answered, but with nothing to keep.
    fn refuse(self, reason: Reason, detail: impl Into<String>) -> Result<Next> {
        self.cache.ledger.entries[self.id].known.failing_since = None;
        Ok(Next::left_out(reason, detail))
    }

    /// Stores a response that brings no new body.
    fn settle(self, mut response: Response) -> Result<Next> {
        self.summary.unchanged += usize::from(response.document.is_some());
        self.cache.confirm(self.id, self.link, &mut response)?;
        self.cache.examine(self.id, self.link, response)
    }

    fn repeats_secret(&self, bytes: &[u8]) -> bool {
        self.cache.credentials(self.link.site).appear_in(bytes)
    }

    fn on_not_modified(self, mut stored: Response, reply: &Reply) -> Result<Next> {
        if !stored.is_confirmed_by(&reply.headers) {
            self.cache.ledger.entries[self.id].is_outdated = true;
            return Ok(Next::Tell(Outcome::Repeat));
        }
        stored.update(&reply.headers);
        stored.checked_at = response::now();
        self.settle(stored)
    }

    fn on_redirect(self, reply: &Reply, cookies: Option<Cookies>) -> Result<Next> {
        let link = self.link;
        let Some(target) = reply.location(link.target()) else {
            let detail = format!("{} with no http(s) Location", reply.status);
            return self.refuse(Reason::BadRedirect, detail);
        };
        if self.repeats_secret(target.as_str().as_bytes()) {
            return self.refuse(Reason::BadRedirect, "it repeats a secret header");
        }
        let is_respelling = timra_address::normalize(target.clone()).as_ref() == Some(&link.url);
        let is_detour = cookies.is_some()
            && target.origin() == link.url.origin()
            && (is_respelling || self.cache.admits(link.site, &target));
        let is_own = is_detour || (is_respelling && target != *link.target());
        if is_own && link.distance.redirects < limits::REDIRECTS {
            self.detours.pass(&link.url, cookies);
            return Ok(Next::Tell(Outcome::Respelled(target)));
        }
        self.redirect(target, cookies, reply)
    }

    /// Stores the link as a redirect to `target`.
    fn redirect(self, target: Url, cookies: Option<Cookies>, reply: &Reply) -> Result<Next> {
        self.detours.pass(&target, cookies);
        let location = Some(target.into());
        let is_same = self
            .stored
            .as_ref()
            .is_some_and(|it| it.location == location);
        let mut response = Response {
            location,
            ..self.new_response(reply, is_same)
        };
        if !reply.status.is_redirection() {
            response.status = StatusCode::FOUND.as_u16();
        }
        self.settle(response)
    }

    fn on_success(mut self, mut reply: Reply) -> Result<Next> {
        let body = match std::mem::replace(&mut reply.body, Body::Whole(Vec::new())) {
            Body::Whole(body) => body,
            Body::Declined(why) => return self.refuse(Reason::Type, why),
            Body::Encoded(why) => return self.refuse(Reason::Unreadable, why),
            Body::TooLarge(_) => {
                let limit = self.byte_limit >> 20;
                let detail = format!("larger than {limit} MiB; split it or exclude it");
                return self.refuse(Reason::Unreadable, detail);
            }
        };
        self.summary.bytes += body.len() as u64;
        if self.repeats_secret(&body) {
            let detail = "it repeats a secret header, which must not be published; exclude it";
            return self.refuse(Reason::Unreadable, detail);
        }
        let document = self.stored.as_ref().and_then(|it| it.document);
        let is_same = match document {
            Some(document) => self.cache.ledger.run.has_hash(document, xxh3_64(&body))?,
            None => false,
        };
        let mut response = self.new_response(&reply, is_same);
        if !is_same && let Some(next) = self.check_ending(&response, &body, document)? {
            return Ok(next);
        }
        response.forget_validators_if_garbled(&body);
        // The same bytes read differently under another charset.
        let is_same_type = |it: &Response| it.content_type == response.content_type;
        if is_same && self.stored.as_ref().is_some_and(is_same_type) {
            response.document = document;
            return self.settle(response);
        }
        Ok(Next::Read(Unread { response, body }))
    }

    /// What to do instead of reading a body that may have been cut short.
    fn check_ending(
        &mut self,
        response: &Response,
        body: &[u8],
        stored_document: Option<i64>,
    ) -> Result<Option<Next>> {
        if !truncation::lacks_end_tag(response.content_type.as_deref(), body) {
            return Ok(None);
        }
        let before = stored_document.map(|it| self.cache.ledger.run.body(it));
        let ending = truncation::judge(body, before.transpose()?.flatten().as_deref());
        if self.second_tries.is_worth_one(&self.link.url, body, ending) {
            return Ok(Some(Next::Tell(Outcome::Repeat)));
        }
        let cause = "the page breaks off before its </html>; check its Content-Length, or close \
                     its tags";
        let give_up = || self.cache.give_up(self.id, self.link, cause.into());
        (ending == Ending::Cut).then(give_up).transpose()
    }

    /// The response in `reply`, with the history of the one before it.
    fn new_response(&self, reply: &Reply, is_same: bool) -> Response {
        let (before, now) = (self.stored.as_ref(), response::now());
        let mut response = Response {
            pending: true,
            status: reply.status.as_u16(),
            content_type: content_type(&reply.headers),
            first_at: before.map_or(now, |it| it.first_at),
            checked_at: now,
            changed_at: before.filter(|_| is_same).map_or(now, |it| it.changed_at),
            changes: before.map_or(0, |it| it.changes + u32::from(!is_same)),
            ..Response::default()
        };
        response.update(&reply.headers);
        response
    }
}
