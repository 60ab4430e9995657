//! Gathers the pages' filter and sort values into columns.

use std::collections::BTreeMap;

use super::files::Files;
use super::io::Failure;
use crate::analysis::number::plain as number;
use crate::document::Document;
use crate::format::column::encode_blocks;
use crate::format::envelope::{BlockId, Deflated, Kind};
use crate::format::ids::{BlockNo, PageId};
use crate::format::root::{Column, ColumnRole};

/// The most filter and sort fields in one index.
pub const MAX_FIELDS: usize = 100;
const BLOCK_BYTES: usize = 8 << 20;

/// For each field, the pages that have each value.
type Fields = BTreeMap<String, BTreeMap<String, Vec<PageId>>>;

#[derive(Default)]
pub struct Columns {
    filters: Fields,
    sorts: Fields,
}

impl Columns {
    /// Pages come in order.
    pub fn add(&mut self, page: PageId, document: Document) {
        for (fields, pairs) in [
            (&mut self.filters, document.filters),
            (&mut self.sorts, document.sort),
        ] {
            for (name, value) in pairs {
                let pages = fields.entry(name).or_default().entry(value).or_default();
                if pages.last() != Some(&page) {
                    pages.push(page);
                }
            }
        }
    }

    /// Appends the values of later pages.
    pub fn extend(&mut self, later: Self) -> Result<(), Failure> {
        for (fields, more) in [
            (&mut self.filters, later.filters),
            (&mut self.sorts, later.sorts),
        ] {
            for (name, values) in more {
                let field = fields.entry(name).or_default();
                for (value, pages) in values {
                    field.entry(value).or_default().extend(pages);
                }
            }
        }
        if self.filters.len() + self.sorts.len() > MAX_FIELDS {
            return Err(format!(
                "the pages name more than {MAX_FIELDS} filter and sort fields: use fewer names"
            )
            .into());
        }
        Ok(())
    }

    /// Writes the columns, and returns the root's lists of filters and of sorts.
    pub fn write(self, files: &Files<'_>) -> Result<Vec<Column>, Failure> {
        let mut next_block = 0;
        let mut write_fields = |fields: Fields, role| -> Result<Vec<Column>, Failure> {
            let mut names = Vec::new();
            for (name, values) in fields {
                names.push(Column {
                    name,
                    role,
                    block: BlockNo(next_block),
                });
                for block in encode_blocks(&in_order(values), BLOCK_BYTES) {
                    files.write(
                        BlockId::new(Kind::Column, BlockNo(next_block)),
                        Deflated::new(&block, 6),
                    )?;
                    next_block += 1;
                }
            }
            Ok(names)
        };
        let mut columns = write_fields(self.filters, ColumnRole::Filter)?;
        columns.extend(write_fields(self.sorts, ColumnRole::Sort)?);
        Ok(columns)
    }
}

/// Numbers by value, then text as a dictionary has it.
fn in_order(values: BTreeMap<String, Vec<PageId>>) -> Vec<(String, Option<f64>, Vec<PageId>)> {
    let mut analyzer = crate::analysis::Analyzer::new(crate::Host::NATIVE);
    let (mut numbers, mut texts): (Vec<_>, Vec<_>) = values
        .into_iter()
        .partition(|value| number(&value.0).is_some());
    numbers.sort_by(|a, b| {
        number(&a.0)
            .partial_cmp(&number(&b.0))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    texts.sort_by_cached_key(|value| analyzer.fold(&value.0));
    numbers.extend(texts);
    numbers
        .into_iter()
        .map(|(text, pages)| {
            let number = number(&text);
            (text, number, pages)
        })
        .collect()
}
