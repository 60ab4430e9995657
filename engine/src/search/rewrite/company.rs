//! Measures how closely the site's text keeps two words together.

use alloc::vec::Vec;

use super::resolved::ResolvedTerm;
use crate::format::envelope::Kind;
use crate::format::ids::PageId;
use crate::search::reader::dictionary::{self, List, Match, Probe};
use crate::search::reader::postings::{self, Postings};
use crate::search::reader::{Fetch, Index};

/// The most lists to read for one word. A short prefix has hundreds.
const MAX_LISTS: usize = 12;

/// How often two words meet.
#[derive(Clone, Copy, Default)]
pub struct Meetings {
    pub pages: u32,
    pub passages: u32,
    /// The passages where the second follows the first, at the distance asked for or directly.
    pub pairs: u32,
}

/// The lists of a term of the query.
pub fn lists_of(resolved: &ResolvedTerm) -> Vec<List> {
    let lists = resolved.variants.iter().map(|it| it.list);
    lists.filter(|it| it.table == Kind::Terms).collect()
}

/// The lists of a word, with these diacritics if there are any.
pub fn lookup(
    index: &mut Index,
    key: &[u8],
    diacritics: u16,
    with_positions: bool,
) -> Fetch<Vec<List>> {
    let probe = Probe {
        with_positions: with_positions && !index.root.has_inline_positions,
        ..Probe::new(key, Match::Word)
    };
    let mut lists = Vec::new();
    for entry in dictionary::lookup(&mut index.cache, probe).or_empty()? {
        let form = entry.list.form;
        let has_diacritics = diacritics == 0 || diacritics == form.diacritics;
        if entry.is_match && form.kind.has_list() && has_diacritics {
            lists.push(entry.list);
        }
    }
    Ok(lists)
}

/// Pairs are counted only with a `distance`, which needs the positions.
pub fn meetings(
    index: &mut Index,
    first: &[List],
    second: &[List],
    distance: Option<u8>,
) -> Fetch<Meetings> {
    let (mut meetings, mut loaded) = (Meetings::default(), Ok(()));
    for a in first.iter().take(MAX_LISTS) {
        for b in second.iter().take(MAX_LISTS) {
            let has_positions = a.form.occurrences > 0 && b.form.occurrences > 0;
            let [a, b] =
                [a, b].map(|it| postings::open(index, it, has_positions && distance.is_some()));
            loaded = (a.and_then(|a| Ok((a, b?))))
                .map(|(a, b)| count(a, b, distance.unwrap_or(1), &mut meetings))
                .and(loaded);
        }
    }
    loaded.map(|()| meetings)
}

fn count(mut first: Postings, mut second: Postings, distance: u8, meetings: &mut Meetings) {
    let at = |postings: &Postings| (postings.current().page, postings.current().place);
    let mut last_page = PageId::END;
    loop {
        let (a, b) = (at(&first), at(&second));
        if a.0.max(b.0) == PageId::END {
            return;
        }
        if a.0 == b.0 && a.0 != last_page {
            meetings.pages += 1;
            last_page = a.0;
        }
        if a == b {
            meetings.passages += 1;
            let is_pair = positions(&first).any(|from| {
                positions(&second).any(|to| [1, distance].contains(&to.wrapping_sub(from)))
            });
            meetings.pairs += u32::from(is_pair);
        }
        if a < b { &mut first } else { &mut second }.advance();
    }
}

/// Where the current posting's word stands in its passage.
pub fn positions(postings: &Postings) -> impl Iterator<Item = u8> {
    let gaps = postings.gaps(postings.position_offset, postings.current().count);
    gaps.iter().scan(0u8, |position, gap| {
        *position = position.wrapping_add(*gap);
        Some(*position)
    })
}
