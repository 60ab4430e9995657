//! One URL, and how far the crawl has come with it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use url::Url;

use crate::reading::{Digest, Hindrance};
use crate::reason::{Reason, State};
use crate::settings::Order;

/// Links are numbered as they are met.
pub(crate) type LinkId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    /// In its site's backlog, until the site's next round.
    #[default]
    Backlog,
    /// Waiting for its origin's robots.txt, for the store, or for the time of a retry.
    Parked,
    /// In its origin's queue.
    Queued,
    Running,
    Done,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Page,
    Sitemap,
    /// A page that is no longer linked, asked about only to learn whether it was meant to go.
    Probe,
    /// A page that an interrupted crawl saved, read again only to compare. Its links are not followed.
    Recheck,
}

/// What a link turned out to be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Found {
    #[default]
    Nothing,
    /// It leads to another.
    Redirect(LinkId),
    /// A sitemap, or a page that is not for the index.
    Document,
    Page,
}

/// How one link leads to another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Via {
    Link,
    Redirect,
    Canonical,
    /// A page that a sitemap lists.
    Entry,
    /// A sitemap that robots.txt or a sitemap index names.
    Sitemap,
}

/// How far a link is from a start URL.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Distance {
    pub depth: u32,
    /// Links in a row outside every scope.
    pub hops: u32,
    /// Redirects in a row.
    pub redirects: u8,
}

pub(crate) struct Link {
    pub url: Url,
    pub site: usize,
    pub role: Role,
    /// Whether it is a configured URL, or where one redirects.
    pub is_start: bool,
    /// Whether it is a sitemap that nothing names, and that may well not exist.
    pub is_guess: bool,
    pub distance: Distance,
    pub in_links: u32,
    pub referrers: Vec<LinkId>,
    /// What a sitemap says of it.
    pub priority: Option<f32>,
    pub listed_change: Option<i64>,

    pub stage: Stage,
    /// Another spelling of its URL, which its server insists on, or a stop on a detour.
    pub spelling: Option<Box<Url>>,
    pub failures: u32,
    pub status: Option<u16>,
    pub reason: Option<Reason>,
    pub detail: String,

    pub found: Found,
    /// The hash of its text, if it has any.
    pub fingerprint: Option<u64>,
    pub hindrance: Hindrance,
    pub is_barren: bool,
    /// How many pages in a row, up to this one, repeat the relative link that led to them.
    pub echoes: u8,
    pub is_followed: bool,
    pub(super) is_dirty: bool,
}

impl Link {
    pub fn new(url: Url, site: usize, role: Role, distance: Distance) -> Self {
        Self {
            url,
            site,
            role,
            is_start: false,
            is_guess: false,
            distance,
            in_links: 0,
            referrers: Vec::new(),
            priority: None,
            listed_change: None,
            stage: Stage::default(),
            spelling: None,
            failures: 0,
            status: None,
            reason: None,
            detail: String::new(),
            found: Found::default(),
            fingerprint: None,
            hindrance: Hindrance::default(),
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

    /// Whether [`Self::target`] is another page, to which a redirect that set a cookie has led.
    pub fn is_on_detour(&self) -> bool {
        let is_own = |it: &Url| timra_address::normalize(it.clone()).as_ref() == Some(&self.url);
        self.spelling.as_deref().is_some_and(|it| !is_own(it))
    }

    /// Records a reason. A failing server stays the reason, whatever the stored copy says.
    pub fn explain(&mut self, reason: Reason, detail: String) {
        if self.is_guess {
            // That there is none is no fault of the site's.
            (self.reason, self.detail) = (Some(Reason::Sitemap), detail);
        } else if self.reason != Some(Reason::Failing) {
            self.reason = Some(reason);
            self.detail = detail;
        }
    }

    /// Finishes it with what its response says of it.
    pub(super) fn record(&mut self, status: u16, digest: &Digest, is_excluded: bool) {
        self.stage = Stage::Done;
        if self.reason.is_none() {
            self.status.get_or_insert(status);
        }
        let reason = match digest {
            Digest::Redirect(_) => return,
            Digest::Refused(it) => return self.explain(Reason::Unreadable, it.message.clone()),
            Digest::Sitemap(_) => Reason::Sitemap,
            Digest::Page(outline) => {
                (self.fingerprint, self.hindrance) = (outline.fingerprint, outline.hindrance);
                match outline.fingerprint {
                    _ if is_excluded => Reason::Excluded,
                    _ if outline.noindex => Reason::Noindex,
                    None => Reason::Empty,
                    Some(_) => {
                        self.found = Found::Page;
                        return;
                    }
                }
            }
        };
        self.found = Found::Document;
        self.explain(reason, String::new());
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

    /// The distance of a link that this one leads to.
    pub(super) fn distance_to(&self, via: Via, is_in_scope: bool) -> Distance {
        let Distance {
            depth,
            hops,
            redirects,
        } = self.distance;
        Distance {
            depth: match via {
                Via::Link => depth + 1,
                // For a sitemap, depth is how many indexes lead to it.
                Via::Sitemap => depth + u32::from(self.role == Role::Sitemap),
                Via::Entry => 0,
                Via::Redirect | Via::Canonical => depth,
            },
            hops: match via {
                _ if is_in_scope => 0,
                Via::Redirect => hops.max(1),
                _ => hops + 1,
            },
            redirects: if via == Via::Redirect {
                redirects + 1
            } else {
                0
            },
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

/// Links by rank, and then in the order they were met. One whose rank changed stands in it twice.
pub(super) type Queue = BinaryHeap<(i64, Reverse<LinkId>)>;
