//! The options of a build.

use serde::Serialize;

/// What the owner has chosen.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Settings {
    /// The share, from 0 to 1, of each common word's pages to drop, lowest weight first.
    pub prune: f32,
    /// How much newer pages are preferred: 0 for not at all, and 1 for the usual.
    pub recency: f32,
    /// Groups of words or phrases that find each other.
    pub synonyms: Vec<Vec<String>>,
    /// Queries, each with the URL of a page that must lead its results.
    pub pins: Vec<(String, String)>,
    /// Goes in front of relative URLs, in place of the site's root.
    pub base_url: Option<String>,
    /// The stemmers that a browser may need, as (language, WebAssembly).
    pub stemmers: Vec<(String, Vec<u8>)>,
    /// The part of the browser's engine that it loads only for some searches, as WebAssembly.
    pub extension: Option<Vec<u8>>,
    /// Goes into the build's ID, for whatever else the caller publishes under that ID.
    pub salt: String,
    /// Smaller than the default only in tests, where a small site must act as a huge one does.
    pub sizes: Sizes,
}

/// The sizes that decide an index's shape.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sizes {
    /// The least text in a text block, in bytes.
    pub text_block: usize,
    /// The least that a term block holds, in bytes.
    pub term_block: usize,
    /// The size of blocks that share files. They do so where blocks would be four times as large.
    pub shared_block: usize,
    /// A list with more postings has only its best pages in the dictionary.
    pub long_list: usize,
    /// The most files for a small site. A larger one may have three times as many.
    pub files: usize,
    /// The most pages of a small site.
    pub small_site_pages: usize,
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            text_block: 1400,
            term_block: 2000,
            shared_block: 10_000,
            long_list: 24_000,
            files: 5000,
            small_site_pages: 20_000,
        }
    }
}
