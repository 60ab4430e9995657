//! Choosing which answers of an interrupted crawl to believe.
//!
//! Crawls are often stopped because the site has gone wrong, so the last answers before a break may
//! be a maintenance page. An answer is believed if it has the text of the accepted one. With none
//! to compare, answers are fetched again from the newest back, until a run of them are as saved.
//! The walk asks again about all that are not believed.

use std::collections::BTreeMap;

use foldhash::HashMap;
use url::{Position, Url};

use super::cache::Cache;
use super::walk::Walk;
use crate::error::Result;
use crate::frontier::{Frontier, Role};
use crate::reading::Digest;
use crate::settings::{Settings, Site};

/// A run is this much longer than the requests in flight, which may be answered in any order.
const RUN_MARGIN: usize = 4;

/// A saved page that no accepted crawl has seen.
struct NewPage {
    row: i64,
    site: usize,
    url: Url,
    fingerprint: u64,
}

/// Fills [`Cache::vetted`]. `frontier` is a fresh one, which paces the requests.
pub(super) fn vet_saved_answers(
    walk: &mut Walk<'_>,
    mut frontier: Frontier<'_>,
    sites: &[Site],
    settings: &Settings,
) -> Result<()> {
    let run_length = settings.concurrency + RUN_MARGIN;
    for mut pages in new_pages(&mut walk.cache, sites)? {
        pages.retain(|page| frontier.graph.admits(page.site, &page.url));
        let mut rest = pages.as_slice();
        while rest.len() > run_length {
            let (run, older) = rest.split_at(run_length);
            let add =
                |it: &NewPage| (frontier.graph).add_root(it.url.clone(), it.site, Role::Recheck);
            let ids: Vec<_> = run.iter().map(add).collect();
            walk.run(&mut frontier)?;
            let mut pairs = ids.into_iter().zip(run);
            if pairs
                .all(|(id, saved)| frontier.graph.links[id].fingerprint == Some(saved.fingerprint))
            {
                walk.cache.vetted.extend(older.iter().map(|page| page.row));
                break;
            }
            rest = older;
        }
    }
    // The crawl's own frontier numbers its links afresh.
    walk.cache.ledger.entries.clear();
    Ok(())
}

/// Believes the saved answers that agree with accepted ones. Gives those that have none, newest
/// first, in a list for each origin and each stretch between breaks.
fn new_pages(cache: &mut Cache<'_>, sites: &[Site]) -> Result<Vec<Vec<NewPage>>> {
    let mut lists: BTreeMap<(u32, String), Vec<NewPage>> = BTreeMap::new();
    let mut copies: HashMap<u64, usize> = HashMap::default();
    let run = &cache.ledger.run;
    for saved in run.saved_answers()? {
        let Some(site) = sites.iter().position(|site| site.name == saved.source) else {
            continue;
        };
        let key = cache.reader_key(site, Role::Page);
        let fingerprint = |document| -> Result<Option<u64>> {
            Ok(match run.digest(document, key)? {
                Some(Digest::Page(outline)) => outline.fingerprint,
                _ => None,
            })
        };
        let Some(accepted) = run.response(saved.link, false)? else {
            if let (Some(fingerprint), Ok(url)) =
                (fingerprint(saved.document)?, Url::parse(&saved.url))
            {
                *copies.entry(fingerprint).or_default() += 1;
                let list = lists.entry((saved.breaks, url[..Position::BeforePath].to_owned()));
                list.or_default().push(NewPage {
                    row: saved.link,
                    site,
                    url,
                    fingerprint,
                });
            }
            continue;
        };
        let is_same = match accepted.document {
            Some(before) if before == saved.document => true,
            Some(before) => {
                let text = fingerprint(before)?;
                text.is_some() && text == fingerprint(saved.document)?
            }
            None => false,
        };
        if is_same {
            cache.vetted.insert(saved.link);
        }
    }
    // One text at many addresses may be the maintenance page of only a part of the site.
    for list in lists.values_mut() {
        list.retain(|page| copies[&page.fingerprint] == 1);
    }
    Ok(lists.into_values().collect())
}
