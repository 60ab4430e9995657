//! A page that a program gives.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A page that is in no file, such as a row of a database.
///
/// ```
/// let record = timra::Record {
///     filters: [("tag".into(), ["green", "rare"].into())].into(),
///     sort: [("price".into(), 12.5.into())].into(),
///     ..timra::Record::new("/teas/lotus", "Lotus tea", "Scented overnight.")
/// };
/// assert_eq!(record.filters["tag"][1], "rare");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// An http(s) address, or a path from the site's root. It may end in a `#fragment`.
    pub url: String,
    /// With none, the title or top heading of `html`.
    pub title: Option<String>,
    /// Plain text. Blank lines separate paragraphs.
    pub text: Option<String>,
    /// A page, or a part of one.
    pub html: Option<String>,
    /// A language tag such as `vi`.
    pub language: Option<String>,
    /// Values that come with a hit. Each is a string, a number, a boolean, or a list of those.
    pub meta: BTreeMap<String, Value>,
    /// Values to filter and count by.
    pub filters: BTreeMap<String, Value>,
    /// Values to sort by.
    pub sort: BTreeMap<String, Value>,
}

impl Record {
    /// A record of plain text.
    pub fn new(url: impl Into<String>, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            title: Some(title.into()),
            text: Some(text.into()),
            ..Self::default()
        }
    }
}
