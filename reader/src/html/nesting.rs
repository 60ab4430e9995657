//! The stack of open elements, for pages whose tree is in the order of their source.
//!
//! This is the part of the standard's tree construction that only ever opens and closes elements:
//! implied end tags, implied table parts and stray end tags. Whatever would move or reopen an
//! element is left to a full parser.

use super::attributes::{Attributes, Known};
use super::extract::Extractor;
use super::tag::{BOUNDARY, Class, ENDS_PARAGRAPH, FORMATTING, SPECIAL, Tag, VOID};
use super::{react, shadow};

/// The page needs a full parser.
#[derive(Debug)]
pub struct NeedsTree;

type Step = Result<(), NeedsTree>;

/// Turns tags into balanced calls to an [`Extractor`].
pub struct Nesting<'a> {
    extractor: &'a mut Extractor,
    open: Vec<Tag>,
    /// The depth of the outermost open SVG or MathML element.
    foreign_from: Option<usize>,
    body_began: bool,
    /// Whether the doctype is one that rules out quirks mode.
    pub is_standard: bool,
}

impl<'a> Nesting<'a> {
    pub fn new(extractor: &'a mut Extractor) -> Self {
        Self {
            extractor,
            open: Vec::new(),
            foreign_from: None,
            body_began: false,
            is_standard: false,
        }
    }

    /// How many elements are open, apart from the two that a page may leave implied.
    pub fn depth(&self) -> usize {
        let is_root = |open: &&Tag| matches!(open.class, Class::Html | Class::Body);
        self.open.len() - self.open.iter().take_while(is_root).count()
    }

    pub fn is_foreign(&self) -> bool {
        self.foreign_from.is_some()
    }

    pub fn text(&mut self, text: &[u8]) -> Step {
        let current = self.current();
        if is_table_frame(current) || (current == Class::Html && !self.body_began) {
            if text.trim_ascii().is_empty() {
                return Ok(());
            }
            refuse_if(is_table_frame(current))?;
            self.body_began = true;
        }
        self.extractor.text(text);
        Ok(())
    }

    pub fn start(&mut self, name: &[u8], attributes: &Attributes, self_closing: bool) -> Step {
        let mut tag = Tag::html(name);
        if self.is_foreign() {
            refuse_if(!stays_foreign(name, tag) || self.holds_html())?;
            tag = Tag::foreign(name);
        } else if tag.class == Class::Head {
            return refuse_if(attributes.has_directions());
        } else {
            refuse_if(tag.class == Class::Template && moves_content(attributes))?;
            self.make_room(tag)?;
        }
        if tag.class == Class::Foreign {
            self.foreign_from.get_or_insert(self.open.len());
        }
        self.push(tag, attributes);
        if tag.is(VOID) || (self_closing && self.is_foreign()) {
            self.close_from(self.open.len() - 1);
        }
        Ok(())
    }

    pub fn end(&mut self, name: &[u8]) -> Step {
        let tag = Tag::html(name);
        if matches!(tag.class, Class::Html | Class::Head | Class::Body) {
            return refuse_if(self.is_foreign());
        }
        if self.open.last().is_some_and(|open| open.name == tag.name) {
            self.close_from(self.open.len() - 1);
            return Ok(());
        }
        let is_plain = !self.is_foreign() && !self.has_open(Class::Select);
        refuse_if(!is_plain || self.current() == Class::ColumnGroup)?;
        let same = |open: Tag| open.name == tag.name;
        let found = match tag.class {
            Class::Break | Class::Form | Class::Template | Class::Oddity => return Err(NeedsTree),
            Class::Paragraph => {
                if self.paragraph().is_none() {
                    refuse_if(is_table_frame(self.current()) || !self.body_began)?;
                    self.push(tag, &Attributes::default());
                }
                self.paragraph()
            }
            Class::Table | Class::Caption | Class::RowGroup | Class::Row | Class::Cell => {
                refuse_if(self.has_open(Class::Template))?;
                if let Some(depth) = self.find(same, |open| open.class == Class::Table) {
                    self.close_from(depth);
                }
                return Ok(());
            }
            Class::Heading(_) => self.find(
                |open| matches!(open.class, Class::Heading(_)),
                |open| open.is(BOUNDARY),
            ),
            Class::ListItem => self.find(same, |o| o.is(BOUNDARY) || o.class == Class::List),
            _ if tag.is(FORMATTING) => return refuse_if(self.open.iter().copied().any(same)),
            _ if tag.is(SPECIAL | ENDS_PARAGRAPH) => self.find(same, |open| open.is(BOUNDARY)),
            _ => self.find(same, |open| open.is(SPECIAL)),
        };
        self.close_implied(found)
    }

    pub fn finish(&mut self) {
        self.close_from(0);
    }

    /// Closes and opens what the start of `tag` implies.
    fn make_room(&mut self, tag: Tag) -> Step {
        let current = self.current();
        if matches!(current, Class::Select | Class::OptionGroup | Class::Option) {
            refuse_if(!matches!(tag.class, Class::OptionGroup | Class::Option))?;
            refuse_if(current == Class::OptionGroup && tag.class == current)?;
            if current == Class::Option {
                refuse_if(tag.class != current)?;
                self.close_from(self.open.len() - 1);
            }
            return Ok(());
        }
        match tag.class {
            Class::Html => return refuse_if(self.body_began || !self.open.is_empty()),
            Class::Body => refuse_if(self.body_began || current != Class::Html)?,
            Class::Caption
            | Class::ColumnGroup
            | Class::Column
            | Class::RowGroup
            | Class::Row
            | Class::Cell => return self.make_room_in_table(tag),
            Class::Oddity | Class::Frame | Class::Option | Class::OptionGroup => {
                return Err(NeedsTree);
            }
            _ if is_table_frame(current) => return Err(NeedsTree),
            Class::Base
            | Class::Link
            | Class::Meta
            | Class::RawText
            | Class::Script
            | Class::Template
            | Class::Title => return Ok(()),
            Class::Anchor | Class::Annotation | Class::Button | Class::Form => {
                refuse_if(self.has_open(tag.class))?;
                refuse_if(tag.class == Class::Annotation && current != Class::Other)?;
            }
            Class::Table if self.paragraph().is_some() => {
                refuse_if(!self.is_standard)?;
                self.close_implied(self.paragraph())?;
            }
            Class::ListItem => self.close_item(|class| class == Class::ListItem)?,
            Class::Term | Class::Description => {
                self.close_item(|class| matches!(class, Class::Term | Class::Description))?;
            }
            _ => {}
        }
        self.body_began = true;
        if tag.is(ENDS_PARAGRAPH) {
            self.close_implied(self.paragraph())?;
            if let (Class::Heading(_), Class::Heading(_)) = (tag.class, self.current()) {
                self.close_from(self.open.len() - 1);
            }
        }
        Ok(())
    }

    fn make_room_in_table(&mut self, tag: Tag) -> Step {
        let parents: &[(Class, &[u8])] = match tag.class {
            Class::Cell => &[(Class::RowGroup, b"tbody"), (Class::Row, b"tr")],
            Class::Row => &[(Class::RowGroup, b"tbody")],
            Class::Column => &[(Class::ColumnGroup, b"colgroup")],
            _ => &[],
        };
        let table = self.find(|o| o.class == Class::Table, |o| o.class == Class::Template);
        let mut depth = table.ok_or(NeedsTree)? + 1;
        for &(class, name) in parents {
            if self.open.get(depth).is_none_or(|open| open.class != class) {
                self.close_from(depth);
                self.push(Tag::html(name), &Attributes::default());
            }
            depth += 1;
        }
        self.close_from(depth);
        Ok(())
    }

    /// Closes the list item or definition that another one follows.
    fn close_item(&mut self, is_item: impl Fn(Class) -> bool) -> Step {
        self.close_implied(self.find(
            |open| is_item(open.class),
            |open| open.is(SPECIAL) && !matches!(open.class, Class::Division | Class::Paragraph),
        ))
    }

    /// Closes the element at `depth`, if any, with those inside it that lack their end tags.
    fn close_implied(&mut self, depth: Option<usize>) -> Step {
        if let Some(depth) = depth {
            let lingers = |open: &Tag| open.is(FORMATTING) || open.class == Class::Form;
            refuse_if(self.open[depth..].iter().any(lingers))?;
            self.close_from(depth);
        }
        Ok(())
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.open.pop();
            self.extractor.close();
        }
        self.foreign_from = self.foreign_from.filter(|&from| from < depth);
    }

    fn push(&mut self, tag: Tag, attributes: &Attributes) {
        self.open.push(tag);
        self.extractor.open(tag, attributes, None);
    }

    fn current(&self) -> Class {
        self.open.last().map_or(Class::Html, |tag| tag.class)
    }

    fn has_open(&self, class: Class) -> bool {
        self.open.iter().any(|open| open.class == class)
    }

    /// Whether the current foreign element is one whose children are HTML again.
    fn holds_html(&self) -> bool {
        let names: [&[u8]; 7] = [b"title", b"desc", b"mi", b"mo", b"mn", b"ms", b"mtext"];
        let current = self.open.last().map(|open| open.name);
        names.iter().any(|n| Some(Tag::foreign(n).name) == current)
    }

    fn paragraph(&self) -> Option<usize> {
        // Any other element that ends a paragraph has done so already.
        self.find(
            |open| open.class == Class::Paragraph,
            |open| open.is(BOUNDARY | ENDS_PARAGRAPH) || open.class == Class::Button,
        )
    }

    /// The depth of the innermost `wanted` element that no `barrier` hides.
    fn find(&self, wanted: impl Fn(Tag) -> bool, barrier: impl Fn(Tag) -> bool) -> Option<usize> {
        let depth = self.open.iter().rposition(|&o| wanted(o) || barrier(o))?;
        wanted(self.open[depth]).then_some(depth)
    }
}

fn refuse_if(needs_tree: bool) -> Step {
    if needs_tree { Err(NeedsTree) } else { Ok(()) }
}

/// Whether a `<template>` has content shown in another place than the source gives it.
fn moves_content(template: &Attributes) -> bool {
    template.known(Known::Id).is_some_and(react::is_placeholder)
        || template
            .get("shadowrootmode")
            .is_some_and(shadow::is_root_mode)
}

/// Whether an element may hold table parts only. A parser moves anything else out of the table.
fn is_table_frame(class: Class) -> bool {
    matches!(
        class,
        Class::Table | Class::ColumnGroup | Class::RowGroup | Class::Row
    )
}

/// Whether a start tag inside SVG or MathML is sure to be a plain element of that language.
fn stays_foreign(name: &[u8], as_html: Tag) -> bool {
    match name {
        b"a" | b"image" | b"style" | b"svg" | b"title" => true,
        b"annotation-xml" | b"foreignobject" | b"ruby" | b"span" | b"sub" | b"sup" | b"var" => {
            false
        }
        _ => as_html.class == Class::Other && !as_html.is(u8::MAX),
    }
}
