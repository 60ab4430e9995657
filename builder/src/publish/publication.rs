//! A build on its way into the output folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::blocks::{self, Listing};
use super::contents::holds;
use super::entry::{self, ROOT_FILE};

const LOCK_FILE: &str = ".timra-lock";
const STAGING: &str = ".timra-staging";

/// A build on its way into the output folder. Dropped uncommitted, it leaves the folder as it was.
pub struct Publication {
    out: PathBuf,
    folder_name: String,
    /// The blocks written so far.
    listing: Mutex<Listing>,
    /// Keeps other builds out until this one is dropped.
    _lock: File,
}

/// What the output folder holds after a commit.
#[derive(Clone, Debug, Default)]
pub struct Published {
    pub files: usize,
    pub bytes: u64,
    /// Whether any file was written.
    pub changed: bool,
    pub warnings: Vec<String>,
}

impl Publication {
    /// Starts to publish in `out`, after any other build that is writing there.
    pub fn begin(out: &Path, build_id: u64) -> Result<Self> {
        let begin = || {
            fs::create_dir_all(out)?;
            let publication = Self {
                out: out.to_owned(),
                folder_name: format!("{build_id:016x}"),
                listing: Mutex::default(),
                _lock: lock(out)?,
            };
            // What a killed build left.
            if publication.staging().exists() {
                fs::remove_dir_all(publication.staging())?;
            }
            fs::create_dir_all(publication.staged_blocks())?;
            io::Result::Ok(publication)
        };
        begin().with_context(|| cannot_write(out))
    }

    /// Whether every block of this build is there already, undamaged. If so, write no block.
    pub fn is_whole(&self) -> bool {
        let folder = self.out.join(&self.folder_name);
        Listing::read(&folder).is_some_and(|listing| listing.is_intact_in(&folder))
    }

    /// Writes the block with the file name `name`. Any number of threads may call this.
    pub fn write_block(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.staged_blocks().join(name);
        fs::write(path, bytes).with_context(|| cannot_write(&self.out))?;
        let block = blocks::Block::of(bytes);
        self.listing.lock().unwrap().insert(name, block);
        Ok(())
    }

    /// Makes this build the live one. `entry_files` are (name, content), and include
    /// [`ROOT_FILE`]. Each is written with one more line at its top: a comment that marks it as ours.
    pub fn commit<N: AsRef<str>, B: AsRef<[u8]>>(
        self,
        entry_files: &[(N, B)],
    ) -> Result<Published> {
        let mut published = Published::default();
        let mut entries = Vec::new();
        for (name, content) in entry_files {
            let name = entry::free_name(&self.out, name.as_ref(), &mut published.warnings)?;
            let content = entry::stamped(name, content.as_ref());
            published.files += 1;
            published.bytes += content.len() as u64;
            entries.push((name, content));
        }
        entries.sort_by_key(|(name, _)| *name == ROOT_FILE);
        self.move_into_place(&entries, &mut published)
            .with_context(|| cannot_write(&self.out))?;

        let live: Vec<&str> = entries.iter().map(|(name, _)| *name).collect();
        // Success would let a deploy go on, with the text of removed pages.
        self.remove_stale(&live).with_context(|| {
            format!(
                "the new index is in {}, but files of an earlier one, which may hold removed pages, \
                 cannot be deleted; delete them before you deploy",
                self.out.display()
            )
        })?;
        Ok(published)
    }

    fn move_into_place(
        &self,
        entries: &[(&str, Vec<u8>)],
        published: &mut Published,
    ) -> io::Result<()> {
        // All that can fill the disk comes before the first rename.
        let mut changed = Vec::new();
        for (name, content) in entries {
            if !holds(&self.out.join(name), content) {
                fs::write(self.staging().join(name), content)?;
                changed.push(name);
            }
        }
        let folder = self.out.join(&self.folder_name);
        let mut listing = self.listing.lock().unwrap();
        if listing.is_empty() {
            *listing = Listing::read(&folder).unwrap_or_default();
        } else {
            published.changed = listing.install(&self.staged_blocks(), &folder)?;
        }
        let (files, bytes) = listing.size();
        published.files += files;
        published.bytes += bytes;
        published.changed |= !changed.is_empty();
        for name in changed {
            fs::rename(self.staging().join(name), self.out.join(name))?;
        }
        Ok(())
    }

    fn remove_stale(&self, live_entries: &[&str]) -> io::Result<()> {
        for item in fs::read_dir(&self.out)? {
            let item = item?;
            let name = item.file_name().to_string_lossy().into_owned();
            if name == self.folder_name || live_entries.contains(&name.as_str()) {
                continue;
            }
            if blocks::is_build_folder(&item) {
                blocks::remove_build(&item.path())?;
            } else if item.file_type()?.is_file() && entry::is_stale(&item.path()) {
                fs::remove_file(item.path())?;
            }
        }
        Ok(())
    }

    fn staging(&self) -> PathBuf {
        self.out.join(STAGING)
    }

    fn staged_blocks(&self) -> PathBuf {
        self.staging().join("blocks")
    }
}

impl Drop for Publication {
    fn drop(&mut self) {
        // If this fails, the next build tries again.
        let _ = fs::remove_dir_all(self.staging());
    }
}

/// Waits for sole use of `out`. The system frees the lock however the process ends.
fn lock(out: &Path) -> io::Result<File> {
    let locked = |file: File| file.lock().map(|()| file);
    // Windows and NFS cannot lock a folder.
    (File::open(out).and_then(locked)).or_else(|_| locked(File::create(out.join(LOCK_FILE))?))
}

fn cannot_write(out: &Path) -> String {
    format!(
        "cannot write to {} (it needs free space and write permission; `--out` names another folder)",
        out.display()
    )
}
