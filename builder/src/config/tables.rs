//! A config file as plain tables, each with a revision by which an edit names it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::xxh3_64;

use super::mistake::Mistake;

/// The settings of one table, as written.
pub type Values = Map<String, Value>;

/// A kind of table in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The settings before the first heading.
    Top,
    Crawl,
    Source,
    Boost,
    Pin,
    Entry,
}

impl Kind {
    const HEADED: [Self; 5] = [
        Self::Crawl,
        Self::Source,
        Self::Boost,
        Self::Pin,
        Self::Entry,
    ];

    /// Its key in the file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Top => "",
            Self::Crawl => "crawl",
            Self::Source => "source",
            Self::Boost => "boost",
            Self::Pin => "pin",
            Self::Entry => "entry",
        }
    }

    /// Whether a file may have many of it.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Top | Self::Crawl)
    }
}

/// Names a table by what it holds. An edit therefore finds a table that has moved, and cannot find
/// one that someone else has changed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct TableId {
    pub kind: Kind,
    pub revision: String,
}

/// One table of the file.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub id: TableId,
    /// Its position among those of its kind.
    pub position: usize,
    pub values: Values,
}

impl Table {
    fn new(kind: Kind, position: usize, values: Values) -> Self {
        let text = Value::Object(values.clone()).to_string();
        let revision = format!("{:016x}", xxh3_64(text.as_bytes()));
        Self {
            id: TableId { kind, revision },
            position,
            values,
        }
    }

    /// The keys that lead to it: none, `crawl`, or `source` and a position.
    pub fn path(&self) -> Vec<String> {
        match self.id.kind {
            Kind::Top => Vec::new(),
            Kind::Crawl => vec!["crawl".into()],
            kind => vec![kind.key().into(), self.position.to_string()],
        }
    }
}

/// The tables of `text`. The top and `[crawl]` are always among them, if only empty.
pub fn read(text: &str) -> Result<Vec<Table>, Mistake> {
    let mut top = to_json(text)?;
    let mut tables = Vec::new();
    for kind in Kind::HEADED {
        let items = match top.remove(kind.key()) {
            Some(Value::Array(items)) if kind.repeats() => items,
            _ if kind.repeats() => Vec::new(),
            single => vec![single.unwrap_or_default()],
        };
        for (position, item) in items.iter().enumerate() {
            let values = item.as_object().cloned().unwrap_or_default();
            tables.push(Table::new(kind, position, values));
        }
    }
    tables.push(Table::new(Kind::Top, 0, top));
    Ok(tables)
}

/// The `[[source]]` tables of `text`, in the order of the config's sources.
pub fn read_sources(text: &str) -> Result<Vec<Table>, Mistake> {
    let mut tables = read(text)?;
    tables.retain(|table| table.id.kind == Kind::Source);
    Ok(tables)
}

pub(super) fn to_json(text: &str) -> Result<Values, Mistake> {
    toml::from_str(text).map_err(|error| Mistake::from_toml(text, &error))
}
