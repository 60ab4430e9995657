//! The loaded blocks, and the list of those that a search found missing.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use crate::format::directory::{BLOCKS_PER_DIRECTORY, Directory, Extent, KeyCoding, Keys};
use crate::format::envelope::{BlockId, Kind};
use crate::format::root::{Root, Table, TextRoot};

const CACHE_BYTES: usize = 16 << 20;

/// A block's inflated content.
pub type LoadedBlock = Rc<Vec<u8>>;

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
    block: LoadedBlock,
    last_search: u32,
}

struct OpenTable {
    keys: Keys,
    coding: KeyCoding,
    blocks_per_file: u32,
}

pub struct Store {
    terms: OpenTable,
    spelling: OpenTable,
    titles: OpenTable,
    /// Comes with the primer, and both are then kept.
    text: Option<OpenTable>,
    primer: Vec<u8>,
    /// In the order of ids.
    cache: Vec<Cached>,
    /// Past this many bytes, the blocks that were used longest ago go.
    pub cache_bytes: usize,
    searches: u32,
    wants: Vec<Want>,
    /// How often a block was missing since the wants were cleared.
    pub misses: u32,
}

impl OpenTable {
    fn new(table: &Table, coding: KeyCoding) -> Self {
        Self {
            keys: Keys::decode(&table.keys, coding),
            coding,
            blocks_per_file: table.blocks_per_file,
        }
    }

    fn directory_kind(&self) -> Kind {
        match self.coding {
            KeyCoding::Words => Kind::TermDirectory,
            KeyCoding::Passages => Kind::TextDirectory,
        }
    }
}

impl Store {
    pub fn new(root: &Root) -> Self {
        Self {
            terms: OpenTable::new(&root.terms, KeyCoding::Words),
            spelling: OpenTable::new(&root.spelling, KeyCoding::Words),
            titles: OpenTable::new(&root.titles, KeyCoding::Words),
            text: None,
            primer: Vec::new(),
            cache: Vec::new(),
            cache_bytes: CACHE_BYTES,
            searches: 0,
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
        if id == BlockId::TEXT_ROOT {
            let root = TextRoot::read(&content);
            self.text = Some(OpenTable::new(&root.table, KeyCoding::Passages));
            self.primer = root.compression_dictionary;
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

    /// Adds the text's root to the wants until it is loaded, so that it travels with the first term blocks.
    pub fn want_text_root(&mut self) {
        if self.text.is_none() {
            self.get(Kind::TextRoot, 0);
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
            Kind::Text => self.text.as_ref(),
            Kind::Spelling => Some(&self.spelling),
            Kind::Titles => Some(&self.titles),
            _ => None,
        }
    }

    /// A block, if it is loaded. If not, it joins the wants, or its directory does.
    pub fn get(&mut self, kind: Kind, number: u32) -> Option<LoadedBlock> {
        let id = BlockId::new(kind, crate::format::ids::BlockNo(number));
        if let Some(cached) = self
            .locate(id)
            .ok()
            .and_then(|index| self.cache.get_mut(index))
        {
            cached.last_search = self.searches;
            return Some(cached.block.clone());
        }
        let (mut extent, mut per_file) = (Extent::default(), 1);
        if let Some(table) = self.table(kind).filter(|table| table.blocks_per_file > 1) {
            per_file = table.blocks_per_file;
            let directory = self.get(table.directory_kind(), number / BLOCKS_PER_DIRECTORY)?;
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
        let directory = self.get(table.directory_kind(), number)?;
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
