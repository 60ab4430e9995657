//! The little that is kept of each page to tell whether it may be a list, without reading it again.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use timra_address::PageKey;
use timra_engine::document::Role;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Page;
use crate::site::title;

/// A title that a list cuts short is known by this many bytes.
const STEM_BYTES: usize = 20;

/// A hash of a title, or of a text that may be one.
pub fn name(text: &str) -> u32 {
    match text.strip_suffix('…').or_else(|| text.strip_suffix("...")) {
        Some(start) if start.len() >= STEM_BYTES => stem(start),
        _ => xxh3_64(text.as_bytes()) as u32,
    }
}

fn stem(title: &str) -> u32 {
    xxh3_64_with_seed(&title.as_bytes()[..STEM_BYTES.min(title.len())], 1) as u32
}

/// How a list would show a page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    names: [u32; 7],
    /// A hash of its date, if it has one.
    pub date: Option<u32>,
    /// The length of its text.
    pub bytes: u32,
}

impl Label {
    /// The site's name is not known yet, so each likely end of the title is a name.
    pub fn of(page: &Page) -> Self {
        let content = &page.content;
        let title = content.title.as_str();
        let rests = || title::cuts(title).map(|(_, rest)| rest.trim());
        let starts = || rests().filter(|rest| title.starts_with(rest));
        let mut headings = (content.blocks.iter())
            .filter(|block| block.role == Some(Role::Heading(1)) && !block.is_link)
            .map(|block| content.slice(&block.text));
        let texts = [
            starts().next(),
            starts().last(),
            rests().find(|rest| title.ends_with(rest)),
            headings.next(),
            headings.next(),
            None,
        ];
        let mut names = [stem(page.headline()); 7];
        for (slot, text) in names.iter_mut().zip(texts) {
            *slot = name(text.unwrap_or(title));
        }
        let date = content.meta.iter().find(|(key, _)| key == "date");
        Self {
            names,
            date: date.map(|(_, date)| name(date)),
            bytes: content.text.len() as u32,
        }
    }

    pub(super) fn names(&self) -> &[u32] {
        &self.names
    }
}

/// A link from a page's content.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OutlineLink {
    target: [u8; 8],
    text: [u8; 4],
    /// Whether it gave its target a vote and a text.
    pub(crate) is_counted: bool,
}

impl OutlineLink {
    /// Where it leads.
    pub fn target(&self) -> PageKey {
        PageKey(u64::from_le_bytes(self.target))
    }

    pub(crate) fn has_text(&self, text: &str) -> bool {
        u32::from_le_bytes(self.text) == name(text)
    }
}

/// A page's links and headings, as hashes.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    /// In order, without those to the page itself.
    pub links: Vec<OutlineLink>,
    /// Its headings, and the lines of links that span several blocks.
    headings: Vec<u32>,
    is_mostly_links: bool,
}

impl Outline {
    /// `count` is given each link that votes, with its text.
    pub(crate) fn of(page: &Page, mut count: impl FnMut(PageKey, &str)) -> Self {
        let content = &page.content;
        let link_blocks = || content.blocks.iter().filter(|block| block.is_link);
        // A link around a whole card, or with a very long text, has no text, as in a menu.
        let texts = page.links.iter().filter(|link| !link.text.is_empty());
        let has_cards = link_blocks().any(|block| block.is_linked_heading)
            || link_blocks().count() > 2 * texts.count();

        let own = PageKey::of(&page.url);
        let mut links = Vec::new();
        for link in (page.links.iter()).filter(|link| has_cards || !link.text.is_empty()) {
            let target = PageKey::of(&link.url);
            if target == own {
                continue;
            }
            let is_counted = !(link.text.is_empty() || link.nofollow || page.nofollow);
            if is_counted {
                count(target, &link.text);
            }
            links.push(OutlineLink {
                target: target.0.to_le_bytes(),
                text: name(&link.text).to_le_bytes(),
                is_counted,
            });
        }
        let headings = content.blocks.iter().filter(|block| {
            !links.is_empty()
                && (matches!(block.role, Some(Role::Heading(_))) || has_cards && block.is_link)
        });
        let link_bytes: usize = link_blocks().map(|block| block.text.len()).sum();
        Self {
            headings: headings.map(|it| name(content.slice(&it.text))).collect(),
            links,
            is_mostly_links: link_bytes * 2 > content.text.len(),
        }
    }

    /// Whether the page is worth reading again. `label` knows the site's pages.
    pub fn may_list(&self, label: impl Fn(PageKey) -> Option<Label>) -> bool {
        let headings: HashSet<u32> = self.headings.iter().copied().collect();
        self.links.iter().any(|link| {
            label(link.target()).is_some_and(|label| {
                let is_named = label.names.contains(&u32::from_le_bytes(link.text));
                let signs = [is_named, self.is_mostly_links, label.date.is_some()];
                signs.iter().filter(|sign| **sign).count() >= 2
                    || label.names.iter().any(|name| headings.contains(name))
            })
        })
    }
}
