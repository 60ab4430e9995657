//! Choosing one URL for each page, by rules that do not depend on the order of the crawl.

use std::hash::Hash;

use foldhash::HashMap;

use super::Crawler;
use super::links::{Found, LinkId, Links};
use crate::{Reason, address};

impl Crawler<'_> {
    /// Turns each page that another stands for into a redirect to it, and reports loops.
    pub(super) fn fold_duplicates(&mut self) {
        let links = &mut self.links;
        for id in links.ids() {
            if links.destination(id).is_none() {
                let detail = "the redirects go round in a loop";
                links.update(id, |link| link.explain(Reason::BadRedirect, detail.into()));
            }
        }
        // The least preferred go first, so that of two pages that name each other the better stays.
        let mut pages: Vec<LinkId> = links.ids().filter(|&id| links[id].is_page()).collect();
        pages.sort_by_cached_key(|&id| preference(links, id));
        for &id in pages.iter().rev() {
            if let Some(canonical) = canonical(links, id) {
                fold(links, id, canonical);
            }
        }
        // A URL that a page names as canonical beats one that only has the same text.
        let is_named = |links: &Links, id| matches!(links[id].found, Found::Page { canonical: Some(named) } if named == id);
        pages.sort_by_key(|&id| !is_named(links, id));
        fold_by(links, &pages, |links, id| {
            let url = &links[id].url;
            let place = address::folder_of_index(url).unwrap_or(url.as_str());
            place.split_once(':').map(|(_scheme, rest)| rest.to_owned())
        });
        fold_by(links, &pages, |links, id| links[id].fingerprint);
    }
}

/// Lower is better: in a scope, secure, with no query, short.
fn preference(links: &Links, id: LinkId) -> impl Ord + use<> {
    let (url, hops) = (&links[id].url, links[id].distance.hops);
    let text = url.to_string();
    (
        hops > 0,
        url.scheme() != "https",
        url.query().is_some(),
        text.len(),
        text,
    )
}

/// The other page that `id` names as its canonical form, if that is to be believed.
fn canonical(links: &Links, id: LinkId) -> Option<LinkId> {
    let Found::Page {
        canonical: Some(named),
    } = links[id].found
    else {
        return None;
    };
    let target = links
        .destination(named)
        .filter(|&it| it != id && links[it].is_page())?;
    let (page, other) = (&links[id], &links[target]);
    // A template that names the home page on every page would fold the whole site into one.
    let is_home = other.is_start || other.url.path() == "/";
    let is_elsewhere = page.url.path() != other.url.path() && page.fingerprint != other.fingerprint;
    // And no other site may claim to be a page of ours, nor we one of theirs.
    let crosses_scope = (page.distance.hops > 0) != (other.distance.hops > 0);
    (!(is_home && is_elsewhere || crosses_scope)).then_some(target)
}

/// Folds each page into the first of `pages` with the same key.
fn fold_by<K: Eq + Hash>(links: &mut Links, pages: &[LinkId], key: impl Fn(&Links, LinkId) -> K) {
    let mut firsts = HashMap::default();
    for &id in pages {
        if links[id].is_page() {
            let first = *firsts.entry(key(links, id)).or_insert(id);
            if first != id {
                fold(links, id, first);
            }
        }
    }
}

fn fold(links: &mut Links, id: LinkId, into: LinkId) {
    let detail = format!("of {}", links[into].url);
    links.update(id, |link| {
        link.found = Found::Redirect(into);
        link.explain(Reason::Duplicate, detail);
    });
}
