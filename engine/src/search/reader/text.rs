//! Finds the stored text of a hit.

use core::ops::Range;

use super::cache::{BlockCache, Content};
use super::fetch::Fetch;
use crate::format::directory::passage_key;
use crate::format::envelope::Kind;
use crate::format::ids::{BlockNo, PageId};
use crate::format::postings::Place;
use crate::format::terms::tail;
use crate::format::text::Passages;

/// A block that has passages.
pub struct StoredText {
    content: Content,
    /// They are the stored snippets at the end of a title block.
    is_tail: bool,
}

impl StoredText {
    pub fn passages(&self) -> Passages<'_> {
        Passages::new(match self.is_tail {
            true => tail(&self.content),
            false => &self.content,
        })
    }
}

/// The text that has a passage. Where one of `title_blocks` has a stored snippet of the page, that
/// serves for its opening and spares a round trip.
pub fn find(
    cache: &mut BlockCache,
    page: PageId,
    place: Place,
    title_blocks: Range<u32>,
) -> Fetch<StoredText> {
    for number in title_blocks {
        let snippets = StoredText {
            content: cache.get(Kind::Titles, BlockNo(number))?,
            is_tail: true,
        };
        if snippets.passages().any(|passage| passage.page == page) {
            return Ok(snippets);
        }
    }
    cache.load_text_root()?;
    let content = match cache.block_for(Kind::Text, &passage_key(page, place))? {
        Some(number) => cache.get(Kind::Text, number)?,
        None => Content::default(),
    };
    Ok(StoredText {
        content,
        is_tail: false,
    })
}
