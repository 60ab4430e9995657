//! Turning the URLs in documents into links.

use url::{Position, Url};

use super::Crawler;
use super::links::{Distance, Found, Link, LinkId, Role};
use crate::error::Result;
use crate::reading::{Digest, Outline};
use crate::scope::are_twins;
use crate::sitemap::Sitemap;
use crate::{Order, Reason, address, limits};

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

impl Crawler<'_> {
    pub(super) fn seed(&mut self) -> Result<()> {
        for (number, site) in self.sites.iter().enumerate() {
            self.add_seeds(number, &site.start_urls, Role::Page)?;
            self.add_seeds(number, &site.sitemaps, Role::Sitemap)?;
        }
        Ok(())
    }

    fn add_seeds(&mut self, site: usize, urls: &[Url], role: Role) -> Result<()> {
        for url in urls.iter().cloned().filter_map(address::normalize) {
            let id = match self.links.find(url.as_str()) {
                Some(id) => id,
                None => {
                    let id = self.add_link(url, site, role, Distance::default())?;
                    self.links.update(id, |link| link.is_start = true);
                    self.admit(id)?;
                    id
                }
            };
            self.states[site].seeds.push(id);
        }
        Ok(())
    }

    pub(super) fn add_link(
        &mut self,
        url: Url,
        site: usize,
        role: Role,
        distance: Distance,
    ) -> Result<LinkId> {
        let known = self.run.recognize(url.as_str())?;
        Ok(self.links.add(Link::new(url, known, site, role, distance)))
    }

    /// Takes on the sitemaps that robots.txt names where the start URLs lead.
    pub(super) fn seed_sitemaps(&mut self, site: usize) -> Result<()> {
        // They would bring in pages of any depth.
        if self.sites[site].max_depth.is_some() {
            return Ok(());
        }
        let seeds = self.states[site].seeds.iter();
        let ends = seeds.filter_map(|&seed| self.links.destination(seed));
        for id in ends.collect::<Vec<_>>() {
            let origin = &self.links[id].url[..Position::BeforePath];
            let named = match self.hosts.named_sitemaps.get(origin) {
                Some(named) => named.clone(),
                None => self.run.named_sitemaps(origin)?,
            };
            for url in named.lines() {
                self.discover(url, id, Via::Sitemap)?;
            }
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, id: LinkId, digest: &Digest) -> Result<()> {
        match digest {
            Digest::Redirect(location) => self.follow_redirect(id, location)?,
            Digest::Page(outline) => self.follow_page(id, outline)?,
            Digest::Sitemap(sitemap) => self.follow_entries(id, sitemap)?,
            Digest::Refused(_) => {}
        }
        self.links.update(id, |link| link.is_followed = true);
        Ok(())
    }

    fn follow_redirect(&mut self, id: LinkId, location: &str) -> Result<()> {
        let link = &self.links[id];
        if link.distance.redirects >= limits::REDIRECTS {
            let detail = format!("more than {} redirects in a row", limits::REDIRECTS);
            self.links
                .update(id, |it| it.explain(Reason::BadRedirect, detail));
            return Ok(());
        }
        if let Some(to) = address::parse(location).filter(|_| link.is_start) {
            let to = self.scopes.localize(to);
            if are_twins(&link.url, &to) {
                self.fetcher.guard.trust_twin(&link.url, &to);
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
        let target = self.discover(location, id, Via::Redirect)?;
        self.links.update(id, |link| match target {
            Some(target) => {
                link.found = Found::Redirect(target);
                link.explain(Reason::Redirect, format!("to {location}"));
            }
            None => link.explain(Reason::Outside, format!("to {location}")),
        });
        Ok(())
    }

    fn follow_page(&mut self, id: LinkId, outline: &Outline) -> Result<()> {
        if !self.links[id].is_followed {
            self.look_for_traps(id, outline);
        }
        if let Some(url) = &outline.canonical {
            self.discover(url, id, Via::Canonical)?;
        }
        for url in &outline.links {
            self.discover(url, id, Via::Link)?;
        }
        Ok(())
    }

    pub(super) fn follow_sitemaps(&mut self, id: LinkId, sitemaps: &[String]) -> Result<()> {
        let mut sitemaps = sitemaps.iter();
        sitemaps.try_for_each(|url| self.discover(url, id, Via::Sitemap).map(drop))
    }

    fn follow_entries(&mut self, id: LinkId, sitemap: &Sitemap) -> Result<()> {
        self.follow_sitemaps(id, &sitemap.sitemaps)?;
        for entry in &sitemap.pages {
            if let Some(page) = self.discover(&entry.url, id, Via::Entry)? {
                self.links.update(page, |link| {
                    link.priority = entry.priority.or(link.priority);
                    link.listed_change = entry.modified.max(link.listed_change);
                });
                if entry.priority.is_some() {
                    self.rerank(page);
                }
            }
        }
        Ok(())
    }

    /// Notes that `from` leads to `text`. `None` when that is no part of the crawl.
    fn discover(&mut self, text: &str, from: LinkId, via: Via) -> Result<Option<LinkId>> {
        // Most links are met many times, and are spelled right: those need no parsing.
        let id = match self.links.find(text) {
            Some(id) => id,
            None => {
                let url = self.links[from]
                    .url
                    .join(text)
                    .ok()
                    .and_then(address::normalize);
                let Some(url) = url.map(|url| self.scopes.localize(url)) else {
                    return Ok(None);
                };
                match self.links.find(url.as_str()) {
                    Some(id) => id,
                    None => return self.discover_new(url, from, via),
                }
            }
        };
        self.rediscover(id, from, via)?;
        Ok(Some(id))
    }

    fn discover_new(&mut self, url: Url, from: LinkId, via: Via) -> Result<Option<LinkId>> {
        let parent = &self.links[from];
        let role = match via {
            Via::Sitemap => Role::Sitemap,
            Via::Redirect => parent.role,
            _ => Role::Page,
        };
        let is_start = parent.is_start && via == Via::Redirect;
        let home = self.home(&url).filter(|_| role == Role::Page);
        let site = home.unwrap_or(parent.site);
        let distance = distance(parent, via, home.is_some() || role == Role::Sitemap);
        if distance.hops > 0 {
            let is_own_host = self.scopes.shares_host(site, &url);
            self.states[site].out_of_scope += usize::from(is_own_host);
            let may_leave = matches!(via, Via::Link | Via::Redirect) && !is_start && !is_own_host;
            if !may_leave || distance.hops > self.sites[site].hops {
                return Ok(None);
            }
        }
        let id = self.add_link(url, site, role, distance)?;
        self.links.update(id, |link| link.is_start = is_start);
        self.links.add_referrer(id, from);
        self.judge(id, from, via)?;
        Ok(Some(id))
    }

    /// The site in whose scope `url` lies. One that wants it goes before one that excludes it.
    pub(super) fn home(&self, url: &Url) -> Option<usize> {
        let wanting = self
            .scopes
            .sites(url)
            .find(|&site| self.reader.admits(site, url));
        wanting.or_else(|| self.scopes.sites(url).next())
    }

    fn rediscover(&mut self, id: LinkId, from: LinkId, via: Via) -> Result<()> {
        if !self.links[from].is_followed {
            self.links.add_referrer(id, from);
            let in_links = self.links[id].in_links;
            if self.settings.order == Order::BestFirst
                && (in_links < 32 || in_links.is_power_of_two())
            {
                self.rerank(id);
            }
        }
        let link = &self.links[id];
        let offered = distance(&self.links[from], via, link.distance.hops == 0);
        let is_nearer = link.role == Role::Page
            && (offered.depth < link.distance.depth || offered.hops < link.distance.hops);
        let site = &self.sites[link.site];
        if is_nearer && link.is_followed && (site.max_depth.is_some() || site.hops > 0) {
            self.nearer.push(id);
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
            self.rerank(id);
        }
        if may_pass_now {
            self.judge(id, from, via)?;
        }
        Ok(())
    }
}

fn distance(parent: &Link, via: Via, is_in_scope: bool) -> Distance {
    let Distance {
        depth,
        hops,
        redirects,
    } = parent.distance;
    Distance {
        depth: match via {
            Via::Link => depth + 1,
            // For a sitemap, depth is how many indexes lead to it.
            Via::Sitemap => depth + u32::from(parent.role == Role::Sitemap),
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
