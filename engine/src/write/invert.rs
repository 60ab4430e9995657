//! Analyses one run of pages into text blocks and postings.

use std::ops::Range;

use super::columns::RunColumns;
use super::io::{Corpus, Failure};
use super::numbering::Numbering;
use super::occurrences::Spelling;
use super::page_indexer::PageIndexer;
use super::settings::Settings;
use super::shard::{Share, ShareWriter};
use super::spill::Spill;
use super::synonyms::Synonyms;
use super::table::TableBlock;
use super::text_blocks::TextBlocks;
use super::titles::Titles;
use super::versions::Versions;
use crate::format::ids::PageId;

const MAX_SECTIONS: usize = 1 << 22;

/// Postings are split by stem into shards of about this much text, each merged on its own.
const SHARD_BYTES: usize = 2 << 20;

/// All that a run of pages gives.
pub struct Run {
    pub text_blocks: Vec<TableBlock>,
    pub columns: RunColumns,
    pub versions: Versions,
    pub titles: Titles,
    pub share: Share,
}

pub struct Inverter<'a> {
    corpus: &'a dyn Corpus,
    numbering: &'a Numbering,
    synonyms: Synonyms<'a>,
    text_block_bytes: usize,
    compression_dictionary: &'a [u8],
    spill: &'a Spill<'a>,
}

impl<'a> Inverter<'a> {
    pub fn new(
        corpus: &'a dyn Corpus,
        numbering: &'a Numbering,
        settings: &'a Settings,
        text_block_bytes: usize,
        compression_dictionary: &'a [u8],
        spill: &'a Spill<'a>,
    ) -> Self {
        let synonyms = Synonyms::new(&settings.synonyms, &numbering.languages);
        Self {
            corpus,
            numbering,
            synonyms,
            text_block_bytes,
            compression_dictionary,
            spill,
        }
    }

    /// Indexes consecutive pages.
    pub fn invert(&self, pages: Range<u32>) -> Result<Run, Failure> {
        let text_blocks = TextBlocks::new(self.text_block_bytes, self.compression_dictionary);
        let mut indexer = PageIndexer::new(&self.numbering.languages, &self.synonyms, text_blocks);
        let mut columns = RunColumns::default();
        let mut versions = Versions::default();
        let mut titles = Titles::new(self.numbering);
        for page in pages.map(PageId) {
            let document = self
                .corpus
                .document(self.numbering.documents[page.index()] as usize)?;
            if document.sections.len() > MAX_SECTIONS {
                let url = &document.url;
                return Err(format!(
                    "{url} has more than {MAX_SECTIONS} sections: split or exclude it"
                )
                .into());
            }
            let language = self.numbering.class(page).language;
            let (title_words, snippet) = indexer.index(page, language, &document);
            titles.add(page, language, title_words, snippet);
            versions.add(page, &document);
            columns.add(page, document);
        }
        let (text_blocks, spellings) = indexer.finish();
        Ok(Run {
            text_blocks,
            columns,
            versions,
            titles,
            share: self.share(spellings)?,
        })
    }

    fn share(&self, spellings: impl Iterator<Item = Spelling>) -> Result<Share, Failure> {
        let count = (self.numbering.text_bytes / SHARD_BYTES).clamp(16, 1024);
        let mut share = ShareWriter::new(count);
        for spelling in spellings {
            spelling.write(share.shard(&spelling.stem));
        }
        share.finish(self.spill)
    }
}
