//! A small multilingual index in memory, for the targets that search.

mod documents;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use serde_json::Value;
use timra_engine::Error;
use timra_engine::format::envelope::{self, BlockId, BuildId, Kind};
use timra_engine::search::{Index, Request, Search, Step};
use timra_engine::write::{Failure, Output, Plan, Scratch, Settings, Sizes};

/// Makes a few hundred pages act as a huge site does: long lists, and blocks that share files.
const TINY: Sizes = Sizes {
    text_block: 50,
    term_block: 40,
    shared_block: 20,
    long_list: 40,
    files: 60,
    small_site_pages: 20_000,
};

/// Far more than any search needs.
const MAX_ROUND_TRIPS: usize = 100;

/// The same pages, in the usual shape and in that of a huge site.
pub static SITES: LazyLock<[Site; 2]> = LazyLock::new(|| [Sizes::default(), TINY].map(Site::new));

pub struct Site {
    pub build: BuildId,
    /// By the number of each [`BlockId`].
    pub blocks: BTreeMap<u32, Block>,
    compression_dictionary: Vec<u8>,
}

pub struct Block {
    pub sealed: Vec<u8>,
    pub content: Vec<u8>,
}

impl Site {
    fn new(sizes: Sizes) -> Self {
        let stemmer = |language: &str| (language.into(), vec![0]);
        let settings = Settings {
            sizes,
            stemmers: ["en", "fr", "de", "ru", "tr"].map(stemmer).into(),
            synonyms: vec![vec!["vine".into(), "climbing plant".into()]],
            pins: vec![("wall".into(), "/v1/2.html".into())],
            ..Settings::default()
        };
        let memory = Memory {
            blocks: Mutex::default(),
        };
        let documents = documents::all();
        let plan = Plan::new(&documents, &settings).unwrap();
        plan.write(&memory, &memory, 1 << 30).unwrap();
        let sealed = std::mem::take(&mut *memory.blocks.lock().unwrap());
        let text_root = envelope::inflate(&sealed[&BlockId::TEXT_ROOT.0], &[]).unwrap();
        let mut site = Self {
            build: plan.build_id(),
            blocks: BTreeMap::new(),
            compression_dictionary: timra_engine::format::compression_dictionary(&text_root),
        };
        for (id, sealed) in sealed {
            let content = envelope::inflate(&sealed, site.primer_for(BlockId(id))).unwrap();
            site.blocks.insert(id, Block { sealed, content });
        }
        site
    }

    /// What the deflate stream of a block refers back to.
    pub fn primer_for(&self, id: BlockId) -> &[u8] {
        if id.is(Kind::Text) {
            &self.compression_dictionary
        } else {
            &[]
        }
    }

    pub fn content(&self, id: BlockId) -> Result<Vec<u8>, Error> {
        let block = self.blocks.get(&id.0).ok_or(Error::Damaged)?;
        Ok(block.content.clone())
    }
}

/// Runs a search to its end. Panics if it goes on fetching.
pub fn search(
    index: &mut Index,
    request: Request,
    fetch: &mut dyn FnMut(BlockId) -> Result<Vec<u8>, Error>,
) -> Result<Value, Error> {
    let mut search = Search::new(index, request)?;
    let mut round_trips = 0;
    loop {
        match search.step(index) {
            Step::Done(result) => {
                return Ok(serde_json::to_value(result).expect("a result is JSON"));
            }
            Step::Busy => {}
            Step::Fetch => {
                round_trips += 1;
                assert!(round_trips < MAX_ROUND_TRIPS, "the search never ends");
                for want in index.wants().to_vec() {
                    index.accept(want.id, fetch(want.id)?);
                }
            }
        }
    }
}

struct Memory {
    blocks: Mutex<BTreeMap<u32, Vec<u8>>>,
}

impl Output for Memory {
    fn write(&self, _name: &str, _bytes: &[u8]) -> Result<(), Failure> {
        Ok(())
    }

    fn observe(&self, id: BlockId, sealed: &[u8]) {
        self.blocks.lock().unwrap().insert(id.0, sealed.to_vec());
    }
}

impl Scratch for Memory {
    fn append(&self, _bytes: &[u8]) -> Result<u64, Failure> {
        unreachable!("the site fits in memory")
    }

    fn read(&self, _offset: u64, _buffer: &mut [u8]) -> Result<(), Failure> {
        unreachable!("the site fits in memory")
    }
}
