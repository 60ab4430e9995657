//! Holds pages between reading and indexing: in memory up to a budget, then in a temporary file.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use timra_reader::Page;

use super::ScratchFile;

/// Takes and returns pages on any number of threads, with no lock.
pub struct Spool {
    memory_left: AtomicUsize,
    file: ScratchFile,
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
            file: ScratchFile::default(),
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
        let offset = self.file.append(&bytes)?;
        Ok(Slot::File { offset, length })
    }

    pub fn get(&self, slot: &Slot) -> Result<Page> {
        Ok(match *slot {
            Slot::Memory(ref bytes) => postcard::from_bytes(bytes)?,
            Slot::File { offset, length } => {
                let mut bytes = vec![0; length as usize];
                self.file.read(offset, &mut bytes)?;
                postcard::from_bytes(&bytes)?
            }
        })
    }
}
