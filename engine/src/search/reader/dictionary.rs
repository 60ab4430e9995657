//! Finds words in the term and title tables. A word comes with its group: all forms of its stem.

use alloc::vec::Vec;

use super::cache::BlockCache;
use super::fetch::{Fetch, Lookup};
use crate::format::envelope::Kind;
use crate::format::ids::BlockNo;
use crate::format::terms::{Form, FormKind, Forms};

/// Where a posting list is, and what the dictionary says of it.
#[derive(Clone, Copy)]
pub struct List {
    /// Terms or titles.
    pub table: Kind,
    pub block: BlockNo,
    pub offset: u32,
    pub position_offset: u32,
    pub form: Form,
}

impl List {
    pub fn is(&self, other: &Self) -> bool {
        (self.table, self.block, self.offset) == (other.table, other.block, other.offset)
    }

    /// Whether the dictionary has only its best pages.
    pub fn is_long(&self) -> bool {
        self.form.block_count > 0
    }
}

/// One form of a group.
pub struct Entry {
    pub key: Vec<u8>,
    /// Whether it is what was looked for, and not just of the same group.
    pub is_match: bool,
    pub list: List,
}

/// The entries of one group after another.
pub fn groups(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|_, next| !next.list.form.opens_group)
}

/// How a key is compared with those of the dictionary.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Match {
    Word,
    /// As a word, or as the stem of a group.
    Stem,
    Prefix,
}

/// What to look for.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub key: &'a [u8],
    pub mode: Match,
    pub table: Kind,
    /// Asks for the positions together with each block, before it is known that the word is there.
    pub with_positions: bool,
}

impl<'a> Probe<'a> {
    pub fn new(key: &'a [u8], mode: Match) -> Self {
        Self {
            key,
            mode,
            table: Kind::Terms,
            with_positions: false,
        }
    }

    fn matches(&self, key: &[u8], kind: FormKind) -> bool {
        match (self.mode, kind) {
            (_, FormKind::Highlight) | (Match::Word | Match::Prefix, FormKind::Stem) => false,
            // The words of a chain complete one by one, unless a hyphen between them was dropped.
            (Match::Prefix, FormKind::Chain) if key.iter().any(|byte| *byte < b'0') => false,
            (Match::Prefix, _) => key.starts_with(self.key),
            _ => key == self.key,
        }
    }
}

/// The groups that have the probe's key.
pub fn lookup(cache: &mut BlockCache, probe: Probe<'_>) -> Lookup<Vec<Entry>> {
    let blocks = cache.block_for(probe.table, probe.key);
    match blocks.and_then(|it| scan(cache, probe, it.into_iter().collect(), usize::MAX)) {
        Err(_) => Lookup::Pending,
        Ok(Scan { entries, .. }) if entries.is_empty() => Lookup::Absent,
        Ok(Scan { entries, .. }) => Lookup::Found(entries),
    }
}

/// The groups that some blocks have for a probe.
pub struct Scan {
    pub entries: Vec<Entry>,
    /// An alias leads to a block that was not read.
    pub is_partial: bool,
}

/// Reads `blocks`, and then those that their aliases lead to, up to `most` in all.
pub fn scan(
    cache: &mut BlockCache,
    probe: Probe<'_>,
    mut blocks: Vec<BlockNo>,
    most: usize,
) -> Fetch<Scan> {
    let (mut entries, mut loaded) = (Vec::new(), Ok(()));
    let mut next = 0;
    while let Some(&number) = blocks.get(next).filter(|_| next < most) {
        if probe.with_positions {
            let _ = cache.get(Kind::Positions, number);
        }
        match cache.get(probe.table, number) {
            Ok(block) => scan_block(&block, number, probe, &mut entries, &mut blocks),
            Err(pending) => loaded = Err(pending),
        }
        next += 1;
    }
    let is_partial = next < blocks.len();
    loaded.map(|()| Scan {
        entries,
        is_partial,
    })
}

fn scan_block(
    block: &[u8],
    number: BlockNo,
    probe: Probe<'_>,
    entries: &mut Vec<Entry>,
    aliased: &mut Vec<BlockNo>,
) {
    // A form may match late in its group, so a second reader trails the first and copies the group.
    let (mut ahead, mut behind) = (Forms::new(block), Forms::new(block));
    let (mut read, mut copied, mut group_start, mut group_matches) = (0, 0, 0, false);
    loop {
        let has_more = ahead.advance();
        if !has_more || ahead.form.opens_group {
            while group_matches && copied < read && behind.advance() {
                if copied >= group_start {
                    entries.push(entry(&behind, number, probe));
                }
                copied += 1;
            }
            (group_start, group_matches) = (read, false);
        }
        if !has_more {
            return;
        }
        read += 1;
        if probe.matches(&ahead.key, ahead.form.kind) {
            if ahead.form.kind != FormKind::Alias {
                group_matches = true;
            } else if !aliased.contains(&ahead.form.block) {
                aliased.push(ahead.form.block);
            }
        }
    }
}

fn entry(forms: &Forms<'_>, block: BlockNo, probe: Probe<'_>) -> Entry {
    Entry {
        key: forms.key.clone(),
        is_match: probe.matches(&forms.key, forms.form.kind),
        list: List {
            table: probe.table,
            block,
            offset: forms.list_offset,
            position_offset: forms.position_offset,
            form: forms.form,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::fixture::Fixture;

    #[test]
    fn a_word_is_pending_until_its_block_tells_found_from_absent() {
        let mut site = Fixture::new(&["runs running"]);
        let keys = |site: &mut Fixture, key: &str| match lookup(
            &mut site.index.cache,
            Probe::new(key.as_bytes(), Match::Word),
        ) {
            Lookup::Pending => Lookup::Pending,
            Lookup::Absent => Lookup::Absent,
            Lookup::Found(entries) => Lookup::Found(entries.into_iter().map(|it| it.key).collect()),
        };
        assert_eq!(keys(&mut site, "rung"), Lookup::Pending);
        site.load_wants();
        assert_eq!(keys(&mut site, "rung"), Lookup::Absent);
        assert_eq!(keys(&mut site, "run"), Lookup::Absent, "a stem is no word");
        let group = ["run", "running", "runs"].map(|key| key.as_bytes().to_vec());
        assert_eq!(keys(&mut site, "runs"), Lookup::Found(group.to_vec()));
    }
}
