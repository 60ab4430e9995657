//! The address that a result shows, which the `links` setting spells from a page's public URL.
//!
//! The site rules and the guard know only public URLs, so a change of the setting loses no page.

use std::borrow::Cow;

use timra_reader::Kind;

use crate::config::{Config, LinkStyle};
use crate::intake::Candidate;

/// Only a folder's pages are spelled anew: any other address is one that a host or the owner gave.
pub struct Links<'a> {
    config: &'a Config,
    /// In the order of their public URLs.
    pages: &'a [Candidate],
}

impl<'a> Links<'a> {
    pub fn new(config: &'a Config, pages: &'a [Candidate]) -> Self {
        Self { config, pages }
    }

    /// The address of the page at this position.
    pub fn of(&self, position: usize) -> Cow<'a, str> {
        let page = &self.pages[position];
        let url = &*page.public_url;
        let is_file = self.config.sources[page.from.id()].folder.is_some();
        match self.config.links.filter(|_| is_file) {
            Some(LinkStyle::Files) if url.ends_with('/') => format!("{url}index.html").into(),
            Some(LinkStyle::Clean) => self.clean(url).unwrap_or(url).into(),
            _ => url.into(),
        }
    }

    /// Whether `link` is the address of a page whose public URL is spelled otherwise.
    pub fn is_respelled(&self, link: &str) -> bool {
        let folder = link.strip_suffix("index.html");
        let position = folder.and_then(|folder| self.position(folder));
        let position = position.or_else(|| self.position(&format!("{link}.html")));
        position.is_some_and(|at| self.of(at) == link)
    }

    /// `url` without `.html`, unless a host could take that for another page or a file.
    fn clean(&self, url: &'a str) -> Option<&'a str> {
        let bare = url.strip_suffix(".html")?;
        let is_taken = self.position(bare).or(self.position(&format!("{bare}/")));
        (is_taken.is_none() && Kind::of_path(bare).is_none()).then_some(bare)
    }

    fn position(&self, url: &str) -> Option<usize> {
        let found = (self.pages).binary_search_by(|page| (*page.public_url).cmp(url));
        found.ok()
    }
}
