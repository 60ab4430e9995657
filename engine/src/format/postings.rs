//! Where one spelling of a word occurs: page, section and passage.

use super::bits::BitReader;
use super::ids::PageId;
use crate::analysis::Case;

/// A heading or passage of a page. Section 0 is the title. In a section, slot 0 is the heading, and the passages
/// follow from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub u32);

impl Place {
    pub const TITLE: Self = Self(0);
    pub const FIRST_PASSAGE: Self = Self::new(1, 1);

    pub const fn new(section: u32, slot: u32) -> Self {
        Self(section << 8 | slot & 0xff)
    }

    pub fn section(self) -> u32 {
        self.0 >> 8
    }

    pub fn slot(self) -> u32 {
        self.0 & 0xff
    }

    pub fn is_heading(self) -> bool {
        self.slot() == 0
    }
}

/// The kind of heading that a word is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    /// A top heading that repeats the title.
    TopHeading,
    Heading,
    Definition,
    /// The text of links to the page, which is placed after its last section.
    Link,
    /// The words of its address, and its keywords, which are placed there too.
    Address,
    Keyword,
}

impl Field {
    /// Whether it is text of the page, which a hit can show.
    pub fn is_shown(self) -> bool {
        !matches!(self, Self::Link | Self::Address | Self::Keyword)
    }
}

/// A heading word's field, its case, and the length of the name that it belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldInfo(pub u16);

impl FieldInfo {
    const BITS: u32 = 9;
    /// In place of a name's length: the word goes with the name, as `os` in `os.getcwd`.
    pub const QUALIFIER: u16 = 0;
    /// In place of a name's length: the word is beside the name, as a parameter is.
    pub const ASIDE: u16 = 15;

    #[cfg(feature = "native")]
    pub fn new(field: Field, case: Case, name_words: u16) -> Self {
        Self(field as u16 | (case as u16) << 3 | name_words << 5)
    }

    /// The same for a word that goes with the name.
    #[cfg(feature = "native")]
    pub fn as_qualifier(self) -> Self {
        match self.name_words() {
            Self::ASIDE => self,
            _ => Self(self.0 & 31),
        }
    }

    pub fn field(self) -> Field {
        match self.0 & 7 {
            0 => Field::Title,
            1 => Field::TopHeading,
            2 => Field::Heading,
            3 => Field::Definition,
            4 => Field::Link,
            5 => Field::Address,
            _ => Field::Keyword,
        }
    }

    pub fn has_case(self, case: Case) -> bool {
        self.0 >> 3 & 3 == case as u16
    }

    /// How many words make up the name that this word is one of.
    pub fn name_words(self) -> u16 {
        self.0 >> 5
    }
}

/// A word's occurrences in one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Posting {
    pub page: PageId,
    pub place: Place,
    pub count: u16,
    /// Set in headings only.
    pub field_info: FieldInfo,
}

impl Posting {
    /// The most occurrences that a posting counts.
    pub const MAX_COUNT: u16 = 256;
}

/// The Golomb orders of a list's page gaps and section gaps, four bits each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders(pub u8);

impl Orders {
    fn page(self) -> u32 {
        u32::from(self.0 & 15)
    }

    fn section(self) -> u32 {
        u32::from(self.0 >> 4)
    }
}

/// Steps through a list without borrowing it.
#[derive(Clone, Copy, Default)]
pub struct PostingCursor {
    offset: usize,
    orders: Orders,
    pages_left: u32,
    page_goes_on: bool,
    /// The posting last read. Its page is `PageId::END` before the first and after the last.
    pub posting: Posting,
}

impl PostingCursor {
    pub fn new(byte_offset: u32, pages: u32, orders: Orders) -> Self {
        let posting = Posting {
            page: PageId::END,
            ..Posting::default()
        };
        let offset = (byte_offset as usize).wrapping_mul(8);
        Self {
            offset,
            orders,
            pages_left: pages,
            page_goes_on: false,
            posting,
        }
    }

    /// Reads the next posting of the list in `block`.
    pub fn advance(&mut self, block: &[u8]) {
        let mut bits = BitReader {
            bytes: block,
            offset: self.offset,
        };
        let posting = &mut self.posting;
        if bits.is_exhausted() || !self.page_goes_on && self.pages_left == 0 {
            posting.page = PageId::END;
            return;
        }
        if !self.page_goes_on {
            self.pages_left -= 1;
            posting.page.0 = posting
                .page
                .0
                .wrapping_add(1)
                .saturating_add(bits.golomb(self.orders.page()));
            posting.place = Place::TITLE;
        }
        let section_gap = bits.golomb(self.orders.section());
        let slot = if section_gap == 0 && self.page_goes_on {
            posting.place.slot() + 1 + bits.golomb(0)
        } else {
            swap_first_slots(bits.golomb(0))
        };
        posting.place = Place::new(posting.place.section().wrapping_add(section_gap), slot);
        posting.count = bits.golomb(0) as u16 % Posting::MAX_COUNT + 1;
        posting.field_info.0 = if slot == 0 {
            bits.fixed(FieldInfo::BITS) as u16
        } else {
            0
        };
        self.page_goes_on = bits.fixed(1) == 1;
        self.offset = bits.offset;
    }
}

/// Gives the shortest code to a section's first passage, which is more common than its heading.
fn swap_first_slots(slot: u32) -> u32 {
    if slot < 2 { slot ^ 1 } else { slot }
}

/// Writes what [`PostingCursor`] reads.
#[cfg(feature = "native")]
pub struct PostingEncoder {
    bits: super::bits::BitWriter,
    orders: Orders,
    last: Option<Posting>,
    pub pages: u32,
}

#[cfg(feature = "native")]
impl PostingEncoder {
    pub fn new(orders: Orders) -> Self {
        Self {
            bits: Default::default(),
            orders,
            last: None,
            pages: 0,
        }
    }

    /// Postings come in the order of page, then place.
    #[inline]
    pub fn push(&mut self, posting: Posting) {
        let same_page = self.last.filter(|last| last.page == posting.page);
        if self.last.is_some() {
            self.bits.fixed(u32::from(same_page.is_some()), 1);
        }
        if same_page.is_none() {
            let expected = self.last.map_or(0, |last| last.page.0 + 1);
            self.bits
                .golomb(posting.page.0 - expected, self.orders.page());
            self.pages += 1;
        }
        let (section, slot) = (posting.place.section(), posting.place.slot());
        let section_gap = section - same_page.map_or(0, |last| last.place.section());
        self.bits.golomb(section_gap, self.orders.section());
        match same_page {
            Some(last) if section_gap == 0 => self.bits.golomb(slot - last.place.slot() - 1, 0),
            _ => self.bits.golomb(swap_first_slots(slot), 0),
        }
        self.bits.golomb(u32::from(posting.count) - 1, 0);
        if slot == 0 {
            self.bits
                .fixed(posting.field_info.0.into(), FieldInfo::BITS);
        }
        self.last = Some(posting);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bits.fixed(0, 1);
        self.bits.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::bits::BitWriter;

    #[test]
    fn the_greatest_gap_between_sections_does_not_overflow() {
        let mut bits = BitWriter::default();
        // A posting in section 1, and then the code of order 15 for 2^32 - 1.
        for (value, order) in [(0, 0), (1, 15), (0, 0), (0, 0)] {
            bits.golomb(value, order);
        }
        for (value, width) in [(1, 1), (1 << 17, 18), (0x7fff, 32), (0xff, 8)] {
            bits.fixed(value, width);
        }
        let block = bits.finish();
        let mut cursor = PostingCursor::new(0, 1, Orders(15 << 4));
        let sections = [(); 2].map(|()| {
            cursor.advance(&block);
            cursor.posting.place.section()
        });
        assert_eq!(sections, [1, 0]);
    }
}
