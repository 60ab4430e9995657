//! Searches a published index from disk, as a browser does over the network.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::Value;
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{Index, Request, Search, Step, Want};
use timra_engine::{Error, Host};

use super::runtime;
use crate::publish::{ROOT_FILE, holds_index};
use crate::usage::Usage;

/// Lists a build's pages, for the guard of the next build.
pub const ROSTER_FILE: &str = "roster.bin";

/// The parts of a result that commands show.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchResult {
    pub total: usize,
    pub total_is_exact: bool,
    pub hits: Vec<Hit>,
    pub correction: Option<String>,
}

#[derive(Deserialize)]
pub struct Hit {
    pub url: String,
    pub title: String,
    pub section: String,
    pub excerpt: Vec<ExcerptPart>,
    pub score: f64,
    pub missing: Vec<String>,
}

#[derive(Deserialize)]
pub struct ExcerptPart {
    pub text: String,
    #[serde(rename = "match")]
    pub is_match: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fields {
    base_url: String,
    pub filters: Vec<String>,
    pub sorts: Vec<String>,
}

/// An index in an output folder.
pub struct PublishedIndex {
    blocks: PathBuf,
    index: Index,
    pub fields: Fields,
}

impl PublishedIndex {
    pub fn open(out: &Path) -> Result<Self> {
        let loader = out.join(ROOT_FILE);
        let script = match fs::read(&loader) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                bail!(
                    "there is no index in {}; run `timra build`, or name the output folder with `--index`",
                    out.display()
                )
            }
            read => String::from_utf8_lossy(&read.with_context(|| rebuild(&loader))?).into_owned(),
        };
        let build =
            runtime::build_named_in(&script).ok_or_else(|| refusal(&loader, Error::Damaged))?;
        let blocks = out.join(runtime::folder_name(build));
        let root = read_root(out, build)?;
        let open = || {
            let build = envelope::verify(&root, BlockId::ROOT, Some(&build.to_be_bytes()))?;
            Index::open(build, &envelope::inflate(&root, &[])?, Host::NATIVE)
        };
        let index =
            open().map_err(|error| refusal(&blocks.join(BlockId::ROOT.file_name(1)), error))?;
        if !runtime::is_whole_loader(&script, &root) {
            return Err(refusal(&loader, Error::Damaged));
        }
        Ok(Self {
            blocks,
            fields: serde_json::from_str(&index.settings())?,
            index,
        })
    }

    /// The result object of the JavaScript API.
    pub fn search(&mut self, request: Request) -> Result<Value> {
        let usage = |error: Error| Usage(error.to_string());
        let mut search = Search::new(&mut self.index, request).map_err(usage)?;
        loop {
            match search.step(&mut self.index).map_err(usage)? {
                Step::Busy => {}
                Step::Fetch => self
                    .index
                    .wants()
                    .to_vec()
                    .iter()
                    .try_for_each(|want| self.load(want))?,
                Step::Done(result) => return Ok(self.with_base_url(serde_json::from_str(&result)?)),
            }
        }
    }

    /// A base that counts from the output folder means nothing outside a browser.
    fn with_base_url(&self, mut result: Value) -> Value {
        let base = self.fields.base_url.trim_end_matches('/');
        for hit in result["hits"].as_array_mut().into_iter().flatten() {
            if let Value::String(url) = &mut hit["url"]
                && url.starts_with('/')
                && !base.starts_with('.')
            {
                url.insert_str(0, base);
            }
        }
        result
    }

    fn load(&mut self, want: &Want) -> Result<()> {
        let path = self.blocks.join(&want.file);
        let mut sealed = Vec::new();
        let mut read = || {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start(want.start.into()))?;
            let length = if want.length == 0 {
                u64::MAX
            } else {
                want.length.into()
            };
            file.take(length).read_to_end(&mut sealed)
        };
        read().with_context(|| rebuild(&path))?;
        let content = self
            .index
            .verify(want.id, &sealed)
            .and_then(|()| envelope::inflate(&sealed, self.index.primer_for(want.id)));
        self.index
            .accept(want.id, content.map_err(|error| refusal(&path, error))?);
        Ok(())
    }
}

/// The sealed root block of a build.
pub fn read_root(out: &Path, build: u64) -> Result<Vec<u8>> {
    let path = out
        .join(runtime::folder_name(build))
        .join(BlockId::ROOT.file_name(1));
    fs::read(&path).with_context(|| rebuild(&path))
}

/// The roster of the live build in `out`.
pub fn read_roster(out: &Path) -> Option<Vec<u8>> {
    let script = holds_index(out).then(|| fs::read_to_string(out.join(ROOT_FILE)));
    let build = runtime::build_named_in(&script?.ok()?)?;
    fs::read(out.join(runtime::folder_name(build)).join(ROSTER_FILE)).ok()
}

fn rebuild(path: &Path) -> String {
    format!(
        "the index is damaged; run `timra build` to rebuild it. Cannot read {}",
        path.display()
    )
}

fn refusal(path: &Path, error: Error) -> anyhow::Error {
    let state = if error == Error::OtherVersion {
        "cannot be read"
    } else {
        "is damaged"
    };
    anyhow!(
        "the index {state}: {} is {error}; run `timra build` to rebuild it",
        path.display()
    )
}
