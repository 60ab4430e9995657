//! Parts a page's own text from the titles, bylines, excerpts and whole posts that it repeats.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use timra_engine::document::Role;

use super::entries::{Entry, LINE_BYTES, is_byline};
use super::outline::{Label, name};
use super::shingles::Top;
use crate::content::{Block, Content, Scope};

/// A date, an author, some tags or "Read more" take no more than this.
const BYLINE_BYTES: usize = 160;
/// The name of a tag is shorter than this, and the title of most posts is not.
pub const POST_TITLE_BYTES: usize = 24;

/// An entry, and the blocks after it that may belong to it.
pub type Item<'a> = (Entry<'a>, Range<usize>);

/// A page's blocks, apart from its site's template.
pub struct Sheet<'a> {
    pub content: &'a Content,
    pub label: Label,
    pub blocks: Vec<&'a Block>,
    pub is_repeated: Vec<bool>,
}

impl<'a> Sheet<'a> {
    fn text(&self, index: usize) -> &'a str {
        self.content.slice(&self.blocks[index].text)
    }

    pub fn title(&self, entry: &Entry) -> &'a str {
        let text = self.text(entry.block);
        let title = text
            .strip_suffix(entry.rest)
            .or(text.strip_prefix(entry.rest));
        title.unwrap_or(text)
    }

    pub fn is_own_title(&self, index: usize) -> bool {
        self.blocks[index].role.is_some() && self.label.names().contains(&name(self.text(index)))
    }

    /// A post's tags show the titles of pages too. They stand within its item, in other markup.
    pub fn items(&self, entries: &[Entry<'a>]) -> Vec<Item<'a>> {
        let place = |entry: &Entry| (entry.is_heading, self.blocks[entry.block].position.path);
        let mut bytes: HashMap<(bool, u32), (usize, usize)> = HashMap::default();
        for entry in entries {
            let (sum, count) = bytes.entry(place(entry)).or_default();
            *sum += self.title(entry).len();
            *count += 1;
        }
        let main = bytes
            .iter()
            .max_by_key(|(place, it)| (place.0, it.0, place.1));
        let main = main.map(|it| *it.0);
        let mut leads: Vec<Entry> = entries.to_vec();
        leads.retain(|entry| {
            let (sum, count) = bytes[&place(entry)];
            entry.is_heading || Some(place(entry)) == main || sum >= count * POST_TITLE_BYTES
        });
        // A post may open with its title, and end with a link that has it.
        leads.dedup_by_key(|entry| entry.target.id);
        // A line with a title is part of the post above it, unless another heading has come between.
        let mut headed: Option<usize> = None;
        leads.retain(|entry| {
            let is_plain =
                |from: usize| (from + 1..entry.block).all(|it| self.blocks[it].role.is_none());
            let is_in_post = !entry.is_heading && headed.is_some_and(is_plain);
            headed = (entry.is_heading || is_in_post).then_some(entry.block);
            !is_in_post
        });
        let ends = leads.iter().skip(1).map(|next| next.block);
        let item = |(entry, end): (&Entry<'a>, usize)| {
            let own_title = (entry.block..end).find(|&index| self.is_own_title(index));
            (*entry, entry.block + 1..own_title.unwrap_or(end))
        };
        (leads.iter().zip(ends.chain([self.blocks.len()])))
            .map(item)
            .collect()
    }

    /// The bytes of prose in an item.
    pub fn bytes_of(&self, (entry, after): &Item) -> usize {
        let prose = self.blocks[after.clone()].iter().filter(|it| is_prose(it));
        entry.rest.len() + prose.map(|it| it.text.len()).sum::<usize>()
    }

    /// The blocks of an item that are in `target` too.
    pub fn taken_from(&self, item: &Item, target: &Content) -> Vec<usize> {
        let (entry, after) = item;
        // Where a post links to its category, it is the category that repeats the post.
        let lists_back = |block: &Block| {
            let text = target.slice(&block.text);
            let is_stronger =
                (block.is_linked_heading, text.len()) > (entry.is_heading, self.title(entry).len());
            let is_mutual = block.is_link && self.label.names().contains(&name(text));
            is_stronger && (is_mutual || block.is_linked_heading && !entry.is_heading)
        };
        let own = target.blocks.iter().take_while(|block| !lists_back(block));
        let texts = own.map(|block| target.slice(&block.text));
        let texts = std::iter::once(target.description.as_str()).chain(texts);
        let top = Top::of(texts, self.bytes_of(item));
        let rest = Some((entry.block, entry.rest)).filter(|it| !is_byline(it.1));
        let texts = after.clone().map(|index| (index, self.text(index)));
        let taken = rest.into_iter().chain(texts).filter(|it| top.covers(it.1));
        taken.map(|it| it.0).collect()
    }

    /// Marks the short blocks that stand in the same markup beside most entries.
    pub fn mark_bylines(&mut self, items: &[Item]) {
        let Some((first, _)) = items.first() else {
            return;
        };
        let path = |index: usize| self.blocks[index].position.path;
        let is_paragraph = |index: &usize| self.blocks[*index].role.is_none();
        // A theme may put the date above the title.
        let is_short = |index: &usize| self.text(*index).len() <= LINE_BYTES;
        let above = (0..first.block)
            .rev()
            .take_while(|it| is_paragraph(it) && is_short(it));
        let below = items.iter().map(|(_, after)| {
            let is_in_post = |index: &usize| is_paragraph(index) || self.is_repeated[*index];
            after.clone().take_while(is_in_post).collect()
        });
        let runs: Vec<Vec<usize>> = below.chain([above.collect()]).collect();

        let mut paths: HashMap<u32, usize> = HashMap::default();
        let mut texts: HashMap<&str, usize> = HashMap::default();
        for run in &runs {
            for path in run.iter().map(|&index| path(index)).collect::<HashSet<_>>() {
                *paths.entry(path).or_default() += 1;
            }
            for &index in run {
                *texts.entry(self.text(index)).or_default() += 1;
            }
        }
        let is_byline = |&index: &usize| {
            let (block, text) = (self.blocks[index], self.text(index));
            // A line among the entries may link to a file, or to another site.
            let is_title =
                block.is_link && text.len() >= POST_TITLE_BYTES && path(index) == path(first.block);
            // A few words of comment on each link are the page's own.
            let is_label =
                block.is_link || text.len() <= LINE_BYTES && text.contains(char::is_numeric);
            paths[&path(index)] * 2 > items.len()
                && text.len() <= BYLINE_BYTES
                && (texts[text] > 1 || is_label && !is_title)
        };
        let bylines: Vec<usize> = runs.into_iter().flatten().filter(is_byline).collect();
        for index in bylines {
            self.is_repeated[index] = true;
        }
    }

    /// The bytes that it repeats, and those of its own paragraphs.
    pub fn bytes(&self) -> (usize, usize) {
        let (mut repeated, mut own) = (0, 0);
        for (block, &is_repeated) in self.blocks.iter().zip(&self.is_repeated) {
            match is_repeated {
                true => repeated += block.text.len(),
                false if block.role.is_none() => own += block.text.len(),
                false => {}
            }
        }
        (repeated, own)
    }

    /// The blocks that are not repeated, less the headings that are left with nothing under them.
    pub fn remainder(&self) -> Content {
        let mut content = Content {
            scope: Scope::Exact,
            text: String::new(),
            blocks: Vec::new(),
            groups: Vec::new(),
            ..self.content.clone()
        };
        for (index, block) in self.blocks.iter().enumerate() {
            let is_emptied = self.is_repeated.get(index + 1) == Some(&true)
                && matches!(block.role, Some(Role::Heading(2..)))
                && !content.blocks.is_empty();
            if !self.is_repeated[index] && !is_emptied {
                let block = Block {
                    text: content.store_verbatim(self.text(index)),
                    anchor: content.store_verbatim(self.content.slice(&block.anchor)),
                    ..(*block).clone()
                };
                content.blocks.push(block);
            }
        }
        content
    }
}

/// All of a card is a link, but its summary is longer than a tag or "Read more".
pub fn is_prose(block: &Block) -> bool {
    !block.is_link || block.text.len() > LINE_BYTES
}
