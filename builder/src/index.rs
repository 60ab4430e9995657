//! Writes a corpus as an index with its runtime, and opens a published one.

mod one_file;
mod open;
mod runtime;

use anyhow::{Error, Result};
use timra_engine::document::Document;
use timra_engine::format::envelope::BlockId;
use timra_engine::write::{self, Failure, Plan, Settings};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::one_file::Archiver;
pub use self::open::{PublishedIndex, live_build, read_roster};
use self::runtime::Site;
use crate::config::{Config, LinkStyle};
use crate::corpus::Corpus;
use crate::publish::{Publication, Published};
use crate::scratch::ScratchFile;

/// The settings that the writer gets for `corpus`.
pub fn settings(corpus: &Corpus, config: &Config) -> Settings {
    // The roster is among the build's files, so what it says of sources is part of the build's ID.
    let ordinals = config.source_ordinals();
    let pages = corpus.intake().pages.iter();
    let sources = pages.map(|page| ordinals[page.from.id()]);
    let sources = sources.fold(config.active_sources().count() as u64, |hash, ordinal| {
        xxh3_64_with_seed(&(ordinal as u64).to_le_bytes(), hash)
    });
    Settings {
        prune: config.prune,
        recency: config.recency.unwrap_or(1.0),
        synonyms: config.synonyms.clone(),
        pins: corpus.pins.clone(),
        base_url: corpus.base_url(),
        stemmers: runtime::stemmers(),
        extension: Some(runtime::EXTENSION.to_vec()),
        salt: format!("{}{sources:x}", runtime::SOURCE_HASH),
        ..Settings::default()
    }
}

/// Writes the index of `plan`, and publishes it with its `roster` in the config's output folder.
pub fn publish(plan: Plan, roster: &[u8], corpus: &Corpus, config: &Config) -> Result<Published> {
    let build = u64::from_be_bytes(plan.build_id());
    let out = config.out_dir();
    let publication = Publication::begin(&out, build)?;
    let is_unchanged = publication.is_whole();
    if !is_unchanged {
        publication.write_block(open::ROSTER_FILE, roster)?;
    }
    let output = Output {
        publication: (!is_unchanged).then_some(&publication),
        archiver: config.single_file.then(Archiver::default),
    };
    let root = if is_unchanged && !config.single_file {
        open::read_root(&out, build)?
    } else {
        // The other half is the corpus's.
        let memory = config.memory_bytes() / 2;
        plan.write(&output, ScratchFile::default(), memory)
            .map_err(Error::from_boxed)?
    };
    let site = Site {
        root: corpus.base_url(),
        root_on_disk: corpus.base_url_on_disk(),
        // Elsewhere, its name must not change the output: the same pages give the same bytes.
        out_url: match config.out_in_folder() {
            Some(_) => config.out_url(),
            None => format!("{}/timra/", config.base_path()),
        },
        has_clean_links: config.links == Some(LinkStyle::Clean),
    };
    let mut entry_files = runtime::entry_files(build, &root, &site);
    if let Some(archiver) = output.archiver {
        let archive = archiver.finish(plan.build_id())?;
        entry_files.push(runtime::one_file_edition(&archive, &site));
    }
    publication.commit(&entry_files)
}

impl write::Corpus for Corpus<'_> {
    fn count(&self) -> usize {
        self.len()
    }

    fn document(&self, number: usize) -> Result<Document, Failure> {
        Ok(Corpus::document(self, number)?)
    }
}

struct Output<'a> {
    /// Absent when the build's files are there already.
    publication: Option<&'a Publication>,
    archiver: Option<Archiver>,
}

impl write::Output for Output<'_> {
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        Ok(self
            .publication
            .map_or(Ok(()), |publication| publication.write_block(name, bytes))?)
    }

    fn observe(&self, id: BlockId, sealed: &[u8]) {
        if let Some(archiver) = &self.archiver {
            archiver.add(id, sealed);
        }
    }
}
