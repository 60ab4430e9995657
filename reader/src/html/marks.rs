//! The values of `data-timra-meta`, `-default-meta`, `-filter` and `-sort`, and those that the
//! owner's selectors match.
//!
//! Each attribute is a list, split at commas, of `name` (the element's text), `name[attribute]`, and, last
//! and up to the end, `name:value`.

use foldhash::HashSet;

use super::attributes::{Attributes, Known};
use crate::content::{Content, VALUE_BYTES, Values};
use crate::{Refusal, limits, text};

const LISTS: [(Known, List); 4] = [
    (Known::Meta, List::Meta),
    (Known::DefaultMeta, List::Defaults),
    (Known::Filter, List::Filters),
    (Known::Sort, List::Sort),
];

/// Where a value goes.
#[derive(Clone, Copy, Debug)]
enum List {
    Meta,
    Defaults,
    Filters,
    Sort,
    Selected,
}

/// What an element that a selector matches is the value of.
#[derive(Clone, Copy, Debug)]
pub enum Field<'a> {
    Title,
    Date,
    Filter(&'a str),
}

/// A value that waits for the end of its element.
#[derive(Debug)]
struct Capture {
    list: List,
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
    /// The matches for the title and the date.
    selected: Values,
    captures: Vec<Capture>,
    /// The text that shows, and all text. A value on an element that shows takes no hidden text.
    texts: [Vec<u8>; 2],
    count: usize,
}

impl Marks {
    pub fn are_on(attributes: &Attributes) -> bool {
        attributes.has_directions() && LISTS.iter().any(|it| attributes.known(it.0).is_some())
    }

    /// Reads the marks on an element that opens at `depth`.
    pub fn open(&mut self, attributes: &Attributes, depth: usize, is_hidden: bool) {
        for (mark, list) in LISTS {
            let Some(Ok(mut rest)) = attributes.known(mark).map(std::str::from_utf8) else {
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
                    None => self.capture(list, name, depth, is_hidden),
                }
            }
        }
    }

    /// Reads an element that opens at `depth` and that a selector matches. Hidden text is no value.
    pub fn select(&mut self, field: Field, attributes: &Attributes, depth: usize) {
        let (list, name, exact) = match field {
            Field::Title => (List::Selected, "title", None),
            Field::Date => (List::Selected, "date", attributes.get("datetime")),
            Field::Filter(name) => (List::Filters, name, None),
        };
        self.count += 1;
        match exact.or(attributes.get("content")) {
            _ if self.count > limits::MARKS => {}
            Some(value) if !value.is_empty() => self.add(list, name, value),
            _ => self.capture(list, name, depth, false),
        }
    }

    fn capture(&mut self, list: List, name: &str, depth: usize, is_hidden: bool) {
        self.captures.push(Capture {
            list,
            name: name.to_owned(),
            depth,
            is_hidden,
            start: self.texts[usize::from(is_hidden)].len(),
        });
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

    fn add(&mut self, list: List, name: &str, value: &[u8]) {
        let values = match list {
            List::Meta => &mut self.meta,
            List::Defaults => &mut self.defaults,
            List::Filters => &mut self.filters,
            List::Sort => &mut self.sort,
            List::Selected => &mut self.selected,
        };
        values.push((name.to_owned(), String::from_utf8_lossy(value).into_owned()));
    }

    /// `has_title` says whether the page has a `<title>`, which comes before a default one.
    pub fn finish(mut self, content: &mut Content, has_title: bool) -> Result<(), Refusal> {
        if self.count > limits::MARKS {
            return Err(Refusal::TooManyMarks);
        }
        let first = |name: &str| {
            let matches = self.selected.iter().filter(|it| it.0 == name);
            matches
                .map(|it| text::clean(&it.1))
                .find(|it| !it.is_empty())
        };
        content.dates.selected = first("date");
        self.meta
            .extend(first("title").map(|title| ("title".to_owned(), title)));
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
