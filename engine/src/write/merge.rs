//! Merges the runs' postings into groups: all spellings of one stem, each with its coded list.

use rayon::prelude::*;

use super::io::Failure;
use super::lists::List;
use super::numbering::Numbering;
use super::occurrences::{Record, read_occurrences};
use super::settings::Settings;
use super::shard::{Entry, Shard, Share, Stored};
use super::spill::Spill;
use crate::analysis::is_spelt;
use crate::format::bytes::Writer;
use crate::format::ids::{BlockNo, PageId};
use crate::format::terms::{Form, FormKind, TermBlockWriter};

/// Pruning leaves every word at least this many pages.
const MIN_PRUNED_PAGES: usize = 20;

/// `shares` are in page order, and have equally many shards.
pub fn merge(
    shares: Vec<Share>,
    numbering: &Numbering,
    settings: &Settings,
    spill: &Spill<'_>,
) -> Result<Vec<Shard>, Failure> {
    let merge_shard = |number: usize| {
        let segments: Vec<_> = shares
            .iter()
            .map(|share| spill.read(&share.records, share.range(number..number + 1)))
            .collect::<Result<_, _>>()?;
        let mut records: Vec<_> = segments.iter().flat_map(|it| Record::all(it)).collect();
        // Stable, so that each spelling's records stay in the order of their pages.
        records.sort_by_key(|record| (record.stem, record.key, record.variant));
        let mut merger = Merger::new(numbering, settings);
        for group in records.chunk_by(|a, b| a.stem == b.stem) {
            merger.add_group(group);
        }
        merger.finish(spill)
    };
    let shards = shares.first().map_or(0, Share::shards);
    (0..shards)
        .into_par_iter()
        .with_max_len(1)
        .map(merge_shard)
        .collect()
}

/// One spelling of a group, ready for a term block.
#[derive(Default)]
struct Coded<'a> {
    key: &'a [u8],
    form: Form,
    list: Vec<u8>,
    positions: Vec<u8>,
}

/// Builds one [`Shard`].
struct Merger<'a> {
    numbering: &'a Numbering,
    settings: &'a Settings,
    list: List,
    group_pages: Vec<PageId>,
    bytes: Vec<u8>,
    groups: Vec<Stored>,
    long_lists: Vec<Stored>,
    entries: Vec<Entry>,
    keys: Vec<u8>,
}

impl<'a> Merger<'a> {
    fn new(numbering: &'a Numbering, settings: &'a Settings) -> Self {
        Self {
            numbering,
            settings,
            list: List::default(),
            group_pages: Vec::new(),
            bytes: Vec::new(),
            groups: Vec::new(),
            long_lists: Vec::new(),
            entries: Vec::new(),
            keys: Vec::new(),
        }
    }

    fn finish(mut self, spill: &Spill<'_>) -> Result<Shard, Failure> {
        self.entries.shrink_to_fit();
        self.keys.shrink_to_fit();
        Ok(Shard {
            bytes: spill.keep(&self.bytes)?,
            groups: self.groups,
            long_lists: self.long_lists,
            entries: self.entries,
            keys: self.keys,
        })
    }

    /// `records` have one stem, and are sorted by spelling.
    fn add_group(&mut self, records: &[Record<'_>]) {
        self.group_pages.clear();
        let mut forms: Vec<Coded<'_>> = records
            .chunk_by(|a, b| (a.key, a.variant) == (b.key, b.variant))
            .map(|same| self.code(same))
            .collect();
        let stem = records[0].stem;
        if !forms
            .iter()
            .any(|coded| coded.key == stem && coded.form.doc_freq > 0)
        {
            let mut coded = Coded {
                key: stem,
                ..Coded::default()
            };
            coded.form.kind = FormKind::Stem;
            forms.insert(0, coded);
        }
        self.group_pages.sort();
        self.group_pages.dedup();

        let mut writer = TermBlockWriter::default();
        for (index, coded) in forms.iter().enumerate() {
            let form = Form {
                opens_group: index == 0,
                group_doc_freq: self.group_pages.len() as u32,
                ..coded.form
            };
            writer.push(coded.key, &form, &coded.list, &coded.positions);
        }
        forms.retain(|coded| coded.form.kind != FormKind::Highlight);
        self.add_entries(&forms);
        self.groups.push(store(&mut self.bytes, writer));
    }

    /// Lists each key of the next group. The group is filed under the key with the most pages.
    fn add_entries(&mut self, forms: &[Coded<'_>]) {
        let pages_of =
            |same: &[Coded<'_>]| same.iter().map(|coded| coded.form.doc_freq).sum::<u32>();
        let by_key = || forms.chunk_by(|a, b| a.key == b.key);
        let home = by_key()
            .rev()
            .max_by_key(|same| pages_of(same))
            .map(|same| same[0].key);
        let mut listed = forms.iter().filter(|coded| coded.form.doc_freq > 0);
        let occurs_once = listed.clone().count() == 1 && listed.all(|it| it.positions.len() == 1);
        for same in by_key() {
            let key = same[0].key;
            let is_word = same.iter().any(|coded| {
                matches!(
                    coded.form.kind,
                    FormKind::Word | FormKind::Part | FormKind::Synonym
                ) && coded.form.doc_freq > 0
            });
            self.entries.push(Entry {
                key_start: self.keys.len() as u32,
                key_length: key.len() as u8,
                is_home: home == Some(key),
                commonness: if is_word {
                    pages_of(same).max(1).ilog2() as u8 + 1
                } else {
                    0
                },
                occurs_once: occurs_once && is_word,
                group: self.groups.len() as u32,
            });
            self.keys.extend_from_slice(key);
        }
    }

    /// Joins and codes the records of one spelling.
    fn code<'r>(&mut self, records: &[Record<'r>]) -> Coded<'r> {
        let Record { key, variant, .. } = records[0];
        let mut form = Form {
            kind: variant.kind,
            diacritics: variant.diacritics,
            weight: variant.weight,
            ..Form::default()
        };
        if records.iter().all(|record| record.occurrences.is_empty()) {
            return Coded {
                key,
                form,
                ..Coded::default()
            };
        }
        form.doc_freq = self.load_list(records) as u32;
        let has_positions =
            form.kind != FormKind::Chain && !(form.kind == FormKind::Part && is_spelt(key));
        let mut last_pages = Vec::new();
        if self.list.postings.len() > self.settings.sizes.long_list {
            last_pages = self.store_long_list(&mut form, has_positions);
        }
        let (mut list, mut form, positions) = self.list.all().encode(form, has_positions);
        form.list_bytes += last_pages.len() as u32;
        list.splice(..0, last_pages);
        Coded {
            key,
            form,
            list,
            positions: positions.to_vec(),
        }
    }

    /// Decodes the records into `self.list`, prunes it, and returns how many pages it has.
    fn load_list(&mut self, records: &[Record<'_>]) -> usize {
        let List {
            postings,
            positions,
        } = &mut self.list;
        postings.clear();
        positions.clear();
        for record in records {
            read_occurrences(record.occurrences, postings, positions);
        }
        // Only parts and chains are out of order, as variants add to them. They keep no positions.
        if !postings.is_sorted_by(|a, b| (a.page, a.place) < (b.page, b.place)) {
            postings.sort_by_key(|it| (it.page, it.place, it.field_info.0, it.count));
            postings.dedup_by_key(|it| (it.page, it.place));
            positions.truncate(postings.iter().map(|it| usize::from(it.count)).sum());
        }
        let earlier_pages = self.group_pages.len();
        self.group_pages.extend(self.list.all().numbers());
        let mut pages = self.group_pages.len() - earlier_pages;
        if self.settings.prune > 0.0 && pages > MIN_PRUNED_PAGES {
            pages = ((pages as f32 * (1.0 - self.settings.prune)) as usize).max(MIN_PRUNED_PAGES);
            self.list = self.list.best(self.numbering, |kept, _| kept >= pages);
        }
        pages
    }

    /// Stores all of `self.list` in blocks that `form` then names, and leaves its best pages in it.
    /// Returns the last page of each block, as varints.
    fn store_long_list(&mut self, form: &mut Form, has_positions: bool) -> Vec<u8> {
        let long_list = self.settings.sizes.long_list;
        let (first_block, mut last_pages) = (self.long_lists.len(), Vec::new());
        for piece in self.list.all().split(long_list * 5) {
            let (list, piece_form, positions) = piece.encode(*form, has_positions);
            last_pages.put_varint(piece.postings[piece.postings.len() - 1].page.0);
            let mut writer = TermBlockWriter::default();
            writer.push(&[], &piece_form, &list, positions);
            self.long_lists.push(store(&mut self.bytes, writer));
        }
        form.block = BlockNo(first_block as u32);
        form.block_count = (self.long_lists.len() - first_block) as u32;
        let is_enough = |pages: usize, postings: usize| {
            pages > long_list / 800 && postings > long_list / 8 || postings > long_list
        };
        self.list = self.list.best(self.numbering, is_enough);
        last_pages
    }
}

fn store(bytes: &mut Vec<u8>, writer: TermBlockWriter) -> Stored {
    let (block, positions) = writer.finish();
    let start = bytes.len();
    bytes.extend_from_slice(&block);
    bytes.extend_from_slice(&positions);
    Stored {
        range: start..bytes.len(),
        block_bytes: block.len() as u32,
    }
}
