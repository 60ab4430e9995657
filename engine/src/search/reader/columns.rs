//! Reads the values of a filter, sort or meta field. A column is known by its first block.

use super::cache::BlockCache;
use super::fetch::Fetch;
use super::index::{Extension, Index};
use crate::format::column::{self, Value};
use crate::format::envelope::Kind;
use crate::format::ids::BlockNo;
use crate::format::root::{ColumnRole, Root};

/// The column to filter or count a field by: the first of that name.
pub fn named(root: &Root, name: &str) -> Option<BlockNo> {
    let mut columns = root.columns.iter();
    Some(columns.find(|column| column.name == name)?.block)
}

/// The column to sort by.
pub fn sortable(root: &Root, name: &str) -> Option<BlockNo> {
    let mut columns = root.columns.iter();
    Some(
        columns
            .find(|column| column.role == ColumnRole::Sort && column.name == name)?
            .block,
    )
}

/// Asks for a column together with the extension that reads it, which spares a round trip.
pub fn load(index: &mut Index, block: Option<BlockNo>) -> Fetch<Extension> {
    let loaded = block.map_or(Ok(()), |it| index.cache.get(Kind::Column, it).map(drop));
    index
        .extension()
        .and_then(|extension| loaded.map(|()| extension))
}

/// Passes each value to `visit`, in order. A field that no page has has none.
pub fn for_each_value(
    cache: &mut BlockCache,
    column: Option<BlockNo>,
    visit: &mut impl FnMut(&Value<'_>),
) -> Fetch<()> {
    let Some(first) = column else {
        return Ok(());
    };
    let mut loaded = Ok(());
    for number in 0..column::block_count(&cache.get(Kind::Column, first)?) {
        match cache.get(Kind::Column, BlockNo(first.0.wrapping_add(number))) {
            Ok(block) => column::for_each_value(&block, visit),
            Err(pending) => loaded = Err(pending),
        }
    }
    loaded
}
