//! The attributes of one element, in buffers that are reused for the next.

use std::ops::Range;

/// The prefixes of the attributes that mark a page up for search. All mean the same.
const MARK_PREFIXES: [&[u8]; 2] = [b"data-timra-", b"data-pagefind-"];

/// The attributes that are asked of every element, and so are found without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Id,
    Class,
    Href,
    Style,
    /// The first attribute by which an element may open a panel.
    Control,
    Role,
    Hidden,
    AriaHidden,
    Body,
    Ignore,
    Weight,
    Meta,
    Filter,
    Sort,
    DefaultMeta,
    IndexAttributes,
}

impl Known {
    fn of(name: &[u8]) -> Option<Self> {
        Some(match name {
            b"id" => Self::Id,
            b"class" => Self::Class,
            b"href" => Self::Href,
            b"style" => Self::Style,
            b"aria-controls" | b"aria-expanded" | b"onclick" | b"popovertarget" | b"commandfor" => {
                Self::Control
            }
            b"role" => Self::Role,
            b"hidden" => Self::Hidden,
            b"aria-hidden" => Self::AriaHidden,
            [b'd', ..] if is_control_data(name) => Self::Control,
            [b'd', ..] => match MARK_PREFIXES.iter().find_map(|p| name.strip_prefix(*p))? {
                b"body" => Self::Body,
                b"ignore" => Self::Ignore,
                b"weight" => Self::Weight,
                b"meta" => Self::Meta,
                b"filter" => Self::Filter,
                b"sort" => Self::Sort,
                b"default-meta" => Self::DefaultMeta,
                b"index-attrs" => Self::IndexAttributes,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// Whether an attribute is one such as `data-bs-target`, in which scripts look for a panel's name.
pub fn is_control_data(name: &[u8]) -> bool {
    let last_word = name.rsplit(|&byte| byte == b'-').next().unwrap_or_default();
    name.starts_with(b"data-") && matches!(last_word, b"target" | b"toggle" | b"tab" | b"controls")
}

#[derive(Debug)]
struct Attribute {
    name: Range<usize>,
    value_end: usize,
}

/// Names are in lower case, and values are UTF-8. The first of two equal names counts.
#[derive(Debug, Default)]
pub struct Attributes {
    bytes: Vec<u8>,
    list: Vec<Attribute>,
    /// For each [`Known`] attribute, one more than its place in `list`, or 0.
    known: [u16; 16],
}

impl Attributes {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.list.clear();
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Begins another attribute.
    pub fn begin(&mut self) {
        let end = self.bytes.len();
        self.list.push(Attribute {
            name: end..end,
            value_end: end,
        });
    }

    pub fn extend_name(&mut self, part: &[u8]) {
        self.extend_value(part);
        if let Some(last) = self.list.last_mut() {
            last.name.end = last.value_end;
        }
    }

    pub fn extend_value(&mut self, part: &[u8]) {
        self.bytes.extend_from_slice(part);
        if let Some(last) = self.list.last_mut() {
            last.value_end = self.bytes.len();
        }
    }

    /// Ends the element, and prepares [`Self::known`].
    pub fn finish(&mut self) {
        self.known = [0; 16];
        for (index, attribute) in self.list.iter().enumerate().rev() {
            if let Some(known) = Known::of(&self.bytes[attribute.name.clone()]) {
                self.known[known as usize] = index as u16 + 1;
            }
        }
    }

    /// Whether it has a role, `hidden`, `aria-hidden` or a mark, as few elements do.
    pub fn has_directions(&self) -> bool {
        self.known[Known::Role as usize..] != [0; 11]
    }

    pub fn known(&self, name: Known) -> Option<&[u8]> {
        let index = self.known[name as usize].checked_sub(1)?;
        Some(self.value(&self.list[usize::from(index)]))
    }

    pub fn get(&self, name: &str) -> Option<&[u8]> {
        let is_named = |a: &&Attribute| &self.bytes[a.name.clone()] == name.as_bytes();
        Some(self.value(self.list.iter().find(is_named)?))
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let list = self.list.iter();
        list.map(|attribute| (&self.bytes[attribute.name.clone()], self.value(attribute)))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        std::str::from_utf8(self.get(name)?).ok()
    }

    /// Whether a list of words, such as `rel`, holds `word`.
    pub fn has_word(&self, name: &str, word: &str) -> bool {
        self.get(name).is_some_and(|value| {
            value
                .split(|&byte| byte.is_ascii_whitespace() || byte == b',')
                .any(|candidate| candidate.eq_ignore_ascii_case(word.as_bytes()))
        })
    }

    fn value(&self, attribute: &Attribute) -> &[u8] {
        &self.bytes[attribute.name.end..attribute.value_end]
    }
}
