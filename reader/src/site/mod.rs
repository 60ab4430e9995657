//! What only the whole site shows: its template, its name and its links.

use timra_engine::document::Document;

use crate::Page;

/// Sees every page of a build, of any number of sites.
///
/// The result does not depend on the order of the pages or on the threads that bring them.
#[derive(Debug, Default)]
pub struct SiteObserver {}

impl SiteObserver {
    /// Takes note of a page. Afterwards its `links` may be cleared.
    pub fn observe(&self, _page: &Page) {}

    /// Draws the conclusions.
    pub fn finish(self) -> SiteProfile {
        SiteProfile {}
    }
}

/// Turns pages into documents. The default one knows no other page.
#[derive(Debug, Default)]
pub struct SiteProfile {}

impl SiteProfile {
    /// Cleans a page. The document has the page's `url`, for the caller to make public.
    pub fn document(&self, page: &Page) -> Document {
        Document {
            url: page.url.clone(),
            title: page.content.title.clone(),
            ..Document::default()
        }
    }
}
