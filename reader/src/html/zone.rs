//! Which part of a page an element is in: content, or one of the parts around it.

use super::attributes::{Attributes, Known};
use super::controls;
use super::tag::{Class, Tag, UNSEEN};
use crate::Reason;
use crate::content::Scope;

/// What the owner's selectors say about an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selected {
    Content,
    Excluded,
}

/// The ways in which an element is hidden, other than as a panel that any visitor can open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    /// By `hidden` or `display: none`.
    pub is_removed: bool,
    /// By `visibility`, which an element inside may set again.
    pub is_invisible: bool,
    /// By `aria-hidden`, as icons and duplicates are.
    pub is_decorative: bool,
    /// Whether it is in an element that its markup hides, opened or not.
    pub in_wrapper: bool,
}

impl Visibility {
    pub fn is_read(self) -> bool {
        !(self.is_removed || self.is_invisible || self.is_decorative)
    }
}

/// What an element inherits from those around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zone {
    /// The surest sign around it that it is content.
    pub scope: Scope,
    /// Why its text is left out, whatever the scope and the visibility.
    pub dropped: Option<Reason>,
    pub visibility: Visibility,
    /// In a script, style or the like, whose text is not for people.
    pub unseen: bool,
    /// In a `<template>`, which is no part of the page.
    pub inert: bool,
    /// Whether marks and dates in it are passed over.
    pub muted: bool,
    /// In the page's `<header>`, which may hold the page's own heading.
    pub banner: bool,
    /// In a message about the state of the page or the site.
    pub in_alert: bool,
    pub in_article: bool,
    pub weight: Option<f32>,
    /// In an article, section or main content, to which headers and footers then belong.
    sectioned: bool,
    in_dialog: bool,
}

impl Zone {
    pub fn page() -> Self {
        Self {
            scope: Scope::Body,
            ..Self::default()
        }
    }

    pub fn is_read(&self) -> bool {
        self.reason().is_none() && !self.unseen
    }

    /// Why its text is left out.
    pub fn reason(&self) -> Option<Reason> {
        let hidden = (!self.visibility.is_read()).then_some(Reason::Hidden);
        self.dropped.or(hidden)
    }

    /// Whether it is in the page's header, navigation, sidebar or footer.
    pub fn is_beside_content(&self) -> bool {
        (self.banner || self.dropped == Some(Reason::Landmark)) && !self.in_dialog
    }

    /// Becomes the zone inside a child element.
    pub fn enter(
        &mut self,
        tag: Tag,
        attributes: &Attributes,
        selected: Option<Selected>,
        opens_heading: bool,
    ) {
        self.unseen |= tag.is(UNSEEN);
        self.in_article |= tag.class == Class::Article;
        match tag.class {
            Class::Template => self.inert = true,
            Class::Main => self.widen(Scope::Landmark),
            Class::Article | Class::Section => self.sectioned = true,
            Class::Navigation => self.drop(Reason::Landmark),
            Class::Dialog => self.enter_dialog(),
            Class::Header if !self.sectioned => self.banner = true,
            Class::Aside | Class::Footer if !self.sectioned => self.drop(Reason::Landmark),
            // A button that opens a panel is that panel's heading, as in a list of questions.
            Class::Button if !opens_heading && !controls::heads_panel(tag, attributes) => {
                self.drop(Reason::Control);
            }
            _ => {}
        }
        if attributes.has_directions() {
            self.follow_aria(attributes);
            self.follow_marks(attributes);
        }
        match selected {
            Some(Selected::Content) => self.widen(Scope::Exact),
            Some(Selected::Excluded) => {
                self.dropped = Some(Reason::Excluded);
                self.muted = true;
            }
            None => {}
        }
    }

    fn follow_aria(&mut self, attributes: &Attributes) {
        let role = attributes.known(Known::Role).unwrap_or_default();
        match role.trim_ascii().split(u8::is_ascii_whitespace).next() {
            Some(b"main") => self.widen(Scope::Landmark),
            Some(b"alert" | b"status") => self.in_alert = true,
            Some(b"doc-toc" | b"doc-pagelist") => self.drop(Reason::Landmark),
            Some(b"banner") => self.banner = true,
            Some(b"complementary") if self.sectioned => {}
            Some(b"navigation" | b"search" | b"contentinfo" | b"complementary") => {
                self.drop(Reason::Landmark);
            }
            Some(b"dialog" | b"alertdialog") => self.enter_dialog(),
            Some(b"menu" | b"menubar" | b"toolbar") => self.drop(Reason::Control),
            _ => {}
        }
    }

    fn enter_dialog(&mut self) {
        self.in_dialog = true;
        self.drop(Reason::Landmark);
    }

    fn follow_marks(&mut self, attributes: &Attributes) {
        if attributes.known(Known::Body).is_some() {
            self.widen(Scope::Marked);
        }
        if let Some(extent) = attributes.known(Known::Ignore) {
            self.dropped = Some(Reason::Ignored);
            self.muted |= extent == b"all";
        }
        let weight = attributes.known(Known::Weight).and_then(|value| {
            let weight: f32 = std::str::from_utf8(value).ok()?.trim().parse().ok()?;
            weight.is_finite().then_some(weight.clamp(0.0, 10.0))
        });
        self.weight = weight.or(self.weight);
    }

    fn drop(&mut self, reason: Reason) {
        self.dropped.get_or_insert(reason);
    }

    /// Enters content. That overrules Timra's own guesses about what is around it, but not the
    /// owner's word.
    fn widen(&mut self, scope: Scope) {
        self.scope = self.scope.max(scope);
        self.sectioned = true;
        self.banner = false;
        let is_owners = |reason: &Reason| matches!(reason, Reason::Ignored | Reason::Excluded);
        self.dropped = self.dropped.filter(is_owners);
    }
}
