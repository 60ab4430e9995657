//! The values of `data-timra-meta`, `-default-meta`, `-filter` and `-sort`.
//!
//! Each is a list, split at commas, of `name` (the element's text), `name[attribute]`, and, last
//! and up to the end, `name:value`.

use foldhash::HashSet;

use super::attributes::{Attributes, Known};
use crate::content::{Content, VALUE_BYTES, Values};
use crate::{Refusal, limits};

const LISTS: [Known; 4] = [Known::Meta, Known::DefaultMeta, Known::Filter, Known::Sort];

/// A value that waits for the end of its element.
#[derive(Debug)]
struct Capture {
    list: Known,
    name: String,
    depth: usize,
    /// Which of the two texts it is a part of.
    is_hidden: bool,
    start: usize,
}

/// Gathers the marked values of one page.
#[derive(Debug, Default)]
pub struct Marks {
    meta: Values,
    defaults: Values,
    filters: Values,
    sort: Values,
    captures: Vec<Capture>,
    /// The text that shows, and all text. A value on an element that shows takes no hidden text.
    texts: [Vec<u8>; 2],
    count: usize,
}

impl Marks {
    pub fn are_on(attributes: &Attributes) -> bool {
        attributes.has_directions() && LISTS.iter().any(|&list| attributes.known(list).is_some())
    }

    /// Reads the marks on an element that opens at `depth`.
    pub fn open(&mut self, attributes: &Attributes, depth: usize, is_hidden: bool) {
        for list in LISTS {
            let Some(Ok(mut rest)) = attributes.known(list).map(std::str::from_utf8) else {
                continue;
            };
            while !rest.is_empty() && self.count <= limits::MARKS {
                self.count += 1;
                let (name, after) = rest.split_at(rest.find([',', ':', '[']).unwrap_or(rest.len()));
                if let Some(value) = after.strip_prefix(':') {
                    self.add(list, name, value.as_bytes());
                    break;
                }
                let source;
                (source, rest) = after.split_once(',').unwrap_or((after, ""));
                match source.trim().strip_prefix('[') {
                    Some(attribute) => {
                        let attribute = attribute.trim_end_matches(']').trim().to_ascii_lowercase();
                        self.add(list, name, attributes.get(&attribute).unwrap_or_default());
                    }
                    None => self.captures.push(Capture {
                        list,
                        name: name.to_owned(),
                        depth,
                        is_hidden,
                        start: self.texts[usize::from(is_hidden)].len(),
                    }),
                }
            }
        }
    }

    pub fn text(&mut self, text: &[u8], is_hidden: bool) {
        if !self.captures.is_empty() {
            for all in &mut self.texts[usize::from(is_hidden)..] {
                all.extend_from_slice(text);
            }
        }
    }

    /// Ends the element at `depth`.
    pub fn close(&mut self, depth: usize) {
        while let Some(capture) = self.captures.pop_if(|capture| capture.depth == depth) {
            let text = &self.texts[usize::from(capture.is_hidden)];
            let end = text.len().min(capture.start + 4 * VALUE_BYTES);
            let value = text[capture.start..end].to_vec();
            self.add(capture.list, &capture.name, &value);
        }
    }

    fn add(&mut self, list: Known, name: &str, value: &[u8]) {
        let values = match list {
            Known::Meta => &mut self.meta,
            Known::DefaultMeta => &mut self.defaults,
            Known::Sort => &mut self.sort,
            _ => &mut self.filters,
        };
        values.push((name.to_owned(), String::from_utf8_lossy(value).into_owned()));
    }

    /// `has_title` says whether the page has a `<title>`, which comes before a default one.
    pub fn finish(mut self, content: &mut Content, has_title: bool) -> Result<(), Refusal> {
        if self.count > limits::MARKS {
            return Err(Refusal::TooManyMarks);
        }
        if !self.defaults.is_empty() {
            let given = self.meta.iter().filter(|it| !it.1.trim().is_empty());
            let mut taken: HashSet<&str> = given.map(|it| it.0.trim()).collect();
            let has_heading = content.blocks.iter().any(|it| it.role.is_some());
            taken.extend((has_title || has_heading).then_some("title"));
            self.defaults.retain(|it| !taken.contains(it.0.trim()));
            self.meta.append(&mut self.defaults);
        }
        content.add_values(self.meta, self.filters, self.sort);
        Ok(())
    }
}
