//! Where a folder or a preview will be published, so that absolute links to its pages count.

use std::cmp::Reverse;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use timra_address::{PageKey, is_loopback, shortest_spelling, split_origin, split_path};
use timra_reader::{HashSample, Kind, Page, SiteObserver};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::candidate::{Candidate, Canonical, Provenance};
use super::gathered::Intake;
use crate::config::{Config, LOCAL_DOMAIN};

/// How many links of each page are evidence.
const LINKS_PER_PAGE: usize = 24;
/// A site is published at most this many folders down.
const ROOT_DEPTH: usize = 4;

/// A sample of the addresses that each source's content links to.
#[derive(Default)]
pub struct LinkSample(HashSample<(Provenance, Box<str>), 4096>);

impl LinkSample {
    pub fn observe(&self, from: Provenance, page: &Page) {
        let seed = u64::from(from.source) << 1 | u64::from(from.is_foreign);
        let links = page.links.iter().filter(|link| !link.text.is_empty());
        for link in links.take(LINKS_PER_PAGE) {
            let hash = xxh3_64_with_seed(link.url.as_bytes(), seed);
            (self.0).update(hash, || (from, link.url.as_str().into()), |_| {});
        }
    }

    /// Tells `observer` the public addresses of `pages`.
    pub fn add_aliases(self, pages: &[&Candidate], config: &Config, observer: &mut SiteObserver) {
        let mut origins: HashMap<Provenance, &str> = HashMap::default();
        for page in pages.iter().filter(|page| !page.from.is_foreign) {
            let origin = split_origin(&page.url).0;
            let known = origins.entry(page.from).or_insert(origin);
            *known = origin.min(known);
        }
        origins.retain(|from, origin| {
            let source = &config.sources[from.id()];
            let is_local = origin.ends_with(LOCAL_DOMAIN) || is_loopback(origin);
            source.records.is_none() && (is_local || source.public_url.is_some())
        });
        if origins.is_empty() {
            return;
        }
        let own: HashSet<PageKey> = pages.iter().map(|page| PageKey::of(&page.url)).collect();
        let mut roots = self.linked_roots(&origins, &own);
        roots.extend(canonical_roots(pages.iter().copied()));
        roots.extend((origins.keys()).map(|&from| (from, configured_root(from, config))));

        // A link from the host's root has the folder that the site is published in.
        let mut spelled = Vec::new();
        for (from, root) in roots {
            let Some(&origin) = origins.get(&from) else {
                continue;
            };
            let on_own_host = format!("{origin}{}", split_origin(&root).1);
            let absolute = Some(root).filter(|root| root.contains("://"));
            let roots = absolute.into_iter().chain([on_own_host]);
            spelled.extend(
                roots
                    .filter(|root| root != origin)
                    .map(|root| (from, root, origin)),
            );
        }
        spelled.sort_unstable();
        spelled.dedup();
        for (from, root, origin) in spelled {
            for page in pages.iter().filter(|page| page.from == from) {
                let Some(path) = page.url.strip_prefix(origin) else {
                    continue;
                };
                let alias = PageKey::of(&format!("{root}{path}"));
                if !own.contains(&alias) {
                    observer.alias(alias, PageKey::of(&page.url));
                }
            }
        }
    }

    /// The roots under which several links, and most, have the path of one of the source's pages.
    fn linked_roots(
        self,
        origins: &HashMap<Provenance, &str>,
        own: &HashSet<PageKey>,
    ) -> Vec<(Provenance, String)> {
        let mut tallies: HashMap<(Provenance, String), (usize, usize)> = HashMap::default();
        for (_, (from, url)) in self.0.into_entries() {
            let Some(origin) = origins.get(&from) else {
                continue;
            };
            let (host, path) = split_origin(&url);
            let is_asset = split_path(path).1.contains('.') && Kind::of_path(path).is_none();
            if is_asset || own.contains(&PageKey::of(&url)) {
                continue;
            }
            let home = PageKey::of(&format!("{origin}/"));
            for (at, _) in path.match_indices('/').take(ROOT_DEPTH + 1) {
                let (root, rest) = url.split_at(host.len() + at);
                let key = PageKey::of(&format!("{origin}{rest}"));
                // Every site has a home page.
                if key != home {
                    let (found, all) = tallies.entry((from, root.to_owned())).or_default();
                    *found += usize::from(own.contains(&key));
                    *all += 1;
                }
            }
        }
        tallies.retain(|_, (found, all)| *found >= 2 && *found * 3 >= *all * 2);
        tallies.into_keys().collect()
    }
}

/// A link to a page's own public address counts no more than it would in a crawl.
pub fn retract_self_links(intake: &mut Intake) -> Result<()> {
    if !intake.profile.has_aliases() {
        return Ok(());
    }
    for page in &intake.pages {
        let Some((_, slot)) = page.outline.as_deref() else {
            continue;
        };
        let (outline, own) = (intake.spool.outline(slot)?, PageKey::of(&page.url));
        let is_own = |target| intake.profile.resolve(target) == own;
        if outline.links.iter().any(|link| is_own(link.target())) {
            intake.profile.retract_links(&outline, [own].into_iter());
        }
    }
    Ok(())
}

/// Where the settings put a source: a URL, a path, or nothing.
fn configured_root(from: Provenance, config: &Config) -> String {
    let public = config.sources[from.id()].public_url.as_ref();
    let public = public.map_or("", |url| url.0.trim_end_matches('/'));
    let base = config.base_url.as_ref().filter(|_| !public.contains("://"));
    let base = base.map_or("", |url| url.0.trim_end_matches('/'));
    format!("{base}{public}")
}

/// By source, what most canonical links have before their page's own path.
pub fn canonical_roots<'a>(
    pages: impl IntoIterator<Item = &'a Candidate>,
) -> HashMap<Provenance, String> {
    let mut votes: HashMap<(Provenance, String), usize> = HashMap::default();
    for page in pages {
        if let Canonical::Other(named) = &page.canonical
            && let Some(root) =
                shortest_spelling(named).strip_suffix(&shortest_spelling(split_origin(&page.url).1))
        {
            *votes.entry((page.from, root.to_owned())).or_default() += 1;
        }
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_by_cached_key(|((_, root), count)| (*count, Reverse(root.len()), root.clone()));
    votes.into_iter().map(|(root, _)| root).collect()
}
