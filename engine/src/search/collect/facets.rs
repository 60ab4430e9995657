//! Counts the results by the values of a field.

use alloc::vec::Vec;
use core::mem::replace;

use crate::format::versions::Versions;
use crate::search::reader::{Extension, Fetch, Index, PageSet, columns};
use crate::search::request::Request;
use crate::search::result::Facet;

/// `filters` has the pages that pass each filter of the request. The one on a facet's own field is
/// left out of its counts, so that a visitor sees what else they could choose. The pages of a
/// group in the `versions` block count once.
#[inline(never)]
pub fn count(
    _: Extension,
    index: &mut Index,
    request: &Request,
    matches: &PageSet,
    filters: &[PageSet],
    versions: &[u8],
) -> Fetch<Vec<Facet>> {
    let members = Versions::read(versions).members;
    // For each group, the last value that it counted for.
    let (mut counted_for, mut number) = (alloc::vec![0u32; members.len()], 0);
    let mut facets = Vec::new();
    for name in &request.facets {
        let is_counted = |page| {
            let mut filters = request.filters.iter().zip(filters);
            matches.contains(page)
                && filters.all(|(filter, pages)| pages.contains(page) || filter.name == *name)
        };
        let mut facet = Facet {
            name: name.clone(),
            counts: Vec::new(),
        };
        let column = columns::named(&index.root, name);
        columns::for_each_value(&mut index.cache, column, &mut |value| {
            let mut count = 0;
            number += 1;
            value.for_each_page(&mut |page| {
                if is_counted(page) {
                    let group = members.get(page.index()).map(|it| it.group as usize);
                    let last = group.and_then(|group| counted_for.get_mut(group));
                    count += u32::from(last.is_none_or(|it| replace(it, number) != number));
                }
            });
            // `1.234` is two values where pages in two languages read it as two numbers.
            let may_repeat = index.root.languages.len() > 1
                && matches!(value.text.as_bytes(), [.., b'.' | b',', _, _, _]);
            let mut earlier = facet
                .counts
                .iter_mut()
                .take(if may_repeat { usize::MAX } else { 0 });
            match earlier.find(|it| it.0 == value.text) {
                Some(same) => same.1 += count,
                None if count > 0 => facet.counts.push((value.text.into(), count)),
                None => {}
            }
        })?;
        facets.push(facet);
    }
    Ok(facets)
}
