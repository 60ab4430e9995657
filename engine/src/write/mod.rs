//! Turns documents into the blocks of an index.
//!
//! [`Plan::new`] reads the corpus once, to number the pages and name the build. [`Plan::write`]
//! reads it again in runs of pages: each run gives text blocks and its share of the postings. The
//! shares are merged by stem, and packed into term blocks. The bytes depend on the documents and the
//! [`Settings`] alone, never on threads or memory.

mod columns;
mod compression_dictionary;
mod dictionary;
mod invert;
mod lists;
mod merge;
mod names;
mod numbering;
mod passages;
mod spill;
mod synonyms;
mod table;
mod titles;
mod vocabulary;

use rayon::prelude::*;
use serde::Serialize;

use crate::document::Document;
use crate::format::envelope::{BlockId, BuildId, Deflated, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::{Language, Root, TextRoot};
use columns::Columns;
pub use columns::MAX_FIELDS;
use dictionary::Dictionary;
pub use numbering::MAX_LANGUAGES;
use numbering::Numbering;
pub use spill::{Kept, Spill};
use table::{FileBudget, Files, TableWriter};
use titles::Titles;

/// Why a build stopped: a limit, or whatever the caller's traits reported.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The documents to index, in a fixed order.
pub trait Corpus: Sync {
    /// How many there are.
    fn count(&self) -> usize;
    /// One of them. Each is asked for twice.
    fn document(&self, number: usize) -> Result<Document, Failure>;
}

/// Takes the finished files.
pub trait Output: Sync {
    /// Stores one file. It is called from many threads.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure>;
    /// Sees each block before it goes into a file.
    fn observe(&self, _id: BlockId, _sealed: &[u8]) {}
}

/// Holds the bytes that do not fit in memory.
pub trait Scratch: Send + Sync {
    /// Stores `bytes`, and returns their offset.
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure>;
    /// Fills `buffer` from an offset.
    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure>;
}

impl<T: Scratch> Scratch for &T {
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure> {
        T::append(self, bytes)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        T::read(self, offset, buffer)
    }
}

/// What the owner has chosen.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Settings {
    /// The share, from 0 to 1, of each common word's pages to drop, lowest weight first.
    pub prune: f32,
    /// Groups of words or phrases that find each other.
    pub synonyms: Vec<Vec<String>>,
    /// Queries, each with the URL of a page that must lead its results.
    pub pins: Vec<(String, String)>,
    /// Goes in front of relative URLs, in place of the site's root.
    pub base_url: Option<String>,
    /// The stemmers that a browser may need, as (language, WebAssembly).
    pub stemmers: Vec<(String, Vec<u8>)>,
    /// The caller's version, so that other code never makes a build of the same name.
    pub salt: String,
    /// Smaller than the default only in tests, where a small site must act as a huge one does.
    pub sizes: Sizes,
}

/// The sizes that decide an index's shape.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sizes {
    /// The least text in a text block, in bytes.
    pub text_block: usize,
    /// The least that a term block holds, in bytes.
    pub term_block: usize,
    /// The size of blocks that share files. They do so where blocks would be four times as large.
    pub shared_block: usize,
    /// A list with more postings has only its best pages in the dictionary.
    pub long_list: usize,
    /// The most files for a small site. A larger one may have three times as many.
    pub files: usize,
    /// The most pages of a small site.
    pub small_site_pages: usize,
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            text_block: 1400,
            term_block: 2000,
            shared_block: 10_000,
            long_list: 24_000,
            files: 5000,
            small_site_pages: 20_000,
        }
    }
}

/// A build that is named and numbered, but not yet written.
pub struct Plan<'a> {
    corpus: &'a dyn Corpus,
    settings: &'a Settings,
    numbering: Numbering,
}

/// About how many bytes of memory a run needs for each byte of its text.
const RUN_MEMORY_FACTOR: usize = 10;
/// A site with fewer text blocks has no compression dictionary.
const MIN_PRIMED_BLOCKS: usize = 200;

impl<'a> Plan<'a> {
    /// Reads every document once.
    pub fn new(corpus: &'a dyn Corpus, settings: &'a Settings) -> Result<Self, Failure> {
        Ok(Self {
            corpus,
            settings,
            numbering: Numbering::new(corpus, settings)?,
        })
    }

    /// The hash of all that goes into the index.
    pub fn build_id(&self) -> BuildId {
        self.numbering.build
    }

    /// Writes every file, using about `memory` bytes beside the vocabulary, and returns the root's.
    pub fn write(
        &self,
        output: &dyn Output,
        scratch: impl Scratch,
        memory: usize,
    ) -> Result<Vec<u8>, Failure> {
        let Self {
            corpus,
            settings,
            ref numbering,
        } = *self;
        let files = Files::new(output, numbering.build);
        let spill = Spill::new(scratch, memory / 4);
        let budget = FileBudget::new(corpus.count(), numbering.text_bytes, &settings.sizes);
        let shape = budget.text_shape(numbering.text_bytes);
        let compression_dictionary = compression_dictionary::choose(
            corpus,
            numbering,
            settings.sizes.text_block * MIN_PRIMED_BLOCKS,
        )?;
        let inverter = invert::Inverter::new(
            corpus,
            numbering,
            settings,
            shape.block_bytes,
            &compression_dictionary,
            &spill,
        );

        let mut text = TableWriter::text(&files, shape.blocks_per_file);
        let mut columns = Columns::default();
        let mut titles = Titles::new(numbering);
        let mut shares = Vec::new();
        let runs_at_once = (memory / 2 / (numbering.run_bytes * RUN_MEMORY_FACTOR)).max(1);
        for wave in numbering.runs.chunks(runs_at_once) {
            let runs = wave
                .par_iter()
                .with_max_len(1)
                .map(|pages| inverter.invert(pages.clone()));
            let mut blocks = Vec::new();
            for run in runs.collect::<Result<Vec<_>, _>>()? {
                blocks.extend(run.text_blocks);
                columns.extend(run.columns)?;
                titles.extend(run.titles);
                shares.push(run.share);
            }
            text.extend(blocks)?;
        }

        let (merged, (text, titles)) = rayon::join(
            || merge::merge(shares, numbering, settings, &spill),
            || (text.finish(), titles.write(&files)),
        );
        let text_root = TextRoot {
            table: text?,
            compression_dictionary,
        }
        .encode();
        files.write(BlockId::TEXT_ROOT, Deflated::new(&text_root, 12))?;
        let columns = columns.write(&files)?;
        let languages = self.write_stemmers(&files)?;
        let Dictionary {
            terms,
            spelling,
            has_inline_positions,
        } = dictionary::write(&merged?, &spill, &files, &budget)?;
        let root = Root {
            base_url: settings.base_url.clone().unwrap_or_default(),
            average_length: numbering.average_length,
            classes: numbering.classes.clone(),
            languages,
            columns,
            is_pruned: settings.prune > 0.0,
            has_decimal_comma: numbering.has_decimal_comma(),
            pins: numbering.pins.clone(),
            has_inline_positions,
            terms,
            spelling,
            titles: titles?,
        };
        let root = files.seal(BlockId::ROOT, Deflated::new(&root.encode(), 12));
        files.store(&BlockId::ROOT.file_name(1), &root)?;
        Ok(root)
    }

    fn write_stemmers(&self, files: &Files<'_>) -> Result<Vec<Language>, Failure> {
        let mut count = 0;
        let mut languages = Vec::new();
        for name in &self.numbering.languages {
            let mut stemmer = None;
            if let Some((_, module)) = self
                .settings
                .stemmers
                .iter()
                .find(|stemmer| stemmer.0 == *name)
            {
                files.write(
                    BlockId::new(Kind::Stemmer, BlockNo(count)),
                    Deflated::new(module, 9),
                )?;
                stemmer = Some(BlockNo(count));
                count += 1;
            }
            languages.push(Language {
                name: name.clone(),
                stemmer,
            });
        }
        Ok(languages)
    }
}
