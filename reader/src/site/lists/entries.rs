//! Finds the blocks that show the title of a page that is linked to.

use foldhash::{HashMap, HashSet};
use timra_engine::document::Role;

use super::outline::{Label, name};
use crate::content::{Block, Content};

/// No title is longer.
const TITLE_BYTES: usize = 300;
/// A date, with the name of an author, is no longer.
pub const LINE_BYTES: usize = 48;
/// A shorter title may begin a line by chance.
const TELLING_BYTES: usize = 8;

/// A page of the same site that a page links to.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The caller's number for it.
    pub id: usize,
    /// How a list would show it.
    pub label: Label,
}

/// A block with the title of a target.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub block: usize,
    pub target: Target,
    pub is_heading: bool,
    /// What else the block has, such as a date.
    pub rest: &'a str,
}

/// The entries among `blocks`. `targets` are distinct, and in the order of their links.
pub fn find<'a>(content: &'a Content, blocks: &[&Block], targets: &[Target]) -> Vec<Entry<'a>> {
    // Notices of different years may have one title, and then take turns.
    let mut named: HashMap<u32, (Vec<Target>, usize)> = HashMap::default();
    for target in targets {
        for name in target.label.names() {
            let (namesakes, _) = named.entry(*name).or_default();
            if namesakes.last().is_none_or(|last| last.id != target.id) {
                namesakes.push(*target);
            }
        }
    }
    let mut shown = HashSet::default();
    let entry = |(index, block): (usize, &&Block)| {
        let text = content.slice(&block.text);
        let is_heading = block.is_linked_heading || matches!(block.role, Some(Role::Heading(_)));
        let is_title = |title: &str| named.contains_key(&name(title));
        let (title, rest) = match is_title(text) {
            true if block.is_link || is_heading => (text, ""),
            true => return None,
            false => ends(text)
                .filter(|it| is_title(it.0))
                .max_by_key(|it| it.0.len())?,
        };
        let (namesakes, turn) = named.get_mut(&name(title))?;
        // Titles that start alike share a name where the list has cut them, and not elsewhere.
        while *turn + 1 < namesakes.len() && shown.contains(&namesakes[*turn].id) {
            *turn += 1;
        }
        let target = namesakes[*turn % namesakes.len()];
        // "Continue reading" may be followed by the title again.
        if !rest.contains(char::is_alphabetic) || is_byline(rest) {
            *turn += 1;
            shown.insert(target.id);
        }
        Some(Entry {
            block: index,
            target,
            is_heading,
            rest,
        })
    };
    blocks.iter().enumerate().filter_map(entry).collect()
}

/// Whether what stands beside a title is a date, a count or only punctuation.
pub fn is_byline(rest: &str) -> bool {
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    rest.len() <= LINE_BYTES && (has_digit || !rest.contains(char::is_alphabetic))
}

/// Each start and end of `text` that may be a title, with what it leaves.
fn ends(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_gap = |&(_, c): &(usize, char)| !c.is_alphanumeric();
    let starts = text.char_indices().take_while(|it| it.0 <= TITLE_BYTES);
    let starts = starts.filter(is_gap).map(|(at, _)| text.split_at(at));
    let ends = text.char_indices().take_while(|it| it.0 <= LINE_BYTES);
    let ends = ends.filter(|it| !it.1.is_alphabetic()).map(|(at, c)| {
        let (rest, title) = text.split_at(at + c.len_utf8());
        (title, rest)
    });
    let ends = ends.filter(|it| it.0.len() <= TITLE_BYTES && is_byline(it.1));
    starts.chain(ends).filter(|it| it.0.len() >= TELLING_BYTES)
}
