//! Deciding which of the links in a site's scope are fetched.

use super::Crawler;
use super::discover::Via;
use super::links::{LinkId, Role, Stage};
use crate::error::Result;
use crate::reading::Outline;
use crate::{Reason, address, limits, traps};

impl Crawler<'_> {
    /// Queues a link, or finishes it with the reason why it is not fetched.
    pub(super) fn judge(&mut self, id: LinkId, from: LinkId, via: Via) -> Result<()> {
        let objection = self.objection(id, from, via);
        let is_admitted = objection.is_none();
        self.links.update(id, |link| {
            link.stage = if is_admitted {
                Stage::Parked
            } else {
                Stage::Done
            };
            (link.reason, link.detail) = match objection {
                Some((reason, detail)) => (Some(reason), detail),
                None => (None, String::new()),
            };
        });
        if is_admitted { self.admit(id) } else { Ok(()) }
    }

    fn objection(&mut self, id: LinkId, from: LinkId, via: Via) -> Option<(Reason, String)> {
        let (link, parent) = (&self.links[id], &self.links[from]);
        let url = &link.url;
        if url.as_str().len() > limits::URL_BYTES {
            return Some((
                Reason::Trap,
                format!("longer than {} bytes", limits::URL_BYTES),
            ));
        }
        if link.role == Role::Sitemap {
            let detail = || "sitemap indexes nest too deep; flatten them".into();
            let is_too_deep = link.distance.depth > limits::SITEMAP_NESTING;
            return is_too_deep.then(|| (Reason::Unreadable, detail()));
        }
        if link.is_start {
            return None;
        }
        let max_depth = self.sites[link.site].max_depth.unwrap_or(u32::MAX);
        let rules = [
            (!self.reader.admits(link.site, url), Reason::Excluded),
            (address::is_media(url), Reason::Type),
            (link.distance.depth > max_depth, Reason::TooDeep),
        ];
        if let Some((_, reason)) = rules.into_iter().find(|(applies, _)| *applies) {
            return Some((reason, String::new()));
        }
        // What a sitemap lists is real, whatever it looks like.
        if via == Via::Entry {
            return None;
        }
        let descends =
            parent.echoes >= traps::MAX_ECHOES && traps::step_down(&parent.url, url).is_some();
        let trap = if descends || traps::is_runaway(url) {
            Some("its path grows without end; look for a relative link that should start with /")
        } else {
            self.states[link.site]
                .traps
                .judge(url, &parent.url, parent.is_barren)
        };
        trap.map(|detail| (Reason::Trap, detail.into()))
    }

    /// Notes the signs that a page is part of a trap, which bear on its links.
    pub(super) fn look_for_traps(&mut self, id: LinkId, outline: &Outline) {
        let page = &self.links[id];
        let referrer = page.referrers.first().map(|&from| &self.links[from]);
        let seen = &mut self.states[page.site].traps;
        let is_barren = seen.observe(&page.url, &outline.phrases, referrer.map(|it| &it.url));
        let echoed = referrer.filter(|it| traps::repeats_step(&it.url, &page.url, &outline.links));
        let echoes = echoed.map_or(0, |referrer| {
            match referrer.fingerprint == page.fingerprint {
                true => traps::MAX_ECHOES,
                false => referrer.echoes.saturating_add(1),
            }
        });
        self.links.update(id, |link| {
            (link.is_barren, link.echoes) = (is_barren, echoes)
        });
    }
}
