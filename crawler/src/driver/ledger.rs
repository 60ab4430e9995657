//! Keeping the store's links in step with the frontier's.

use crate::error::Result;
use crate::frontier::{LinkId, Links, Role};
use crate::settings::Site;
use crate::store::{Known, LinkRow, Run};

/// What the store has for one link of the frontier.
#[derive(Default)]
pub(super) struct Entry {
    pub known: Known,
    /// Whether a response, new or stored, stands for it.
    pub has_response: bool,
    pub document: Option<i64>,
    /// Whether a 304 named another version than the stored one.
    pub is_outdated: bool,
}

pub(super) struct Ledger {
    pub run: Run,
    /// By [`LinkId`].
    pub entries: Vec<Entry>,
    site_names: Vec<String>,
}

impl Ledger {
    pub fn new(run: Run, sites: &[Site]) -> Self {
        Self {
            run,
            entries: Vec::new(),
            site_names: sites.iter().map(|site| site.name.clone()).collect(),
        }
    }

    pub fn row(&self, id: LinkId) -> i64 {
        self.entries[id].known.row
    }

    /// Gives an entry to each link that has none yet.
    pub fn enter(&mut self, links: &Links) -> Result<()> {
        for id in self.entries.len()..links.ids().end {
            self.entries.push(Entry {
                known: self.run.recognize(links[id].url.as_str())?,
                ..Entry::default()
            });
        }
        Ok(())
    }

    /// Writes the links that changed.
    pub fn save(&mut self, links: &mut Links) -> Result<()> {
        self.enter(links)?;
        for id in links.take_changed() {
            let link = &links[id];
            // Its row keeps what the interrupted crawl learned of the way to it.
            if link.role == Role::Recheck {
                continue;
            }
            self.run.save_link(&LinkRow {
                known: self.entries[id].known,
                url: link.url.as_str(),
                source: &self.site_names[link.site],
                state: link.state(),
                status: link.status,
                reason: link.reason,
                detail: &link.detail,
                depth: link.distance.depth,
                in_links: link.in_links,
                referrers: link.referrers.iter().map(|&from| self.row(from)).collect(),
                is_seed: link.is_start && link.distance.redirects == 0,
            })?;
        }
        Ok(())
    }
}
