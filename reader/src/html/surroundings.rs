//! Finds the words that name a file whose link says only "Download".

use std::ops::Range;

use timra_engine::document::Role;

use super::blocks::Blocks;
use crate::naming::{name_in, telling_words};

/// Anything longer is no title.
const NAME_BYTES: usize = 200;
/// A longer paragraph is prose, and is not searched.
const PARAGRAPH_BYTES: usize = 4000;
/// The most blocks in a table's row or a card.
const ROW_BLOCKS: usize = 10;
/// The least telling words in a label, and in a sentence that runs into its link.
const LABEL_WORDS: usize = 2;
const SENTENCE_WORDS: usize = 4;

/// Where a link stands among the blocks of its page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    /// The block that was being gathered.
    pub block: u32,
    /// Whether that block had words by the link's end. If not, it may be another element's.
    pub is_among_words: bool,
    /// The blocks of its table's row.
    pub row: Option<Range<u32>>,
}

/// A name, which may be empty, for each of the links at `spot` that have these texts.
pub fn names<'a>(blocks: &'a Blocks, spot: &Spot, texts: &[&str]) -> Vec<&'a str> {
    let content = &blocks.content;
    let whole = content.blocks.get(spot.block as usize);
    let whole = whole.filter(|_| spot.is_among_words);
    let mut rest = whole.map_or("", |it| content.slice(&it.text));
    if rest.len() > PARAGRAPH_BYTES {
        return vec![""; texts.len()];
    }
    // A link keeps no text that is long, or in blocks of its own, but a file's name often is.
    if texts == [""]
        && whole.is_some_and(|it| it.is_link)
        && let Some(name) = name_in(rest)
    {
        return vec![name];
    }
    // What stands before each link, and after the last.
    let mut gaps = Vec::new();
    for text in texts {
        let (gap, after) = rest.split_once(text).unwrap_or(("", rest));
        gaps.push(gap);
        rest = after;
    }
    gaps.push(rest);

    let links_lead = telling_words(gaps[0]) == 0;
    let mut names: Vec<&str> = match links_lead {
        true => (gaps[1..].iter().rev())
            .map(|gap| label(gap.split(". ").next()))
            .scan("", inherit)
            .collect(),
        false => (gaps[..texts.len()].iter())
            .map(|gap| label(gap.rsplit(". ").next()))
            .scan("", inherit)
            .collect(),
    };
    if links_lead {
        names.reverse();
        if names.iter().all(|name| name.is_empty()) {
            names.fill(in_row(blocks, spot).unwrap_or_default());
        }
    }
    names
}

/// In "Form: PDF | Word", one label serves both links.
fn inherit<'a>(last: &mut &'a str, label: Option<&'a str>) -> Option<&'a str> {
    *last = label.unwrap_or(last);
    Some(last)
}

/// `None` for mere signs between links, and empty for words that name nothing.
fn label(text: Option<&str>) -> Option<&str> {
    let text = text.filter(|it| it.split(' ').count() > 3 || telling_words(it) > 0)?;
    let name = name_in(text).filter(|name| {
        let runs_on = name
            .rsplit(' ')
            .next()
            .is_some_and(|last| last.starts_with(char::is_lowercase) && telling_words(last) == 0);
        let least = if runs_on { SENTENCE_WORDS } else { LABEL_WORDS };
        name.len() <= NAME_BYTES && telling_words(name) >= least
    });
    Some(name.unwrap_or_default())
}

/// The blocks of the card that `block` is in: an element with another like it on one side.
fn card(groups: &[Range<u32>], block: u32) -> Option<Range<u32>> {
    // Groups are in the order of their ends, and inner before outer.
    let first = groups.partition_point(|it| it.end <= block);
    let at = (first..groups.len().min(first + ROW_BLOCKS)).find(|&at| groups[at].start <= block)?;
    let own = &groups[at];
    let near = &groups[at.saturating_sub(ROW_BLOCKS)..groups.len().min(at + ROW_BLOCKS)];
    let is_sibling = |it: &Range<u32>| {
        (it.end == own.start || it.start == own.end) && it.len().abs_diff(own.len()) <= 1
    };
    near.iter().any(is_sibling).then(|| own.clone())
}

/// The heading, or else the most telling cell, of a link's row or card.
fn in_row<'a>(blocks: &'a Blocks, spot: &Spot) -> Option<&'a str> {
    let content = &blocks.content;
    let card = || card(&content.groups, spot.block).filter(|_| spot.is_among_words);
    let row = spot.row.clone().or_else(card);
    let row = row.filter(|it| it.len() <= ROW_BLOCKS)?;
    let row = row.start as usize..row.end as usize;
    // Some of it may be outside the content.
    let traces = &blocks.traces;
    let scope = traces[row.clone()].iter().map(|it| it.scope).max()?;
    let is_beside = |&it: &usize| traces[it].scope == scope && !traces[it].in_banner;
    let cells = row.filter(is_beside).filter_map(|it| {
        let cell = &content.blocks[it];
        let text = Some(content.slice(&cell.text)).filter(|it| it.len() <= 2 * NAME_BYTES)?;
        let is_heading = matches!(cell.role, Some(Role::Heading(_)));
        Some((is_heading, telling_words(text), name_in(text)?))
    });
    cells.max().map(|(.., name)| name)
}
