//! Runs the stages of a build in order.

use rayon::prelude::*;

use super::budget::FileBudget;
use super::columns::Columns;
use super::files::Files;
use super::invert::Inverter;
use super::io::{Corpus, Failure, Output, Scratch};
use super::numbering::Numbering;
use super::recency::WithYears;
use super::settings::Settings;
use super::shard::Share;
use super::spelling;
use super::spill::Spill;
use super::table::TableWriter;
use super::titles::Titles;
use super::versions::Versions;
use super::{compression_dictionary, dictionary, merge, variants};
use crate::format::envelope::{BlockId, BuildId, Deflated, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::{Language, Root, TextRoot};

/// A build that is named and numbered, but not yet written.
pub struct Plan<'a> {
    corpus: &'a dyn Corpus,
    settings: &'a Settings,
    numbering: Numbering,
}

/// About how many bytes of memory a run needs for each byte of its text.
const RUN_MEMORY_FACTOR: usize = 10;
/// A site with fewer text blocks has no compression dictionary.
const MIN_BLOCKS_FOR_DICTIONARY: usize = 200;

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
        let corpus = &WithYears(corpus);
        let files = Files::new(output, numbering.build);
        let spill = Spill::new(scratch, memory / 4);
        let budget = FileBudget::new(corpus.count(), numbering.text_bytes, &settings.sizes);
        let shape = budget.text_shape(numbering.text_bytes);
        let least_text = settings.sizes.text_block * MIN_BLOCKS_FOR_DICTIONARY;
        let compression_dictionary = compression_dictionary::choose(corpus, numbering, least_text)?;

        let mut text = TableWriter::text(&files, shape.blocks_per_file);
        let inverter = Inverter::new(
            corpus,
            numbering,
            settings,
            shape.block_bytes,
            &compression_dictionary,
            &spill,
        );
        let (shares, columns, versions, titles) =
            self.invert_runs(&inverter, &mut text, memory / 2)?;
        let shares = variants::add(shares, &numbering.languages, &spill)?;
        let (shards, (text, titles)) = rayon::join(
            || merge::merge(shares, numbering, settings, &spill),
            || (text.finish(), titles.write(&files)),
        );
        let text_root = TextRoot {
            table: text?,
            compression_dictionary,
        };
        files.write(BlockId::TEXT_ROOT, Deflated::new(&text_root.encode(), 12))?;
        let columns = columns.write(&files)?;
        let has_versions = versions.write(corpus.count(), &files)?;
        let languages = self.write_stemmers(&files)?;
        if languages.iter().any(|language| language.name == "en") {
            spelling::write_lexicon(&files)?;
        }
        if let Some(module) = &settings.extension {
            files.write(
                BlockId::new(Kind::Extension, BlockNo(0)),
                Deflated::new(module, 9),
            )?;
        }
        // Last, because the term table gets the files that are left.
        let dictionary = dictionary::write(&shards?, &spill, &files, &budget)?;

        let root = Root {
            base_url: settings.base_url.clone().unwrap_or_default(),
            classes: numbering.classes.clone(),
            languages,
            columns,
            pins: numbering.pins.clone(),
            has_inline_positions: dictionary.has_inline_positions,
            is_pruned: settings.prune > 0.0,
            has_decimal_comma: numbering.has_decimal_comma(),
            has_extension: settings.extension.is_some(),
            has_versions,
            terms: dictionary.terms,
            spelling: dictionary.spelling,
            titles: titles?,
        };
        let root = files.seal(BlockId::ROOT, Deflated::new(&root.encode(), 12));
        files.store(&BlockId::ROOT.file_name(1), &root)?;
        Ok(root)
    }

    /// Inverts as many runs at once as fit in `memory`, and joins what they give in page order.
    fn invert_runs(
        &self,
        inverter: &Inverter<'_>,
        text: &mut TableWriter<'_>,
        memory: usize,
    ) -> Result<(Vec<Share>, Columns, Versions, Titles), Failure> {
        let numbering = &self.numbering;
        let (mut shares, mut columns) = (Vec::new(), Columns::new(self.corpus.count()));
        let mut versions = Versions::default();
        let mut titles = Titles::new(numbering);
        let runs_at_once = (memory / (numbering.run_bytes * RUN_MEMORY_FACTOR)).max(1);
        for wave in numbering.runs.chunks(runs_at_once) {
            let runs = wave
                .par_iter()
                .with_max_len(1)
                .map(|pages| inverter.invert(pages.clone()));
            let mut blocks = Vec::new();
            for run in runs.collect::<Result<Vec<_>, _>>()? {
                blocks.extend(run.text_blocks);
                columns.extend(run.columns)?;
                versions.extend(run.versions);
                titles.extend(run.titles);
                shares.push(run.share);
            }
            text.extend(blocks)?;
        }
        Ok((shares, columns, versions, titles))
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
