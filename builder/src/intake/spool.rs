//! Holds pages between reading and indexing: in memory up to a budget, then in a temporary file.

use anyhow::{Error, Result};
pub use timra_engine::write::Kept as Slot;
use timra_engine::write::Spill;
use timra_reader::Page;

use crate::scratch::ScratchFile;

/// Takes and returns pages on any number of threads.
pub struct Spool(Spill<'static>);

impl Spool {
    pub fn new(memory: usize) -> Self {
        Self(Spill::new(ScratchFile::default(), memory))
    }

    pub fn put(&self, page: &Page) -> Result<Slot> {
        let bytes = postcard::to_stdvec(page)?;
        self.0.keep(&bytes).map_err(Error::from_boxed)
    }

    pub fn get(&self, slot: &Slot) -> Result<Page> {
        let bytes = self.0.read_all(slot).map_err(Error::from_boxed)?;
        Ok(postcard::from_bytes(&bytes)?)
    }
}
