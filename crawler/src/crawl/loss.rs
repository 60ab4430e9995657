//! Refusing a crawl that would replace a good index with a bad one.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use url::Url;

use super::Crawler;
use super::links::{Distance, LinkId, Role};
use crate::error::Result;
use crate::{Reason, scope};

/// A site may lose a tenth of its pages, or this many if that is more.
const ALWAYS_TOLERATED: usize = 5;
/// How many unlinked pages are asked about before the loss is counted again.
const PROBES_AT_ONCE: usize = 32;

/// The pages that one site had in the index.
#[derive(Default)]
struct Former {
    count: usize,
    /// Those that this crawl met, and did not keep.
    dropped: Vec<LinkId>,
    /// Those that it did not meet, though the settings still ask for them.
    unlinked: Vec<Url>,
}

/// What is needed to tell why a page was not met.
struct Inquiry {
    /// The links of this crawl, by row.
    met: HashMap<i64, LinkId>,
    /// The sites that cover what they did last time, by name.
    unchanged: HashMap<String, usize>,
    cut_off: HashMap<i64, bool>,
}

impl Crawler<'_> {
    /// One sentence for each site that would lose too many pages.
    pub(super) fn heavy_losses(&mut self) -> Result<Vec<String>> {
        let mut sentences = Vec::new();
        for (site, mut former) in self.former_pages()?.into_iter().enumerate() {
            let tolerated = (former.count / 10).max(ALWAYS_TOLERATED);
            loop {
                let lost = self.lost(&former.dropped)?;
                if lost.len() + former.unlinked.len() <= tolerated {
                    break;
                }
                if lost.len() > tolerated || self.settings.offline {
                    sentences.push(self.describe_loss(site, &former, &lost));
                    break;
                }
                // Owners take links away when they remove or move pages, so only asking shows a
                // 410 or a redirect.
                let rest = former.unlinked.len().saturating_sub(PROBES_AT_ONCE);
                for url in former.unlinked.split_off(rest) {
                    let id = self.add_link(url, site, Role::Probe, Distance::default())?;
                    former.dropped.push(id);
                    self.admit(id)?;
                }
                self.work()?;
            }
        }
        Ok(sentences)
    }

    fn former_pages(&self) -> Result<Vec<Former>> {
        let mut sites: Vec<Former> = self.sites.iter().map(|_| Former::default()).collect();
        let mut inquiry = Inquiry {
            met: self
                .links
                .ids()
                .map(|id| (self.links[id].known.row, id))
                .collect(),
            unchanged: HashMap::default(),
            cut_off: HashMap::default(),
        };
        for (number, site) in self.sites.iter().enumerate() {
            if self.run.had_scope(&site.name, scope::hash(site))? {
                inquiry.unchanged.insert(site.name.clone(), number);
            }
        }
        for row in self.run.indexed_links()? {
            if let Some(&id) = inquiry.met.get(&row) {
                let former = &mut sites[self.links[id].site];
                former.count += 1;
                former
                    .dropped
                    .extend((!self.links[id].is_page()).then_some(id));
            } else if let Some((site, url)) = self.still_wanted(row, &inquiry)? {
                sites[site].count += 1;
                if !self.is_cut_off(row, &mut inquiry)? {
                    sites[site].unlinked.push(url);
                }
            }
        }
        Ok(sites)
    }

    /// The site and URL of a stored link, unless the settings now leave it out.
    fn still_wanted(&self, row: i64, inquiry: &Inquiry) -> Result<Option<(usize, Url)>> {
        let Some(trace) = self.run.trace(row)? else {
            return Ok(None);
        };
        let Ok(url) = Url::parse(&trace.url) else {
            return Ok(None);
        };
        // A scope also shrinks when a start URL stops redirecting, and that is not the owner's doing.
        let by_name = inquiry.unchanged.get(&trace.source).copied();
        let site = self.home(&url).or(by_name);
        Ok(site
            .filter(|&site| self.reader.admits(site, &url))
            .map(|site| (site, url)))
    }

    /// Whether the way by which a page was once found now ends at something that the settings, or
    /// the trap rules, keep the crawl from.
    fn is_cut_off(&self, mut row: i64, inquiry: &mut Inquiry) -> Result<bool> {
        let mut way = HashSet::default();
        let is_cut_off = loop {
            if let Some(&known) = inquiry.cut_off.get(&row) {
                break known;
            }
            if let Some(&id) = inquiry.met.get(&row) {
                break is_left_on_purpose(self.links[id].reason) && !self.links[id].is_start;
            }
            if !way.insert(row) {
                break false;
            }
            let Some(trace) = self.run.trace(row)? else {
                break false;
            };
            match trace.referrer {
                Some(referrer) => row = referrer,
                // It was a start URL, and is one no longer.
                None => break !inquiry.unchanged.contains_key(&trace.source),
            }
        };
        inquiry
            .cut_off
            .extend(way.into_iter().map(|row| (row, is_cut_off)));
        Ok(is_cut_off)
    }

    /// Those of the dropped pages that were not meant to go, and did not just move.
    fn lost(&self, dropped: &[LinkId]) -> Result<Vec<LinkId>> {
        let mut new_homes = HashSet::default();
        let mut lost = Vec::new();
        for &id in dropped {
            let link = &self.links[id];
            let has_moved = self.links.destination(id).is_some_and(|to| {
                self.links[to].is_page() && !self.links[to].known.indexed && new_homes.insert(to)
            });
            let is_gone = link.status == Some(410);
            if !(has_moved
                || is_gone
                || is_left_on_purpose(link.reason)
                || self.has_unwanted_type(id)?)
            {
                lost.push(id);
            }
        }
        Ok(lost)
    }

    /// Whether the owner has turned off the type that a page had when it was indexed.
    fn has_unwanted_type(&self, id: LinkId) -> Result<bool> {
        let link = &self.links[id];
        if link.reason != Some(Reason::Type) {
            return Ok(false);
        }
        let content_type = self
            .run
            .response(link.known.row, false)?
            .and_then(|it| it.content_type);
        Ok(self
            .reader
            .accepts(link.site, &link.url, content_type.as_deref())
            .is_err())
    }

    fn describe_loss(&self, site: usize, former: &Former, lost: &[LinkId]) -> String {
        let mut causes: BTreeMap<String, (usize, &Url)> = BTreeMap::new();
        let met = lost.iter().map(|&id| {
            let link = &self.links[id];
            let cause = match link.reason {
                Some(Reason::Broken | Reason::Failing) => format!("failing ({})", link.account()),
                Some(Reason::Empty) => link.account(),
                reason => reason.unwrap_or(Reason::Unlinked).label().to_owned(),
            };
            (cause, &link.url)
        });
        let unlinked = former
            .unlinked
            .iter()
            .map(|url| (Reason::Unlinked.label().to_owned(), url));
        for (cause, url) in met.chain(unlinked) {
            let (count, example) = causes.entry(cause).or_insert((0, url));
            *count += 1;
            *example = url.min(example);
        }
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by_key(|(_, (count, _))| usize::MAX - count);
        let mut sentence = format!(
            "source {} would lose {} of its {} pages:",
            self.sites[site].name,
            lost.len() + former.unlinked.len(),
            former.count
        );
        for (cause, (count, example)) in causes.iter().take(5) {
            sentence += &format!("\n  {count} {cause}, such as {example}");
        }
        sentence
            + "\nLook for a maintenance page, a bot wall or a new rule in robots.txt; \
                    `timra links` lists every link."
    }
}

fn is_left_on_purpose(reason: Option<Reason>) -> bool {
    matches!(
        reason,
        Some(Reason::Excluded | Reason::TooDeep | Reason::OverLimit | Reason::Trap)
    )
}
