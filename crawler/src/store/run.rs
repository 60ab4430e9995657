//! One crawl's hold on the store: from the lock to the acceptance or rejection of what it fetched.
//!
//! Writes gather in a transaction that is always open, so a kill loses only those since the last
//! [`Run::checkpoint`].

use std::ops::Deref;
use std::path::Path;

use rusqlite::params;

use super::database::{Store, storage};
use super::lock::Lock;
use crate::error::Result;
use crate::reason::{Reason, State};
use crate::response;

/// After a longer break, a crawl asks again about what it had fetched: a page may have been taken
/// down since.
const LONGEST_BREAK_SECONDS: i64 = 3600;

pub(super) const DROP_UNUSED: &str = "
    DELETE FROM responses WHERE link NOT IN (SELECT id FROM links);
    DELETE FROM documents
        WHERE id NOT IN (SELECT document FROM responses WHERE document IS NOT NULL);";

pub(super) const REQUEUE_RUNNING: &str =
    "UPDATE links SET state = 'waiting' WHERE state = 'running'";

pub(crate) struct Run {
    store: Store,
    number: i64,
    next_link: i64,
    /// When the crawl began, or took up its work again after a long break.
    opened_at: i64,
    _lock: Lock,
}

/// What earlier crawls knew of a link.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    pub row: i64,
    pub is_new: bool,
    pub failing_since: Option<i64>,
    pub indexed: bool,
    pub was_unreadable: bool,
}

/// A link as this crawl sees it.
pub(crate) struct LinkRow<'a> {
    pub known: Known,
    pub url: &'a str,
    pub source: &'a str,
    pub state: State,
    pub status: Option<u16>,
    pub reason: Option<Reason>,
    pub detail: &'a str,
    pub depth: u32,
    pub in_links: u32,
    pub referrers: Vec<i64>,
    /// Whether the settings name it, so that no link was needed to find it.
    pub is_seed: bool,
}

/// A document that an interrupted crawl fetched by following a link.
pub(crate) struct SavedAnswer {
    pub link: i64,
    pub url: String,
    pub source: String,
    pub document: i64,
    /// How often the crawl had been interrupted before it stored the document.
    pub breaks: u32,
}

impl Deref for Run {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Run {
    /// Locks the store in `folder`, making it if there is none, and checks it.
    pub fn new(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(|error| storage(folder, error))?;
        let lock = Lock::take(folder)?;
        let store = match Store::open(folder)? {
            Some(store) => store,
            None => Store::create(folder)?,
        };
        store.check()?;
        let sql = "SELECT coalesce(max(id), 0) + 1 FROM links";
        let next_link = store.one(sql, [], |row| row.get(0))?.unwrap_or(1);
        store.script("BEGIN")?;
        let mut run = Self {
            store,
            number: 0,
            next_link,
            opened_at: 0,
            _lock: lock,
        };
        run.number = run.meta("run")?.unwrap_or(0) + 1;
        Ok(run)
    }

    /// Marks the crawl as unfinished, and says whether it carries on from one that was.
    pub fn begin(&mut self) -> Result<bool> {
        let now = response::now();
        self.script(REQUEUE_RUNNING)?;
        let sql = "SELECT coalesce(max(checked_at), 0) FROM responses WHERE pending";
        let last_answer: i64 = self.one(sql, [], |row| row.get(0))?.unwrap_or(0);
        let is_recent = (now - LONGEST_BREAK_SECONDS..=now).contains(&last_answer);
        let unfinished = self.meta("opened_at")?.filter(|_| is_recent);
        self.opened_at = unfinished.unwrap_or(now);
        self.set_meta("run", self.number)?;
        self.set_meta("opened_at", self.opened_at)?;
        if unfinished.is_some() {
            let sql = "REPLACE INTO meta SELECT 'break ' || ?, coalesce(max(id), 0) FROM documents";
            self.execute(sql, [self.number])?;
        }
        Ok(unfinished.is_some())
    }

    /// The plain pages that the unfinished crawl has saved since its last long break, newest first.
    pub fn saved_answers(&self) -> Result<Vec<SavedAnswer>> {
        let sql = "SELECT l.id, l.url, l.source, r.document,
                (SELECT count(*) FROM meta WHERE key GLOB 'break *' AND value < r.document)
            FROM responses r JOIN links l ON l.id = r.link
            WHERE r.pending AND r.status = 200 AND r.robots_tag IS NULL AND r.checked_at >= ?
                AND l.referrer IS NOT NULL AND l.reason IS NOT ?
            ORDER BY r.document DESC";
        self.all(sql, (self.opened_at, Reason::Sitemap.name()), |row| {
            Ok(SavedAnswer {
                link: row.get(0)?,
                url: row.get(1)?,
                source: row.get(2)?,
                document: row.get(3)?,
                breaks: row.get(4)?,
            })
        })
    }

    pub fn discard_pending(&self, link: i64) -> Result<()> {
        let sql = "DELETE FROM responses WHERE link = ? AND pending";
        self.execute(sql, [link]).map(drop)
    }

    pub fn checkpoint(&self) -> Result<()> {
        self.script("COMMIT; BEGIN")
    }

    /// Makes this crawl's links and responses the store's own, and drops the links that it did not
    /// meet, but for those of `resting` sites. `unused` are the links whose responses no longer hold.
    pub fn accept(&self, unused: impl Iterator<Item = i64>, resting: &[String]) -> Result<()> {
        for link in unused {
            self.execute("DELETE FROM responses WHERE link = ?", [link])?;
        }
        for source in resting {
            // What an interrupted crawl fetched for a resting site was never judged.
            let sql = "DELETE FROM responses
                WHERE pending AND link IN (SELECT id FROM links WHERE source = ?)";
            self.execute(sql, [source])?;
            self.execute(
                "UPDATE links SET run = ? WHERE source = ?",
                (self.number, source),
            )?;
        }
        self.execute("DELETE FROM links WHERE run != ?", [self.number])?;
        self.script("UPDATE OR REPLACE responses SET pending = 0 WHERE pending")?;
        self.end()
    }

    /// Forgets what this crawl fetched, so that the next one does not resume from it.
    pub fn reject(&self) -> Result<()> {
        self.script("DELETE FROM responses WHERE pending")?;
        self.end()
    }

    fn end(&self) -> Result<()> {
        self.script(DROP_UNUSED)?;
        self.script("DELETE FROM meta WHERE key = 'opened_at' OR key GLOB 'break *'")?;
        self.checkpoint()
    }

    /// Deletes every document, and the free pages that would still hold its bytes.
    pub fn erase_content(&self) -> Result<()> {
        self.script("DELETE FROM responses; DELETE FROM documents")?;
        self.script("COMMIT; VACUUM; PRAGMA wal_checkpoint(TRUNCATE); BEGIN")
    }

    fn meta(&self, key: &str) -> Result<Option<i64>> {
        self.one("SELECT value FROM meta WHERE key = ?", [key], |row| {
            row.get(0)
        })
    }

    fn set_meta(&self, key: &str, value: i64) -> Result<()> {
        let sql = "REPLACE INTO meta VALUES (?, ?)";
        self.execute(sql, (key, value)).map(drop)
    }

    /// Finds the row of `url`, or sets one aside for it.
    pub fn recognize(&mut self, url: &str) -> Result<Known> {
        let sql = "SELECT id, failing_since, in_index, reason IS ? FROM links WHERE url = ?";
        let known = self.one(sql, [Reason::Unreadable.name(), url], |row| {
            Ok(Known {
                row: row.get(0)?,
                is_new: false,
                failing_since: row.get(1)?,
                indexed: row.get(2)?,
                was_unreadable: row.get(3)?,
            })
        })?;
        Ok(known.unwrap_or_else(|| {
            self.next_link += 1;
            Known {
                row: self.next_link - 1,
                is_new: true,
                ..Known::default()
            }
        }))
    }

    pub fn save_link(&self, link: &LinkRow<'_>) -> Result<()> {
        let values = params![
            link.known.row,
            link.url,
            link.source,
            link.state.name(),
            link.status,
            link.reason.map(Reason::name),
            link.detail,
            link.depth,
            link.in_links,
            link.referrers.first().filter(|_| !link.is_seed),
            format!("{:?}", link.referrers),
            link.known.failing_since,
            link.known.indexed,
            self.number,
        ];
        let sql =
            "INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
            ON CONFLICT (id) DO UPDATE SET (source, state, status, reason, detail, depth, in_links,
                referrer, referrers, failing_since, in_index, run)
            = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)";
        self.execute(sql, values).map(drop)
    }

    /// The URL and source of each page that the last accepted crawl gave to the index, and
    /// whether its pending answer has another body.
    pub fn indexed_links(&self) -> Result<Vec<(String, String, bool)>> {
        let sql = "SELECT url, source, (
                SELECT count(DISTINCT hash) > 1 FROM responses
                JOIN documents ON documents.id = document WHERE link = links.id)
            FROM links WHERE in_index ORDER BY url";
        self.all(sql, [], |row| row.try_into())
    }

    /// Each origin, with the sitemaps that its robots.txt named in the last accepted crawl.
    pub fn named_sitemaps(&self) -> Result<Vec<(String, Vec<String>)>> {
        self.all("SELECT origin, sitemaps FROM robots", [], |row| {
            let lines: String = row.get(1)?;
            Ok((row.get(0)?, lines.lines().map(str::to_owned).collect()))
        })
    }

    pub fn save_named_sitemaps(&self, origin: &str, sitemaps: &[String]) -> Result<()> {
        let sql = "REPLACE INTO robots VALUES (?, ?)";
        self.execute(sql, (origin, sitemaps.join("\n"))).map(drop)
    }
}
