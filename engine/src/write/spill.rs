//! Keeps intermediate bytes in memory up to a budget, and the rest in the caller's scratch space.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::io::{Failure, Scratch};

/// Bytes that were handed to a [`Spill`].
pub struct Kept(Location);

enum Location {
    Memory(Box<[u8]>),
    Scratch { offset: u64, length: usize },
}

/// Takes and returns bytes on any number of threads, with no lock.
pub struct Spill<'a> {
    scratch: Box<dyn Scratch + 'a>,
    memory_left: AtomicUsize,
}

impl<'a> Spill<'a> {
    /// The first `memory` bytes stay in memory.
    pub fn new(scratch: impl Scratch + 'a, memory: usize) -> Self {
        Self {
            scratch: Box::new(scratch),
            memory_left: memory.into(),
        }
    }

    /// Stores a copy, so that a vector's spare capacity is not held with it.
    pub fn keep(&self, bytes: &[u8]) -> Result<Kept, Failure> {
        let length = bytes.len();
        let take = |left: usize| left.checked_sub(length);
        Ok(Kept(
            match self.memory_left.fetch_update(Relaxed, Relaxed, take) {
                Ok(_) => Location::Memory(bytes.into()),
                Err(_) => Location::Scratch {
                    offset: self.scratch.append(bytes)?,
                    length,
                },
            },
        ))
    }

    /// A range of what was kept.
    pub fn read<'k>(&self, kept: &'k Kept, range: Range<usize>) -> Result<Cow<'k, [u8]>, Failure> {
        Ok(match &kept.0 {
            Location::Memory(bytes) => Cow::Borrowed(&bytes[range]),
            Location::Scratch { offset, .. } => {
                let mut buffer = vec![0; range.len()];
                self.scratch
                    .read(offset + range.start as u64, &mut buffer)?;
                Cow::Owned(buffer)
            }
        })
    }

    /// All of it.
    pub fn read_all<'k>(&self, kept: &'k Kept) -> Result<Cow<'k, [u8]>, Failure> {
        let length = match &kept.0 {
            Location::Memory(bytes) => bytes.len(),
            Location::Scratch { length, .. } => *length,
        };
        self.read(kept, 0..length)
    }
}
