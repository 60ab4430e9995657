//! Gathers the pages' filter, sort and meta values into columns.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::files::Files;
use super::io::Failure;
use super::value_order::SortKey;
use crate::Host;
use crate::analysis::{Analyzer, has_decimal_comma, number};
use crate::document::Document;
use crate::format::column::encode_blocks;
use crate::format::envelope::{BlockId, Deflated, Kind};
use crate::format::ids::{BlockNo, PageId};
use crate::format::root::{Column, ColumnRole};

/// The most columns in one index. Filter and sort fields must fit; meta names get the rest.
pub const MAX_FIELDS: usize = 100;
/// Meta names past this many, in the order of pages, get no column. This bounds memory.
const MAX_META_NAMES: usize = 1000;
/// A meta name gets no column if its distinct values have more bytes than both of these.
const META_BYTES: usize = 1 << 20;
const META_BYTES_PER_PAGE: usize = 32;
const BLOCK_BYTES: usize = 8 << 20;

/// A value's text, and the bits of its number.
type Value = (String, Option<u64>);

/// One column, before it is sorted.
#[derive(Default)]
struct Values {
    pages: BTreeMap<Value, Vec<PageId>>,
    /// Of the distinct texts. It stays when `pages` is dropped for its size.
    text_bytes: usize,
}

impl Values {
    fn pages_of(&mut self, value: Value) -> &mut Vec<PageId> {
        self.pages.entry(value).or_insert_with_key(|value| {
            self.text_bytes += value.0.len();
            Vec::new()
        })
    }

    fn into_sorted(self) -> Vec<(String, Option<f64>, Vec<PageId>)> {
        let mut analyzer = Analyzer::new(Host::NATIVE);
        let value = |((text, bits), pages): (Value, _)| (text, bits.map(f64::from_bits), pages);
        let mut values: Vec<_> = self.pages.into_iter().map(value).collect();
        values.sort_by_cached_key(|(text, number, _)| SortKey::new(text, *number, &mut analyzer));
        values
    }
}

/// The values of one run of pages.
#[derive(Default)]
pub struct RunColumns(BTreeMap<(ColumnRole, String), Values>);

impl RunColumns {
    /// Pages come in order.
    pub fn add(&mut self, page: PageId, document: Document) {
        let Document {
            filters,
            sort,
            meta,
            mut numbers,
            language,
            ..
        } = document;
        let decimal_comma = has_decimal_comma(&language);
        numbers.sort_unstable();
        for (role, pairs) in [
            (ColumnRole::Filter, filters),
            (ColumnRole::Sort, sort),
            (ColumnRole::Meta, meta),
        ] {
            for pair in pairs {
                let number = match numbers.binary_search(&pair) {
                    Ok(_) => number::plain(&pair.1),
                    Err(_) => number::parse(&pair.1, decimal_comma),
                };
                let values = self.0.entry((role, pair.0)).or_default();
                let pages = values.pages_of((pair.1, number.map(f64::to_bits)));
                if pages.last() != Some(&page) {
                    pages.push(page);
                }
            }
        }
    }
}

/// The values of all the runs so far.
pub struct Columns {
    /// Filters and sorts.
    declared: BTreeMap<(ColumnRole, String), Values>,
    meta: BTreeMap<String, Values>,
    max_meta_bytes: usize,
}

impl Columns {
    /// For an index of so many pages.
    pub fn new(pages: usize) -> Self {
        Self {
            declared: BTreeMap::new(),
            meta: BTreeMap::new(),
            max_meta_bytes: META_BYTES.max(pages * META_BYTES_PER_PAGE),
        }
    }

    /// Runs come in order.
    pub fn extend(&mut self, run: RunColumns) -> Result<(), Failure> {
        for ((role, name), later) in run.0 {
            let (values, max_bytes) = if role != ColumnRole::Meta {
                (self.declared.entry((role, name)).or_default(), usize::MAX)
            } else if self.meta.len() < MAX_META_NAMES || self.meta.contains_key(&name) {
                (self.meta.entry(name).or_default(), self.max_meta_bytes)
            } else {
                continue;
            };
            for (value, pages) in later.pages {
                values.pages_of(value).extend(pages);
            }
            if values.text_bytes > max_bytes {
                values.pages.clear();
            }
        }
        if self.declared.len() > MAX_FIELDS {
            return Err(format!(
                "the pages name more than {MAX_FIELDS} filter and sort fields: use fewer names"
            )
            .into());
        }
        Ok(())
    }

    /// Writes the columns, and returns the root's list of them.
    pub fn write(self, files: &Files<'_>) -> Result<Vec<Column>, Failure> {
        let (mut columns, mut next) = (Vec::new(), BlockNo(0));
        for ((role, name), values) in self.choose() {
            columns.push(Column {
                name,
                role,
                block: next,
            });
            for block in encode_blocks(&values.into_sorted(), BLOCK_BYTES) {
                files.write(BlockId::new(Kind::Column, next), Deflated::new(&block, 6))?;
                next.0 += 1;
            }
        }
        Ok(columns)
    }

    /// Every filter and sort, and as many other meta names as fit, those on most pages first.
    fn choose(self) -> BTreeMap<(ColumnRole, String), Values> {
        let mut columns = self.declared;
        let is_declared = |name: &String| columns.keys().any(|key| key.1 == *name);
        let mut meta: Vec<_> = self.meta.into_iter().collect();
        meta.retain(|(name, values)| !values.pages.is_empty() && !is_declared(name));
        meta.sort_by_cached_key(|(_, values)| {
            Reverse(values.pages.values().map(Vec::len).sum::<usize>())
        });
        meta.truncate(MAX_FIELDS - columns.len());
        columns.extend(
            meta.into_iter()
                .map(|(name, values)| ((ColumnRole::Meta, name), values)),
        );
        columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
        pairs
            .iter()
            .map(|&(name, value)| (name.into(), value.into()))
            .collect()
    }

    /// Each document is a run of its own.
    fn gather(documents: Vec<Document>) -> BTreeMap<(ColumnRole, String), Values> {
        let mut columns = Columns::new(documents.len());
        for (page, document) in (0..).zip(documents) {
            let mut run = RunColumns::default();
            run.add(PageId(page), document);
            columns.extend(run).unwrap();
        }
        columns.choose()
    }

    #[test]
    fn a_point_is_read_by_the_pages_language_unless_the_value_was_a_number() {
        let page = |language: &str, numbers| Document {
            language: language.into(),
            sort: pairs(&[("weight", "1.234")]),
            numbers: pairs(numbers),
            ..Document::default()
        };
        let documents = vec![
            page("vi", &[]),
            page("en", &[]),
            page("vi", &[("weight", "1.234")]),
        ];
        let values = gather(documents).pop_first().unwrap().1.into_sorted();
        let expected = [
            ("1.234".to_owned(), Some(1.234), vec![PageId(1), PageId(2)]),
            ("1.234".to_owned(), Some(1234.0), vec![PageId(0)]),
        ];
        assert_eq!(values, expected);
    }

    #[test]
    fn meta_names_fill_the_room_that_is_left_with_the_commonest() {
        let page = |number: usize| Document {
            filters: pairs(&[("topic", "tea")]),
            sort: pairs(&[("date", "2026-01-31")]),
            meta: pairs(&[
                ("date", "2026-01-31"),
                ("topic", "Tea"),
                ("writer", "An"),
                (&format!("own{number}"), "x"),
                ("summary", &format!("{number:x<2000}{number}")),
            ]),
            ..Document::default()
        };
        let columns = gather((0..1200).map(page).collect());
        assert_eq!(columns.len(), MAX_FIELDS);
        let shared = columns.iter().filter(|(key, _)| !key.1.starts_with("own"));
        let shared: Vec<_> = shared.map(|(key, _)| (key.0, key.1.as_str())).collect();
        assert_eq!(
            shared,
            [
                (ColumnRole::Filter, "topic"),
                (ColumnRole::Sort, "date"),
                (ColumnRole::Meta, "writer")
            ]
        );
    }
}
