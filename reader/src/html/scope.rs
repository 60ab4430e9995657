//! Narrows a page to its content, once the whole page has shown what marks it.

use timra_engine::document::Role;

use super::blocks::Blocks;
use crate::content::{Block, Content, Scope};
use crate::{Dropped, Reason};

/// Keeps the blocks in the surest scope that has any.
pub fn narrow(blocks: Blocks, mut dropped: Option<&mut Vec<Dropped>>) -> Content {
    let Blocks {
        content: all,
        zones,
        ..
    } = blocks;
    let scope = zones.iter().map(|&(scope, _)| scope).max();
    let scope = scope.unwrap_or(Scope::Body);
    let has_title = |in_banner: bool| {
        let mut blocks = all.blocks.iter().zip(&zones);
        blocks.any(|(block, zone)| block.role == Some(Role::Heading(1)) && zone.1 == in_banner)
    };
    // A page without landmarks may have its own heading and opening words in its `<header>`.
    let keeps_banner = scope == Scope::Body && has_title(true) && !has_title(false);

    let mut content = Content {
        scope,
        text: String::with_capacity(all.text.len()),
        blocks: Vec::with_capacity(all.blocks.len()),
        ..Content::default()
    };
    // For each block, and for the end, how many blocks were kept before it.
    let mut places = Vec::with_capacity(all.blocks.len() + 1);
    for (block, &(block_scope, in_banner)) in all.blocks.iter().zip(&zones) {
        places.push(content.blocks.len() as u32);
        let text = all.slice(&block.text);
        let reason = if in_banner && (block.is_link || !keeps_banner) {
            Reason::Landmark
        } else if block_scope != scope {
            Reason::OutsideContent
        } else {
            let kept = Block {
                text: content.store_verbatim(text),
                anchor: content.store_verbatim(all.slice(&block.anchor)),
                path: if scope <= Scope::Landmark {
                    block.path
                } else {
                    0
                },
                ..*block
            };
            content.blocks.push(kept);
            continue;
        };
        if let Some(dropped) = dropped
            .as_deref_mut()
            .filter(|_| block.role != Some(Role::Label))
        {
            let text = text.to_owned();
            dropped.push(Dropped { reason, text });
        }
    }
    places.push(content.blocks.len() as u32);
    if scope == Scope::Body {
        let groups = all.groups.iter();
        content.groups = groups
            .map(|group| places[group.start as usize]..places[group.end as usize])
            .filter(|group| group.len() >= 2 && group.len() < content.blocks.len())
            .collect();
        content.groups.dedup();
    }
    content
}
