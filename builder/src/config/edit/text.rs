//! Single changes to TOML text that leave every other line, and every comment line, as it is.

use anyhow::{Context, Result};
use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::list;
use crate::config::mistake::{line_at, spans};
use crate::config::tables::to_json;

/// Starts a table at the end, below any closing comments.
pub fn add_heading(text: &str, heading: &str) -> String {
    match text.trim_end() {
        "" => format!("{heading}\n"),
        text => format!("{text}\n\n{heading}\n"),
    }
}

/// Adds an empty table to the list `key`, in the form that the file writes that list in.
pub fn add_to_list(text: &str, key: &str) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    match document.get_mut(key).and_then(Item::as_array_mut) {
        Some(inline) => inline.push(InlineTable::new()),
        None => return Ok(add_heading(text, &format!("[[{key}]]"))),
    }
    Ok(document.to_string())
}

/// Gives the key at `path` a value, and makes the tables that lead to it.
pub fn set(text: &str, path: &[String], json: &Json) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    if let [key] = path
        && document.get_values().is_empty()
    {
        return Ok(with_first_setting(
            text,
            &format!("{key} = {}", to_toml(json)),
        ));
    }
    let mut item = document.as_item_mut();
    for step in path {
        item = child(item, step).with_context(|| format!("there is no table to hold `{step}`"))?;
    }
    let mut value = to_toml(json);
    if let Some(old) = item.as_value() {
        if let (Value::Array(old), Value::Array(new)) = (old, &mut value) {
            list::keep_layout(old, new);
        }
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    Ok(document.to_string())
}

/// Removes the key or table at `path`, if it is there.
pub fn remove(text: &str, path: &[String]) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let (last, steps) = path
        .split_last()
        .context("the whole file cannot be removed")?;
    let parent = (steps.iter()).try_fold(document.as_item_mut(), |item, step| child(item, step));
    match (parent, last.parse()) {
        (Some(Item::ArrayOfTables(tables)), Ok(at)) => drop(tables.remove(at)),
        (Some(Item::Value(Value::Array(items))), Ok(at)) => drop(items.remove(at)),
        (parent, _) => drop(parent.and_then(|it| it.as_table_like_mut()?.remove(last))),
    }
    // toml_edit drops the comments above what it removes, and the first table's are the file's own.
    // Cutting lines keeps them, but is wrong where other settings share those lines.
    let (exact, by_lines) = (
        document.to_string(),
        without_lines_of(text, &path.join(".")),
    );
    let agree = to_json(&by_lines).ok() == to_json(&exact).ok();
    Ok(if agree { by_lines } else { exact })
}

fn child<'a>(item: &'a mut Item, step: &str) -> Option<&'a mut Item> {
    match step.parse::<usize>() {
        Ok(position) => item.get_mut(position),
        Err(_) => item.get_mut(step),
    }
}

fn without_lines_of(text: &str, dotted: &str) -> String {
    let inside = format!("{dotted}.");
    let mut lines: Vec<Option<&str>> = text.split_inclusive('\n').map(Some).collect();
    for (key, span) in spans(text) {
        if key == dotted || key.starts_with(&inside) {
            lines[line_at(text, span.start) - 1..line_at(text, span.end - 1)].fill(None);
        }
    }
    // Where a cut joins two blank lines, one is enough.
    let mut kept = String::new();
    let mut after_cut = false;
    for line in lines {
        let is_spare =
            after_cut && line == Some("\n") && (kept.is_empty() || kept.ends_with("\n\n"));
        kept.extend(line.filter(|_| !is_spare));
        after_cut = line.is_none();
    }
    if after_cut && kept.ends_with("\n\n") {
        kept.pop();
    }
    kept
}

/// Puts `line` below the file's opening comments, and above the first heading and its own comments.
fn with_first_setting(text: &str, line: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    let heading = lines.iter().position(|it| it.trim_start().starts_with('['));
    let at = heading.map_or(lines.len(), |heading| {
        let blank = lines[..heading].iter().rposition(|it| it.trim().is_empty());
        blank.map_or(heading, |blank| blank + 1)
    });
    lines.splice(at..at, [line, ""]);
    lines.join("\n").trim_end().to_owned() + "\n"
}

fn to_toml(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| (key, to_toml(value)));
            fields.collect::<InlineTable>().into()
        }
    }
}
