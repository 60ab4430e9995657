//! What the writer needs from its caller, which does all the I/O.

use crate::document::Document;
use crate::format::envelope::BlockId;

/// Why a build stopped: a limit, or whatever the caller's traits reported.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The documents to index, in a fixed order.
pub trait Corpus: Sync {
    /// How many there are.
    fn count(&self) -> usize;
    /// One of them. Each is asked for twice.
    fn document(&self, number: usize) -> Result<Document, Failure>;
}

impl Corpus for Vec<Document> {
    fn count(&self) -> usize {
        self.len()
    }

    fn document(&self, number: usize) -> Result<Document, Failure> {
        Ok(self[number].clone())
    }
}

/// Takes the finished files.
pub trait Output: Sync {
    /// Stores one file. It is called from many threads.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure>;
    /// Sees each block before it goes into a file.
    fn observe(&self, _id: BlockId, _sealed: &[u8]) {}
}

/// Holds the bytes that do not fit in memory.
pub trait Scratch: Send + Sync {
    /// Stores `bytes`, and returns their offset.
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure>;
    /// Fills `buffer` from an offset.
    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure>;
}

impl<T: Scratch> Scratch for &T {
    fn append(&self, bytes: &[u8]) -> Result<u64, Failure> {
        T::append(self, bytes)
    }

    fn read(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        T::read(self, offset, buffer)
    }
}
