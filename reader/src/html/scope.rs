//! Narrows a page to its content, once the whole page has shown what marks it.

use timra_engine::document::Role;

use super::blocks::Blocks;
use super::furniture;
use crate::content::{Block, Content, Position, Scope};
use crate::{Dropped, Reason};

/// Keeps the blocks in the scope that the owner has named, or else in a landmark that has any.
pub fn narrow(blocks: Blocks, mut dropped: Option<&mut Vec<Dropped>>) -> Content {
    let Blocks {
        content: mut all,
        traces,
        named_scope,
        ..
    } = blocks;
    let scope = traces.iter().map(|trace| trace.scope).max();
    let scope = scope.max(named_scope).unwrap_or(Scope::Body);
    let furniture = furniture::find(&mut all, &traces, scope);
    let top_level = |in_banner: bool| {
        let blocks = all.blocks.iter().zip(&traces);
        let levels = blocks.filter_map(|(block, trace)| match block.role {
            Some(Role::Heading(level)) if trace.in_banner == in_banner => Some(level),
            _ => None,
        });
        levels.min().unwrap_or(u8::MAX)
    };
    // On a page without landmarks, a `<header>` may hold the page's own heading, or that of a post.
    let banner_has_title = top_level(true) < top_level(false);
    let first_outside = traces.iter().position(|trace| !trace.in_banner);
    let keeps_banner = |index: usize, block: &Block| {
        let follows_content = first_outside.is_some_and(|first| index > first);
        scope == Scope::Body && (follows_content || (banner_has_title && !block.is_link))
    };

    let mut content = Content {
        scope,
        text: String::with_capacity(all.text.len()),
        blocks: Vec::with_capacity(all.blocks.len()),
        ..Content::default()
    };
    // For each block, and for the end, how many blocks were kept before it.
    let mut places = Vec::with_capacity(all.blocks.len() + 1);
    for ((block, trace), furniture) in all.blocks.iter().zip(&traces).zip(furniture) {
        places.push(content.blocks.len() as u32);
        let text = all.slice(&block.text);
        let reason = if trace.in_banner && !keeps_banner(places.len() - 1, block) {
            Reason::Landmark
        } else if trace.scope != scope {
            Reason::OutsideContent
        } else if let Some(reason) = furniture {
            reason
        } else {
            let kept = Block {
                text: content.store_verbatim(text),
                anchor: content.store_verbatim(all.slice(&block.anchor)),
                position: match scope {
                    Scope::Body => block.position,
                    // The text alone identifies the few links that are dropped from a landmark.
                    _ => Position::default(),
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
