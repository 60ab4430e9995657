//! Keeps intermediate bytes in memory up to a budget, and the rest in the caller's scratch space.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Failure, Scratch};

/// Bytes that were handed to a [`Spill`].
pub enum Kept {
    InMemory(Box<[u8]>),
    InScratch { offset: u64 },
}

pub struct Spill<'a> {
    scratch: &'a dyn Scratch,
    memory_left: AtomicUsize,
}

impl<'a> Spill<'a> {
    pub fn new(scratch: &'a dyn Scratch, memory: usize) -> Self {
        Self {
            scratch,
            memory_left: memory.into(),
        }
    }

    pub fn keep(&self, bytes: Vec<u8>) -> Result<Kept, Failure> {
        let take = |left: usize| left.checked_sub(bytes.len());
        Ok(
            match self
                .memory_left
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take)
            {
                Ok(_) => Kept::InMemory(bytes.into()),
                Err(_) => Kept::InScratch {
                    offset: self.scratch.append(&bytes)?,
                },
            },
        )
    }

    pub fn read<'k>(&self, kept: &'k Kept, range: Range<usize>) -> Result<Cow<'k, [u8]>, Failure> {
        Ok(match kept {
            Kept::InMemory(bytes) => Cow::Borrowed(&bytes[range]),
            Kept::InScratch { offset } => {
                let mut buffer = vec![0; range.len()];
                self.scratch
                    .read(offset + range.start as u64, &mut buffer)?;
                Cow::Owned(buffer)
            }
        })
    }
}
