//! The loop that passes work and events between a frontier, the cache and the workers.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::answer::{self, Exchange};
use super::cache::{Cache, Next};
use super::detours::Detours;
use super::meter::{Meter, TICK};
use super::truncation::SecondTries;
use super::workers::{Done, Workers};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::frontier::{Action, Answer, Frontier, LinkId, Outcome, Request};
use crate::reading::Reader;
use crate::response::Response;
use crate::settings::{Settings, Site};

/// How many stored responses are recalled before events are looked at again.
const RECALLS_AT_ONCE: usize = 64;

pub(super) struct Walk<'a> {
    pub cache: Cache<'a>,
    pub meter: Meter,
    settings: &'a Settings,
    control: &'a Control,
    workers: Workers,
    second_tries: SecondTries,
    detours: Detours,
    /// Stored responses that wait for room, since their bodies may have to be read again.
    recalls: VecDeque<(LinkId, Response)>,
}

impl<'a> Walk<'a> {
    pub fn new(
        folder: &Path,
        sites: &[Site],
        settings: &'a Settings,
        reader: Arc<dyn Reader>,
        control: &'a Control,
    ) -> Result<Self> {
        Ok(Self {
            cache: Cache::open(folder, sites, settings, reader.clone())?,
            meter: Meter::default(),
            settings,
            control,
            workers: Workers::new(sites, settings, reader)?,
            second_tries: SecondTries::new(settings.retries),
            detours: Detours::default(),
            recalls: VecDeque::new(),
        })
    }

    /// Runs until no link of `frontier` is waiting or running.
    pub fn run(&mut self, frontier: &mut Frontier<'_>) -> Result<()> {
        let mut next_tick = Instant::now();
        loop {
            while let Some(action) = frontier.poll_action(Instant::now()) {
                self.act(frontier, action)?;
            }
            if frontier.is_finished() {
                return self.cache.ledger.enter(&frontier.graph.links);
            }
            if Instant::now() >= next_tick {
                self.checkpoint(frontier)?;
                next_tick = Instant::now() + TICK;
                if self.control.is_stopped() {
                    return Err(Error::Stopped);
                }
            }
            let wake = match self.control.is_paused() {
                true => None,
                false => self.dispatch(frontier)?,
            };
            let wake = wake.map_or(next_tick, |wake| wake.min(next_tick));
            let timeout = wake.saturating_duration_since(Instant::now());
            if let Some((id, done)) = self.workers.wait(timeout) {
                self.on_done(frontier, id, done)?;
            }
        }
    }

    /// Reports and saves the progress so far.
    pub fn checkpoint(&mut self, frontier: &mut Frontier<'_>) -> Result<()> {
        let links = &mut frontier.graph.links;
        (self.control).report(self.meter.progress(links, Instant::now()));
        if !self.settings.offline {
            self.cache.ledger.save(links)?;
        }
        self.cache.ledger.run.checkpoint()
    }

    fn act(&mut self, frontier: &mut Frontier<'_>, action: Action) -> Result<()> {
        let links = &frontier.graph.links;
        self.cache.ledger.enter(links)?;
        match action {
            Action::Consult(id) => {
                let next = self.cache.consult(id, &links[id])?;
                self.proceed(frontier, id, next);
            }
            Action::GiveUp(id, cause) => {
                let next = self.cache.give_up(id, &links[id], cause)?;
                self.proceed(frontier, id, next);
            }
            Action::Reload(id) => {
                let digest = self.cache.reload(id, &links[id])?;
                frontier.handle_reload(id, digest.as_ref());
            }
            Action::TrustTwin(id, twin) => self.workers.trust_twin(&links[id].url, &twin),
        }
        Ok(())
    }

    fn proceed(&mut self, frontier: &mut Frontier<'_>, id: LinkId, next: Next) {
        match next {
            Next::Tell(outcome) => frontier.handle_outcome(id, outcome, Instant::now()),
            Next::Read(unread) => {
                let link = &frontier.graph.links[id];
                let key = self.cache.reader_key(link.site, link.role);
                self.meter.summary.read += 1;
                self.workers.read(id, link, key, unread);
            }
            Next::Recall(stored) => self.recalls.push_back((id, stored)),
            Next::StandIn(stored, detail) => {
                frontier.handle_outcome(id, Outcome::StandIn(detail), Instant::now());
                self.recalls.push_back((id, stored));
            }
        }
    }

    /// Starts what can start, and says when more can without an event.
    fn dispatch(&mut self, frontier: &mut Frontier<'_>) -> Result<Option<Instant>> {
        let now = Instant::now();
        let recalled = (self.recalls.len()).min(RECALLS_AT_ONCE.min(self.workers.room()));
        for _ in 0..recalled {
            if let Some((id, stored)) = self.recalls.pop_front_if(|_| self.workers.room() > 0) {
                self.meter.summary.recalled += 1;
                let next = self.cache.examine(id, &frontier.graph.links[id], stored)?;
                self.proceed(frontier, id, next);
            }
        }
        let (requests, wake) = frontier.poll_requests(self.workers.room(), Instant::now());
        let links = &frontier.graph.links;
        for request in requests {
            match request {
                Request::Robots(id) => {
                    let credentials = self.cache.credentials(links[id].site).clone();
                    (self.workers).ask_robots(id, links[id].url.clone(), credentials);
                }
                Request::Fetch(id) => {
                    let (mut headers, stored) = self.cache.prepare(id, &links[id])?;
                    self.detours.add_cookies(&links[id], &mut headers);
                    self.meter.summary.requests += 1;
                    self.workers.fetch(id, &links[id], headers, stored);
                }
            }
        }
        Ok(if recalled > 0 { Some(now) } else { wake })
    }

    fn on_done(&mut self, frontier: &mut Frontier<'_>, id: LinkId, done: Done) -> Result<()> {
        match done {
            Done::Access(access) => frontier.handle_access(id, access, Instant::now()),
            Done::Reply(stored, reply) => {
                let answer = answer::classify(&reply);
                let is_served = matches!(answer, Answer::Served { .. });
                frontier.handle_answer(id, answer, Instant::now());
                if let Some(reply) = reply.ok().filter(|_| is_served) {
                    let link = &frontier.graph.links[id];
                    let exchange = Exchange {
                        id,
                        link,
                        stored,
                        byte_limit: self.workers.byte_limit(link.role),
                        cache: &mut self.cache,
                        second_tries: &mut self.second_tries,
                        detours: &mut self.detours,
                        summary: &mut self.meter.summary,
                    };
                    let next = exchange.conclude(reply)?;
                    self.proceed(frontier, id, next);
                }
            }
            Done::Read(read) => {
                let next = self.cache.keep(id, &frontier.graph.links[id], read)?;
                self.proceed(frontier, id, next);
            }
        }
        Ok(())
    }
}
