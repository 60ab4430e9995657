//! Turning the URLs in documents into links.

use std::collections::VecDeque;

use foldhash::HashMap;
use url::{Position, Url};

use super::admission::{Admission, Patterns};
use super::link::{Distance, Found, Link, LinkId, Role, Stage, Via};
use super::links::Links;
use super::missed::Missed;
use crate::limits;
use crate::reading::{Digest, Outline};
use crate::reason::Reason;
use crate::scope::{Scopes, are_twins};
use crate::settings::{Order, Site};
use crate::sitemap::{self, Sitemap};

/// A change to the graph that bears on what is fetched.
pub(super) enum Change {
    /// The link is to be fetched.
    Admitted(LinkId),
    Reranked(LinkId),
    /// The link came nearer to a start URL after its own links were followed.
    Nearer(LinkId),
    /// This start URL redirects to its `www.` or https twin.
    Twin(LinkId, Url),
}

/// The sitemaps that each origin's robots.txt names.
pub(crate) type NamedSitemaps = HashMap<String, Vec<String>>;

/// The links, and how they lead to one another.
pub(crate) struct Graph<'a> {
    pub links: Links,
    pub(super) changes: VecDeque<Change>,
    /// The site and the link of each configured URL.
    pub seeds: Vec<(usize, LinkId)>,
    /// By site.
    pub missed: Vec<Missed>,
    admission: Admission<'a>,
    sites: &'a [Site],
    scopes: Scopes,
    order: Order,
}

impl<'a> Graph<'a> {
    pub fn new(sites: &'a [Site], order: Order, patterns: Patterns<'a>) -> Self {
        Self {
            links: Links::default(),
            changes: VecDeque::new(),
            seeds: Vec::new(),
            missed: vec![Missed::default(); sites.len()],
            admission: Admission::new(sites, patterns),
            sites,
            scopes: Scopes::new(sites),
            order,
        }
    }

    pub fn seed(&mut self) {
        for (number, site) in self.sites.iter().enumerate() {
            self.add_seeds(number, &site.start_urls, Role::Page);
            self.add_seeds(number, &site.sitemaps, Role::Sitemap);
        }
    }

    fn add_seeds(&mut self, site: usize, urls: &[Url], role: Role) {
        for url in urls.iter().cloned().filter_map(timra_address::normalize) {
            let id = self.links.find(url.as_str()).unwrap_or_else(|| {
                let id = self.add_root(url, site, role);
                self.links.update(id, |link| link.is_start = true);
                id
            });
            self.seeds.push((site, id));
        }
    }

    /// Admits a link that no other leads to.
    pub fn add_root(&mut self, url: Url, site: usize, role: Role) -> LinkId {
        let id = self
            .links
            .add(Link::new(url, site, role, Distance::default()));
        self.changes.push_back(Change::Admitted(id));
        id
    }

    /// Takes on the sitemaps that robots.txt names where a site's start URLs lead, or else the usual ones.
    pub fn seed_sitemaps(&mut self, site: usize, named: &NamedSitemaps) {
        // They would bring in pages of any depth.
        if self.sites[site].max_depth.is_some() {
            return;
        }
        let seeds = self.seeds.iter().filter(|seed| seed.0 == site);
        let ends = seeds.filter_map(|&(_, seed)| self.links.destination(seed));
        for id in ends.collect::<Vec<_>>() {
            match named.get(&self.links[id].url[..Position::BeforePath]) {
                Some(sitemaps) if !sitemaps.is_empty() => self.follow_sitemaps(id, sitemaps),
                _ if self.sites[site].sitemaps.is_empty() => self.guess_sitemap(id),
                _ => {}
            }
        }
    }

    fn guess_sitemap(&mut self, start: LinkId) {
        let known = self.links.ids().end;
        if !matches!(self.links[start].found, Found::Nothing)
            && let Some(id) = self.discover("/sitemap.xml", start, Via::Sitemap)
        {
            self.links.update(id, |link| link.is_guess |= id >= known);
        }
    }

    /// Finishes a link with what its response says of it.
    pub fn record(&mut self, id: LinkId, status: u16, digest: &Digest) {
        let link = &self.links[id];
        // A start URL is fetched for its links even when the patterns leave it out.
        let is_excluded = link.is_start && !self.admits(link.site, &link.url);
        self.links
            .update(id, |link| link.record(status, digest, is_excluded));
    }

    /// Notes where a page that is no longer linked has moved, if the crawl has met that place.
    pub fn note_move(&mut self, id: LinkId, location: &str) {
        let location = timra_address::parse(location).map(|url| self.scopes.localize(url));
        let target = location.and_then(|url| self.links.find(url.as_str()));
        self.links.update(id, |link| {
            link.found = target.map_or(Found::Nothing, Found::Redirect);
            link.explain(Reason::Unlinked, String::new());
        });
    }

    pub fn follow(&mut self, id: LinkId, digest: &Digest) {
        match digest {
            Digest::Redirect(location) => self.follow_redirect(id, location),
            Digest::Page(outline) => self.follow_page(id, outline),
            Digest::Sitemap(sitemap) => self.follow_entries(id, sitemap),
            Digest::Refused(_) => {}
        }
        self.links.update(id, |link| link.is_followed = true);
    }

    fn follow_redirect(&mut self, id: LinkId, location: &str) {
        let link = &self.links[id];
        // A site may send every unknown address to one of its pages, which is no sitemap.
        if link.is_guess && !sitemap::is_named_as_one(location) {
            let detail = format!("it redirects to {location}");
            return (self.links).update(id, |it| it.explain(Reason::Sitemap, detail));
        }
        if link.distance.redirects >= limits::REDIRECTS {
            let detail = format!("more than {} redirects in a row", limits::REDIRECTS);
            self.links
                .update(id, |it| it.explain(Reason::BadRedirect, detail));
            return;
        }
        if let Some(to) = timra_address::parse(location).filter(|_| link.is_start) {
            let to = self.scopes.localize(to);
            if are_twins(&link.url, &to) {
                self.changes.push_back(Change::Twin(id, to.clone()));
                let scope = self.sites[link.site].scope;
                self.scopes.follow_start(
                    link.site,
                    scope,
                    &link.url,
                    &to,
                    link.role == Role::Sitemap,
                );
            }
        }
        // A redirect says nothing itself, so it passes on what is known of the page before it.
        let is_barren = (link.referrers.first()).is_some_and(|&from| self.links[from].is_barren);
        self.links.update(id, |link| link.is_barren = is_barren);
        let target = self.discover(location, id, Via::Redirect);
        self.links.update(id, |link| match target {
            Some(target) => {
                link.found = Found::Redirect(target);
                link.explain(Reason::Redirect, format!("to {location}"));
            }
            None => link.explain(Reason::Outside, format!("to {location}")),
        });
    }

    fn follow_page(&mut self, id: LinkId, outline: &Outline) {
        if !self.links[id].is_followed {
            let page = &self.links[id];
            let referrer = page.referrers.first().map(|&from| &self.links[from]);
            let signs = self.admission.observe(page, referrer, outline);
            self.links
                .update(id, |link| (link.is_barren, link.echoes) = signs);
        }
        if let Some(url) = &outline.canonical {
            self.discover(url, id, Via::Canonical);
        }
        for url in &outline.links {
            self.discover(url, id, Via::Link);
        }
    }

    pub fn follow_sitemaps(&mut self, id: LinkId, sitemaps: &[String]) {
        for url in sitemaps {
            self.discover(url, id, Via::Sitemap);
        }
    }

    fn follow_entries(&mut self, id: LinkId, sitemap: &Sitemap) {
        self.follow_sitemaps(id, &sitemap.sitemaps);
        for entry in &sitemap.pages {
            if let Some(page) = self.discover(&entry.url, id, Via::Entry) {
                self.links.update(page, |link| {
                    link.priority = entry.priority.or(link.priority);
                    link.listed_change = entry.modified.max(link.listed_change);
                });
                if entry.priority.is_some() {
                    self.changes.push_back(Change::Reranked(page));
                }
            }
        }
    }

    /// Notes that `from` leads to `text`. `None` when that is no part of the crawl.
    fn discover(&mut self, text: &str, from: LinkId, via: Via) -> Option<LinkId> {
        // Most links are met many times, and are spelled right: those need no parsing.
        let id = match self.links.find(text) {
            Some(id) => id,
            None => {
                let url = self.links[from]
                    .url
                    .join(text)
                    .ok()
                    .and_then(timra_address::normalize);
                let url = self.scopes.localize(url?);
                match self.links.find(url.as_str()) {
                    Some(id) => id,
                    None => return self.discover_new(url, from, via),
                }
            }
        };
        self.rediscover(id, from, via);
        Some(id)
    }

    fn discover_new(&mut self, url: Url, from: LinkId, via: Via) -> Option<LinkId> {
        let parent = &self.links[from];
        let role = match via {
            Via::Sitemap => Role::Sitemap,
            Via::Redirect => parent.role,
            _ => Role::Page,
        };
        let is_start = parent.is_start && via == Via::Redirect;
        let is_guess = parent.is_guess && via == Via::Redirect;
        let home = self.home(&url).filter(|_| role == Role::Page);
        let site = home.unwrap_or(parent.site);
        let distance = parent.distance_to(via, home.is_some() || role == Role::Sitemap);
        if distance.hops > 0 {
            let is_own_host = self.scopes.shares_host(site, &url);
            let may_leave = matches!(via, Via::Link | Via::Redirect) && !is_start && !is_own_host;
            if !may_leave || distance.hops > self.sites[site].hops {
                if matches!(via, Via::Link | Via::Redirect) && !is_start {
                    self.missed[site].note(&self.scopes, site, url);
                }
                return None;
            }
        }
        let id = self.links.add(Link::new(url, site, role, distance));
        self.links.update(id, |link| {
            (link.is_start, link.is_guess) = (is_start, is_guess)
        });
        self.links.add_referrer(id, from);
        self.judge(id, from, via);
        Some(id)
    }

    /// Whether the site's patterns let `url` be fetched.
    pub fn admits(&self, site: usize, url: &Url) -> bool {
        self.admission.admits(site, url)
    }

    /// The site in whose scope `url` lies. One that wants it goes before one that excludes it.
    pub fn home(&self, url: &Url) -> Option<usize> {
        let wanting = self
            .scopes
            .sites(url)
            .find(|&site| self.admission.admits(site, url));
        wanting.or_else(|| self.scopes.sites(url).next())
    }

    fn rediscover(&mut self, id: LinkId, from: LinkId, via: Via) {
        if !self.links[from].is_followed {
            self.links.add_referrer(id, from);
            let in_links = self.links[id].in_links;
            if self.order == Order::BestFirst && (in_links < 32 || in_links.is_power_of_two()) {
                self.changes.push_back(Change::Reranked(id));
            }
        }
        let link = &self.links[id];
        let offered = self.links[from].distance_to(via, link.distance.hops == 0);
        let is_nearer = link.role == Role::Page
            && (offered.depth < link.distance.depth || offered.hops < link.distance.hops);
        let site = &self.sites[link.site];
        if is_nearer && link.is_followed && (site.max_depth.is_some() || site.hops > 0) {
            self.changes.push_back(Change::Nearer(id));
        }
        let may_pass_now = match link.reason {
            Some(Reason::TooDeep) => is_nearer,
            Some(Reason::Trap) => via == Via::Entry || !self.links[from].is_barren,
            _ => false,
        };
        if is_nearer {
            self.links.update(id, |Link { distance, .. }| {
                distance.depth = distance.depth.min(offered.depth);
                distance.hops = distance.hops.min(offered.hops);
            });
            self.changes.push_back(Change::Reranked(id));
        }
        if may_pass_now {
            self.judge(id, from, via);
        }
    }

    /// Admits a link, or finishes it with the reason why it is not fetched.
    fn judge(&mut self, id: LinkId, from: LinkId, via: Via) {
        let objection = self
            .admission
            .objection(&self.links[id], &self.links[from], via);
        if objection.is_none() {
            self.changes.push_back(Change::Admitted(id));
        }
        self.links.update(id, |link| {
            (link.stage, link.reason, link.detail) = match objection {
                Some((reason, detail)) => (Stage::Done, Some(reason), detail),
                None => (Stage::Parked, None, String::new()),
            };
        });
    }
}
