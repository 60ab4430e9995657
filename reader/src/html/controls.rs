//! The markup by which tabs, accordions and lists of questions tie a control to its panel.

use percent_encoding::percent_decode;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::attributes::{Attributes, Known, is_control_data};
use super::tag::{Class, Tag};

/// Longer text that ends in a question mark is prose.
const QUESTION_BYTES: usize = 300;

/// A hash of a name by which a control and a panel refer to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u64);

impl Name {
    fn panel_id(id: &[u8]) -> Self {
        Self(xxh3_64_with_seed(id, 0))
    }

    fn panel_class(class: &[u8]) -> Self {
        Self(xxh3_64_with_seed(class, 1))
    }

    fn control_id(id: &[u8]) -> Self {
        Self(xxh3_64_with_seed(id, 2))
    }

    /// From `#id`, `.class` or a bare ID.
    fn selector(selector: &[u8]) -> Self {
        match selector {
            [b'.', class @ ..] => Self::panel_class(class),
            [b'#', id @ ..] | id => Self::panel_id(id),
        }
    }
}

/// The names by which a control may refer to this element.
pub fn panel_names(attributes: &Attributes) -> impl Iterator<Item = Name> {
    let list = |name| words(attributes.get(name).unwrap_or_default());
    let id = attributes.known(Known::Id).map(Name::panel_id);
    id.into_iter()
        .chain(list("class").map(Name::panel_class))
        .chain(list("aria-labelledby").map(Name::control_id))
}

/// Whether the element may be a control. This is asked of every element.
pub fn may_control(tag: Tag, attributes: &Attributes) -> bool {
    let stays = |href: &[u8]| href.starts_with(b"#") || href.starts_with(b"javascript:");
    tag.class == Class::Button
        || attributes.known(Known::Control).is_some()
        || (tag.class == Class::Anchor && attributes.known(Known::Href).is_some_and(stays))
}

/// Gives `found` the names of the panels that a control opens.
pub fn targets(tag: Tag, attributes: &Attributes, mut found: impl FnMut(Name)) {
    if attributes.get("disabled").is_some() {
        return;
    }
    for (name, value) in attributes.iter() {
        match (name, value) {
            (b"id", id) if tag.class != Class::Anchor || attributes.has_directions() => {
                found(Name::control_id(id));
            }
            (b"href", [b'#', id @ ..]) => {
                found(Name::panel_id(&std::borrow::Cow::from(percent_decode(id))));
            }
            (b"aria-controls" | b"popovertarget" | b"commandfor", ids) => {
                words(ids).map(Name::panel_id).for_each(&mut found);
            }
            (b"href" | b"onclick", script) if !has_prompt(script) => {
                let strings = script.split(|byte| b"'\"".contains(byte));
                let strings = strings.skip(1).step_by(2);
                strings.map(Name::selector).for_each(&mut found);
            }
            _ if is_control_data(name) => words(value).map(Name::selector).for_each(&mut found),
            _ => {}
        }
    }
}

/// Whether a script asks the visitor to type something, which may be a password.
pub fn has_prompt(script: &[u8]) -> bool {
    memchr::memmem::find(script, b"prompt(").is_some()
}

/// Whether a control names no panel, and so opens the one that follows it.
pub fn opens_next(tag: Tag, attributes: &Attributes, in_heading: bool) -> bool {
    let names_panel = |(name, value): (&[u8], &[u8])| match name {
        b"href" => value.len() > 1 && value.starts_with(b"#"),
        _ => name == b"aria-controls" || name.ends_with(b"target"),
    };
    (in_heading || is_toggle(tag, attributes))
        && !attributes.iter().any(names_panel)
        && attributes.get("disabled").is_none()
}

/// Whether a button's text is the heading of a panel, as a tab's or a question's is.
pub fn heads_panel(tag: Tag, attributes: &Attributes) -> bool {
    is_toggle(tag, attributes)
        || attributes.get("aria-controls").is_some()
        || attributes.has_word("role", "tab")
}

/// Whether the class of a heading or term says that it opens the block after it.
pub fn is_question_heading(tag: Tag, attributes: &Attributes) -> bool {
    let is_question = |name: &[u8]| {
        let parts: [&[u8]; 3] = [b"question", b"toggle", b"trigger"];
        name.starts_with(b"accordion") || parts.iter().any(|part| name.ends_with(part))
    };
    matches!(tag.class, Class::Heading(2..) | Class::Term)
        && words(attributes.get("class").unwrap_or_default()).any(is_question)
}

fn is_toggle(tag: Tag, attributes: &Attributes) -> bool {
    attributes.iter().any(|(name, value)| match name {
        b"aria-expanded" => true,
        b"data-toggle" | b"data-bs-toggle" => value == b"collapse",
        b"onclick" | b"@click" | b"x-on:click" => {
            let toggles_itself = mentions(value, &["toggle"]) && mentions(value, &["this"]);
            (toggles_itself || mentions(value, &["nextelementsibling", "=!"])) && !has_prompt(value)
        }
        b"class" if tag.class == Class::Button => {
            mentions(value, &["accordion", "collapsible", "faq", "question"])
        }
        _ => false,
    })
}

/// Whether an element says of itself that a visitor can open it.
pub fn is_panel(attributes: &Attributes) -> bool {
    const CLASSES: [&str; 7] = [
        "tabpane",
        "tabcontent",
        "accordionpanel",
        "accordioncontent",
        "accordionbody",
        "accordioncollapse",
        "faqanswer",
    ];
    attributes.has_word("hidden", "until-found")
        || attributes.has_word("role", "tabpanel")
        || attributes.has_word("class", "answer")
        || words(attributes.get("class").unwrap_or_default()).any(|name| mentions(name, &CLASSES))
}

/// Whether text ends in a question, signs apart. `None` if it has only signs and spaces.
pub fn ends_in_question(text: &[u8]) -> Option<bool> {
    let text = text.trim_ascii();
    let mut rest = text;
    loop {
        rest = match rest {
            [] => return None,
            // The Latin, full-width and Arabic question marks.
            [.., b'?'] | [.., 0xef, 0xbc, 0x9f] | [.., 0xd8, 0x9f] => {
                return Some(text.len() <= QUESTION_BYTES);
            }
            // U+0080 to U+00BF and U+2000 to U+2FFF: spaces, quotes, arrows and shapes.
            [before @ .., 0xc2, _] | [before @ .., 0xe2, _, _] => before,
            [before @ .., last] if last.is_ascii() && !last.is_ascii_alphanumeric() => before,
            _ => return Some(false),
        };
    }
}

/// Whether `value` holds one of `parts`, whatever its case, spaces, hyphens and underscores.
fn mentions(value: &[u8], parts: &[&str]) -> bool {
    let mut value = String::from_utf8_lossy(value).to_ascii_lowercase();
    value.retain(|character| !matches!(character, '-' | '_' | ' '));
    parts.iter().any(|part| value.contains(part))
}

fn words(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split(|&byte| byte.is_ascii_whitespace() || byte == b',')
        .filter(|word| !word.is_empty())
}
