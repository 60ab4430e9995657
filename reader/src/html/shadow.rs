//! Declarative shadow DOM: puts the flat tree that a browser shows in place of each host's children.

use ego_tree::{NodeId, NodeRef, Tree};
use foldhash::{HashMap, HashSet};
use scraper::Node;

/// The elements that may have a shadow root, apart from custom ones.
const HOSTS: [&str; 18] = [
    "article",
    "aside",
    "blockquote",
    "body",
    "div",
    "footer",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "main",
    "nav",
    "p",
    "section",
    "span",
];

/// Whether a `shadowrootmode` makes its `<template>` a shadow root.
pub fn is_root_mode(mode: &[u8]) -> bool {
    mode.eq_ignore_ascii_case(b"open") || mode.eq_ignore_ascii_case(b"closed")
}

/// Gives each host the children of its shadow root, and each slot the children assigned to it.
pub fn flatten(tree: &mut Tree<Node>) {
    let mut hosts = HashSet::default();
    // In the order of the source, so a root's slots are found before the roots inside it open.
    let roots: Vec<(NodeId, NodeId)> = tree
        .nodes()
        .filter_map(|template| Some((host_of(template)?, template.id())))
        .filter(|&(host, _)| hosts.insert(host))
        .collect();
    for (host, template) in roots {
        for (parent, children) in new_children(tree, host, template).unwrap_or_default() {
            let Some(mut parent) = tree.get_mut(parent) else {
                continue;
            };
            while let Some(mut old) = parent.first_child() {
                old.detach();
            }
            for child in children {
                parent.append_id(child);
            }
        }
    }
}

fn host_of(template: NodeRef<Node>) -> Option<NodeId> {
    let element = template.value().as_element()?;
    let element = Some(element).filter(|element| element.name() == "template")?;
    let mode = element.attr("shadowrootmode")?;
    let host = template.parent()?;
    let name = host.value().as_element()?.name();
    let may_host = name.contains('-') || HOSTS.contains(&name);
    (may_host && is_root_mode(mode.as_bytes())).then(|| host.id())
}

/// The children of the host and of its filled slots. A child that no slot takes is not shown.
fn new_children(
    tree: &Tree<Node>,
    host: NodeId,
    template: NodeId,
) -> Option<HashMap<NodeId, Vec<NodeId>>> {
    let root = tree.get(template)?.first_child()?;
    let slots = slots(root);
    let mut children: HashMap<NodeId, Vec<NodeId>> = HashMap::default();
    for child in tree.get(host)?.children().filter(|it| it.id() != template) {
        let name = match child.value() {
            Node::Element(element) => element.attr("slot").unwrap_or_default(),
            Node::Text(_) => "",
            _ => continue,
        };
        if let Some(&slot) = slots.get(name) {
            children.entry(slot).or_default().push(child.id());
        }
    }
    children.insert(host, root.children().map(|child| child.id()).collect());
    Some(children)
}

/// The first slot of each name in a shadow root.
fn slots(root: NodeRef<'_, Node>) -> HashMap<&str, NodeId> {
    let mut slots = HashMap::default();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        match node.value().as_element() {
            Some(element) if element.name() == "template" => continue,
            Some(element) if element.name() == "slot" => {
                let name = element.attr("name").unwrap_or_default();
                slots.entry(name).or_insert(node.id());
            }
            _ => {}
        }
        pending.extend(node.children().rev());
    }
    slots
}
