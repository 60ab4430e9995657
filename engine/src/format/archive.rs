//! A whole index in one piece, for the one-file edition. The builder compresses it with xz.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::envelope::BuildId;
use crate::Error;

/// Every block of a build. Stored as postcard.
#[derive(Serialize, Deserialize)]
pub struct Archive<'a> {
    /// The build that they belong to.
    pub build: BuildId,
    /// The number of each [`super::envelope::BlockId`], in order, with the block's inflated content.
    #[serde(borrow)]
    pub blocks: Vec<(u32, &'a [u8])>,
}

impl<'a> Archive<'a> {
    /// Reads an archive.
    pub fn decode(stored: &'a [u8]) -> Result<Self, Error> {
        postcard::from_bytes(stored).map_err(|_| Error::Damaged)
    }
}
