//! An open index.

use alloc::vec::Vec;

use super::cache::{BlockCache, Want};
use super::fetch::Fetch;
use crate::analysis::Analyzer;
use crate::format::archive::Archive;
use crate::format::envelope::{self, BlockId, BuildId, Kind};
use crate::format::ids::BlockNo;
use crate::format::root::{ColumnRole, MAX_PAGES, Root};
use crate::{Error, Host};

/// Proof that the extension is loaded: the code for corrections, filters, facets, sorting and
/// versions, which a browser fetches only when a search needs it. Each way into that code
/// needs one of these, is `#[inline(never)]`,
/// and is listed in `scripts/split-engine.js`.
#[derive(Clone, Copy)]
pub struct Extension(());

/// An open index: its root, and the blocks that searches have loaded.
pub struct Index {
    build: BuildId,
    lacks_extension: bool,
    pub(crate) root: Root,
    pub(crate) pages: u32,
    pub(crate) host: Host,
    pub(crate) analyzer: Analyzer,
    pub(crate) cache: BlockCache,
}

impl Index {
    /// Opens the index whose root block has this build id and this content.
    pub fn open(build: BuildId, root: &[u8], host: Host) -> Result<Self, Error> {
        let root = Root::read(root);
        let pages = root.pages();
        if pages > MAX_PAGES {
            return Err(Error::Damaged);
        }
        Ok(Self {
            build,
            lacks_extension: root.has_extension,
            pages,
            host,
            analyzer: Analyzer::new(host),
            cache: BlockCache::new(&root),
            root,
        })
    }

    /// Opens the index in an archive, with every block loaded for good.
    pub fn open_whole(archive: &Archive<'_>, host: Host) -> Result<Self, Error> {
        let root = (archive.blocks.iter()).find(|block| BlockId(block.0) == BlockId::ROOT);
        let mut index = Self::open(archive.build, root.ok_or(Error::Damaged)?.1, host)?;
        // The one-file edition has the whole engine.
        (index.cache.capacity, index.lacks_extension) = (usize::MAX, false);
        for &(id, content) in &archive.blocks {
            index.accept(BlockId(id), content.to_vec());
        }
        Ok(index)
    }

    /// Checks that fetched bytes are the whole block `id` of this build.
    pub fn verify(&self, id: BlockId, sealed: &[u8]) -> Result<(), Error> {
        envelope::verify(sealed, id, Some(&self.build)).map(drop)
    }

    /// The compression dictionary to inflate a block with; see [`envelope::stream`].
    pub fn compression_dictionary(&self, id: BlockId) -> &[u8] {
        self.cache.compression_dictionary(id)
    }

    /// Takes the inflated content of a block that [`Self::verify`] has passed.
    pub fn accept(&mut self, id: BlockId, content: Vec<u8>) {
        self.cache.insert(id, content);
    }

    /// The blocks that the last [`Step::Fetch`](crate::search::Step::Fetch) waits for.
    pub fn wants(&self) -> &[Want] {
        &self.cache.wants
    }

    pub(crate) fn extension(&mut self) -> Fetch<Extension> {
        if self.lacks_extension {
            (self.host.link)(&self.cache.get(Kind::Extension, BlockNo(0))?);
            self.lacks_extension = false;
        }
        Ok(Extension(()))
    }

    /// What URLs from the site's root are resolved against. May be empty.
    pub fn base_url(&self) -> &str {
        &self.root.base_url
    }

    /// The names of the fields that have one role.
    pub fn fields(&self, role: ColumnRole) -> impl Iterator<Item = &str> {
        let columns = self.root.columns.iter();
        (columns.filter(move |column| column.role == role)).map(|column| &*column.name)
    }
}
