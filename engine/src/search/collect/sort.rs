//! Orders the pages by a field.

use alloc::vec::Vec;

use crate::format::ids::BlockNo;
use crate::format::root::MAX_PAGES;
use crate::search::reader::{Extension, Fetch, Index, columns};

/// The rank of a page with no value to sort by, which is after all others.
const UNSORTED: u32 = MAX_PAGES;

/// For each page, where its value stands in the column.
#[inline(never)]
pub fn ranks(_: Extension, index: &mut Index, column: BlockNo, descends: bool) -> Fetch<Vec<u32>> {
    let (mut ranks, mut rank) = (alloc::vec![UNSORTED; index.pages as usize], 0);
    columns::for_each_value(&mut index.cache, Some(column), &mut |value| {
        rank = (rank + 1) % UNSORTED;
        value.for_each_page(&mut |page| {
            if let Some(slot) = ranks.get_mut(page.index()) {
                *slot = if descends { UNSORTED - rank } else { rank };
            }
        });
    })?;
    Ok(ranks)
}
