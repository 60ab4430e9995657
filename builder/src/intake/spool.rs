//! Holds pages between reading and indexing: in memory up to a budget, then in a temporary file.

use anyhow::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use timra_engine::write::Kept as Slot;
use timra_engine::write::Spill;
use timra_reader::{Outline, Page};

use crate::scratch::ScratchFile;

/// Takes and returns pages on any number of threads.
pub struct Spool(Spill<'static>);

impl Spool {
    pub fn new(memory: usize) -> Self {
        Self(Spill::new(ScratchFile::default(), memory))
    }

    pub fn put(&self, value: &impl Serialize) -> Result<Slot> {
        let bytes = postcard::to_stdvec(value)?;
        self.0.keep(&bytes).map_err(Error::from_boxed)
    }

    pub fn get(&self, slot: &Slot) -> Result<Page> {
        self.read(slot)
    }

    pub fn outline(&self, slot: &Slot) -> Result<Outline> {
        self.read(slot)
    }

    fn read<T: DeserializeOwned>(&self, slot: &Slot) -> Result<T> {
        let bytes = self.0.read_all(slot).map_err(Error::from_boxed)?;
        Ok(postcard::from_bytes(&bytes)?)
    }
}
