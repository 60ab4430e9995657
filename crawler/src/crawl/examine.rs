//! Reading bodies on the pool, once each, and taking in what they say.

use xxhash_rust::xxh3::xxh3_64;

use super::links::{Found, LinkId, Role, Stage};
use super::{Crawler, Event};
use crate::error::Result;
use crate::reading::{Digest, Outline, Refusal};
use crate::response::Response;
use crate::sitemap::Sitemap;
use crate::store::{NewDocument, Packed, ReadForm};
use crate::{Mode, Reason};

/// Raise this with any change to [`Digest`] or to how one is made within a release.
const DIGEST_VERSION: u8 = 3;

/// A body that the pool has read.
pub(super) struct Examined {
    id: LinkId,
    response: Response,
    size: usize,
    /// `None` for a body that is in the store already.
    new: Option<NewDocument>,
    digest: Digest,
    read: ReadForm,
}

impl Crawler<'_> {
    /// Tells apart all the ways in which a link's body might be read.
    pub(super) fn reader_key(&self, id: LinkId) -> u64 {
        let link = &self.links[id];
        let options = match link.role {
            Role::Sitemap => 0,
            _ => self.states[link.site].reader_key,
        };
        let release = xxh3_64(env!("CARGO_PKG_VERSION").as_bytes());
        options ^ release.wrapping_add(DIGEST_VERSION.into())
    }

    /// What a stored response comes to, unless its body must be read again.
    fn stored_digest(&self, id: LinkId, response: &Response) -> Result<Option<Digest>> {
        match response.document {
            Some(document) => self.run.digest(document, self.reader_key(id)),
            None => Ok(response.location.clone().map(Digest::Redirect)),
        }
    }

    pub(super) fn examine_stored(&mut self, id: LinkId, response: Response) -> Result<()> {
        let link = &self.links[id];
        if link.role == Role::Page && response.document.is_some() {
            let content_type = response.content_type.as_deref();
            if let Err(why) = self.reader.accepts(link.site, &link.url, content_type) {
                self.finish(id, Some((Reason::Type, why)));
                return Ok(());
            }
        }
        if let Some(digest) = self.stored_digest(id, &response)? {
            return self.take_in(id, &response, digest);
        }
        let body = response
            .document
            .map(|it| self.run.body(it))
            .transpose()?
            .flatten();
        let body = body.ok_or_else(|| self.run.damaged("a response has no document"))?;
        self.read(id, response, None, body);
        Ok(())
    }

    /// Hands a body to the pool. One that is not in the store yet comes with its hash.
    pub(super) fn read(
        &mut self,
        id: LinkId,
        response: Response,
        new_hash: Option<u64>,
        body: Vec<u8>,
    ) {
        self.links.update(id, |link| link.stage = Stage::Running);
        let link = &self.links[id];
        let (url, site, role, key) = (link.url.clone(), link.site, link.role, self.reader_key(id));
        let (reader, sender) = (self.reader.clone(), self.sender.clone());
        let keeps_body = self.settings.mode == Mode::Incremental;
        let size = body.len();
        self.busy += 1;
        self.unread_bytes += size;
        self.summary.read += 1;
        self.pool.spawn_fifo(move || {
            let (digest, form) = Digest::catching(|| match role {
                Role::Sitemap => match Sitemap::parse(&body) {
                    Ok(sitemap) => Ok((Digest::Sitemap(sitemap), Vec::new())),
                    Err(message) => Err(Refusal {
                        message,
                        lasting: true,
                    }),
                },
                _ => {
                    let reading =
                        reader.read(site, &url, response.content_type.as_deref(), &body)?;
                    Ok((Digest::Page(reading.outline), reading.form))
                }
            });
            let new = new_hash.map(|hash| NewDocument {
                hash,
                size,
                body: keeps_body.then(|| Packed::new(&body)),
            });
            let read = ReadForm::new(key, &digest, &form);
            let _ = sender.send(Event::Examined(Examined {
                id,
                response,
                size,
                new,
                digest,
                read,
            }));
        });
    }

    pub(super) fn on_examined(&mut self, examined: Examined) -> Result<()> {
        let Examined {
            id,
            mut response,
            size,
            new,
            digest,
            read,
        } = examined;
        self.unread_bytes -= size;
        // A sitemap that is caught half written must not take the pages that it listed with it.
        if let Digest::Refused(refusal) = &digest
            && self.links[id].role == Role::Sitemap
            && new.is_some()
            && self.stored(id)?.is_some()
        {
            return self.fail(id, refusal.message.clone());
        }
        if let Some(new) = new {
            response.document = Some(self.run.add_document(&new, &read)?);
            self.confirm(id, &response)?;
        } else if let Some(document) = response.document {
            self.run.replace_reading(document, &read)?;
        }
        self.take_in(id, &response, digest)
    }

    fn take_in(&mut self, id: LinkId, response: &Response, digest: Digest) -> Result<()> {
        let digest = with_directives(digest, response);
        let (found, reason) = match &digest {
            Digest::Page(outline) => self.assess(id, outline),
            Digest::Sitemap(_) => (Found::Document, Some((Reason::Sitemap, String::new()))),
            Digest::Redirect(_) => (Found::Nothing, None),
            Digest::Refused(it) => (
                Found::Nothing,
                Some((Reason::Unreadable, it.message.clone())),
            ),
        };
        self.links.update(id, |link| {
            link.has_response = true;
            link.document = response.document;
            link.found = found;
            if let Digest::Page(outline) = &digest {
                link.fingerprint = outline.fingerprint;
            }
        });
        self.finish(id, reason);
        self.follow_in_turn(id, &digest)
    }

    fn assess(&mut self, id: LinkId, outline: &Outline) -> (Found, Option<(Reason, String)>) {
        let link = &self.links[id];
        let reason = match outline.fingerprint {
            // A start URL is fetched for its links even when the patterns leave it out.
            _ if link.is_start && !self.reader.admits(link.site, &link.url) => Reason::Excluded,
            _ if outline.noindex => Reason::Noindex,
            None => Reason::Empty,
            Some(fingerprint) => {
                if self.sites[link.site].max_pages.is_some() {
                    self.states[link.site].fingerprints.insert(fingerprint);
                }
                return (Found::Page, None);
            }
        };
        (Found::Document, Some((reason, String::new())))
    }

    /// Follows a link's links as the store has them.
    pub(super) fn follow_stored(&mut self, id: LinkId) -> Result<()> {
        if let Some(response) = self.stored(id)?
            && let Some(digest) = self.stored_digest(id, &response)?
        {
            self.follow(id, &with_directives(digest, &response))?;
        }
        Ok(())
    }
}

/// Applies `X-Robots-Tag` to a page, and makes one that only sends visitors on a redirect.
fn with_directives(digest: Digest, response: &Response) -> Digest {
    let Digest::Page(mut outline) = digest else {
        return digest;
    };
    if let Some(target) = outline.refresh {
        return Digest::Redirect(target);
    }
    let tag = response.directives();
    outline.noindex |= tag.noindex;
    if tag.nofollow {
        outline.links.clear();
    }
    Digest::Page(outline)
}
