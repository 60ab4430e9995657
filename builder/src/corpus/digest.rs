//! A few bytes that tell an edited page from one that was replaced.

use serde::{Deserialize, Serialize};
use timra_engine::document::Document;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// [`Digest::size`] grows by one for each eighth more text, so three steps are about a third.
const STEPS_PER_E: f32 = 8.0;
const STEPS_OF_A_THIRD: u8 = 3;
/// How many words make up [`Digest::lead`].
const LEAD_WORDS: usize = 12;

/// Part of the roster's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest {
    title: [u8; 2],
    body: [u8; 3],
    /// Of the first word.
    opening: u8,
    size: u8,
    /// Of the first words, less the title and those with digits. Pages made from one form share it.
    pub lead: [u8; 2],
}

impl Digest {
    pub fn of(document: &Document) -> Self {
        let paragraphs = document.sections.iter().flat_map(|it| &it.paragraphs);
        let first = paragraphs.clone().find_map(|it| it.text.split(' ').next());
        let pieces = (paragraphs.clone()).flat_map(|it| it.text.split(document.title.as_str()));
        let words = pieces.flat_map(str::split_whitespace);
        let words = words.filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
        let fold = |hash, word: &str| xxh3_64_with_seed(word.as_bytes(), hash);
        let lead = words.take(LEAD_WORDS).fold(0, fold) as u16;
        let (body, bytes) = paragraphs.fold((0, 1), |(hash, bytes), paragraph| {
            let text = paragraph.text.as_bytes();
            (xxh3_64_with_seed(text, hash), bytes + text.len())
        });
        let [a, b, ..] = xxh3_64(document.title.as_bytes()).to_le_bytes();
        let [c, d, e, ..] = body.to_le_bytes();
        Self {
            title: [a, b],
            body: [c, d, e],
            opening: xxh3_64(first.unwrap_or_default().as_bytes()) as u8,
            size: ((bytes as f32).ln() * STEPS_PER_E) as u8,
            lead: lead.to_le_bytes(),
        }
    }

    /// Whether the page has other text than `former`, and either a third less of it, or another
    /// title and another start or length.
    pub fn replaces(self, former: Self) -> bool {
        let has_shrunk = self.size.saturating_add(STEPS_OF_A_THIRD) <= former.size;
        let is_reshaped = self.opening != former.opening || self.size.abs_diff(former.size) > 1;
        self.body != former.body && (has_shrunk || (self.title != former.title && is_reshaped))
    }
}
