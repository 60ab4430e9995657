//! Decides which hidden elements any visitor can open.
//!
//! Each is judged where it opens, by what the page has shown so far. A control or a password box
//! further down can overturn that, and the page is then read again with those [`Facts`] known.

use foldhash::HashSet;

use super::attributes::{Attributes, Known};
use super::controls::{self, Name};
use super::style::Style;
use super::tag::{BLOCK, Class, Tag};
use super::zone::{Visibility, Zone};
use crate::Reason;

const ALL_HIDDEN: &str = "all of its text is hidden from visitors, so none is indexed; show the \
    text without a script, or exclude the page";
const GATED: &str = "it has a password box, so its closed tabs and panels are not indexed; if \
    they are public, move the box to the page's <header> or to a page of its own";

/// What is known of a page as a whole.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The panels that its visible controls name.
    targets: HashSet<Name>,
    has_password: bool,
    /// Whether a password box may guard what the page hides.
    is_gated: bool,
    /// Whether one hidden element holds the whole body, until a script has run.
    is_wrapped: bool,
}

/// An outermost element that stays hidden.
#[derive(Debug)]
struct Closed {
    depth: usize,
    /// Where its names start among those of the hidden elements.
    first_name: usize,
    /// Whether it would be read but for a password box.
    is_panel: bool,
    has_text: bool,
    has_password: bool,
}

/// Follows one reading of a page.
#[derive(Debug, Default)]
pub struct Hidden {
    facts: Facts,
    /// The names of the elements that were left hidden.
    closed_names: Vec<Name>,
    closed: Option<Closed>,
    /// How many outermost hidden elements held text.
    closed_with_text: usize,
    /// Whether anything hidden was read, which a password box would forbid.
    has_revealed: bool,
    has_withheld_panel: bool,
    /// Whether any text or form field shows.
    shows_something: bool,
    /// Whether the last thing shown is a question, or a control that opens what follows it.
    after_question: bool,
    /// The depth of such a control, while it is open.
    toggle: Option<usize>,
}

impl Hidden {
    pub fn knowing(facts: Facts) -> Self {
        Self {
            facts,
            ..Self::default()
        }
    }

    /// Sets the visibility in `zone`, which is that of an element opening at `depth`.
    pub fn open(
        &mut self,
        tag: Tag,
        attributes: &Attributes,
        zone: &mut Zone,
        depth: usize,
        in_heading: bool,
    ) {
        if matches!(tag.class, Class::Html | Class::Head | Class::Body) {
            return;
        }
        let may_hide = attributes.has_directions() || attributes.known(Known::Style).is_some();
        if may_hide && !zone.inert {
            self.judge(tag, attributes, &mut zone.visibility, depth, in_heading);
        }
        // A script may show a password box from a `<template>`.
        if tag.class == Class::Input {
            self.note_field(attributes, zone);
        }
        let is_shown = zone.visibility.is_read() && !zone.inert;
        if is_shown && controls::may_control(tag, attributes) {
            controls::targets(tag, attributes, |name| {
                self.facts.targets.insert(name);
            });
            if self.toggle.is_none() && controls::opens_next(tag, attributes, in_heading) {
                self.toggle = Some(depth);
            }
        }
        if is_shown && controls::is_question_heading(tag, attributes) {
            self.toggle.get_or_insert(depth);
        }
    }

    /// Notes text that is meant for people. That of the top heading asks no question.
    pub fn text(&mut self, raw: &[u8], zone: &Zone, in_top_heading: bool) {
        let Some(asks) = controls::ends_in_question(raw) else {
            return;
        };
        if zone.visibility.is_read() {
            self.shows_something = true;
            self.after_question =
                asks && !in_top_heading && matches!(zone.dropped, None | Some(Reason::Control));
        } else if let Some(closed) = &mut self.closed {
            closed.has_text |= zone.dropped.is_none();
        }
    }

    pub fn close(&mut self, class: Class, depth: usize) {
        if let Some(closed) = self.closed.take_if(|closed| closed.depth == depth) {
            self.closed_with_text += usize::from(closed.has_text);
            // A panel with a password box is a sign-in form, whose text nobody will miss.
            if closed.has_password && self.facts.is_gated {
                self.closed_names.truncate(closed.first_name);
            } else {
                self.has_withheld_panel |= closed.is_panel && closed.has_text;
            }
        }
        if self.toggle.take_if(|toggle| *toggle == depth).is_some() {
            self.after_question = true;
        } else if matches!(class, Class::Article | Class::Main | Class::Section) {
            self.after_question = false;
        }
    }

    /// Whether the marks and metadata of an element may be published. Owners hide an element to
    /// give search a value that the page does not show, but not behind a password box.
    pub fn admits_values(&mut self, zone: &Zone) -> bool {
        let is_shown = zone.visibility.is_read();
        self.has_revealed |= !is_shown && !self.facts.is_gated;
        is_shown || !self.facts.is_gated
    }

    /// The facts to read the page `html` again with, if they overturn a decision of this reading.
    pub fn revise(&mut self, html: &str) -> Option<Facts> {
        let has_late_control = self.has_late_control();
        let facts = &mut self.facts;
        let is_wrapped = !(self.shows_something || facts.has_password || facts.is_wrapped)
            && self.closed_with_text == 1
            && !controls::has_prompt(html.as_bytes());
        facts.is_wrapped |= is_wrapped;
        let is_overturned = if facts.is_gated {
            self.has_revealed
        } else {
            is_wrapped || has_late_control
        };
        is_overturned.then(|| std::mem::take(facts))
    }

    /// What the owner should hear about the text that stayed hidden.
    pub fn warning(&self, has_content: bool) -> Option<String> {
        let has_named_panel = self.closed_with_text > 0 && self.has_late_control();
        if self.facts.is_gated && (self.has_withheld_panel || has_named_panel) {
            Some(GATED.to_owned())
        } else {
            (!has_content && self.closed_with_text > 0).then(|| ALL_HIDDEN.to_owned())
        }
    }

    /// Whether a control names an element that was left hidden.
    fn has_late_control(&self) -> bool {
        let targets = &self.facts.targets;
        self.closed_names.iter().any(|name| targets.contains(name))
    }

    fn judge(
        &mut self,
        tag: Tag,
        attributes: &Attributes,
        visibility: &mut Visibility,
        depth: usize,
        in_heading: bool,
    ) {
        let style = Style::parse(attributes.known(Known::Style).unwrap_or_default());
        let is_removed = style.is_removed || attributes.known(Known::Hidden).is_some();
        let is_invisible = style.is_invisible == Some(true);
        let is_decorative = attributes.known(Known::AriaHidden) == Some(b"true");
        if style.is_invisible == Some(false) {
            visibility.is_invisible = false;
        }
        if !(is_removed || is_invisible || is_decorative) {
            return;
        }
        if visibility.is_read() {
            let is_wrapper = self.facts.is_wrapped && !visibility.in_wrapper;
            visibility.in_wrapper = true;
            // What is hidden within a question is its icon or its other label.
            let is_answer =
                self.after_question && tag.is(BLOCK) && self.toggle.is_none() && !in_heading;
            let is_panel = is_answer
                || controls::is_panel(attributes)
                || controls::panel_names(attributes).any(|name| self.facts.targets.contains(&name));
            if (is_panel || is_wrapper) && !self.facts.is_gated {
                self.has_revealed = true;
                return;
            }
            self.closed.get_or_insert(Closed {
                depth,
                first_name: self.closed_names.len(),
                is_panel,
                has_text: false,
                has_password: false,
            });
            self.closed_names.extend(controls::panel_names(attributes));
        }
        visibility.is_removed |= is_removed;
        visibility.is_invisible |= is_invisible;
        visibility.is_decorative |= is_decorative;
    }

    fn note_field(&mut self, attributes: &Attributes, zone: &Zone) {
        if zone.visibility.is_read() && !zone.inert && !attributes.has_word("type", "hidden") {
            self.shows_something = true;
            self.after_question = false;
        }
        if attributes.has_word("type", "password") {
            // A site's sign-in form is beside the content, and has a name to send to its server.
            let is_sign_in = zone.is_beside_content() && attributes.get("name").is_some();
            self.facts.has_password = true;
            self.facts.is_gated |= !is_sign_in;
            if let Some(closed) = &mut self.closed {
                closed.has_password = true;
            }
        }
    }
}
