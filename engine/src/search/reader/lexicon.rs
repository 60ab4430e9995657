//! Tells a real English word from a typo.

use super::fetch::Fetch;
use super::index::Index;
use crate::format::envelope::Kind;
use crate::format::lexicon::{block_for, contains};

/// Whether a key is an English word or name. Only a site with English pages knows.
pub fn has(index: &mut Index, key: &[u8]) -> Fetch<bool> {
    if index.root.pages_in("en") == 0 || !key.iter().all(u8::is_ascii_lowercase) {
        return Ok(false);
    }
    Ok(contains(
        &index.cache.get(Kind::Lexicon, block_for(key))?,
        key,
    ))
}
