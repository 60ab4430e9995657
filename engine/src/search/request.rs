//! What a caller asks for.

use alloc::string::String;
use alloc::vec::Vec;

/// What to search for.
#[derive(Clone, Default)]
pub struct Request {
    /// As the visitor typed it.
    pub query: String,
    /// How many hits to return.
    pub limit: u32,
    /// How many hits to skip.
    pub offset: u32,
    /// A page must pass them all.
    pub filters: Vec<Filter>,
    /// A sort field, after `-` to descend, or empty for relevance.
    pub sort: String,
    /// The filters whose values to count.
    pub facets: Vec<String>,
    /// The language tag of the visitor's page.
    pub language: String,
    /// The version of a manual to prefer: its name, or the address of one of its pages.
    pub version: String,
    /// Search the words as they were typed. A correction is then only suggested.
    pub is_verbatim: bool,
    /// In place of pages, find the other matching sections of the page with this id.
    pub within: Option<u32>,
    /// Add how each word was understood, and the factors of each score.
    #[cfg(feature = "native")]
    pub explain: bool,
}

impl Request {
    /// Whether a filter or a sort selects pages even without a word.
    pub(super) fn browses(&self) -> bool {
        !(self.filters.is_empty() && self.sort.is_empty())
    }

    /// The sort field, and whether it descends.
    pub(super) fn sort_order(&self) -> (&str, bool) {
        let descends = self.sort.as_bytes().first() == Some(&b'-');
        let name = self.sort.get(usize::from(descends)..);
        (name.unwrap_or(""), descends)
    }
}

/// A condition on one of a page's fields. With no value and no range, every page passes.
#[derive(Clone, Default)]
pub struct Filter {
    /// A filter, sort or meta field.
    pub name: String,
    /// The page must have one of these, or a value in one of the ranges.
    pub values: Vec<String>,
    /// The least and the greatest value. An empty one is no bound.
    pub ranges: Vec<(String, String)>,
}

impl Filter {
    /// Adds a value, or a range if it is written `min..max`.
    pub fn allow(&mut self, value: &str) {
        let part = |range| String::from(value.get(range).unwrap_or(""));
        match value.as_bytes().windows(2).position(|pair| pair == b"..") {
            Some(dots) => (self.ranges).push((part(0..dots), part(dots + 2..value.len()))),
            None => self.values.push(value.into()),
        }
    }
}
