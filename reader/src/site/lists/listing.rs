//! Whether a page repeats enough of the pages that it links to, to be taken for a list of them.

use foldhash::HashSet;

use super::entries::{self, Target, is_byline};
use super::outline::{Label, name};
use super::sheet::{Item, POST_TITLE_BYTES, Sheet, is_prose};
use crate::Page;
use crate::content::{Block, Scope};

/// A shorter text may be in a page by chance.
const EXCERPT_BYTES: usize = 24;
/// A longer page is read again only for an excerpt of a fair share of it.
const LONG_PAGE_BYTES: usize = 256 << 10;
/// A page whose first entries, this many, have no excerpt is not compared with the rest.
const MISSES: usize = 4;

/// What a page repeats of others.
#[derive(Debug)]
pub struct Listing {
    /// The page with only its own text.
    pub remainder: Page,
    /// The ids of the pages that it lists.
    pub listed: Vec<usize>,
    /// Whether it shows them under headings or with excerpts, and not as bare lines.
    pub has_teasers: bool,
    /// Whether most of them have a date.
    pub is_dated: bool,
    /// Whether what it repeats is the greater part of it.
    pub is_mostly_repeated: bool,
}

/// `None` if the page repeats too little. `read` gives the page of a target's id.
pub fn find<E>(
    page: &Page,
    in_template: &[bool],
    targets: &[Target],
    read: impl Fn(usize) -> Result<Page, E>,
) -> Result<Option<Listing>, E> {
    let content = &page.content;
    let names = targets.iter().flat_map(|it| it.label.names());
    let names: HashSet<u32> = names.copied().collect();
    // On a small site, the title of a post is on enough lists to pass for the template.
    let is_title = |index: usize, block: &Block| {
        let is_in_content = content.scope != Scope::Body
            || block.is_linked_heading && in_template.get(index + 1) == Some(&false);
        block.is_link && is_in_content && names.contains(&name(content.slice(&block.text)))
    };
    let blocks = content.blocks.iter().enumerate();
    let blocks = blocks.filter(|&(index, block)| !in_template[index] || is_title(index, block));
    let blocks: Vec<&Block> = blocks.map(|it| it.1).collect();
    let mut sheet = Sheet {
        content,
        label: Label::of(page),
        is_repeated: vec![false; blocks.len()],
        blocks,
    };
    let mut entries = entries::find(content, &sheet.blocks, targets);
    // A page may link to its own copy.
    entries.retain(|entry| !sheet.is_own_title(entry.block));
    let items = sheet.items(&entries);
    let dated = items.iter().filter(|it| it.0.target.label.date.is_some());
    let is_dated = dated.count() * 2 > items.len();
    let is_headed = items.iter().any(|it| it.0.is_heading);

    // A post's text follows a line with its category too, and the category's page has that text.
    let is_teaser = |item: &&Item| {
        sheet.title(&item.0).len() >= POST_TITLE_BYTES && sheet.bytes_of(item) >= EXCERPT_BYTES
    };
    let may_have_excerpts = is_headed || is_dated && items.iter().filter(is_teaser).count() > 1;
    let is_excerpt = |taken: &[usize]| {
        let prose = taken.iter().map(|&index| sheet.blocks[index]);
        (prose.filter(|it| is_prose(it))).any(|it| it.text.len() >= EXCERPT_BYTES)
    };
    let (mut excerpts, mut misses) = (Vec::new(), Some(0));
    for item in &items {
        let (bytes, target) = (sheet.bytes_of(item), item.0.target);
        let is_affordable = target.label.bytes as usize <= LONG_PAGE_BYTES.max(64 * bytes);
        let mut taken = Vec::new();
        if may_have_excerpts && bytes > 0 && is_affordable && misses < Some(MISSES) {
            taken = sheet.taken_from(item, &read(target.id)?.content);
            misses = misses.filter(|_| !is_excerpt(&taken)).map(|it| it + 1);
        }
        excerpts.push(taken);
    }
    let mut has_excerpt: Vec<bool> = excerpts.iter().map(|it| is_excerpt(it)).collect();
    if !is_headed && has_excerpt.iter().filter(|it| **it).count() < 2 {
        has_excerpt.fill(false);
        excerpts.fill(Vec::new());
    }

    let mut shown = Vec::new();
    for ((item, taken), &has_excerpt) in items.into_iter().zip(excerpts).zip(&has_excerpt) {
        let entry = item.0;
        // A section may happen to be named as a page that it links to.
        let is_link = sheet.blocks[entry.block].is_link || !entry.rest.is_empty();
        if taken.contains(&entry.block) || is_byline(entry.rest) && (is_link || has_excerpt) {
            for index in taken.into_iter().chain([entry.block]) {
                sheet.is_repeated[index] = true;
            }
            shown.push(item);
        }
    }
    sheet.mark_bylines(&shown);

    let has_teasers = is_headed || has_excerpt.contains(&true);
    let (repeated, own) = sheet.bytes();
    let is_mostly_repeated = repeated > own * if has_teasers || is_dated { 1 } else { 4 };
    let titles = shown.iter().map(|it| sheet.title(&it.0).len());
    let posts = titles.filter(|&bytes| has_teasers || bytes >= POST_TITLE_BYTES);
    let has_feed = is_dated && posts.count() >= if has_teasers { 2 } else { 3 };
    if shown.is_empty() || !(is_mostly_repeated || has_feed) {
        return Ok(None);
    }
    Ok(Some(Listing {
        remainder: Page {
            content: sheet.remainder(),
            ..page.clone()
        },
        listed: shown.iter().map(|it| it.0.target.id).collect(),
        has_teasers,
        is_dated,
        is_mostly_repeated,
    }))
}
