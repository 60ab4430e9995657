//! Term blocks: spellings grouped by stem, their posting lists, and pointers to groups elsewhere.
//!
//! A group is filed under its most common spelling. Where another of its spellings sorts into a
//! different block, that block has an alias for it. So a word that the site uses needs no stemmer.

use alloc::vec::Vec;

use super::bytes::Reader;
use super::ids::BlockNo;
use super::postings::Orders;

/// The weight code of ordinary text; see [`super::scale::scale`].
pub const NORMAL_WEIGHT: u8 = 64;

/// What an entry's key is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FormKind {
    #[default]
    Word,
    Part,
    Chain,
    /// A word that the owner says means the same as the one in the text.
    Synonym,
    /// One word of such a synonym, which matches only with another of its words.
    SynonymPiece,
    /// The group's stem, where no word is spelt so. It has no list.
    Stem,
    /// A word to highlight for the group's synonyms. It has no list.
    Highlight,
    /// Points to the block that has this key's group.
    Alias,
}

impl FormKind {
    pub fn from_code(code: u8) -> Self {
        match code & 7 {
            0 => Self::Word,
            1 => Self::Part,
            2 => Self::Chain,
            3 => Self::Synonym,
            4 => Self::SynonymPiece,
            5 => Self::Stem,
            6 => Self::Highlight,
            _ => Self::Alias,
        }
    }

    pub fn has_list(self) -> bool {
        self < Self::Stem
    }
}

const OPENS_GROUP: u8 = 1 << 3;
const HAS_DIACRITICS: u8 = 1 << 4;
const HAS_WEIGHT: u8 = 1 << 5;
const IS_LONG: u8 = 1 << 6;
const HAS_GROUP_DOC_FREQ: u8 = 1 << 7;

/// One entry of a term block, without its key.
#[derive(Clone, Copy, Debug, Default)]
pub struct Form {
    pub kind: FormKind,
    pub opens_group: bool,
    pub diacritics: u16,
    pub weight: u8,
    /// It occurs once, and is one edit from a frequent word.
    pub is_misprint: bool,
    /// How many pages have any spelling of the group.
    pub group_doc_freq: u32,
    /// How many pages the list in this block has.
    pub pages: u32,
    pub orders: Orders,
    pub list_bytes: u32,
    /// The length of the list's positions. Parts of spelt words, and chains, have none.
    pub occurrences: u32,
    /// An alias's target. For a long list, the first of the blocks that hold all of it.
    pub block: BlockNo,
    /// How many blocks a long list fills. The list in this block then has only its best pages.
    pub block_count: u32,
    /// How many pages the whole list has.
    pub doc_freq: u32,
}

impl Form {
    /// Whether it only leads to its group: a stem, or a spelling that no page has.
    pub fn is_signpost(&self) -> bool {
        self.pages == 0 && self.kind != FormKind::Highlight
    }
}

/// Steps through the entries of a term block.
#[derive(Clone)]
pub struct Forms<'a> {
    reader: Reader<'a>,
    pub key: Vec<u8>,
    pub form: Form,
    /// Where the entry's list starts in this block.
    pub list_offset: u32,
    /// Where its positions start in the position block of the same number.
    pub position_offset: u32,
}

impl<'a> Forms<'a> {
    pub fn new(block: &'a [u8]) -> Self {
        let mut reader = Reader(block);
        let entries = Reader(reader.bytes());
        let list_offset = (block.len() - reader.0.len()) as u32;
        Self {
            reader: entries,
            key: Vec::new(),
            form: Form::default(),
            list_offset,
            position_offset: 0,
        }
    }

    /// Moves to the next entry, if there is one.
    pub fn advance(&mut self) -> bool {
        let (reader, last) = (&mut self.reader, self.form);
        if reader.is_empty() {
            return false;
        }
        self.list_offset = self.list_offset.wrapping_add(last.list_bytes);
        self.position_offset = self.position_offset.wrapping_add(last.occurrences);
        reader.next_key(&mut self.key);
        let flags = reader.byte();
        let mut read_if =
            |present: bool, otherwise: u32| if present { reader.varint() } else { otherwise };
        let kind = FormKind::from_code(flags);
        let (opens_group, has_list, is_long) = (
            flags & OPENS_GROUP != 0,
            kind.has_list(),
            flags & IS_LONG != 0,
        );
        let pages = read_if(has_list, 0);
        let diacritics = read_if(flags & HAS_DIACRITICS != 0, 0) as u16;
        let weight = read_if(flags & HAS_WEIGHT != 0, NORMAL_WEIGHT.into());
        self.form = Form {
            kind,
            opens_group,
            pages,
            diacritics,
            weight: weight as u8,
            is_misprint: weight > 0xff,
            group_doc_freq: read_if(
                flags & HAS_GROUP_DOC_FREQ != 0,
                if opens_group {
                    pages
                } else {
                    last.group_doc_freq
                },
            ),
            orders: Orders(read_if(has_list, 0) as u8),
            list_bytes: read_if(has_list, 0),
            occurrences: read_if(has_list, 0),
            block: BlockNo(read_if(is_long || kind == FormKind::Alias, 0)),
            block_count: read_if(is_long, 0),
            doc_freq: read_if(is_long, pages),
        };
        true
    }
}

/// Where the tail starts in a term block that ends with one and its length: positions, or stored snippets.
pub fn tail_start(block: &[u8]) -> u32 {
    let length = block
        .last_chunk()
        .map_or(0, |&length| u32::from_le_bytes(length));
    (block.len() as u32).wrapping_sub(length).wrapping_sub(4)
}

/// The tail of such a block.
pub fn tail(block: &[u8]) -> &[u8] {
    let range = tail_start(block) as usize..block.len().wrapping_sub(4);
    block.get(range).unwrap_or(&[])
}

/// Writes what [`tail`] reads.
#[cfg(feature = "native")]
pub fn with_tail(block: &[u8], tail: &[u8]) -> Vec<u8> {
    [block, tail, &(tail.len() as u32).to_le_bytes()].concat()
}

/// Writes what [`Forms`] reads, and the positions that go with it.
#[cfg(feature = "native")]
#[derive(Default)]
pub struct TermBlockWriter {
    entries: Vec<u8>,
    last_key: Vec<u8>,
    lists: Vec<u8>,
    positions: Vec<u8>,
}

#[cfg(feature = "native")]
impl TermBlockWriter {
    pub fn push(&mut self, key: &[u8], form: &Form, list: &[u8], positions: &[u8]) {
        use super::bytes::Writer;
        let (has_list, is_long) = (form.kind.has_list(), form.block_count > 0);
        let weight = u32::from(form.weight) | u32::from(form.is_misprint) << 8;
        let has_weight = has_list && weight != NORMAL_WEIGHT.into();
        let has_group_doc_freq = form.opens_group && form.group_doc_freq != form.pages;
        let flags = [
            (form.opens_group, OPENS_GROUP),
            (form.diacritics != 0, HAS_DIACRITICS),
            (has_weight, HAS_WEIGHT),
            (is_long, IS_LONG),
            (has_group_doc_freq, HAS_GROUP_DOC_FREQ),
        ];
        let flags: u8 = flags
            .iter()
            .filter(|(set, _)| *set)
            .map(|(_, flag)| flag)
            .sum();
        self.entries.put_key(&mut self.last_key, key);
        self.entries.push(flags | form.kind as u8);
        for (present, value) in [
            (has_list, form.pages),
            (form.diacritics != 0, form.diacritics.into()),
            (has_weight, weight),
            (has_group_doc_freq, form.group_doc_freq),
            (has_list, form.orders.0.into()),
            (has_list, form.list_bytes),
            (has_list, form.occurrences),
            (is_long || form.kind == FormKind::Alias, form.block.0),
            (is_long, form.block_count),
            (is_long, form.doc_freq),
        ] {
            if present {
                self.entries.put_varint(value);
            }
        }
        self.lists.extend_from_slice(list);
        self.positions.extend_from_slice(positions);
    }

    /// The term block and its position block.
    pub fn finish(self) -> (Vec<u8>, Vec<u8>) {
        use super::bytes::Writer;
        let mut block = Vec::with_capacity(self.entries.len() + self.lists.len() + 4);
        block.put_bytes(&self.entries);
        block.extend(self.lists);
        (block, self.positions)
    }
}
