//! Walks the elements of an XML part.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

pub enum Step<'a> {
    /// With the offset of its first byte.
    Open(Tag<'a>, usize),
    /// With the offset after its last byte.
    Close(usize),
}

pub struct Tag<'a>(BytesStart<'a>);

impl Tag<'_> {
    /// Without its prefix.
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    /// By its name without a prefix.
    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut all = self.0.attributes();
        let found = all
            .with_checks(false)
            .flatten()
            .find(|a| a.key.local_name().into_inner() == name);
        found.map(|attribute| attribute.value)
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.trim().parse().ok()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        let value = self.attribute(name)?;
        Some(matches!(value.trim(), "1" | "true" | "on"))
    }
}

/// Ends at the first error.
pub fn steps(xml: &str) -> impl Iterator<Item = Step<'_>> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    std::iter::from_fn(move || {
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().ok()? {
                Event::Start(tag) => return Some(Step::Open(Tag(tag), start)),
                Event::End(_) => return Some(Step::Close(reader.buffer_position() as usize)),
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

pub fn tags(xml: &str) -> impl Iterator<Item = Tag<'_>> {
    steps(xml).filter_map(|step| match step {
        Step::Open(tag, _) => Some(tag),
        Step::Close(_) => None,
    })
}

/// A part is UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
