//! Every link that this run has met.

use std::ops::Index;

use foldhash::HashMap;

use super::link::{Found, Link, LinkId};
use crate::reason::{Reason, State};

/// How many of the links that lead to a link are remembered.
const REFERRERS: usize = 20;

#[derive(Default)]
pub(crate) struct Links {
    links: Vec<Link>,
    by_url: HashMap<Box<str>, LinkId>,
    /// Those that changed since they were last taken.
    dirty: Vec<LinkId>,
    counts: [usize; 4],
}

impl Index<LinkId> for Links {
    type Output = Link;

    fn index(&self, id: LinkId) -> &Link {
        &self.links[id]
    }
}

impl Links {
    pub fn add(&mut self, link: Link) -> LinkId {
        let id = self.links.len();
        self.by_url.insert(link.url.as_str().into(), id);
        self.counts[link.state() as usize] += 1;
        self.links.push(link);
        self.update(id, |_| ());
        id
    }

    pub fn find(&self, url: &str) -> Option<LinkId> {
        self.by_url.get(url).copied()
    }

    pub fn ids(&self) -> std::ops::Range<LinkId> {
        0..self.links.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Link> {
        self.links.iter()
    }

    pub fn count(&self, state: State) -> usize {
        self.counts[state as usize]
    }

    /// The one way to change a link, so that the counts and the store follow.
    pub fn update(&mut self, id: LinkId, change: impl FnOnce(&mut Link)) {
        let link = &mut self.links[id];
        self.counts[link.state() as usize] -= 1;
        change(link);
        self.counts[link.state() as usize] += 1;
        if !std::mem::replace(&mut link.is_dirty, true) {
            self.dirty.push(id);
        }
    }

    /// Counts a link from `from`. This alone is not worth a write before the crawl ends.
    pub fn add_referrer(&mut self, id: LinkId, from: LinkId) {
        let link = &mut self.links[id];
        if id != from && link.referrers.last() != Some(&from) {
            link.in_links += 1;
            if link.referrers.len() < REFERRERS {
                link.referrers.push(from);
            }
        }
    }

    /// Where the redirects from `id` end. `None` if they go round in a loop.
    pub fn destination(&self, mut id: LinkId) -> Option<LinkId> {
        // A chain can be longer than the limit where it runs through links found another way.
        for _ in 0..100 {
            match self[id].found {
                Found::Redirect(next) => id = next,
                _ => return Some(id),
            }
        }
        None
    }

    /// Marks the redirects that go round in a loop.
    pub fn report_loops(&mut self) {
        for id in self.ids() {
            if self.destination(id).is_none() {
                let detail = "the redirects go round in a loop";
                self.update(id, |link| link.explain(Reason::BadRedirect, detail.into()));
            }
        }
    }

    /// The links that changed since the last call.
    pub fn take_changed(&mut self) -> Vec<LinkId> {
        for &id in &self.dirty {
            self.links[id].is_dirty = false;
        }
        std::mem::take(&mut self.dirty)
    }
}
