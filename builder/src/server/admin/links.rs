//! Lists the crawl's links, shows one, and acts on one or many.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use timra_crawler::{LinkQuery, LinkRecord};
use timra_reader::{Page, SiteProfile};

use super::outcome;
use super::refusal::Refusal;
use super::state::{Admin, Crawl};
use crate::config::edit::{self, Edit};
use crate::config::tables;
use crate::config::{self, Config, Pattern};

/// The most links in one answer.
const PAGE_LIMIT: u32 = 200;
/// The most links to exclude at once. Each is a line of the config file.
const EXCLUDE_LIMIT: usize = 500;
/// The most bytes of a document's text to send.
const TEXT_LIMIT: usize = 100_000;

#[derive(Deserialize)]
pub struct One {
    id: i64,
}

#[derive(Deserialize)]
pub struct Change {
    action: Action,
    /// The chosen links, unless `query` stands for all that match it.
    #[serde(default)]
    ids: Vec<i64>,
    query: Option<LinkQuery>,
    /// The matches of `query` that are not chosen.
    #[serde(default)]
    except: HashSet<i64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Exclude,
    #[serde(untagged)]
    InStore(timra_crawler::Edit),
}

pub fn list(admin: &Admin, mut query: LinkQuery) -> Result<Value> {
    let Some(crawl) = admin.crawl()? else {
        return Ok(json!({ "links": [], "total": 0, "reasons": {} }));
    };
    query.limit = Some(query.limit.unwrap_or(PAGE_LIMIT).min(PAGE_LIMIT));
    let (links, total) = crawl.store.links_of(crawl.shown.as_deref(), &query)?;
    let links: Vec<_> = links
        .into_iter()
        .map(|it| as_published(it, &crawl))
        .collect();
    let reasons = crawl.store.counts_of(crawl.shown.as_deref())?.reasons;
    Ok(json!({ "links": links, "total": total, "reasons": reasons }))
}

/// The store knows what the last crawl gave, but a later build may have left its source out.
fn as_published(mut link: LinkRecord, crawl: &Crawl) -> LinkRecord {
    link.indexed &= (crawl.indexed.as_ref()).is_none_or(|it| it.contains(&link.source));
    link
}

pub fn one(admin: &Admin, One { id }: One) -> Result<Value> {
    let crawl = admin.crawl()?.ok_or(Refusal::new("link-gone"))?;
    let store = &crawl.store;
    let link = as_published(store.link(id)?.ok_or(Refusal::new("link-gone"))?, &crawl);
    // A page that another release stored does not decode, until the next build reads it again.
    let page = (store.form(id)?).and_then(|form| postcard::from_bytes::<Page>(&form).ok());
    Ok(json!({
        "link": link,
        "referrers": store.referrers(id)?,
        "text": page.map(|page| extracted_text(&page)),
    }))
}

fn extracted_text(page: &Page) -> Value {
    let document = SiteProfile::default().document(page);
    let mut room = TEXT_LIMIT;
    let mut blocks = Vec::new();
    for section in &document.sections {
        let paragraphs = section.paragraphs.iter().map(|it| (&it.text, false));
        for (text, is_heading) in [(&section.heading, true)].into_iter().chain(paragraphs) {
            let shown = &text[..text.floor_char_boundary(room)];
            room = room.saturating_sub(text.len());
            if !shown.is_empty() {
                blocks.push(json!({ "text": shown, "isHeading": is_heading }));
            }
        }
    }
    json!({ "title": document.title, "blocks": blocks, "isCut": room == 0 })
}

pub fn edit(admin: &Admin, change: Change) -> Result<Value> {
    let Crawl { store, shown, .. } = admin.crawl()?.ok_or(Refusal::new("link-gone"))?;
    let mut links = match &change.query {
        Some(query) => store.links_of(shown.as_deref(), query)?.0,
        None => Vec::new(),
    };
    links.retain(|link| !change.except.contains(&link.id));
    for &id in &change.ids {
        links.extend(store.link(id)?);
    }
    let changed = match change.action {
        Action::Exclude => exclude(admin, &links)?,
        Action::InStore(edit) => {
            let ids: Vec<i64> = links.iter().map(|link| link.id).collect();
            let changed = store.edit(edit, &ids)?;
            if changed > 0 {
                outcome::note_edited_links(&admin.config()?)?;
            }
            changed
        }
    };
    Ok(json!({ "changed": changed }))
}

/// Adds a pattern for each link to the `noindex` of its source, so that the pages behind it stay.
fn exclude(admin: &Admin, links: &[LinkRecord]) -> Result<usize> {
    ensure!(
        links.len() <= EXCLUDE_LIMIT,
        Refusal::of_setting("too-many-links", "", EXCLUDE_LIMIT)
    );
    let text = config::read_text(&admin.config_file)?;
    let config = Config::parse(&text, &admin.config_file)?;
    let tables = tables::read_sources(&text)?;

    let mut patterns: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
    for link in links {
        let source = config.sources.iter().find(|it| it.name == link.source);
        let source = source.ok_or_else(|| Refusal::of_setting("source-gone", "", &link.source))?;
        let pattern = Pattern::text_for_only(&link.url);
        patterns.entry(source.id).or_default().push(pattern.into());
    }
    let append = |(source, patterns)| Edit::append(&tables[source], "noindex", patterns);
    let edits: Vec<Edit> = patterns.into_iter().map(append).collect();
    edit::apply(&admin.config_file, &edits)?;
    Ok(links.len())
}
