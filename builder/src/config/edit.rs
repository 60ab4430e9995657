//! Changes a config file for `timra sources` and the admin page, keeping its comments and order.

mod list;
mod text;

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::load::read_text;
use super::mistake::Mistake;
use super::model::Config;
use super::paths::resolved;
use super::tables::{self, Kind, Table, TableId, Values};
use crate::publish::holds_index;

/// One change. In `values`, a key may be dotted, and `null` removes a setting.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Edit {
    Add { kind: Kind, values: Values },
    Set { table: TableId, values: Values },
    Remove { table: TableId },
}

/// The table that an edit names is no longer in the file as it was.
#[derive(Debug)]
pub struct Conflict;

impl std::fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the config file changed meanwhile, so nothing was saved; try again")
    }
}

impl std::error::Error for Conflict {}

/// Makes all of `edits` in the file at `path`, or none. The error may be a [`Conflict`], or a
/// [`Mistake`] that the file would have had.
pub fn apply(path: &Path, edits: &[Edit]) -> Result<()> {
    apply_if(path, edits, |_, _| Ok(()))
}

/// As [`apply`], if `approve` accepts the change. It is given the config before, unless that had a
/// mistake, and the config after.
pub fn apply_if(
    path: &Path,
    edits: &[Edit],
    approve: impl FnOnce(Option<&Config>, &Config) -> Result<()>,
) -> Result<()> {
    let before = read_text(path)?;
    let mut text = before.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let former = Config::parse(&text, path).ok();
    for edit in edits {
        text = edit.apply_to(&text)?;
    }
    let config = Config::parse(&text, path)?;
    approve(former.as_ref(), &config)?;
    if let Some(former) = former.filter(|former| former.out.is_none())
        && let Some(edit) = Edit::keep_out(&text, &config, &former.out_dir())?
    {
        text = edit.apply_to(&text)?;
    }
    if before.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if before.starts_with('\u{feff}') {
        text.insert(0, '\u{feff}');
    }
    replace(path, &before, &text)
}

impl Edit {
    /// Adds `items` to the list `key` of `table`, which may be absent or written as one string.
    pub fn append(table: &Table, key: &str, items: impl IntoIterator<Item = Value>) -> Self {
        let mut list = match table.values.get(key) {
            Some(Value::Array(list)) => list.clone(),
            single => single.into_iter().cloned().collect(),
        };
        for item in items {
            if !list.contains(&item) {
                list.push(item);
            }
        }
        Self::Set {
            table: table.id.clone(),
            values: Values::from_iter([(key.to_owned(), list.into())]),
        }
    }

    /// The default output folder depends on the sources. If it has moved away from the index in
    /// `former`, which the owner publishes, this names that folder in `text`.
    pub fn keep_out(text: &str, config: &Config, former: &Path) -> Result<Option<Self>> {
        let former = resolved(former);
        if config.out.is_some() || resolved(&config.out_dir()) == former || !holds_index(&former) {
            return Ok(None);
        }
        let out = former
            .strip_prefix(resolved(&config.home))
            .unwrap_or(&former);
        let out = out
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
        let top = tables::read(text)?
            .into_iter()
            .find(|it| it.id.kind == Kind::Top);
        Ok(top.map(|top| Self::Set {
            table: top.id,
            values: Values::from_iter([("out".to_owned(), out.into())]),
        }))
    }

    fn apply_to(&self, text: &str) -> Result<String> {
        let find = |id: &TableId| -> Result<Table> {
            let found = tables::read(text)?.into_iter().find(|it| it.id == *id);
            Ok(found.ok_or(Conflict)?)
        };
        match self {
            Self::Add { kind, values } => {
                ensure!(kind.repeats(), "a file has only one such table");
                let text = text::add_to_list(text, kind.key())?;
                let tables = tables::read(&text)?;
                let added = tables.iter().rfind(|it| it.id.kind == *kind);
                set_all(text, added.ok_or(Conflict)?, values)
            }
            Self::Set { table, values } => {
                let table = find(table)?;
                let is_absent = !tables::to_json(text)?.contains_key(table.id.kind.key());
                let text = match table.id.kind {
                    Kind::Crawl if is_absent => text::add_heading(text, "[crawl]"),
                    _ => text.to_owned(),
                };
                set_all(text, &table, values)
            }
            Self::Remove { table } => text::remove(text, &find(table)?.path()),
        }
    }
}

fn set_all(mut text: String, table: &Table, values: &Values) -> Result<String> {
    // What names a table goes above its options.
    let leading = [
        "name", "url", "sitemap", "folder", "records", "warc", "query", "path", "title",
    ];
    let mut values: Vec<_> = values.iter().collect();
    values.sort_by_key(|(key, _)| {
        leading
            .iter()
            .position(|it| it == key)
            .unwrap_or(usize::MAX)
    });
    for (key, value) in values {
        let mut path = table.path();
        path.extend(key.split('.').map(String::from));
        text = match value {
            Value::Null => text::remove(&text, &path)?,
            value => text::set(&text, &path, value)?,
        };
    }
    Ok(text)
}

/// Replaces the file in one step, unless it no longer holds `before`.
fn replace(path: &Path, before: &str, after: &str) -> Result<()> {
    let real = resolved(path);
    let write = || {
        // A new file gets the usual permissions, and an old one keeps its own.
        let present = fs::File::options().append(true).create(true).open(&real)?;
        let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        draft.write_all(after.as_bytes())?;
        draft
            .as_file()
            .set_permissions(present.metadata()?.permissions())?;
        draft.as_file().sync_all()?;
        std::io::Result::Ok(draft)
    };
    let cannot_write = || format!("cannot write {}", path.display());
    let draft = write().with_context(cannot_write)?;
    ensure!(read_text(path)? == before, Conflict);
    draft.persist(&real).with_context(cannot_write)?;
    Ok(())
}

/// Words a [`Mistake`] from [`apply`] as wrong usage. Its line is of a text that was not saved.
pub fn as_usage(error: anyhow::Error) -> anyhow::Error {
    match error.downcast::<Mistake>() {
        Ok(mistake) => crate::usage::Usage(mistake.message).into(),
        Err(other) => other,
    }
}
