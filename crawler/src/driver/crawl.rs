//! One crawl, from its settings to its harvest.

use std::path::Path;
use std::sync::{Arc, Mutex};

use url::Url;

use super::harvest::{self, Harvest};
use super::walk::Walk;
use super::{diagnosis, resume, starts, unlinked};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::frontier::Frontier;
use crate::reading::Reader;
use crate::settings::{Mode, Settings, Site};

/// Crawls `sites` with the store in `folder`. Blocks, so must not be called from an async task.
pub fn crawl(
    folder: &Path,
    sites: &[Site],
    settings: &Settings,
    reader: Arc<dyn Reader>,
    control: &Control,
) -> Result<Harvest> {
    sites.iter().try_for_each(|site| check(site, settings))?;
    let patterns = |site: usize, url: &Url| reader.admits(site, url);
    let new_frontier = || Frontier::new(sites, settings, &patterns);
    let mut walk = Walk::new(folder, sites, settings, reader.clone(), control)?;
    if !settings.offline && walk.cache.ledger.run.begin()? {
        walk.meter.summary.resumed = true;
        resume::vet_saved_answers(&mut walk, new_frontier(), sites, settings)?;
    }

    let mut frontier = new_frontier();
    (frontier.named_sitemaps).extend(walk.cache.ledger.run.named_sitemaps()?);
    frontier.graph.seed();
    walk.run(&mut frontier)?;
    frontier.graph.links.report_loops();
    let run = &walk.cache.ledger.run;
    let formerly_indexed = unlinked::formerly_indexed(run, &frontier.graph, sites, settings)?;
    if !settings.offline {
        unlinked::probe(&mut walk, &mut frontier, &formerly_indexed)?;
    }
    walk.checkpoint(&mut frontier)?;

    let graph = frontier.graph;
    let advice = |site| starts::advice(&graph, site, &sites[site], walk.cache.credentials(site));
    let mut warnings: Vec<_> = (0..sites.len()).filter_map(advice).collect();
    for (number, site) in sites.iter().enumerate() {
        warnings.extend(diagnosis::of_short_crawl(&graph, number, site));
    }
    Ok(Harvest {
        summary: walk.meter.summary,
        left_out: harvest::left_out(&graph.links),
        failed_starts: starts::failures(&graph, &walk.cache.ledger, settings)?,
        formerly_indexed,
        warnings,
        links: graph.links,
        named_sitemaps: frontier.named_sitemaps,
        settings: settings.clone(),
        ledger: Mutex::new(walk.cache.ledger),
    })
}

fn check(site: &Site, settings: &Settings) -> Result<()> {
    let has_login = |url: &Url| !url.username().is_empty() || url.password().is_some();
    let problem = if site.seeds().any(has_login) {
        "its URL holds a login; send an Authorization header from the environment instead"
    } else if settings.offline && settings.mode == Mode::Batch {
        "a batch crawl keeps no pages to rebuild from; drop --offline, or set mode = \"incremental\""
    } else {
        return Ok(());
    };
    Err(Error::Setting {
        site: site.name.clone(),
        problem: problem.into(),
    })
}
