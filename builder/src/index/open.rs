//! Searches a published index from disk, as a browser does over the network.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{ColumnRole, Index, Request, Search, SearchResult, Step, Want};
use timra_engine::{Error, Host};

use super::runtime;
use crate::publish::{ROOT_FILE, holds_index};
use crate::usage::Usage;

/// Lists a build's pages, for the guard of the next build.
pub const ROSTER_FILE: &str = "roster.bin";

/// An index in an output folder.
pub struct PublishedIndex {
    blocks: PathBuf,
    index: Index,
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
        Ok(Self { blocks, index })
    }

    /// The names of the fields that have one of these roles, in order.
    pub fn fields(&self, roles: &[ColumnRole]) -> BTreeSet<&str> {
        roles.iter().flat_map(|&it| self.index.fields(it)).collect()
    }

    /// Refuses a filter, facet or sort field that no page has, as it is likely a slip.
    pub fn check_fields(&self, request: &Request) -> Result<()> {
        let known = self.fields(&[ColumnRole::Filter, ColumnRole::Sort, ColumnRole::Meta]);
        let filters = request.filters.iter().map(|filter| &filter.name);
        for name in filters.chain(&request.facets) {
            check_field("filter", name, &known)?;
        }
        if !request.sort.is_empty() {
            let name = request.sort.strip_prefix('-').unwrap_or(&request.sort);
            check_field("sort field", name, &self.fields(&[ColumnRole::Sort]))?;
        }
        Ok(())
    }

    pub fn search(&mut self, request: Request) -> Result<SearchResult> {
        let search = Search::new(&mut self.index, request);
        let mut search = search.map_err(|error| Usage(error.to_string()))?;
        loop {
            match search.step(&mut self.index) {
                Step::Busy => {}
                Step::Fetch => {
                    let wants = self.index.wants().to_vec();
                    wants.iter().try_for_each(|want| self.load(want))?;
                }
                Step::Done(result) => return Ok(self.with_base_url(result)),
            }
        }
    }

    /// A base that counts from the output folder means nothing outside a browser.
    fn with_base_url(&self, mut result: SearchResult) -> SearchResult {
        let base = self.index.base_url().trim_end_matches('/');
        for hit in &mut result.hits {
            if hit.url.starts_with('/') && !base.starts_with('.') {
                hit.url.insert_str(0, base);
            }
        }
        result
    }

    fn load(&mut self, want: &Want) -> Result<()> {
        let path = self.blocks.join(&want.file);
        let sealed = want.read(&self.blocks).with_context(|| rebuild(&path))?;
        (self.index.load(want, &sealed)).map_err(|error| refusal(&path, error))
    }
}

fn check_field(what: &str, name: &str, known: &BTreeSet<&str>) -> Result<()> {
    if !known.contains(name) {
        let known = if known.is_empty() {
            "none".to_owned()
        } else {
            Vec::from_iter(known.iter().copied()).join(", ")
        };
        bail!(Usage(format!(
            "no page has the {what} `{name}`; the index has: {known}"
        )));
    }
    Ok(())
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
    fs::read(out.join(live_build(out)?).join(ROSTER_FILE)).ok()
}

/// The name of the live build in `out`, which is that of its folder.
pub fn live_build(out: &Path) -> Option<String> {
    let script = holds_index(out).then(|| fs::read_to_string(out.join(ROOT_FILE)));
    runtime::build_named_in(&script?.ok()?).map(runtime::folder_name)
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
