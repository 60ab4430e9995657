//! When a site's links are let through.
//!
//! Start URLs go first, since their redirects settle the scope, and sitemaps next, since they rank
//! and date the pages. After that links flow freely, unless the site has a page limit: then they go
//! in rounds, so that the same pages make the cut however fast each one answers. For the
//! same reason, the links of a page that could be part of a trap wait for the end of a round.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;

use super::Crawler;
use super::hosts::Queue;
use super::links::{LinkId, Role, Stage};
use crate::Reason;
use crate::error::Result;
use crate::net::Credentials;
use crate::reading::Digest;
use crate::traps::{self, Traps};

/// The most links in one round.
const ROUND: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starts,
    Sitemaps,
    Pages,
}

pub(super) struct SiteState {
    pub credentials: Arc<Credentials>,
    pub reader_key: u64,
    pub traps: Traps,
    /// The links of the configured URLs.
    pub seeds: Vec<LinkId>,
    /// Links that were let through and have not finished.
    pub unfinished: usize,
    /// The distinct pages so far, where there is a page limit.
    pub fingerprints: HashSet<u64>,
    /// How many links on the site's own host were out of its scope.
    pub out_of_scope: usize,
    phase: Phase,
    backlog: Queue,
    /// Documents whose links are taken from the store, and followed, when the round ends.
    held: Vec<LinkId>,
}

impl SiteState {
    pub fn new(credentials: Credentials, reader_key: u64) -> Self {
        Self {
            credentials: Arc::new(credentials),
            reader_key,
            traps: Traps::default(),
            seeds: Vec::new(),
            unfinished: 0,
            fingerprints: HashSet::default(),
            out_of_scope: 0,
            phase: Phase::Starts,
            backlog: Queue::new(),
            held: Vec::new(),
        }
    }

    pub fn can_advance(&self) -> bool {
        self.unfinished == 0 && !self.is_finished()
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished == 0
            && self.phase == Phase::Pages
            && self.backlog.is_empty()
            && self.held.is_empty()
    }
}

impl Crawler<'_> {
    fn flows_freely(&self, site: usize) -> bool {
        self.states[site].phase == Phase::Pages && self.sites[site].max_pages.is_none()
    }

    /// Takes on a link that is to be fetched.
    pub(super) fn admit(&mut self, id: LinkId) -> Result<()> {
        let link = &self.links[id];
        if link.is_start || link.role != Role::Page || self.flows_freely(link.site) {
            return self.release(id);
        }
        self.links.update(id, |link| link.stage = Stage::Backlog);
        self.rerank(id);
        Ok(())
    }

    fn release(&mut self, id: LinkId) -> Result<()> {
        self.states[self.links[id].site].unfinished += 1;
        self.route(id)
    }

    /// Enters a waiting link in its queue at its present rank.
    pub(super) fn rerank(&mut self, id: LinkId) {
        let link = &self.links[id];
        let entry = (link.rank(self.settings.order), Reverse(id));
        match link.stage {
            Stage::Backlog => self.states[link.site].backlog.push(entry),
            Stage::Queued => {
                let origin = self.hosts.origin_of(&link.url, self.settings);
                self.hosts.get(origin).0.queue.push(entry);
                self.hosts.active.insert(origin);
            }
            _ => {}
        }
    }

    /// Follows a document's links, now or when its round ends.
    pub(super) fn follow_in_turn(&mut self, id: LinkId, digest: &Digest) -> Result<()> {
        let link = &self.links[id];
        let site = link.site;
        let is_opening = link.is_start || link.role == Role::Sitemap;
        match digest {
            Digest::Redirect(_) if is_opening => return self.follow(id, digest),
            _ if self.flows_freely(site) && !traps::can_vary(&link.url) => {
                return self.follow(id, digest);
            }
            Digest::Sitemap(sitemap) => self.follow_sitemaps(id, &sitemap.sitemaps)?,
            _ => {}
        }
        self.states[site].held.push(id);
        Ok(())
    }

    /// Moves on each site that has nothing under way.
    pub(super) fn advance_sites(&mut self) -> Result<()> {
        for site in 0..self.sites.len() {
            while self.states[site].can_advance() {
                if self.states[site].phase == Phase::Starts {
                    self.states[site].phase = Phase::Sitemaps;
                    self.seed_sitemaps(site)?;
                } else {
                    self.next_round(site)?;
                }
            }
        }
        Ok(())
    }

    fn next_round(&mut self, site: usize) -> Result<()> {
        let mut held = std::mem::take(&mut self.states[site].held);
        held.sort_by_key(|&id| &self.links[id].url);
        for id in held {
            self.follow_stored(id)?;
        }
        let state = &mut self.states[site];
        state.phase = Phase::Pages;
        let limit = self.sites[site].max_pages;
        let room = limit.map(|limit| limit.saturating_sub(state.fingerprints.len()));
        let mut round = room.map_or(usize::MAX, |room| room.min(ROUND));
        while let Some((rank, Reverse(id))) = self.states[site].backlog.pop() {
            if !self.links[id].waits_at(Stage::Backlog, rank, self.settings.order) {
                continue;
            }
            if round == 0 {
                self.links.update(id, |link| {
                    link.stage = Stage::Done;
                    link.explain(Reason::OverLimit, String::new());
                });
                continue;
            }
            self.release(id)?;
            round -= 1;
            if round == 0 {
                break;
            }
        }
        Ok(())
    }
}
