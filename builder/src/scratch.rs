//! A temporary file that any number of threads append to and read, with no lock.

use std::fs::File;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use timra_engine::write::{Failure, Scratch};

/// The file is made on first use, and goes when this is dropped or the process ends.
#[derive(Default)]
pub struct ScratchFile {
    file: OnceLock<io::Result<File>>,
    length: AtomicU64,
}

impl Scratch for ScratchFile {
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure> {
        let offset = self.length.fetch_add(bytes.len() as u64, Relaxed);
        write_at(self.file()?, bytes, offset).with_context(no_room)?;
        Ok(offset)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        Ok(read_at(self.file()?, buffer, offset)
            .context("cannot read the build's temporary file")?)
    }
}

impl ScratchFile {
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
