//! Seals blocks, hands them to the output, and counts the files.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::io::{Failure, Output};
use crate::format::envelope::{BlockId, BuildId, Deflated};

/// The files of one build.
pub struct Files<'a> {
    output: &'a dyn Output,
    build: BuildId,
    count: AtomicUsize,
}

impl<'a> Files<'a> {
    pub fn new(output: &'a dyn Output, build: BuildId) -> Self {
        Self {
            output,
            build,
            count: AtomicUsize::new(0),
        }
    }

    /// How many files have been stored.
    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }

    /// Writes a block that has a file to itself.
    pub fn write(&self, id: BlockId, block: Deflated) -> Result<(), Failure> {
        self.store(&id.file_name(1), &self.seal(id, block))
    }

    pub fn seal(&self, id: BlockId, block: Deflated) -> Vec<u8> {
        let sealed = block.seal(id, &self.build);
        self.output.observe(id, &sealed);
        sealed
    }

    pub fn store(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        self.count.fetch_add(1, Ordering::Relaxed);
        self.output.write(name, bytes)
    }
}
