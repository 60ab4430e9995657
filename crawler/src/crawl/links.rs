//! Every link that this run has met, and how far each has come.

use std::ops::Index;

use foldhash::HashMap;
use url::Url;

use crate::error::Result;
use crate::store::{Known, LinkRow, Run};
use crate::{Order, Reason, Site, State};

/// How many of the links that lead to a link are remembered.
const REFERRERS: usize = 20;

/// Links are numbered as they are met.
pub(super) type LinkId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stage {
    /// In its site's backlog, until the site's next round.
    #[default]
    Backlog,
    /// Waiting for its origin's robots.txt, or for the time of a retry.
    Parked,
    /// In its origin's queue.
    Queued,
    Running,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Page,
    Sitemap,
    /// A page that is no longer linked, asked about only to learn whether it was meant to go.
    Probe,
}

/// What a link turned out to be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Found {
    #[default]
    Nothing,
    /// It leads to another.
    Redirect(LinkId),
    /// A sitemap, or a page that is not for the index.
    Document,
    Page,
}

/// How far a link is from a start URL.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Distance {
    pub depth: u32,
    /// Links in a row outside every scope.
    pub hops: u32,
    /// Redirects in a row.
    pub redirects: u8,
}

pub(super) struct Link {
    pub url: Url,
    pub known: Known,
    pub site: usize,
    pub role: Role,
    /// Whether it is a configured URL, or where one redirects.
    pub is_start: bool,
    pub distance: Distance,
    pub in_links: u32,
    pub referrers: Vec<LinkId>,
    /// What a sitemap says of it.
    pub priority: Option<f32>,
    pub listed_change: Option<i64>,

    pub stage: Stage,
    /// Another spelling of its URL, which its server insists on.
    pub spelling: Option<Box<Url>>,
    pub failures: u32,
    /// How many answers looked cut short.
    pub doubts: u32,
    /// Whether a 304 named another version than the stored one.
    pub is_outdated: bool,
    pub status: Option<u16>,
    pub reason: Option<Reason>,
    pub detail: String,

    /// Whether a response, new or stored, stands for it.
    pub has_response: bool,
    pub document: Option<i64>,
    pub found: Found,
    /// The hash of its text, if it has any.
    pub fingerprint: Option<u64>,
    pub is_barren: bool,
    /// How many pages in a row, up to this one, repeat the relative link that led to them.
    pub echoes: u8,
    pub is_followed: bool,
    is_dirty: bool,
}

impl Link {
    pub fn new(url: Url, known: Known, site: usize, role: Role, distance: Distance) -> Self {
        Self {
            url,
            known,
            site,
            role,
            is_start: false,
            distance,
            in_links: 0,
            referrers: Vec::new(),
            priority: None,
            listed_change: None,
            stage: Stage::default(),
            spelling: None,
            failures: 0,
            doubts: 0,
            is_outdated: false,
            status: None,
            reason: None,
            detail: String::new(),
            has_response: false,
            document: None,
            found: Found::default(),
            fingerprint: None,
            is_barren: false,
            echoes: 0,
            is_followed: false,
            is_dirty: false,
        }
    }

    pub fn state(&self) -> State {
        match self.stage {
            Stage::Backlog | Stage::Parked | Stage::Queued => State::Waiting,
            Stage::Running => State::Running,
            Stage::Done => self.reason.map_or(State::Complete, Reason::state),
        }
    }

    /// Whether it is for the index.
    pub fn is_page(&self) -> bool {
        matches!(self.found, Found::Page)
    }

    /// The URL to ask for.
    pub fn target(&self) -> &Url {
        self.spelling.as_deref().unwrap_or(&self.url)
    }

    /// Records a reason. A failing server stays the reason, whatever the stored copy says.
    pub fn explain(&mut self, reason: Reason, detail: String) {
        if self.reason != Some(Reason::Failing) {
            self.reason = Some(reason);
            self.detail = detail;
        }
    }

    /// The reason in words, for a message.
    pub fn account(&self) -> String {
        match self.reason {
            Some(reason) if self.detail.is_empty() => reason.label().to_owned(),
            Some(Reason::Broken | Reason::Failing) => self.detail.clone(),
            Some(reason) => format!("{}: {}", reason.label(), self.detail),
            None => String::new(),
        }
    }

    /// Whether a queue's entry for it, made at `rank`, still holds.
    pub fn waits_at(&self, stage: Stage, rank: i64, order: Order) -> bool {
        self.stage == stage && rank <= self.rank(order)
    }

    /// Higher goes first.
    pub fn rank(&self, order: Order) -> i64 {
        match order {
            Order::BreadthFirst => -i64::from(self.distance.depth),
            Order::DepthFirst => self.distance.depth.into(),
            // A tenth of priority is worth one in-link. The protocol's default is a half.
            Order::BestFirst => {
                i64::from(self.in_links) + (self.priority.unwrap_or(0.5) * 10.0).round() as i64
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Links {
    links: Vec<Link>,
    by_url: HashMap<Box<str>, LinkId>,
    /// Those that changed since they were last saved.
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

    pub fn save(&mut self, run: &Run, sites: &[Site]) -> Result<()> {
        for id in std::mem::take(&mut self.dirty) {
            self.links[id].is_dirty = false;
            let link = &self[id];
            let referrers = link.referrers.iter().map(|&from| self[from].known.row);
            run.save_link(&LinkRow {
                known: link.known,
                url: link.url.as_str(),
                source: &sites[link.site].name,
                state: link.state(),
                status: link.status,
                reason: link.reason,
                detail: &link.detail,
                depth: link.distance.depth,
                in_links: link.in_links,
                referrers: referrers.collect(),
                is_seed: link.is_start && link.distance.redirects == 0,
            })?;
        }
        Ok(())
    }
}
