//! The languages and field names that pages need an index to have.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use foldhash::HashSet;
use timra_reader::Content;

/// The filters that the corpus adds to pages.
pub const BUILT_IN_FILTERS: [&str; 3] = ["lang", "site", "type"];

/// The language and the field names that a page needs the index to have.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Schema {
    pub language: String,
    pub fields: BTreeSet<Field>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Filter(String),
    Sort(String),
}

/// Keeps one copy of each schema, since most pages of a site share theirs.
#[derive(Default)]
pub struct Schemas(Mutex<HashSet<Arc<Schema>>>);

impl Schemas {
    pub fn of(&self, content: &Content) -> Arc<Schema> {
        let filters = content.filters.iter().map(|(name, _)| name);
        let own = filters.filter(|name| !BUILT_IN_FILTERS.contains(&name.as_str()));
        let sorts = content.sort.iter().map(|it| Field::Sort(it.0.clone()));
        let schema = Schema {
            language: content.language.clone(),
            fields: own.cloned().map(Field::Filter).chain(sorts).collect(),
        };
        let mut known = self.0.lock().unwrap();
        known.get(&schema).cloned().unwrap_or_else(|| {
            let schema = Arc::new(schema);
            known.insert(schema.clone());
            schema
        })
    }
}
