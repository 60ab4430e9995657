//! What an element is for, where only a style sheet would show it.
//!
//! Classes are read for the plain words in them, such as "icon" or "tag", which themes share.

use super::attributes::{Attributes, Known};
use super::tag::{BLOCK, Class, ICON, Tag};

/// The longest name of an icon in a font.
const ICON_BYTES: usize = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hint {
    #[default]
    None,
    /// A font may draw its text as a picture.
    Icon,
    /// A tag, a badge or the label of a tab, which stands apart from the text that it touches.
    Label,
    /// Its children are labels.
    Labels,
    /// Only screen readers get its text.
    Spoken,
}

impl Hint {
    /// The hint on an element outside code, whose parent has the hint `parent`.
    pub fn of(tag: Tag, attributes: &Attributes, parent: Self) -> Self {
        let class = attributes.known(Known::Class).unwrap_or_default();
        let role = attributes.known(Known::Role).unwrap_or_default();
        if role == b"tablist" || holds_labels(class) {
            return Self::Labels;
        }
        if tag.is(BLOCK) {
            return Self::None;
        }
        if tag.is(ICON) {
            return Self::Icon;
        }
        let is_label = parent == Self::Labels
            || tag.class == Class::Label
            || matches!(role, b"tab" | b"listitem" | b"button");
        let mut hint = if is_label { Self::Label } else { Self::None };
        let mut last: &[u8] = b"";
        for word in words(class) {
            match (last, word) {
                // A wider screen shows it.
                (_, b"sr") if last.ends_with(b"not") => return Self::None,
                (b"sr", b"only")
                | (b"visually", b"hidden")
                | (b"screen", b"reader")
                | (_, b"visuallyhidden" | b"screenreader") => hint = Self::Spoken,
                _ if hint == Self::Spoken => {}
                // Text that has an icon beside it.
                (b"has" | b"with", b"icon") => {}
                (b"icon", b"text" | b"label" | b"title") => hint = Self::Label,
                // `icon-wifi` names the picture, so the text is text.
                (b"icon", _) if names_picture(class) => hint = Self::Label,
                (_, b"icon" | b"icons" | b"symbols")
                    if !matches!(tag.class, Class::Anchor | Class::Button | Class::Label) =>
                {
                    hint = Self::Icon;
                }
                (_, b"tag" | b"tab" | b"badge" | b"label" | b"chip" | b"pill" | b"category")
                    if hint == Self::None =>
                {
                    hint = Self::Label;
                }
                _ => {}
            }
            last = word;
        }
        hint
    }
}

/// Whether an element's class says that it is about a version, as a banner's or a badge's does.
pub fn names_version(attributes: &Attributes) -> bool {
    words(attributes.known(Known::Class).unwrap_or_default()).any(|word| word == b"version")
}

fn words(class: &[u8]) -> impl Iterator<Item = &[u8]> {
    class.split(|byte| matches!(byte, b' ' | b'-' | b'_'))
}

fn names_picture(class: &[u8]) -> bool {
    let mut names = class.split(|&byte| byte == b' ');
    names.any(|name| name.starts_with(b"icon-"))
        && !words(class).any(|word| matches!(word, b"icons" | b"symbols"))
}

/// Only the ends of a class are read, because blocks have long ones.
fn holds_labels(class: &[u8]) -> bool {
    class.starts_with(b"tags")
        || class.ends_with(b"tag-list")
        || class.strip_suffix(b"s").is_some_and(|class| {
            let names: [&[u8]; 6] = [b"tag", b"tab", b"label", b"badge", b"chip", b"categorie"];
            names.iter().any(|name| class.ends_with(name))
        })
}

/// Whether the text of an icon is what a font draws: a name such as `arrow_back`, or one
/// private-use character.
pub fn is_icon_name(raw: &[u8]) -> bool {
    match raw.trim_ascii() {
        [0xee, _, _] | [0xef, 0x80..=0xa3, _] => true,
        name => {
            name.len() <= ICON_BYTES
                && name.iter().any(u8::is_ascii_lowercase)
                && (name.iter()).all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        }
    }
}
