//! A build's folder of blocks, and the listing in it that says which files are ours.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;

use rayon::prelude::*;
use timra_engine::format::envelope::MAGIC;
use xxhash_rust::xxh3::xxh3_64;

use super::contents::{holds, starts_with};

const LISTING_FILE: &str = "blocks.txt";
const HEADING: &str = "The blocks of one Timra build: name, bytes, XXH3";
/// Ends a listing, so that a truncated one is not taken for a whole one.
const END: &str = "end";

/// The length and hash of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Block {
    length: u64,
    hash: u64,
}

impl Block {
    pub fn of(bytes: &[u8]) -> Self {
        Self {
            length: bytes.len() as u64,
            hash: xxh3_64(bytes),
        }
    }

    fn is_at(self, path: &Path) -> bool {
        fs::read(path).is_ok_and(|bytes| Self::of(&bytes) == self)
    }
}

/// The blocks of one build, by file name.
#[derive(Default)]
pub struct Listing(BTreeMap<String, Block>);

impl Listing {
    /// The listing in `folder`, unless it is missing or damaged.
    pub fn read(folder: &Path) -> Option<Self> {
        let text = fs::read_to_string(folder.join(LISTING_FILE)).ok()?;
        let mut lines = text.lines();
        if lines.next()? != HEADING || lines.next_back()? != END {
            return None;
        }
        let blocks = lines.map(|line| {
            let mut fields = line.split(' ');
            let name = fields.next()?.to_owned();
            let length = fields.next()?.parse().ok()?;
            let hash = u64::from_str_radix(fields.next()?, 16).ok()?;
            Some((name, Block { length, hash }))
        });
        blocks.collect::<Option<_>>().map(Self)
    }

    pub fn insert(&mut self, name: &str, block: Block) {
        self.0.insert(name.to_owned(), block);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of files and of bytes, with the listing itself.
    pub fn size(&self) -> (usize, u64) {
        let blocks: u64 = self.0.values().map(|block| block.length).sum();
        (self.0.len() + 1, blocks + self.to_text().len() as u64)
    }

    pub fn is_intact_in(&self, folder: &Path) -> bool {
        (self.0.par_iter()).all(|(name, block)| block.is_at(&folder.join(name)))
    }

    /// Moves the `staged` blocks to `folder`. Where that exists, it may be live, so only the blocks
    /// that are missing or damaged move, one by one. Returns whether any did.
    pub fn install(&self, staged: &Path, folder: &Path) -> io::Result<bool> {
        let text = self.to_text();
        fs::write(staged.join(LISTING_FILE), &text)?;
        if !folder.exists() {
            fs::rename(staged, folder)?;
            return Ok(true);
        }
        let damaged = (self.0.iter()).filter(|(name, block)| !block.is_at(&folder.join(name)));
        let mut names: Vec<&str> = damaged.map(|(name, _)| name.as_str()).collect();
        if !holds(&folder.join(LISTING_FILE), text.as_bytes()) {
            names.push(LISTING_FILE);
        }
        for name in &names {
            fs::rename(staged.join(name), folder.join(name))?;
        }
        Ok(!names.is_empty())
    }

    fn to_text(&self) -> String {
        let lines = (self.0.iter())
            .map(|(name, Block { length, hash })| format!("{name} {length} {hash:x}\n"));
        format!("{HEADING}\n{}{END}\n", lines.collect::<String>())
    }
}

/// Whether `item` is a real folder with a name like a build's.
pub fn is_build_folder(item: &DirEntry) -> bool {
    is_build_name(&item.file_name()) && item.file_type().is_ok_and(|kind| kind.is_dir())
}

/// Whether `name` is like that of a build's folder.
pub fn is_build_name(name: &OsStr) -> bool {
    name.len() == 16 && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit)
}

/// Whether Timra has published in `out`.
pub fn any_build_in(out: &Path) -> bool {
    let mut items = fs::read_dir(out).into_iter().flatten().flatten();
    items.any(|item| is_build_folder(&item) && Listing::read(&item.path()).is_some())
}

/// Removes our files from `folder`, and then the folder unless it holds someone else's.
pub fn remove_build(folder: &Path) -> io::Result<()> {
    let listing = Listing::read(folder).unwrap_or_default();
    for item in fs::read_dir(folder)? {
        let item = item?;
        let name = item.file_name().to_string_lossy().into_owned();
        // Either may be damaged: the listing, or the block's own magic.
        let has_magic = || name.ends_with(".bin") && starts_with(&item.path(), &MAGIC);
        if listing.0.contains_key(&name) || has_magic() {
            fs::remove_file(item.path())?;
        }
    }
    // The listing goes last, so that a killed build leaves it for the next one.
    let listing_file = folder.join(LISTING_FILE);
    if starts_with(&listing_file, HEADING.as_bytes()) {
        fs::remove_file(listing_file)?;
    }
    // This fails, as it should, on a folder that is not empty.
    let _ = fs::remove_dir(folder);
    Ok(())
}
