//! The pages that were in the index, and what became of those that nothing links to now.

use std::collections::BTreeMap;

use url::Url;

use super::walk::Walk;
use crate::error::Result;
use crate::frontier::{Frontier, Graph, Role};
use crate::settings::{Settings, Site};
use crate::store::Run;

/// How many unlinked pages are asked about at a time.
const PROBES_AT_ONCE: usize = 32;

/// A page that the last accepted crawl had in the index.
#[derive(Clone, Debug)]
pub struct FormerPage {
    /// The number of its site.
    pub site: usize,
    /// Its address.
    pub url: Url,
    /// Whether this crawl got another body for it.
    pub has_changed: bool,
}

/// In URL order.
pub(super) fn formerly_indexed(
    run: &Run,
    graph: &Graph<'_>,
    sites: &[Site],
    settings: &Settings,
) -> Result<Vec<FormerPage>> {
    let with_site = |(url, source, has_changed): (String, String, bool)| {
        let page = |site, url| FormerPage {
            site,
            url,
            has_changed,
        };
        if let Some(id) = graph.links.find(&url) {
            return Some(page(graph.links[id].site, graph.links[id].url.clone()));
        }
        let url = Url::parse(&url).ok()?;
        let by_name = || sites.iter().position(|site| site.name == source);
        let site = graph.home(&url).or_else(by_name)?;
        (!settings.resting.contains(&source)).then(|| page(site, url))
    };
    let indexed = run.indexed_links()?;
    Ok(indexed.into_iter().filter_map(with_site).collect())
}

/// Owners take links away when they remove or move pages, so only asking shows a 410, or a redirect
/// to a new page. Asking goes on for as long as it finds either.
pub(super) fn probe(
    walk: &mut Walk<'_>,
    frontier: &mut Frontier<'_>,
    formerly_indexed: &[FormerPage],
) -> Result<()> {
    let mut unlinked: BTreeMap<usize, Vec<&Url>> = BTreeMap::new();
    for FormerPage { site, url, .. } in formerly_indexed {
        let graph = &frontier.graph;
        let is_wanted = || graph.home(url).is_some() && graph.admits(*site, url);
        if graph.links.find(url.as_str()).is_none() && is_wanted() {
            unlinked.entry(*site).or_default().push(url);
        }
    }
    for (site, urls) in unlinked {
        for batch in urls.chunks(PROBES_AT_ONCE) {
            let add = |&url: &&Url| frontier.graph.add_root(url.clone(), site, Role::Probe);
            let ids: Vec<_> = batch.iter().map(add).collect();
            walk.run(frontier)?;
            let links = &frontier.graph.links;
            let is_new_page =
                |id: usize| links[id].is_page() && !walk.cache.ledger.entries[id].known.indexed;
            let was_meant = |id: usize| {
                links[id].status == Some(410) || links.destination(id).is_some_and(is_new_page)
            };
            if !ids.into_iter().any(was_meant) {
                break;
            }
        }
    }
    Ok(())
}
