//! The loaded blocks, and the list of those that a search found missing.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::fetch::{Fetch, Pending};
use crate::format::directory::{BLOCKS_PER_DIRECTORY, Directory, Extent, KeyCoding, Keys};
use crate::format::envelope::{BlockId, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::{Root, Table, TextRoot};

const CACHE_BYTES: usize = 16 << 20;

/// A block's inflated content.
pub type Content = Rc<Vec<u8>>;

/// A block to fetch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Want {
    /// Names it to [`Index::verify`](crate::search::Index::verify) and
    /// [`Index::accept`](crate::search::Index::accept).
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
    content: Content,
    last_search: u32,
}

struct OpenTable {
    keys: Keys,
    coding: KeyCoding,
    blocks_per_file: u32,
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

pub struct BlockCache {
    terms: OpenTable,
    spelling: OpenTable,
    titles: OpenTable,
    /// From the text root, as is the compression dictionary. Neither is ever evicted.
    text: Option<OpenTable>,
    compression_dictionary: Vec<u8>,
    /// In the order of ids.
    blocks: Vec<Cached>,
    /// Past this many bytes, the blocks that were used longest ago go.
    pub capacity: usize,
    searches: u32,
    /// The blocks that reads have asked for in vain.
    pub wants: Vec<Want>,
}

impl BlockCache {
    pub fn new(root: &Root) -> Self {
        Self {
            terms: OpenTable::new(&root.terms, KeyCoding::Words),
            spelling: OpenTable::new(&root.spelling, KeyCoding::Words),
            titles: OpenTable::new(&root.titles, KeyCoding::Words),
            text: None,
            compression_dictionary: Vec::new(),
            blocks: Vec::new(),
            capacity: CACHE_BYTES,
            searches: 0,
            wants: Vec::new(),
        }
    }

    /// Blocks are evicted only here, so a search that needs more than the capacity still ends.
    pub fn start_search(&mut self) {
        self.searches += 1;
        loop {
            let (mut bytes, mut oldest) = (0, u32::MAX);
            for cached in &self.blocks {
                bytes += cached.content.len();
                oldest = oldest.min(cached.last_search);
            }
            if bytes <= self.capacity {
                return;
            }
            self.blocks.retain(|cached| cached.last_search > oldest);
        }
    }

    pub fn insert(&mut self, id: BlockId, content: Vec<u8>) {
        if id == BlockId::TEXT_ROOT {
            let root = TextRoot::read(&content);
            self.text = Some(OpenTable::new(&root.table, KeyCoding::Passages));
            self.compression_dictionary = root.compression_dictionary;
        } else if let Err(position) = self.locate(id) {
            let cached = Cached {
                id,
                content: Rc::new(content),
                last_search: self.searches,
            };
            self.blocks.insert(position, cached);
        }
    }

    /// What the deflate stream of a block refers back to.
    pub fn compression_dictionary(&self, id: BlockId) -> &[u8] {
        match id.is(Kind::Text) {
            true => &self.compression_dictionary,
            false => &[],
        }
    }

    /// Asks for the text root early, so that it travels with the first term blocks.
    pub fn load_text_root(&mut self) -> Fetch<()> {
        match self.text {
            Some(_) => Ok(()),
            None => self.get(Kind::TextRoot, BlockNo(0)).map(drop),
        }
    }

    /// A block. If it is not loaded it joins the wants, or its directory does.
    pub fn get(&mut self, kind: Kind, number: BlockNo) -> Fetch<Content> {
        let id = BlockId::new(kind, number);
        if let Some(cached) = self.locate(id).ok().and_then(|at| self.blocks.get_mut(at)) {
            cached.last_search = self.searches;
            return Ok(cached.content.clone());
        }
        let (mut extent, mut per_file) = (Extent::default(), 1);
        if let Some(table) = self.table(kind).filter(|table| table.blocks_per_file > 1) {
            per_file = table.blocks_per_file;
            let directory = BlockNo(number.0 / BLOCKS_PER_DIRECTORY);
            let directory = self.get(table.directory_kind(), directory)?;
            extent =
                Directory::read(&directory).extent(number.0, per_file, kind == Kind::Positions);
        }
        if self.wants.iter().all(|want| want.id != id) {
            self.wants.push(Want {
                id,
                file: id.file_name(per_file),
                start: extent.start,
                length: extent.length,
            });
        }
        Err(Pending)
    }

    /// The block where `key` belongs. An empty table has none.
    pub fn block_for(&mut self, kind: Kind, key: &[u8]) -> Fetch<Option<BlockNo>> {
        let Some(table) = self.table(kind).filter(|table| !table.keys.is_empty()) else {
            return Ok(None);
        };
        let (mut number, coding) = (table.keys.find(key), table.coding);
        if table.blocks_per_file > 1 {
            let directory = self.get(table.directory_kind(), BlockNo(number))?;
            let within = Keys::decode(Directory::read(&directory).keys, coding).find(key);
            number = number
                .wrapping_mul(BLOCKS_PER_DIRECTORY)
                .wrapping_add(within);
        }
        Ok(Some(BlockNo(number)))
    }

    /// The numbers of the blocks where the keys that start with `prefix` belong.
    pub fn blocks_for_prefix(&mut self, kind: Kind, prefix: &[u8]) -> Fetch<Range<u32>> {
        let mut past = prefix.to_vec();
        past.push(u8::MAX);
        let (first, last) = (self.block_for(kind, prefix), self.block_for(kind, &past));
        Ok(match (first?, last?) {
            (Some(first), Some(last)) => first.0..last.0.saturating_add(1),
            _ => 0..0,
        })
    }

    fn locate(&self, id: BlockId) -> Result<usize, usize> {
        (self.blocks).binary_search_by_key(&id.0, |cached| cached.id.0)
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
}
