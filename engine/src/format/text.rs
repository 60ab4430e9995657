//! Text blocks: passages in order, each with all that a hit shows.

use super::bytes::Reader;
use super::ids::PageId;
use super::postings::Place;

/// The excerpt of a shorter passage, such as one term of several that share a definition, goes on
/// into the next.
pub const MIN_EXCERPT_BYTES: usize = 40;

const NEXT_PASSAGE: u8 = 0;
const NEXT_SECTION: u8 = 1;
const PAGE: u8 = 2;

/// A passage and its surroundings. The strings are UTF-8, checked when they are shown.
#[derive(Clone, Copy, Default)]
pub struct Passage<'a> {
    pub page: PageId,
    pub place: Place,
    pub url: &'a [u8],
    pub title: &'a [u8],
    /// Names and values in turn, each after its length.
    pub meta: &'a [u8],
    pub heading: &'a [u8],
    pub anchor: &'a [u8],
    pub text: &'a [u8],
}

/// The passages of a text block.
pub struct Passages<'a> {
    reader: Reader<'a>,
    last: Passage<'a>,
}

impl<'a> Passages<'a> {
    pub fn new(block: &'a [u8]) -> Self {
        Self {
            reader: Reader(block),
            last: Passage::default(),
        }
    }
}

impl<'a> Iterator for Passages<'a> {
    type Item = Passage<'a>;

    fn next(&mut self) -> Option<Passage<'a>> {
        let (reader, passage) = (&mut self.reader, &mut self.last);
        if reader.is_empty() {
            return None;
        }
        let step = reader.byte();
        match step {
            NEXT_PASSAGE => passage.place.0 = passage.place.0.wrapping_add(1),
            NEXT_SECTION => passage.place = Place::new(passage.place.section() + 1, 1),
            _ => {
                passage.page.0 = passage.page.0.wrapping_add(reader.varint());
                passage.place = Place(reader.varint());
                passage.url = reader.bytes();
                passage.title = reader.bytes();
                passage.meta = reader.bytes();
            }
        }
        if step == NEXT_SECTION || step >= PAGE {
            passage.anchor = reader.bytes();
            passage.heading = reader.bytes();
        }
        passage.text = reader.bytes();
        Some(*passage)
    }
}

/// Writes what [`Passages`] reads.
#[cfg(feature = "native")]
#[derive(Default)]
pub struct TextBlockWriter {
    pub block: Vec<u8>,
    page: PageId,
}

#[cfg(feature = "native")]
impl TextBlockWriter {
    /// Passages come in order, with none left out.
    pub fn push(&mut self, passage: &Passage<'_>) {
        use super::bytes::Writer;
        let opens_page = self.block.is_empty() || passage.page != self.page;
        let opens_section = passage.place.slot() == 1;
        if opens_page {
            self.block.push(PAGE);
            self.block.put_varint(passage.page.0 - self.page.0);
            self.block.put_varint(passage.place.0);
            self.block.put_bytes(passage.url);
            self.block.put_bytes(passage.title);
            self.block.put_bytes(passage.meta);
            self.page = passage.page;
        } else {
            self.block.push(if opens_section {
                NEXT_SECTION
            } else {
                NEXT_PASSAGE
            });
        }
        if opens_page || opens_section {
            self.block.put_bytes(passage.anchor);
            self.block.put_bytes(passage.heading);
        }
        self.block.put_bytes(passage.text);
    }
}
