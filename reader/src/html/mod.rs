//! Reads HTML.
//!
//! Two parsers bring a page to the one [`Extractor`], with the same result. [`stream`] builds no
//! tree and is several times faster. [`tree`] takes over where markup has to be rearranged as a
//! browser would, and where the owner has set CSS selectors.

mod attributes;
mod blocks;
mod controls;
mod dates;
mod extract;
mod frame;
mod furniture;
mod head;
mod hidden;
mod hints;
mod line_numbers;
mod links;
mod marks;
mod nesting;
mod notes;
mod open_link;
mod purpose;
mod react;
mod scope;
mod selectors;
mod shadow;
mod stream;
mod style;
mod surroundings;
mod tabs;
mod tag;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
pub mod xhtml;
mod zone;

use url::Url;

use crate::{Dropped, Page, Refusal, text};
use extract::Extractor;
use hidden::Facts;
pub(crate) use selectors::Selectors;

/// How often a page is read again: once to open a hidden body, and once for the controls in it.
const REVISIONS: usize = 2;

/// Reads a page, and lists in `dropped` the text that it leaves out.
pub(crate) fn read(
    html: &str,
    url: &Url,
    selectors: &Selectors,
    dropped: Option<&mut Vec<Dropped>>,
) -> Result<Page, Refusal> {
    let explains = dropped.is_some();
    let mut streams = selectors.is_empty();
    let mut extract = |facts: Facts| {
        let mut extractor = Extractor::new(url, explains, facts.clone());
        streams = stream::walk(html, streams.then_some(&mut extractor))?;
        if !streams {
            extractor = Extractor::new(url, explains, facts);
            tree::walk(html, selectors, &mut extractor)?;
        }
        Ok(extractor)
    };
    let mut extractor = extract(Facts::default())?;
    for _ in 0..REVISIONS {
        let Some(facts) = extractor.hidden.revise(html) else {
            break;
        };
        extractor = extract(facts)?;
    }
    assemble(extractor, url, dropped)
}

fn assemble(
    mut extractor: Extractor,
    url: &Url,
    mut dropped: Option<&mut Vec<Dropped>>,
) -> Result<Page, Refusal> {
    extractor.end_block();
    // Narrowing gives each section its own copy of what it inherits.
    extractor.blocks.content.check_sections()?;
    if let Some(dropped) = dropped.as_deref_mut() {
        for (reason, raw) in extractor.dropped.unwrap_or_default() {
            let text = text::clean_bytes(&raw);
            dropped.extend((!text.is_empty()).then_some(Dropped { reason, text }));
        }
    }
    let head = extractor.head;
    let base = head.base.as_ref().and_then(|href| links::join(url, href));
    let base = base.as_ref().unwrap_or(url);
    let resolve = |href: &Option<String>| links::resolve(base, href.as_ref()?);
    extractor.links.surround(&extractor.blocks);
    let content = scope::narrow(extractor.blocks, dropped);
    let mut page = Page {
        links: extractor.links.finish(url, base, content.scope)?,
        canonical: resolve(&head.canonical),
        refresh: resolve(&head.refresh).filter(|target| target != url.as_str()),
        noindex: head.noindex,
        nofollow: head.nofollow,
        warnings: Vec::from_iter(extractor.hidden.warning(!content.blocks.is_empty())),
        content,
        ..Page::default()
    };
    extractor
        .marks
        .finish(&mut page.content, head.has_title())?;
    head.describe(&mut page.content);
    Ok(page)
}
