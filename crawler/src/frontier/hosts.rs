//! The origins that links wait at. Each has its robots.txt; those of one host share a pace.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use url::{Position, Url};

use super::link::{Link, LinkId, Queue, Stage};
use super::links::Links;
use super::messages::Request;
use super::pace::Pace;
use crate::reason::Reason;
use crate::robots::Access;
use crate::settings::Settings;

/// RFC 9309, section 2.4.
const ROBOTS_LIFETIME: Duration = Duration::from_secs(24 * 3600);

type OriginId = usize;

/// Whether a link's origin lets it be fetched.
pub(super) enum Permission {
    Granted,
    Denied(Reason, String),
    /// Not in this run, for this cause.
    Unreachable(String),
    /// The link now waits for robots.txt, and comes back from [`Hosts::learn`].
    Unknown,
}

/// What [`Hosts::poll`] found.
#[derive(Default)]
pub(super) struct Turn {
    pub requests: Vec<Request>,
    /// Links whose permission ended while they waited.
    pub returned: Vec<LinkId>,
    /// When a host that is resting may be asked again.
    pub wake_at: Option<Instant>,
}

#[derive(Default)]
struct Origin {
    /// What robots.txt said, and when.
    access: Option<(Access, Instant)>,
    is_asking: bool,
    /// Links that wait for `access`.
    parked: Vec<LinkId>,
    queue: Queue,
    pace: usize,
}

impl Origin {
    /// What robots.txt said, unless it has to be asked again.
    fn access_at(&self, now: Instant) -> Option<&Access> {
        let (access, asked_at) = self.access.as_ref()?;
        (now - *asked_at <= ROBOTS_LIFETIME).then_some(access)
    }

    fn allows(&self, url: &Url, now: Instant) -> bool {
        matches!(self.access_at(now), Some(Access::Open(rules)) if rules.allows(url))
    }
}

pub(super) struct Hosts<'a> {
    settings: &'a Settings,
    origins: Vec<Origin>,
    paces: Vec<Pace>,
    by_origin: HashMap<String, OriginId>,
    by_host: HashMap<String, usize>,
    /// The origins that may have a request to make.
    active: BTreeSet<OriginId>,
}

impl<'a> Hosts<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            origins: Vec::new(),
            paces: Vec::new(),
            by_origin: HashMap::default(),
            by_host: HashMap::default(),
            active: BTreeSet::new(),
        }
    }

    fn origin_of(&mut self, url: &Url, now: Instant) -> OriginId {
        let name = &url[..Position::BeforePath];
        if let Some(&id) = self.by_origin.get(name) {
            return id;
        }
        let host = url[Position::BeforeHost..Position::BeforePath].to_owned();
        let pace = *self.by_host.entry(host).or_insert_with(|| {
            self.paces.push(Pace::new(self.settings, now));
            self.paces.len() - 1
        });
        self.by_origin.insert(name.to_owned(), self.origins.len());
        self.origins.push(Origin {
            pace,
            ..Origin::default()
        });
        self.origins.len() - 1
    }

    pub fn pace(&mut self, url: &Url, now: Instant) -> &mut Pace {
        let origin = self.origin_of(url, now);
        &mut self.paces[self.origins[origin].pace]
    }

    pub fn permission(&mut self, id: LinkId, link: &Link, now: Instant) -> Permission {
        let origin_id = self.origin_of(&link.url, now);
        let origin = &mut self.origins[origin_id];
        match (origin.access_at(now), &self.paces[origin.pace].given_up) {
            (Some(Access::Private(reason)), _) => {
                Permission::Denied(Reason::PrivateAddress, reason.clone())
            }
            (Some(Access::Open(rules)), _) if !rules.allows(link.target()) => {
                Permission::Denied(Reason::Robots, String::new())
            }
            (Some(Access::Unreachable(cause)), _) | (_, Some(cause)) => {
                Permission::Unreachable(cause.clone())
            }
            (Some(Access::Open(_)), _) => Permission::Granted,
            (None, _) => {
                origin.parked.push(id);
                self.active.insert(origin_id);
                Permission::Unknown
            }
        }
    }

    /// Takes in the robots.txt of the origin of `url`, and gives the links that waited for it.
    pub fn learn(&mut self, url: &Url, access: Access, now: Instant) -> Vec<LinkId> {
        let origin = self.origin_of(url, now);
        let origin = &mut self.origins[origin];
        let delay = match &access {
            Access::Open(rules) => rules.delay(),
            _ => Duration::ZERO,
        };
        self.paces[origin.pace].obey(delay, now);
        origin.is_asking = false;
        origin.access = Some((access, now));
        std::mem::take(&mut origin.parked)
    }

    /// Enters a link in its origin's queue at its present rank.
    pub fn enqueue(&mut self, id: LinkId, link: &Link, now: Instant) {
        let origin = self.origin_of(&link.url, now);
        let entry = (link.rank(self.settings.order), Reverse(id));
        self.origins[origin].queue.push(entry);
        self.active.insert(origin);
    }

    /// Starts up to `room` requests.
    pub fn poll(&mut self, links: &mut Links, room: usize, now: Instant) -> Turn {
        let mut turn = Turn::default();
        let mut next = 0;
        while let Some(&origin) = self.active.range(next..).next() {
            next = origin + 1;
            let wake_at = self.poll_origin(origin, links, room, now, &mut turn);
            turn.wake_at = turn.wake_at.into_iter().chain(wake_at).min();
        }
        turn
    }

    fn poll_origin(
        &mut self,
        origin_id: OriginId,
        links: &mut Links,
        room: usize,
        now: Instant,
        turn: &mut Turn,
    ) -> Option<Instant> {
        let origin = &mut self.origins[origin_id];
        let pace = &mut self.paces[origin.pace];
        while turn.requests.len() < room {
            let unasked = origin.parked.first().filter(|_| !origin.is_asking).copied();
            if unasked.is_none() && origin.queue.is_empty() {
                self.active.remove(&origin_id);
                break;
            }
            let is_given_up = pace.given_up.is_some();
            match pace.ready_at() {
                _ if is_given_up && unasked.is_none() => {}
                Some(at) if at <= now => {}
                later => return later,
            }
            if let Some(id) = unasked {
                origin.is_asking = true;
                pace.start(now);
                turn.requests.push(Request::Robots(id));
            } else if let Some((rank, Reverse(id))) = origin.queue.pop()
                && links[id].waits_at(Stage::Queued, rank, self.settings.order)
            {
                // In a long crawl, robots.txt may expire or change while a link waits.
                if is_given_up || !origin.allows(links[id].target(), now) {
                    links.update(id, |link| link.stage = Stage::Parked);
                    turn.returned.push(id);
                } else {
                    links.update(id, |link| link.stage = Stage::Running);
                    pace.start(now);
                    turn.requests.push(Request::Fetch(id));
                }
            }
        }
        None
    }
}
