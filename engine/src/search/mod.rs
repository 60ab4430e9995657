//! Answers queries from the blocks that the caller fetches.
//!
//! Start a [`Search`], and call [`Search::step`] until it is done. When it names blocks, fetch them,
//! pass each through [`Index::verify`], inflate it and hand it to [`Index::accept`]. Several searches
//! may take turns on one index, and any may be dropped.
//!
//! Each stage is `#[inline(never)]`: a browser compiles a function on its first call, and one large
//! function would hold up a frame.

mod conditions;
mod excerpt;
#[cfg(feature = "native")]
mod explain;
mod filters;
mod json;
mod lists;
mod lookup;
mod plan;
mod present;
mod query;
mod rank;
mod scan;
mod score;
mod store;
mod syntax;
mod tally;
mod typos;

use alloc::string::String;
use alloc::vec::Vec;

use crate::analysis::{Analyzer, primary_language};
use crate::format::archive::Archive;
use crate::format::envelope::{self, BlockId, BuildId};
use crate::format::root::{MAX_PAGES, Root};
use crate::{Error, Host};
pub use filters::Filter;
use filters::Selection;
use plan::Depth;
use query::Query;
pub use query::{MAX_QUERY_BYTES, MAX_QUERY_WORDS};
use rank::Ranking;
use store::Store;
pub use store::Want;

/// An open index: its root, and the blocks that searches have loaded.
pub struct Index {
    build: BuildId,
    root: Root,
    pages: u32,
    host: Host,
    analyzer: Analyzer,
    store: Store,
}

impl Index {
    /// Opens the index whose root block has this build id and this content.
    pub fn open(build: BuildId, root: &[u8], host: Host) -> Result<Self, Error> {
        let root = Root::read(root);
        let pages = root
            .classes
            .iter()
            .fold(0u32, |sum, class| sum.saturating_add(class.pages));
        if pages > MAX_PAGES {
            return Err(Error::Damaged);
        }
        Ok(Self {
            build,
            pages,
            host,
            analyzer: Analyzer::new(host),
            store: Store::new(&root),
            root,
        })
    }

    /// Opens the index in an archive, with every block loaded for good.
    pub fn open_whole(archive: &Archive<'_>, host: Host) -> Result<Self, Error> {
        let root = archive
            .blocks
            .iter()
            .find(|block| BlockId(block.0) == BlockId::ROOT);
        let mut index = Self::open(archive.build, root.ok_or(Error::Damaged)?.1, host)?;
        index.store.cache_bytes = usize::MAX;
        for &(id, content) in &archive.blocks {
            index.accept(BlockId(id), content.to_vec());
        }
        Ok(index)
    }

    /// Checks that fetched bytes are the whole block `id` of this build.
    pub fn verify(&self, id: BlockId, sealed: &[u8]) -> Result<(), Error> {
        envelope::verify(sealed, id, Some(&self.build)).map(drop)
    }

    /// The primer to inflate a block with; see [`envelope::stream`].
    pub fn primer_for(&self, id: BlockId) -> &[u8] {
        self.store.primer_for(id)
    }

    /// Takes the inflated content of a block that [`Self::verify`] has passed.
    pub fn accept(&mut self, id: BlockId, content: Vec<u8>) {
        self.store.insert(id, content);
    }

    /// The base URL and the names of the filters and sort fields, as JSON.
    pub fn settings(&self) -> String {
        present::settings(&self.root)
    }

    /// The blocks that the last [`Step::Fetch`] waits for.
    pub fn wants(&self) -> &[Want] {
        self.store.wants()
    }

    /// [`Self::wants`] as a JSON array of `[id, file, start, length]`.
    pub fn wants_as_json(&self) -> String {
        present::wants(self.wants())
    }

    fn language_number(&self, language: &str) -> Option<u8> {
        self.root
            .languages
            .iter()
            .position(|known| known.name == language)
            .map(|number| number as u8)
    }
}

/// What to search for.
#[derive(Clone, Default)]
pub struct Request {
    /// As the visitor typed it.
    pub query: String,
    /// How many hits to return.
    pub limit: u32,
    /// How many hits to skip.
    pub offset: u32,
    /// A page must pass them all.
    pub filters: Vec<Filter>,
    /// A sort field, after `-` to descend, or empty for relevance.
    pub sort: String,
    /// The filters whose values to count.
    pub facets: Vec<String>,
    /// The language tag of the visitor's page.
    pub language: String,
    /// In place of pages, find the other matching sections of this page.
    pub within: Option<u32>,
    /// Add the factors of each score.
    #[cfg(feature = "native")]
    pub explain: bool,
}

/// What a search needs next.
#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    /// The blocks of [`Index::wants`].
    Fetch,
    /// Another call. A browser draws a frame in between.
    Busy,
    /// Nothing: this is the result as JSON.
    Done(String),
}

/// One query on its way to a result.
pub struct Search {
    request: Request,
    query: Query,
    depth: Depth,
    /// The pages that scouting has left.
    candidates: Option<Vec<u32>>,
    /// Set once all the lists are at hand.
    ranking: Option<Ranking>,
}

impl Search {
    /// Parses the request's query.
    pub fn new(index: &mut Index, mut request: Request) -> Result<Self, Error> {
        request.language = primary_language(&request.language);
        let query = Query::parse(index, &mut request)?;
        index.store.start_search();
        let needs_every_match =
            !(request.filters.is_empty() && request.sort.is_empty() && request.facets.is_empty());
        let depth = if needs_every_match {
            Depth::Thorough
        } else {
            Depth::Quick
        };
        Ok(Self {
            request,
            query,
            depth,
            candidates: None,
            ranking: None,
        })
    }

    /// Gets as far as the loaded blocks allow.
    pub fn step(&mut self, index: &mut Index) -> Result<Step, Error> {
        index.store.clear_wants();
        let Some(ranking) = &mut self.ranking else {
            return self.prepare(index);
        };
        if !ranking.advance(index, &self.query) {
            return Ok(Step::Busy);
        }
        if self.query.is_scouting {
            self.candidates = Some(core::mem::take(&mut ranking.candidates));
            self.ranking = None;
            return Ok(Step::Busy);
        }
        if self.depth == Depth::Quick && !ranking.is_sound(&self.query) {
            // More completions may bring more candidates.
            (self.depth, self.candidates, self.ranking) = (Depth::Thorough, None, None);
            return Ok(Step::Busy);
        }
        let result = present::result(index, &self.request, &self.query, ranking);
        Ok(if index.store.is_waiting() {
            Step::Fetch
        } else {
            Step::Done(result)
        })
    }

    /// Starts a ranking, once all its lists are at hand.
    #[inline(never)]
    fn prepare(&mut self, index: &mut Index) -> Result<Step, Error> {
        index.store.want_text_root();
        let selection = Selection::load(index, &self.request)?;
        let lists = plan::plan(
            index,
            &mut self.query,
            self.depth,
            self.candidates.as_deref(),
        );
        if index.store.is_waiting() {
            return Ok(Step::Fetch);
        }
        self.ranking = Some(Ranking::new(
            index,
            &self.request,
            &self.query,
            lists,
            selection,
        ));
        Ok(Step::Busy)
    }
}
