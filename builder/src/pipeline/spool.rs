//! Holds pages between reading and indexing: in memory up to a budget, then in a temporary file.

use std::fs::File;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use timra_reader::Page;

/// Takes and returns pages on any number of threads, with no lock.
pub struct Spool {
    memory_left: AtomicUsize,
    file: OnceLock<io::Result<File>>,
    file_length: AtomicU64,
}

/// A page in a [`Spool`].
pub enum Slot {
    Memory(Box<[u8]>),
    File { offset: u64, length: u32 },
}

impl Spool {
    pub fn new(memory: usize) -> Self {
        Self {
            memory_left: AtomicUsize::new(memory),
            file: OnceLock::new(),
            file_length: AtomicU64::new(0),
        }
    }

    pub fn put(&self, page: &Page) -> Result<Slot> {
        let bytes = postcard::to_stdvec(page)?;
        let take = |left: usize| left.checked_sub(bytes.len());
        if self
            .memory_left
            .fetch_update(Relaxed, Relaxed, take)
            .is_ok()
        {
            // A copy, because shrinking the vector may leave its spare capacity allocated.
            return Ok(Slot::Memory(bytes.as_slice().into()));
        }
        let length = u32::try_from(bytes.len())?;
        let offset = self.file_length.fetch_add(length.into(), Relaxed);
        write_at(self.file()?, &bytes, offset).with_context(no_room)?;
        Ok(Slot::File { offset, length })
    }

    pub fn get(&self, slot: &Slot) -> Result<Page> {
        Ok(match *slot {
            Slot::Memory(ref bytes) => postcard::from_bytes(bytes)?,
            Slot::File { offset, length } => {
                let mut bytes = vec![0; length as usize];
                read_at(self.file()?, &mut bytes, offset)
                    .context("cannot read the build's temporary file")?;
                postcard::from_bytes(&bytes)?
            }
        })
    }

    fn file(&self) -> Result<&File> {
        let file = self.file.get_or_init(tempfile::tempfile).as_ref();
        file.map_err(|error| anyhow!("{error}").context(no_room()))
    }
}

fn no_room() -> String {
    format!(
        "cannot write a temporary file in {} (free some space there, or set TMPDIR)",
        std::env::temp_dir().display()
    )
}

#[cfg(unix)]
fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let written = std::os::windows::fs::FileExt::seek_write(file, bytes, offset)?;
    (written == bytes.len())
        .then_some(())
        .ok_or(io::ErrorKind::WriteZero.into())
}

#[cfg(windows)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let read = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    (read == bytes.len())
        .then_some(())
        .ok_or(io::ErrorKind::UnexpectedEof.into())
}
