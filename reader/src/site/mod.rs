//! What only the whole site shows: its template, its name, its links and its repeated text.

mod file_title;
mod hash_sample;
mod in_links;
mod keywords;
mod lists;
mod placeholder;
mod sample;
mod sections;
mod shared_text;
mod stamp;
mod template;
mod title;

use std::sync::Mutex;

use foldhash::{HashMap, HashSet};
use timra_address::PageKey;
use timra_engine::document::{Document, Paragraph, Role};

use crate::content::Content;
use crate::{Dropped, Page, Reason, text};
use file_title::{FileTally, FileTitles};
pub use hash_sample::HashSample;
use in_links::{InLinks, LinkGraph, LinkTally};
pub use lists::{Label, Listing, Outline, Target};
pub use placeholder::Placeholder;
use sample::{Repeats, Sample, Trait};
use shared_text::{ParagraphTally, SharedText};

/// A description is a sentence or two. Some pages put their whole text there.
const DESCRIPTION_BYTES: usize = 1000;
/// A list has little but its title, which would put it above the articles on its subject.
const LIST_BOOST: f32 = 0.5;

/// Sees every page of a build, of any number of sites, in bounded memory.
///
/// The result does not depend on the order of the pages or on the threads that bring them.
#[derive(Debug, Default)]
pub struct SiteObserver {
    sample: Mutex<Sample>,
    links: LinkTally,
    paragraphs: ParagraphTally,
    files: FileTally,
    aliases: HashMap<PageKey, PageKey>,
}

impl SiteObserver {
    /// Takes note of a page. Afterwards its `links` may be cleared.
    pub fn observe(&self, page: &Page) -> Outline {
        self.files.observe(page);
        self.paragraphs.observe(page);
        let sample = || self.sample.lock().expect("sampling does not panic");
        if sample().wants(page) {
            let traits = traits(&page.content);
            sample().add(page, traits);
        }
        self.links.observe(page)
    }

    /// Makes links to `alias` count for `page`, which was read at another address.
    pub fn alias(&mut self, alias: PageKey, page: PageKey) {
        self.aliases.entry(alias).or_insert(page);
    }

    /// Draws the conclusions.
    pub fn finish(self) -> SiteProfile {
        let sample = self.sample.into_inner().expect("sampling does not panic");
        let sites = sample.finish();
        SiteProfile {
            files: self.files.finish(&sites, &self.aliases),
            sites,
            links: self.links.finish(self.aliases),
            shared_text: self.paragraphs.finish(),
            lists: HashSet::default(),
        }
    }
}

/// All that a page might share with others.
fn traits(content: &Content) -> Vec<Trait> {
    let mut traits: Vec<Trait> = template::traits(content).collect();
    traits.extend(title::traits(&content.title));
    traits.push(Trait::description(&content.description));
    traits.extend(keywords::traits(content));
    traits.extend(stamp::trait_of(content));
    traits
}

/// Turns pages into documents. The default one knows no other page.
#[derive(Debug, Default)]
pub struct SiteProfile {
    sites: HashMap<u64, Repeats>,
    links: LinkGraph,
    lists: HashSet<PageKey>,
    shared_text: SharedText,
    files: FileTitles,
}

impl SiteProfile {
    /// Cleans a page. The document has the page's `url`, for the caller to make public.
    pub fn document(&self, page: &Page) -> Document {
        let content = &page.content;
        let repeats = self.repeats(page);
        let in_template = template::find(content, repeats);
        let mut sections = sections::assemble(content, &in_template);
        let copied_share = self.shared_text.weigh(content, &mut sections);
        let title = title::choose(page, &sections, repeats);

        let description = text::shorten(&content.description, DESCRIPTION_BYTES);
        // Generators cut the first paragraph short to make a description.
        let opening = text::shorten(description.trim_end_matches(['.', '…', ' ']), 80);
        let is_new = !content.text.contains(opening) && !content.title.contains(opening);
        if is_new && repeats.share(Trait::description(&content.description)) < 0.3 {
            // It belongs to the whole page, and not to the last heading.
            if sections
                .last()
                .is_none_or(|last| last.role != Role::Label || !last.anchor.is_empty())
            {
                sections.push(Default::default());
            }
            if let Some(last) = sections.last_mut() {
                last.paragraphs.push(Paragraph {
                    text: description.to_owned(),
                    weight: None,
                });
            }
        }

        let key = PageKey::of(&page.url);
        // Every post links to its tags, which says nothing of their worth.
        let is_list = self.lists.contains(&key);
        let in_links = self.links.get(key).filter(|_| !is_list);
        let mut document = Document {
            url: page.url.clone(),
            title,
            language: content.language.clone(),
            sections,
            meta: content.meta.clone(),
            filters: content.filters.clone(),
            sort: content.sort.clone(),
            numbers: Vec::new(),
            link_texts: in_links.map(InLinks::texts).unwrap_or_default(),
            votes: in_links.map_or(0.0, InLinks::votes),
            copied_share,
            slug: String::new(),
            keywords: keywords::of(content, repeats),
            boost: is_list.then_some(LIST_BOOST),
            versions: Vec::new(),
        };
        stamp::remove(content, repeats, &mut document);
        self.files.complete(page, &mut document);
        document
    }

    /// Whether the content of some page links to this PDF or office file.
    pub fn is_linked_file(&self, page: &Page) -> bool {
        self.files.is_linked(page)
    }

    /// Whether any page has an [alias](SiteObserver::alias).
    pub fn has_aliases(&self) -> bool {
        self.links.has_aliases()
    }

    /// The key that the page at `target` was read under.
    pub fn resolve(&self, target: PageKey) -> PageKey {
        self.links.resolve(target)
    }

    /// What a page repeats of `targets`, the distinct pages that it links to, in order.
    /// `read` gives the page of a target's id.
    pub fn listing<E>(
        &self,
        page: &Page,
        targets: &[Target],
        read: impl Fn(usize) -> Result<Page, E>,
    ) -> Result<Option<Listing>, E> {
        let in_template = template::find(&page.content, self.repeats(page));
        lists::find(page, &in_template, targets, read)
    }

    /// Takes back the votes and link texts that the page with `outline` gave to `targets`.
    pub fn retract_links(&mut self, outline: &Outline, targets: impl Iterator<Item = PageKey>) {
        self.links.retract(outline, &targets.collect());
    }

    /// Stops counting as shared the text that `page` has and its `remainder` lacks.
    pub fn retract_text(&mut self, page: &Page, remainder: &Page) {
        self.shared_text.retract(&page.content, &remainder.content);
    }

    /// Whether the page at `url` has been [marked](Self::mark_list) as a list.
    pub fn is_list(&self, url: &str) -> bool {
        self.lists.contains(&PageKey::of(url))
    }

    /// Ranks the page with this key below articles.
    pub fn mark_list(&mut self, key: PageKey) {
        self.lists.insert(key);
    }

    /// What a page is, if it is only a server's notice in place of the page that was asked for.
    pub fn placeholder(&self, page: &Page) -> Option<Placeholder> {
        placeholder::recognise(&page.content, &self.document(page))
    }

    /// The blocks that [`Self::document`] drops from a page as part of the site's template.
    pub fn dropped(&self, page: &Page) -> Vec<Dropped> {
        let content = &page.content;
        let blocks = content
            .blocks
            .iter()
            .zip(template::find(content, self.repeats(page)));
        blocks
            .filter(|(block, in_template)| *in_template && block.role != Some(Role::Label))
            .map(|(block, _)| Dropped {
                reason: Reason::Repeated,
                text: content.slice(&block.text).to_owned(),
            })
            .collect()
    }

    fn repeats(&self, page: &Page) -> &Repeats {
        self.sites
            .get(&sample::site(page))
            .unwrap_or(Repeats::none())
    }
}
