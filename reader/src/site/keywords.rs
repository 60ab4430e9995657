//! The words that describe a page without being on it.

use super::sample::{Repeats, Trait};
use crate::Content;

/// A list on this share of a site's pages describes the site.
const SITE_WIDE: f32 = 0.7;
/// Values that are shown with a hit, but are nothing to search for.
const UNSEARCHED: [&str; 4] = ["date", "image", "lang", "type"];

pub fn traits(content: &Content) -> impl Iterator<Item = Trait> {
    lists(content).map(Trait::keywords)
}

/// The page's own keywords, authors, metadata and filter values, each once.
pub fn of(content: &Content, repeats: &Repeats) -> Vec<String> {
    let own = lists(content).filter(|list| repeats.share(Trait::keywords(list)) < SITE_WIDE);
    let mut seen = foldhash::HashSet::default();
    own.flat_map(|list| list.split([',', ';', '，', '、']))
        .map(str::trim)
        .filter(|keyword| keyword.contains(char::is_alphabetic) && seen.insert(*keyword))
        .map(String::from)
        .collect()
}

fn lists(content: &Content) -> impl Iterator<Item = &str> {
    let values = (content.meta.iter().chain(&content.filters))
        .filter(|(name, _)| !UNSEARCHED.contains(&name.as_str()))
        .map(|(_, value)| value);
    let is_address = |text: &&str| text.starts_with('/') || text.contains("://");
    (values.chain(&content.keywords))
        .map(String::as_str)
        .filter(move |text| !is_address(text))
}
