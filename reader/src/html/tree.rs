//! The thorough way through a page: a full tree, for CSS selectors and for tag soup.

use ego_tree::NodeId;
use ego_tree::iter::Edge;
use html5ever::ns;
use html5ever::tendril::TendrilSink;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use super::attributes::Attributes;
use super::extract::Extractor;
use super::selectors::Selectors;
use super::tag::Tag;
use super::{react, shadow};
use crate::{Refusal, limits};

/// Parsing takes quadratic time in the depth, which is therefore checked after each such piece.
const PIECE_BYTES: usize = 4096;

/// The limit on nesting, with `<html>` and `<body>`.
const DEPTH: usize = limits::NESTING + 2;

/// How much memory the copies of formatting elements that are left open may take.
const REOPENED_BYTES: usize = 128 << 20;

/// The sizes of a node, with its five links, and of an attribute.
const NODE_BYTES: usize = size_of::<Node>() + 5 * size_of::<NodeId>();
const ATTRIBUTE_BYTES: usize = size_of::<html5ever::Attribute>();

/// Feeds `html` to `extractor`.
pub fn walk(html: &str, selectors: &Selectors, extractor: &mut Extractor) -> Result<(), Refusal> {
    let mut document = parse(html)?;
    react::complete(&mut document.tree);
    let selected = selectors.select(&document);
    let fields = selectors.select_fields(&document);
    shadow::flatten(&mut document.tree);
    let mut attributes = Attributes::default();
    let mut depth = 0;
    for edge in document.tree.root().traverse() {
        match edge {
            Edge::Open(node) => match ElementRef::wrap(node) {
                Some(element) => {
                    depth += 1;
                    if depth > DEPTH {
                        return Err(Refusal::TooDeep);
                    }
                    let tag = describe(element.value(), &mut attributes);
                    extractor.open(tag, &attributes, selected.get(&node.id()).copied());
                    for &field in fields.get(&node.id()).into_iter().flatten() {
                        extractor.marks.select(field, &attributes, depth);
                    }
                }
                None => {
                    if let Node::Text(text) = node.value() {
                        extractor.text(text.as_bytes());
                    }
                }
            },
            Edge::Close(node) if node.value().is_element() => {
                depth -= 1;
                extractor.close();
            }
            Edge::Close(_) => {}
        }
    }
    Ok(())
}

fn describe(element: &scraper::node::Element, attributes: &mut Attributes) -> Tag {
    attributes.clear();
    for (name, value) in element.attrs() {
        attributes.begin();
        attributes.extend_name(name.as_bytes());
        attributes.extend_value(value.as_bytes());
    }
    attributes.finish();
    if element.name.ns == ns!(html) {
        Tag::html(element.name().as_bytes())
    } else {
        Tag::foreign(element.name().as_bytes())
    }
}

fn parse(html: &str) -> Result<Html, Refusal> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = html5ever::parse_document(sink, html5ever::ParseOpts::default());
    let mut rest = html;
    let (mut roots, mut nodes_seen, mut attributes) = (Vec::new(), 0, 0);
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.ceil_char_boundary(PIECE_BYTES));
        parser.process(piece.into());
        let document = parser.tokenizer.sink.sink.0.borrow();
        let mut nodes = document.tree.nodes();
        let depth = nodes.next_back().map_or(0, |n| n.ancestors().count());
        if depth > DEPTH + 1 {
            return Err(Refusal::TooDeep);
        }
        let nodes = document.tree.nodes();
        let new = nodes.len() - std::mem::replace(&mut nodes_seen, nodes.len());
        for element in nodes.rev().take(new).filter_map(ElementRef::wrap) {
            attributes += element.value().attrs.len();
            roots.extend(is_root(&element).then(|| element.id()));
        }
        // Formatting elements that are never closed are copied into every later paragraph.
        // Without such copies, a node takes two bytes of the source or more.
        let size = nodes_seen * NODE_BYTES + attributes * ATTRIBUTE_BYTES;
        if size > (html.len() - rest.len()) / 2 * NODE_BYTES + REOPENED_BYTES {
            return Err(Refusal::TooMuchMemory(REOPENED_BYTES >> 20));
        }
        // The attributes of each further `<html>` or `<body>` tag go to the first, in quadratic time.
        let is_crowded = |&id| {
            let root = document.tree.get(id).and_then(ElementRef::wrap);
            root.is_some_and(|root| root.value().attrs.len() > limits::ATTRIBUTES)
        };
        if roots.iter().any(is_crowded) {
            return Err(Refusal::TooManyAttributes);
        }
    }
    Ok(parser.finish())
}

fn is_root(element: &ElementRef) -> bool {
    let element = element.value();
    element.name.ns == ns!(html) && matches!(element.name(), "html" | "body")
}
