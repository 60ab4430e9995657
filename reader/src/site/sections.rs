//! Groups a page's blocks into the sections of a document.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use timra_engine::document::{Paragraph, Role, Section};

use crate::Content;

/// A table of contents, a list of links or boilerplate says little about the page that it is on.
pub const MINOR_WEIGHT: f32 = 0.3;

/// The URL standard's fragment set, and the two signs that would change an anchor's meaning.
const FRAGMENT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'#')
    .add(b'%');

/// The sections that the blocks make, apart from those that are `dropped`.
pub fn assemble(content: &Content, dropped: &[bool]) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut section = Section::default();
    let blocks = content.blocks.iter().zip(dropped);
    for (block, _) in blocks.filter(|(_, dropped)| !**dropped) {
        let text = content.slice(&block.text).to_owned();
        match block.role {
            Some(role) => {
                let next = Section {
                    heading: text,
                    role,
                    anchor: utf8_percent_encode(content.slice(&block.anchor), FRAGMENT).collect(),
                    paragraphs: Vec::new(),
                };
                sections.extend(unless_void(std::mem::replace(&mut section, next)));
            }
            None => section.paragraphs.push(Paragraph {
                text,
                weight: block.weight.or(block.is_link.then_some(MINOR_WEIGHT)),
            }),
        }
    }
    sections.extend(unless_void(section));
    sections
}

fn unless_void(section: Section) -> Option<Section> {
    (section.role != Role::Label || !section.paragraphs.is_empty()).then_some(section)
}
