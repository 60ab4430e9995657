//! The loaded blocks, and the list of those that a search found missing.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use crate::format::directory::{BLOCKS_PER_DIRECTORY, Directory, Extent, KeyCoding, Keys};
use crate::format::envelope::{BlockId, Kind};
use crate::format::root::{Root, Table};

const CACHE_BYTES: usize = 16 << 20;

/// A block's inflated content.
pub type Block = Rc<Vec<u8>>;

/// A block to fetch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Want {
    /// Names it to [`super::Index::verify`] and [`super::Index::accept`].
    pub id: BlockId,
    /// Its file, in the build's folder.
    pub file: String,
    /// The offset of its first byte in the file.
    pub start: u32,
    /// Its length, or zero when it is the whole file.
    pub length: u32,
}

struct Cached {
    id: BlockId,
    block: Block,
    last_search: u32,
}

struct OpenTable {
    keys: Keys,
    coding: KeyCoding,
    blocks_per_file: u32,
    directory_kind: Kind,
}

pub struct Store {
    terms: OpenTable,
    text: OpenTable,
    spelling: OpenTable,
    /// In the order of ids.
    cache: Vec<Cached>,
    /// Past this many bytes, the blocks that were used longest ago go.
    pub cache_bytes: usize,
    searches: u32,
    /// Empty until it is loaded, and then kept.
    primer: Vec<u8>,
    lacks_primer: bool,
    wants: Vec<Want>,
    /// How often a block was missing since the wants were cleared.
    pub misses: u32,
}

impl Store {
    pub fn new(root: &Root) -> Self {
        let open = |table: &Table, coding: KeyCoding, directory_kind: Kind| OpenTable {
            keys: Keys::decode(&table.keys, coding),
            coding,
            blocks_per_file: table.blocks_per_file,
            directory_kind,
        };
        Self {
            terms: open(&root.terms, KeyCoding::Words, Kind::TermDirectory),
            text: open(&root.text, KeyCoding::Passages, Kind::TextDirectory),
            spelling: open(&root.spelling, KeyCoding::Words, Kind::TermDirectory),
            cache: Vec::new(),
            cache_bytes: CACHE_BYTES,
            searches: 0,
            primer: Vec::new(),
            lacks_primer: root.has_primer,
            wants: Vec::new(),
            misses: 0,
        }
    }

    /// Blocks go only here, so that a search never loses what it has just fetched to itself.
    pub fn start_search(&mut self) {
        self.searches += 1;
        while self
            .cache
            .iter()
            .map(|cached| cached.block.len())
            .sum::<usize>()
            > self.cache_bytes
        {
            let oldest = self
                .cache
                .iter()
                .fold(u32::MAX, |oldest, cached| oldest.min(cached.last_search));
            self.cache.retain(|cached| cached.last_search > oldest);
        }
    }

    pub fn insert(&mut self, id: BlockId, content: Vec<u8>) {
        if id == BlockId::PRIMER {
            (self.primer, self.lacks_primer) = (content, false);
        } else if let Err(index) = self.locate(id) {
            self.cache.insert(
                index,
                Cached {
                    id,
                    block: Rc::new(content),
                    last_search: self.searches,
                },
            );
        }
    }

    /// What the deflate stream of a block refers back to.
    pub fn primer_for(&self, id: BlockId) -> &[u8] {
        if id.is(Kind::Text) { &self.primer } else { &[] }
    }

    /// Adds the primer to the wants until it is loaded, so that it travels with the first term blocks.
    pub fn want_primer(&mut self) {
        if self.lacks_primer {
            self.get(Kind::Primer, 0);
        }
    }

    fn locate(&self, id: BlockId) -> Result<usize, usize> {
        self.cache.binary_search_by_key(&id.0, |cached| cached.id.0)
    }

    pub fn wants(&self) -> &[Want] {
        &self.wants
    }

    pub fn clear_wants(&mut self) {
        self.wants.clear();
        self.misses = 0;
    }

    pub fn is_waiting(&self) -> bool {
        self.misses > 0
    }

    fn table(&self, kind: Kind) -> Option<&OpenTable> {
        match kind {
            Kind::Terms | Kind::Positions => Some(&self.terms),
            Kind::Text => Some(&self.text),
            Kind::Spelling => Some(&self.spelling),
            _ => None,
        }
    }

    /// A block, if it is loaded. If not, it joins the wants, or its directory does.
    pub fn get(&mut self, kind: Kind, number: u32) -> Option<Block> {
        let id = BlockId::new(kind, number);
        if let Some(cached) = self
            .locate(id)
            .ok()
            .and_then(|index| self.cache.get_mut(index))
        {
            cached.last_search = self.searches;
            return Some(cached.block.clone());
        }
        let (mut extent, mut per_file) = (Extent::default(), 1);
        if let Some(&OpenTable {
            blocks_per_file: shared @ 2..,
            directory_kind,
            ..
        }) = self.table(kind)
        {
            let directory = self.get(directory_kind, number / BLOCKS_PER_DIRECTORY)?;
            per_file = shared;
            extent = Directory::read(&directory).extent(number, per_file, kind == Kind::Positions);
        }
        self.misses += 1;
        if self.wants.iter().all(|want| want.id != id) {
            self.wants.push(Want {
                id,
                file: id.file_name(per_file),
                start: extent.start,
                length: extent.length,
            });
        }
        None
    }

    /// The number of the block where `key` belongs. An empty table has none.
    pub fn find(&mut self, kind: Kind, key: &[u8]) -> Option<u32> {
        let table = self.table(kind).filter(|table| !table.keys.is_empty())?;
        let (number, coding) = (table.keys.find(key), table.coding);
        if table.blocks_per_file < 2 {
            return Some(number);
        }
        let directory = self.get(table.directory_kind, number)?;
        let within = Keys::decode(Directory::read(&directory).keys, coding).find(key);
        Some(
            number
                .wrapping_mul(BLOCKS_PER_DIRECTORY)
                .wrapping_add(within),
        )
    }

    /// The numbers of the blocks that have the keys that start with `prefix`.
    pub fn find_prefix(&mut self, kind: Kind, prefix: &[u8]) -> core::ops::Range<u32> {
        let mut past = prefix.to_vec();
        past.push(u8::MAX);
        match (self.find(kind, prefix), self.find(kind, &past)) {
            (Some(first), Some(last)) => first..last.saturating_add(1),
            _ => 0..0,
        }
    }
}
