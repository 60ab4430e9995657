//! Searches a built index.

use std::path::Path;

use timra_engine::search::{Request, SearchResult};

use super::error::Error;
use crate::index::PublishedIndex;

/// A built index, which gives the results that a browser gets. It reads blocks as searches need
/// them, so open it again after another build.
pub struct Index(PublishedIndex);

impl Index {
    /// Opens the index in the output folder `out`.
    pub fn open(out: impl AsRef<Path>) -> Result<Self, Error> {
        PublishedIndex::open(out.as_ref())
            .map(Self)
            .map_err(Error::of)
    }

    /// The ten best pages for `query`, which may use all that the search box understands.
    pub fn search(&mut self, query: &str) -> Result<SearchResult, Error> {
        self.search_with(Request {
            query: query.to_owned(),
            limit: 10,
            ..Request::default()
        })
    }

    /// Searches with filters, facets, an order or an offset. Set the request's `limit`: with the
    /// default of 0, pages are only counted. A field that no page has is an error.
    pub fn search_with(&mut self, request: Request) -> Result<SearchResult, Error> {
        self.0.check_fields(&request).map_err(Error::of)?;
        self.0.search(request).map_err(Error::of)
    }
}
