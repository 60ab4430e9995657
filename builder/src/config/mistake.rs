//! What is wrong with a config file, and where.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;
use timra_reader::Kind;
use toml::de::DeValue;

use super::model::Config;

/// One error in a config file. It never quotes the line, which may hold a secret.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// The dotted key at fault (`source.0.url`). Empty when the file is not TOML.
    pub key: String,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Mistake {
    pub(super) fn from_toml(text: &str, error: &toml::de::Error) -> Self {
        let offset = error.span().map_or(0, |span| span.start);
        let around = spans(text).into_iter().filter(|it| it.1.contains(&offset));
        let innermost = around.max_by_key(|(key, _)| key.len());
        let key = innermost.map(|(key, _)| key).unwrap_or_default();
        Self {
            line: line_at(text, offset),
            message: plain_words(error.message(), &key),
            key,
        }
    }

    /// Points at `key`, or at the table that lacks it.
    pub(super) fn at_key(text: &str, key: String, message: String) -> Self {
        let dotted = format!("{key}.");
        let holds_key = |outer: &str| dotted.starts_with(&format!("{outer}."));
        let around = spans(text).into_iter().filter(|it| holds_key(&it.0));
        let innermost = around.max_by_key(|(key, _)| key.len());
        Self {
            line: line_at(text, innermost.map_or(0, |(_, span)| span.start)),
            key,
            message,
        }
    }

    /// The whole message, for a terminal.
    pub(crate) fn report(&self, path: &Path) -> String {
        format!("{}, {self}", path.display())
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Mistake {}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}

/// Where each key and each value stands, by dotted key.
pub(super) fn spans(text: &str) -> Vec<(String, Range<usize>)> {
    fn visit(prefix: &str, value: &DeValue, found: &mut Vec<(String, Range<usize>)>) {
        let mut children = Vec::new();
        for (key, value) in value.as_table().into_iter().flatten() {
            let dotted = format!("{prefix}{}", key.get_ref());
            found.push((dotted.clone(), key.span()));
            children.push((dotted, value));
        }
        let items = value.as_array().into_iter().flatten().enumerate();
        children.extend(items.map(|(at, item)| (format!("{prefix}{at}"), item)));
        for (key, child) in children {
            visit(&format!("{key}."), child.get_ref(), found);
            found.push((key, child.span()));
        }
    }

    let mut found = Vec::new();
    if let Ok(table) = toml::de::DeTable::parse(text) {
        visit("", &DeValue::Table(table.into_inner()), &mut found);
    }
    found
}

/// Rewords serde's and the TOML parser's messages for people who know neither.
fn plain_words(message: &str, key: &str) -> String {
    let setting = key.rsplit('.').find(|it| it.parse::<usize>().is_err());
    let setting = setting.unwrap_or_default();
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((given, valid)) if message.starts_with("unknown field") => {
            let remedy = home_of(given).unwrap_or_else(|| choices(given, valid));
            format!("unknown setting `{given}`; {remedy}")
        }
        Some((given, valid)) if message.starts_with("unknown variant") => {
            // A type of document is often given by its extension.
            let kind = Kind::of_path(&format!(".{given}")).filter(|_| setting == "types");
            let meant = kind.map_or(*given, |kind| kind.name());
            format!("`{setting}` cannot be `{given}`; {}", choices(meant, valid))
        }
        Some((missing, _)) if message.starts_with("missing field") => {
            format!("this [[{setting}]] needs a `{missing}`")
        }
        _ if message.starts_with("invalid type") || message.starts_with("invalid value") => {
            let expected = message.rsplit("expected ").next().unwrap_or_default();
            format!("`{setting}` must be {}", describe_type(expected, setting))
        }
        _ if message.contains("escape") || message.contains("unicode value") => format!(
            "{message}; put a Windows path in single quotes, as in 'C:\\site', or use forward slashes"
        ),
        _ if key.is_empty() && message.contains("must be quoted") => {
            "text needs straight quotes around it, as in url = \"https://example.com/\"".into()
        }
        _ if message == "duplicate key" => {
            "this is set twice; keep one, or start another [[source]] above it".into()
        }
        _ => message.to_owned(),
    }
}

/// Says where a setting belongs that stands in the wrong table, as one added at a file's end does.
fn home_of(key: &str) -> Option<String> {
    let homes = [
        ("", "at the top of the file, above the first table"),
        ("[crawl]", "under [crawl]"),
        ("[[source]]", "under a [[source]]"),
    ];
    let is_known_under = |heading: &str| {
        let error = toml::from_str::<Config>(&format!("{heading}\n{key:?} = 0")).err();
        error.is_none_or(|error| !error.message().starts_with("unknown field"))
    };
    let (_, place) = homes.iter().find(|(heading, _)| is_known_under(heading))?;
    Some(format!("it belongs {place}"))
}

fn describe_type(expected: &str, setting: &str) -> String {
    let words = match (expected, setting) {
        (_, "source" | "boost" | "pin" | "entry") => {
            return format!("a table that starts with [[{setting}]], in double brackets");
        }
        (_, "synonyms") => "a list of lists, as in [[\"car\", \"automobile\"]]",
        (_, "crawl") => "a table that starts with [crawl]",
        (_, "headers") => "a table, as in { Authorization = \"SITE_TOKEN\" }",
        (_, "selectors") => "a table, as in { content = \"main\", exclude = \".ad\" }",
        ("a map", "filters") => "a table of names and selectors, as in { category = \".tags a\" }",
        ("u32", _) => "a whole number, 0 or more, with no quotes",
        ("f32", _) => "a number, with no quotes",
        ("a boolean", _) => "true or false, with no quotes",
        ("a string" | "path string", _) => "text in quotes",
        _ => expected,
    };
    words.to_owned()
}

/// Offers the valid name nearest to `given`, or all of them when none is near.
pub fn choices(given: &str, valid: &[&str]) -> String {
    let given = given.to_lowercase();
    let likeness = |name: &str| {
        let shorter = name.len().min(given.len());
        let overlaps = shorter > 2 && (name.contains(&given) || given.contains(name));
        strsim::normalized_damerau_levenshtein(&given, name) + if overlaps { 0.4 } else { 0.0 }
    };
    let nearest = (valid.iter()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        _ => format!("choose from `{}`", valid.join("`, `")),
    }
}
