//! Moving each link from being found to being finished.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant};

use url::{Position, Url};

use super::admission::Patterns;
use super::graph::{Change, Graph, NamedSitemaps};
use super::hosts::{Hosts, Permission};
use super::link::{LinkId, Role, Stage};
use super::messages::{Action, Answer, Outcome, Request};
use super::rounds::{Rounds, Step};
use crate::limits::backoff;
use crate::reading::Digest;
use crate::reason::Reason;
use crate::robots::Access;
use crate::settings::{Settings, Site};

/// The state of one crawl.
///
/// Until [`Frontier::is_finished`], the caller does all that [`Frontier::poll_action`] gives, starts
/// what [`Frontier::poll_requests`] gives, and waits for an event or for the time that it names.
pub(crate) struct Frontier<'a> {
    pub graph: Graph<'a>,
    /// Starts as what an earlier crawl learned, which holds where robots.txt cannot be read.
    pub named_sitemaps: NamedSitemaps,
    settings: &'a Settings,
    rounds: Vec<Rounds>,
    hosts: Hosts<'a>,
    retries: BinaryHeap<Reverse<(Instant, LinkId)>>,
    actions: VecDeque<Action>,
}

impl<'a> Frontier<'a> {
    /// A frontier with no links. [`Graph::seed`] adds those of the settings.
    pub fn new(sites: &'a [Site], settings: &'a Settings, patterns: Patterns<'a>) -> Self {
        let rounds = |site: &Site| Rounds::new(settings.order, site.max_pages);
        Self {
            graph: Graph::new(sites, settings.order, patterns),
            named_sitemaps: NamedSitemaps::default(),
            settings,
            rounds: sites.iter().map(rounds).collect(),
            hosts: Hosts::new(settings),
            retries: BinaryHeap::new(),
            actions: VecDeque::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.graph.changes.is_empty() && self.rounds.iter().all(Rounds::is_finished)
    }

    pub fn poll_action(&mut self, now: Instant) -> Option<Action> {
        loop {
            while let Some(change) = self.graph.changes.pop_front() {
                self.apply(change, now);
            }
            if !self.actions.is_empty() || !self.advance(now) {
                return self.actions.pop_front();
            }
        }
    }

    /// Gives up to `room` requests to start, and when to poll again if no event comes first.
    pub fn poll_requests(&mut self, room: usize, now: Instant) -> (Vec<Request>, Option<Instant>) {
        let mut turn = self.hosts.poll(&mut self.graph.links, room, now);
        while let Some(&Reverse((_, id))) = self.retries.peek().filter(|it| it.0.0 <= now) {
            self.retries.pop();
            turn.returned.push(id);
        }
        let soon = (!turn.returned.is_empty()).then_some(now);
        for id in turn.returned {
            self.route(id, now);
        }
        let wakes = [soon, turn.wake_at, self.retries.peek().map(|it| it.0.0)];
        (turn.requests, wakes.into_iter().flatten().min())
    }

    pub fn handle_access(&mut self, id: LinkId, access: Access, now: Instant) {
        let url = &self.graph.links[id].url;
        if let Access::Open(rules) = &access {
            let named = rules.sitemaps().iter().map(Url::to_string).collect();
            (self.named_sitemaps).insert(url[..Position::BeforePath].to_owned(), named);
        }
        for id in self.hosts.learn(url, access, now) {
            self.route(id, now);
        }
    }

    pub fn handle_answer(&mut self, id: LinkId, answer: Answer, now: Instant) {
        let links = &mut self.graph.links;
        let pace = self.hosts.pace(&links[id].url, now);
        match answer {
            Answer::Served {
                status,
                latency,
                retry_after,
            } => {
                links.update(id, |link| link.status = Some(status));
                pace.answered(latency);
                // With a redirect, it is the least wait before following (RFC 9110, section 10.2.3).
                if let (300..400, Some(pause)) = (status, retry_after) {
                    pace.pause(&status.to_string(), pause, now);
                }
            }
            Answer::Failed {
                status,
                cause,
                retry_after,
            } => {
                links.update(id, |link| link.status = status);
                let pause = retry_after.or((status == Some(429)).then(|| pace.backoff()));
                pace.failed(&cause, pause, now);
                self.retry(id, cause, now);
            }
        }
    }

    pub fn handle_outcome(&mut self, id: LinkId, outcome: Outcome, now: Instant) {
        let links = &mut self.graph.links;
        match outcome {
            Outcome::Due => {
                links.update(id, |link| link.stage = Stage::Queued);
                self.hosts.enqueue(id, &links[id], now);
            }
            Outcome::Content(status, digest) => self.take_in(id, status, &digest),
            Outcome::LeftOut(reason, detail) => self.leave_out(id, reason, detail),
            Outcome::StandIn(detail) => links.update(id, |link| {
                link.stage = Stage::Parked;
                link.explain(Reason::Failing, detail);
            }),
            Outcome::Repeat => self.come_back(id, Duration::ZERO, now),
            Outcome::Retry(cause) => self.retry(id, cause, now),
            Outcome::Respelled(url) => {
                links.update(id, |link| {
                    link.spelling = Some(Box::new(url));
                    link.distance.redirects += 1;
                });
                self.route(id, now);
            }
        }
    }

    pub fn handle_reload(&mut self, id: LinkId, digest: Option<&Digest>) {
        self.rounds[self.graph.links[id].site].unfinished -= 1;
        if let Some(digest) = digest {
            self.graph.follow(id, digest);
        }
    }

    fn apply(&mut self, change: Change, now: Instant) {
        let links = &mut self.graph.links;
        match change {
            Change::Admitted(id) if self.rounds[links[id].site].lets_through(&links[id]) => {
                self.release(id, now);
            }
            Change::Admitted(id) => {
                links.update(id, |link| link.stage = Stage::Backlog);
                self.rounds[links[id].site].enqueue(id, &links[id]);
            }
            Change::Reranked(id) => match links[id].stage {
                Stage::Backlog => self.rounds[links[id].site].enqueue(id, &links[id]),
                Stage::Queued => self.hosts.enqueue(id, &links[id], now),
                _ => {}
            },
            Change::Nearer(id) => self.reload(id),
            Change::Twin(id, twin) => self.actions.push_back(Action::TrustTwin(id, twin)),
        }
    }

    /// Moves on the first site that has nothing under way, and says whether there was one.
    fn advance(&mut self, now: Instant) -> bool {
        let mut sites = self.rounds.iter_mut().enumerate();
        let links = &mut self.graph.links;
        match sites.find_map(|(site, rounds)| Some((site, rounds.next_step(links)?))) {
            Some((site, Step::Sitemaps)) => self.graph.seed_sitemaps(site, &self.named_sitemaps),
            Some((_, Step::Follow(ids))) => ids.into_iter().for_each(|id| self.reload(id)),
            Some((_, Step::Release(ids))) => ids.into_iter().for_each(|id| self.release(id, now)),
            None => return false,
        }
        true
    }

    fn reload(&mut self, id: LinkId) {
        self.rounds[self.graph.links[id].site].unfinished += 1;
        self.actions.push_back(Action::Reload(id));
    }

    fn release(&mut self, id: LinkId, now: Instant) {
        self.rounds[self.graph.links[id].site].unfinished += 1;
        self.route(id, now);
    }

    /// Sends a link that was let through to wherever it has to wait.
    fn route(&mut self, id: LinkId, now: Instant) {
        let links = &mut self.graph.links;
        links.update(id, |link| link.stage = Stage::Parked);
        let permission = match self.settings.offline {
            true => Permission::Granted,
            false => self.hosts.permission(id, &links[id], now),
        };
        match permission {
            Permission::Granted => self.actions.push_back(Action::Consult(id)),
            Permission::Denied(reason, detail) => self.leave_out(id, reason, detail),
            Permission::Unreachable(cause) => self.actions.push_back(Action::GiveUp(id, cause)),
            Permission::Unknown => {}
        }
    }

    fn retry(&mut self, id: LinkId, cause: String, now: Instant) {
        self.graph.links.update(id, |link| link.failures += 1);
        match self.graph.links[id].failures {
            failures if failures <= self.settings.retries => {
                self.come_back(id, backoff(failures), now);
            }
            _ => self.actions.push_back(Action::GiveUp(id, cause)),
        }
    }

    fn come_back(&mut self, id: LinkId, after: Duration, now: Instant) {
        (self.graph.links).update(id, |link| link.stage = Stage::Parked);
        self.retries.push(Reverse((now + after, id)));
    }

    fn leave_out(&mut self, id: LinkId, reason: Reason, detail: String) {
        self.rounds[self.graph.links[id].site].unfinished -= 1;
        self.graph.links.update(id, |link| {
            link.stage = Stage::Done;
            link.explain(reason, detail);
        });
    }

    /// Finishes a link that has content, and follows its links now or when its round ends.
    fn take_in(&mut self, id: LinkId, status: u16, digest: &Digest) {
        self.graph.record(id, status, digest);
        let link = &self.graph.links[id];
        let rounds = &mut self.rounds[link.site];
        rounds.unfinished -= 1;
        if let Some(fingerprint) = link.fingerprint.filter(|_| link.is_page()) {
            rounds.count_page(fingerprint);
        }
        let is_opening = link.is_start || link.role == Role::Sitemap;
        match (link.role, digest) {
            (Role::Probe, Digest::Redirect(location)) => self.graph.note_move(id, location),
            (Role::Probe | Role::Recheck, _) => {}
            (_, Digest::Redirect(_)) if is_opening => self.graph.follow(id, digest),
            _ if rounds.follows_at_once(link) => self.graph.follow(id, digest),
            _ => {
                rounds.held.push(id);
                if let Digest::Sitemap(sitemap) = digest {
                    self.graph.follow_sitemaps(id, &sitemap.sitemaps);
                }
            }
        }
    }
}
