//! Questions about links, for reports and the admin page.

use std::collections::BTreeMap;
use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use timra_address::Credentials;

use super::database::Store;
use super::lock::Lock;
use crate::error::Result;
use crate::reason::{Reason, State};

/// Which links to list. Every field that is set must match.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct LinkQuery {
    /// Their queue.
    pub state: Option<State>,
    /// Why they are not in the index.
    pub reason: Option<Reason>,
    /// Their HTTP status.
    pub status: Option<u16>,
    /// The name of their source.
    pub source: Option<String>,
    /// Text in their URL, in either case. Letters outside ASCII may be typed as they are.
    pub text: Option<String>,
    /// Whether they are in the index.
    pub indexed: Option<bool>,
    /// How many matches to pass over, in URL order.
    pub offset: u32,
    /// The most to list.
    pub limit: Option<u32>,
}

/// One link. Its text comes from the web, and must be shown as text.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LinkRecord {
    /// Names it in other calls. It stays the same from run to run.
    pub id: i64,
    /// Where it is fetched from.
    pub url: String,
    /// The name of its source.
    pub source: String,
    /// Its queue.
    pub state: State,
    /// The HTTP status of its last answer.
    pub status: Option<u16>,
    /// Why it is not simply a page in the index.
    pub reason: Option<Reason>,
    /// More about the reason. May be empty.
    pub detail: String,
    /// Whether the last accepted crawl gave it to the index.
    pub indexed: bool,
    /// How many links it is from a start URL.
    pub depth: u32,
    /// How many pages, sitemaps and redirects lead to it.
    pub in_links: u32,
    /// The one by which it was found. A start URL has none.
    pub referrer: Option<String>,
    /// The bytes in its stored document.
    pub size: Option<u32>,
    /// When its server last confirmed it, in Unix seconds.
    pub checked_at: Option<i64>,
    /// When it was first seen as it is now, in Unix seconds.
    pub changed_at: Option<i64>,
}

/// How many links there are of each kind. Kinds with none are absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    /// By queue.
    pub states: BTreeMap<State, u32>,
    /// By why they are not simply pages in the index.
    pub reasons: BTreeMap<Reason, u32>,
}

const MATCHING: &str = "FROM links WHERE (?1 IS NULL OR state = ?1) AND (?2 IS NULL OR reason = ?2)
    AND (?3 IS NULL OR status = ?3) AND (?4 IS NULL OR source = ?4)
    AND (?5 IS NULL OR url LIKE ?5 ESCAPE '\\') AND (?6 IS NULL OR in_index = ?6)
    AND (?7 IS NULL OR source IN (SELECT value FROM json_each(?7)))";

const RECORDS: &str = "SELECT l.id, l.url, l.source, l.state, l.status, l.reason, l.detail,
        l.in_index, l.depth, l.in_links, referrer.url, d.size, r.checked_at, r.changed_at
    FROM links l
    LEFT JOIN links referrer ON referrer.id = l.referrer
    LEFT JOIN responses r
        ON r.link = l.id AND r.pending = (SELECT max(pending) FROM responses WHERE link = l.id)
    LEFT JOIN documents d ON d.id = r.document";

impl Store {
    /// The matching links in URL order, and how many match in all.
    pub fn links(&self, query: &LinkQuery) -> Result<(Vec<LinkRecord>, u32)> {
        self.links_of(None, query)
    }

    /// The same among the links of `sources`, if any are named.
    pub fn links_of(
        &self,
        sources: Option<&[String]>,
        query: &LinkQuery,
    ) -> Result<(Vec<LinkRecord>, u32)> {
        let values = params![
            query.state.map(State::name),
            query.reason.map(Reason::name),
            query.status,
            query.source,
            query.text.as_deref().map(containing),
            query.indexed,
            sources.map(json_array),
            query.limit.map_or(-1, i64::from),
            query.offset,
        ];
        let page = format!("SELECT id {MATCHING} ORDER BY url LIMIT ?8 OFFSET ?9");
        let sql = format!("{RECORDS} WHERE l.id IN ({page}) ORDER BY l.url");
        let records = self.all(&sql, values, record)?;
        let sql = format!("SELECT count(*) {MATCHING}");
        let total = self.one(&sql, &values[..7], |row| row.get(0))?;
        Ok((records, total.unwrap_or(0)))
    }

    /// The link with this id.
    pub fn link(&self, id: i64) -> Result<Option<LinkRecord>> {
        self.one(&format!("{RECORDS} WHERE l.id = ?"), [id], record)
    }

    /// The URLs of the first twenty pages, sitemaps and redirects found to lead to a link.
    pub fn referrers(&self, id: i64) -> Result<Vec<String>> {
        let sql = "SELECT referrer.url FROM links l, json_each(l.referrers) listed
            JOIN links referrer ON referrer.id = listed.value WHERE l.id = ? ORDER BY listed.key";
        self.all(sql, [id], |row| row.get(0))
    }

    /// The [`Reading::form`](crate::Reading::form) of a link's stored page, perhaps by an older reader.
    pub fn form(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let Some(document) = self.response(id, true)?.and_then(|it| it.document) else {
            return Ok(None);
        };
        let form = self.packed_form(document)?.open(&self.folder)?;
        Ok(Some(form).filter(|form| !form.is_empty()))
    }

    /// How many links there are in each state and for each reason.
    pub fn counts(&self) -> Result<Counts> {
        self.counts_of(None)
    }

    /// The same among the links of `sources`, if any are named.
    pub fn counts_of(&self, sources: Option<&[String]>) -> Result<Counts> {
        let sql = "SELECT state, reason, count(*) FROM links
            WHERE ?1 IS NULL OR source IN (SELECT value FROM json_each(?1)) GROUP BY state, reason";
        let mut counts = Counts::default();
        let groups: Vec<(State, Option<Reason>, u32)> =
            self.all(sql, [sources.map(json_array)], |row| row.try_into())?;
        for (state, reason, count) in groups {
            *counts.states.entry(state).or_default() += count;
            if let Some(reason) = reason {
                *counts.reasons.entry(reason).or_default() += count;
            }
        }
        Ok(counts)
    }

    /// Whether it holds an answer to a request with headers, accepted or not, or a start URL with
    /// a credential. Links outlast their answers, so those of `private_sources` count too.
    pub fn holds_private_pages(&self, private_sources: &[&str]) -> Result<bool> {
        let sql = "SELECT 1 FROM responses WHERE private LIMIT 1";
        let has_answer = self.one(sql, [], |_| Ok(()))?.is_some();
        let sql = "SELECT DISTINCT source FROM links";
        let sources: Vec<String> = self.all(sql, [], |row| row.get(0))?;
        let sql = "SELECT url FROM links WHERE referrer IS NULL AND instr(url, '?')";
        let starts: Vec<String> = self.all(sql, [], |row| row.get(0))?;
        let mut starts = starts.iter().filter_map(|url| url.parse().ok());
        Ok(has_answer
            || sources.iter().any(|it| private_sources.contains(&&**it))
            || starts.any(|url| !Credentials::of(&url).is_empty()))
    }

    /// Erases what deleted rows left in the file's free space and in its log, and says whether
    /// the files are then free of [private pages](Self::holds_private_pages).
    pub fn scrub(&self, private_sources: &[&str]) -> Result<bool> {
        let _lock = Lock::take(&self.folder)?;
        if self.holds_private_pages(private_sources)? {
            return Ok(false);
        }
        self.script("VACUUM")?;
        // A reader can keep the log from being emptied.
        let is_busy = self.one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        Ok(is_busy == Some(false))
    }
}

fn json_array(names: &[String]) -> String {
    serde_json::Value::from(names).to_string()
}

/// A `LIKE` pattern for the URLs that hold `text`.
fn containing(text: &str) -> String {
    let mut pattern = String::from("%");
    for byte in text.trim().bytes() {
        match byte {
            b'%' | b'_' | b'\\' => pattern.extend(['\\', char::from(byte)]),
            b'!'..=b'~' => pattern.push(char::from(byte)),
            _ => pattern.push_str(&format!("\\%{byte:02X}")),
        }
    }
    pattern + "%"
}

fn record(row: &Row<'_>) -> rusqlite::Result<LinkRecord> {
    Ok(LinkRecord {
        id: row.get(0)?,
        url: row.get(1)?,
        source: row.get(2)?,
        state: row.get(3)?,
        status: row.get(4)?,
        reason: row.get(5)?,
        detail: row.get(6)?,
        indexed: row.get(7)?,
        depth: row.get(8)?,
        in_links: row.get(9)?,
        referrer: row.get(10)?,
        size: row.get(11)?,
        checked_at: row.get(12)?,
        changed_at: row.get(13)?,
    })
}

fn named<T: FromStr<Err = String>>(value: ValueRef<'_>) -> FromSqlResult<T> {
    let parsed = value.as_str()?.parse();
    parsed.map_err(|problem: String| FromSqlError::Other(problem.into()))
}

impl FromSql for State {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        named(value)
    }
}

impl FromSql for Reason {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        named(value)
    }
}
