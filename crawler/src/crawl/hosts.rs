//! The origins that links wait at. Each has its robots.txt; those of one host share a pace.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::time::Instant;

use foldhash::HashMap;
use url::{Position, Url};

use super::links::LinkId;
use super::pace::Pace;
use super::truncation::Habits;
use crate::Settings;
use crate::net::Access;

pub(super) type OriginId = usize;

/// Links by rank, and then in the order they were met. One whose rank changed stands in it twice.
pub(super) type Queue = BinaryHeap<(i64, Reverse<LinkId>)>;

#[derive(Default)]
pub(super) struct Origin {
    /// What robots.txt said, and when.
    pub access: Option<(Access, Instant)>,
    pub is_asking: bool,
    /// Links that wait for `access`.
    pub parked: Vec<LinkId>,
    pub queue: Queue,
    pub habits: Habits,
    pace: usize,
}

#[derive(Default)]
pub(super) struct Hosts {
    origins: Vec<Origin>,
    paces: Vec<Pace>,
    by_origin: HashMap<String, OriginId>,
    by_host: HashMap<String, usize>,
    /// The sitemaps that each origin's robots.txt named in this run, one a line.
    pub named_sitemaps: HashMap<String, String>,
    /// The origins that may have a request to make.
    pub active: BTreeSet<OriginId>,
}

impl Hosts {
    pub fn origin_of(&mut self, url: &Url, settings: &Settings) -> OriginId {
        let name = &url[..Position::BeforePath];
        if let Some(&id) = self.by_origin.get(name) {
            return id;
        }
        let host = url[Position::BeforeHost..Position::BeforePath].to_owned();
        let pace = *self.by_host.entry(host).or_insert_with(|| {
            self.paces.push(Pace::new(settings));
            self.paces.len() - 1
        });
        self.by_origin.insert(name.to_owned(), self.origins.len());
        self.origins.push(Origin {
            pace,
            ..Origin::default()
        });
        self.origins.len() - 1
    }

    pub fn get(&mut self, id: OriginId) -> (&mut Origin, &mut Pace) {
        let origin = &mut self.origins[id];
        let pace = &mut self.paces[origin.pace];
        (origin, pace)
    }
}
