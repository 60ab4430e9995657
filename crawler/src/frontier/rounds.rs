//! When a site's links are let through.
//!
//! Start URLs go first, since their redirects settle the scope, and sitemaps next, since they rank
//! and date the pages. After that links flow freely, unless the site has a page limit: then they go
//! in rounds, so that the same pages make the cut however fast each one answers. For the
//! same reason, the links of a page that could be part of a trap wait for the end of a round.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::link::{Link, LinkId, Queue, Role, Stage};
use super::links::Links;
use crate::reason::Reason;
use crate::settings::Order;
use crate::traps;

/// The most links in one round.
const ROUND: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starts,
    Sitemaps,
    Pages,
}

/// What a site does next, once it has nothing under way.
pub(super) enum Step {
    /// Take on the sitemaps that robots.txt names.
    Sitemaps,
    /// Follow the links of these documents, in this order.
    Follow(Vec<LinkId>),
    /// Let these links through.
    Release(Vec<LinkId>),
}

/// The rounds of one site.
pub(super) struct Rounds {
    /// Links that were let through, or are being followed, and have not finished.
    pub unfinished: usize,
    /// Documents whose links are followed when the round ends.
    pub held: Vec<LinkId>,
    phase: Phase,
    backlog: Queue,
    order: Order,
    max_pages: Option<usize>,
    /// The distinct pages so far, where there is a page limit.
    fingerprints: HashSet<u64>,
}

impl Rounds {
    pub fn new(order: Order, max_pages: Option<usize>) -> Self {
        Self {
            unfinished: 0,
            held: Vec::new(),
            phase: Phase::Starts,
            backlog: Queue::new(),
            order,
            max_pages,
            fingerprints: HashSet::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.unfinished == 0
            && self.phase == Phase::Pages
            && self.backlog.is_empty()
            && self.held.is_empty()
    }

    fn flows_freely(&self) -> bool {
        self.phase == Phase::Pages && self.max_pages.is_none()
    }

    /// Whether `link` may be fetched without waiting for a round.
    pub fn lets_through(&self, link: &Link) -> bool {
        link.is_start || link.role != Role::Page || self.flows_freely()
    }

    /// Whether the links of `link` may be followed before its round ends.
    pub fn follows_at_once(&self, link: &Link) -> bool {
        self.flows_freely() && !traps::can_vary(&link.url)
    }

    /// Enters a link in the backlog at its present rank.
    pub fn enqueue(&mut self, id: LinkId, link: &Link) {
        self.backlog.push((link.rank(self.order), Reverse(id)));
    }

    pub fn count_page(&mut self, fingerprint: u64) {
        if self.max_pages.is_some() {
            self.fingerprints.insert(fingerprint);
        }
    }

    /// `None` while the site has links under way, and when it is finished.
    pub fn next_step(&mut self, links: &mut Links) -> Option<Step> {
        if self.unfinished > 0 || self.is_finished() {
            return None;
        }
        if self.phase == Phase::Starts {
            self.phase = Phase::Sitemaps;
            return Some(Step::Sitemaps);
        }
        if !self.held.is_empty() {
            self.held.sort_by_key(|&id| &links[id].url);
            return Some(Step::Follow(std::mem::take(&mut self.held)));
        }
        self.phase = Phase::Pages;
        Some(Step::Release(self.next_round(links)))
    }

    /// Takes the best links of the backlog. At the page limit, it finishes them all instead.
    fn next_round(&mut self, links: &mut Links) -> Vec<LinkId> {
        let room = self.max_pages.map_or(usize::MAX, |limit| {
            limit.saturating_sub(self.fingerprints.len()).min(ROUND)
        });
        let mut round = Vec::new();
        while let Some((rank, Reverse(id))) = self.backlog.pop() {
            if !links[id].waits_at(Stage::Backlog, rank, self.order) {
                continue;
            }
            if room == 0 {
                links.update(id, |link| {
                    link.stage = Stage::Done;
                    link.explain(Reason::OverLimit, String::new());
                });
                continue;
            }
            links.update(id, |link| link.stage = Stage::Parked);
            round.push(id);
            if round.len() == room {
                break;
            }
        }
        round
    }
}
