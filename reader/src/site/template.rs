//! Finds the blocks of a page that belong to the site's template.
//!
//! To repeat is not enough: "Note", "Parameters" and a standard warning repeat too. A template
//! also stands around the content, or in an element that is mostly repeated links.

use foldhash::HashSet;
use timra_engine::document::Role;

use super::sample::{Repeats, Trait};
use crate::content::{Block, Content, Scope};

/// On fewer pages than this, a template cannot be told from chance.
const FEWEST_PAGES: f32 = 4.5;
/// How many blocks at each end of a page are sampled.
const SAMPLED_BLOCKS: usize = 256;
/// How many blocks at each end of the content may be links such as "Edit this page".
const END_BLOCKS: usize = 4;
/// The shares of a site's pages at which a link repeats, at which text does, and at which it is
/// on all pages but the odd one.
const LINK_SHARE: f32 = 0.3;
const TEXT_SHARE: f32 = 0.7;
const WHOLE_SITE: f32 = 0.9;
/// The longest block of a page's own that a menu may hold, such as the next page's title.
const MENU_TEXT_BYTES: usize = 150;

pub fn traits(content: &Content) -> impl Iterator<Item = Trait> {
    let blocks = match content.scope {
        Scope::Body | Scope::Landmark | Scope::Marked => content.blocks.as_slice(),
        Scope::Exact => &[],
    };
    let (start, rest) = blocks.split_at(blocks.len().min(SAMPLED_BLOCKS));
    let end = &rest[rest.len().saturating_sub(SAMPLED_BLOCKS)..];
    let links = end_links(blocks).map(|index| link_trait(content, &blocks[index]));
    let sampled = start.iter().chain(end);
    sampled.map(|block| trait_of(content, block)).chain(links)
}

/// The links to other pages among the last blocks of a page, and among the first above its text.
fn end_links(blocks: &[Block]) -> impl Iterator<Item = usize> {
    let is_lead = |block: &&Block| block.is_link || block.role.is_some();
    let first = blocks.iter().take(END_BLOCKS).take_while(is_lead).count();
    let last = blocks.len().saturating_sub(END_BLOCKS).max(first);
    let is_link = |&index: &usize| blocks[index].is_link && blocks[index].target != 0;
    (0..first).chain(last..blocks.len()).filter(is_link)
}

fn link_trait(content: &Content, block: &Block) -> Trait {
    Trait::link(content.slice(&block.text), block.target)
}

fn trait_of(content: &Content, block: &Block) -> Trait {
    Trait::block(content.slice(&block.text), block.position.path)
}

/// For each block, whether it is part of the template.
pub fn find(content: &Content, repeats: &Repeats) -> Vec<bool> {
    let blocks = &content.blocks;
    let mut dropped = vec![false; blocks.len()];
    let share = |block: &Block| {
        let share = repeats.share(trait_of(content, block));
        if share * repeats.pages() as f32 >= FEWEST_PAGES {
            share
        } else {
            0.0
        }
    };
    match content.scope {
        Scope::Exact => {}
        // Themes put their landmark or mark around more than the content.
        Scope::Landmark | Scope::Marked => {
            for (block, dropped) in blocks.iter().zip(&mut dropped) {
                *dropped = block.may_be_notice && share(block) > 0.0;
            }
            // A tool has the same words on each page and another address. A tag keeps its address.
            for index in end_links(blocks) {
                let block = &blocks[index];
                dropped[index] |=
                    share(block) >= LINK_SHARE && repeats.share(link_trait(content, block)) == 0.0;
            }
            drop_edges(&mut dropped, |index| {
                blocks[index].is_link && share(&blocks[index]) >= WHOLE_SITE
            });
        }
        Scope::Body => {
            let shares: Vec<f32> = blocks.iter().map(share).collect();
            let repeated = repeated(blocks, &shares);
            drop_menus(content, &repeated, &mut dropped);
            drop_edges(&mut dropped, |index| repeated[index]);
            keep_headings_of_content(blocks, &mut dropped);
        }
    }
    if !dropped.contains(&false) {
        dropped.fill(false);
    }
    dropped
}

/// For each block, whether it repeats in the way that a template does.
fn repeated(blocks: &[Block], shares: &[f32]) -> Vec<bool> {
    let is_own = |index: usize| shares[index] == 0.0 && !blocks[index].is_link;
    let own = (0..blocks.len()).filter(|&index| is_own(index));
    let own_series: HashSet<u32> = own.map(|index| blocks[index].position.series).collect();
    let repeats = |index: usize| {
        let block = &blocks[index];
        if block.is_link {
            return shares[index] >= LINK_SHARE;
        }
        // Among the page's own paragraphs, or under its own heading, common text is content too.
        let is_headed = index > 0 && is_own(index - 1) && blocks[index - 1].role.is_some();
        shares[index] >= TEXT_SHARE && !is_headed && !own_series.contains(&block.position.series)
    };
    (0..blocks.len()).map(repeats).collect()
}

/// Drops each element that is mostly repeated, has repeated links, and has little of its own.
fn drop_menus(content: &Content, repeated: &[bool], dropped: &mut [bool]) {
    #[derive(Clone, Copy, Default)]
    struct Sums {
        repeated: usize,
        repeated_links: usize,
        own_bytes: usize,
        own_content: usize,
    }
    // Running sums keep the cost linear, however deep the elements nest.
    let mut total = Sums::default();
    let mut before = vec![total];
    for (block, &repeats) in content.blocks.iter().zip(repeated) {
        if repeats {
            total.repeated += 1;
            total.repeated_links += usize::from(block.is_link);
        } else {
            total.own_bytes += if block.is_link { 0 } else { block.text.len() };
            let is_heading = matches!(block.role, Some(Role::Heading(_) | Role::Definition));
            total.own_content += usize::from(is_heading || block.text.len() > MENU_TEXT_BYTES);
        }
        before.push(total);
    }
    for group in &content.groups {
        let range = group.start as usize..group.end as usize;
        let (start, end) = (before[range.start], before[range.end]);
        let own_bytes = end.own_bytes - start.own_bytes;
        let holds_content = end.own_content > start.own_content
            || (total.own_content == 0 && own_bytes * 2 > total.own_bytes);
        if end.repeated_links > start.repeated_links
            && (end.repeated - start.repeated) * 2 >= range.len()
            && !holds_content
        {
            dropped[range].fill(true);
        }
    }
}

/// Drops the blocks before the first and after the last that does not repeat.
fn drop_edges(dropped: &mut [bool], repeats: impl Fn(usize) -> bool) {
    let is_own = |&index: &usize| !dropped[index] && !repeats(index);
    let first = (0..dropped.len()).find(is_own);
    let last = (0..dropped.len()).rfind(is_own);
    if let (Some(first), Some(last)) = (first, last) {
        dropped[..first].fill(true);
        dropped[last + 1..].fill(true);
    }
}

/// Restores a common heading, such as "Overview", that heads the page's own text.
fn keep_headings_of_content(blocks: &[Block], dropped: &mut [bool]) {
    for (index, [block, next]) in blocks.array_windows().enumerate() {
        let heads = matches!(block.role, Some(Role::Heading(2..) | Role::Definition));
        if heads && !block.is_link && next.role.is_none() && !dropped[index + 1] {
            dropped[index] = false;
        }
    }
}
