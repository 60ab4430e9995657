//! Finishes a page that React has streamed, as its inline scripts do in a browser.
//!
//! React writes a `<template>` and a fallback where content is late or long. The content follows in
//! a hidden segment, and then a script call that names both.

use ego_tree::{NodeId, NodeRef, Tree};
use foldhash::HashMap;
use scraper::Node;

/// Whether the ID of a `<template>` is that of a boundary (`B:1f`) or a placeholder (`P:1f`).
/// An application may set a prefix for it.
pub fn is_placeholder(id: &[u8]) -> bool {
    let digits = id.iter().rev().take_while(|b| b.is_ascii_hexdigit());
    matches!(id[..id.len() - digits.count()], [.., b'B' | b'P', b':'])
}

/// A segment, and whether it replaces a fallback too.
struct Completion {
    segment: NodeId,
    has_fallback: bool,
}

/// Moves each completed segment to its place.
pub fn complete(tree: &mut Tree<Node>) {
    let mut completions = completions(tree);
    for completion in completions.values() {
        detach(tree, completion.segment);
    }
    // From the top down, so that no node moves twice.
    let mut pending = vec![tree.root().id()];
    while let Some(id) = pending.pop().filter(|_| !completions.is_empty()) {
        let Some(node) = tree
            .get(id)
            .filter(|n| n.parent().is_some() || n.value().is_document())
        else {
            continue;
        };
        let Some(completion) = completions.remove(&id) else {
            pending.extend(node.children().rev().map(|child| child.id()));
            continue;
        };
        let fallback = completion.has_fallback.then(|| fallback_after(node));
        let children = tree.get(completion.segment).into_iter();
        let children: Vec<_> = children
            .flat_map(|s| s.children().map(|c| c.id()))
            .collect();
        for &child in &children {
            detach(tree, child);
            if let Some(mut placeholder) = tree.get_mut(id) {
                placeholder.insert_id_before(child);
            }
        }
        for old in fallback.into_iter().flatten().chain([id]) {
            detach(tree, old);
        }
        pending.extend(children.into_iter().rev());
    }
}

/// The segment for each `<template>`, from the calls in the page's scripts.
fn completions(tree: &Tree<Node>) -> HashMap<NodeId, Completion> {
    let named = |name| {
        let is_named = move |e: &scraper::node::Element| e.name() == name;
        tree.nodes()
            .filter(move |node| node.value().as_element().is_some_and(is_named))
    };
    let mut completions = HashMap::default();
    let mut template_ids = named("template").filter_map(|node| node.value().as_element()?.id());
    if !template_ids.any(|id| is_placeholder(id.as_bytes())) {
        return completions;
    }
    // Of two elements with one ID the first counts.
    let nodes = tree.nodes().rev();
    let mut by_id: HashMap<&str, NodeId> = nodes
        .filter_map(|node| Some((node.value().as_element()?.id()?, node.id())))
        .collect();
    let scripts = named("script").filter_map(|script| script.first_child()?.value().as_text());
    for call in scripts.flat_map(|script| script.split("$R").skip(1)) {
        let mut parts = call.split(['"', '\'']).map(str::trim);
        let (place, segment, has_fallback) = match [(); 4].map(|()| parts.next()) {
            [Some("C(" | "R("), Some(place), Some(","), Some(segment)] => (place, segment, true),
            [Some("S("), Some(segment), Some(","), Some(place)] => (place, segment, false),
            _ => continue,
        };
        if let (Some(place), Some(segment)) = (by_id.remove(place), by_id.remove(segment)) {
            let completion = Completion {
                segment,
                has_fallback,
            };
            completions.insert(place, completion);
        }
    }
    completions
}

/// The nodes between a boundary's `<template>` and the comment that ends the boundary.
fn fallback_after(template: NodeRef<Node>) -> Vec<NodeId> {
    // A minifier may have taken the comments out, and the fallback then has no known end.
    if !template
        .prev_sibling()
        .is_some_and(|node| node.value().is_comment())
    {
        return Vec::new();
    }
    let mut depth = 1;
    let inside = template.next_siblings().take_while(|node| {
        match node.value().as_comment().map(|comment| &**comment) {
            Some("$" | "$?" | "$~" | "$!" | "&") => depth += 1,
            Some("/$" | "/&") => depth -= 1,
            _ => {}
        }
        depth > 0
    });
    inside.map(|node| node.id()).collect()
}

fn detach(tree: &mut Tree<Node>, id: NodeId) {
    if let Some(mut node) = tree.get_mut(id) {
        node.detach();
    }
}
