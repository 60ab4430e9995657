//! A decoded posting list, and the choices made on it: how to code it, and which pages are its best.

use super::numbering::Numbering;
use crate::format::ids::PageId;
use crate::format::postings::{Orders, Posting, PostingEncoder};
use crate::format::terms::Form;
use crate::ranking::impact;

/// The postings of one spelling, with their positions in the same order.
#[derive(Default)]
pub struct List {
    pub postings: Vec<Posting>,
    pub positions: Vec<u8>,
}

/// Whole pages of a [`List`].
#[derive(Clone, Copy)]
pub struct Pages<'a> {
    pub postings: &'a [Posting],
    pub positions: &'a [u8],
}

impl List {
    pub fn all(&self) -> Pages<'_> {
        Pages {
            postings: &self.postings,
            positions: &self.positions,
        }
    }

    /// The pages of most weight, until `is_enough(pages, postings)`.
    pub fn best(&self, numbering: &Numbering, is_enough: impl Fn(usize, usize) -> bool) -> Self {
        let mut pages: Vec<(f32, Pages<'_>)> = self
            .all()
            .split(1)
            .map(|page| (page.weight(numbering), page))
            .collect();
        pages.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut kept, mut postings) = (0, 0);
        while kept < pages.len() && !is_enough(kept, postings) {
            postings += pages[kept].1.postings.len();
            kept += 1;
        }
        pages.truncate(kept);
        pages.sort_by_key(|page| page.1.postings[0].page);
        let mut best = Self::default();
        for (_, page) in pages {
            best.postings.extend_from_slice(page.postings);
            best.positions.extend_from_slice(page.positions);
        }
        best
    }
}

impl<'a> Pages<'a> {
    pub fn numbers(self) -> impl Iterator<Item = PageId> + 'a {
        self.postings
            .chunk_by(|a, b| a.page == b.page)
            .map(|page| page[0].page)
    }

    /// Cuts the list between pages, into pieces of at least `postings` each.
    pub fn split(mut self, postings: usize) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let least = postings.min(self.postings.len());
            let last_page = self.postings.get(least.checked_sub(1)?)?.page;
            let more = self.postings[least..]
                .iter()
                .take_while(|posting| posting.page == last_page)
                .count();
            let (postings, later_postings) = self.postings.split_at(least + more);
            let (positions, later_positions) = self.positions.split_at(
                postings
                    .iter()
                    .map(|posting| usize::from(posting.count))
                    .sum(),
            );
            self = Self {
                postings: later_postings,
                positions: later_positions,
            };
            Some(Self {
                postings,
                positions,
            })
        })
    }

    /// Roughly what one page would score for this word alone.
    fn weight(self, numbering: &Numbering) -> f32 {
        impact(self.postings, &numbering.class(self.postings[0].page))
    }

    /// The coded list, `form` with the fields that describe it, and the positions to store.
    pub fn encode(self, form: Form, has_positions: bool) -> (Vec<u8>, Form, &'a [u8]) {
        let orders = self.orders();
        let mut encoder = PostingEncoder::new(orders);
        self.postings
            .iter()
            .for_each(|&posting| encoder.push(posting));
        let pages = encoder.pages;
        let list = encoder.finish();
        let positions = if has_positions { self.positions } else { &[] };
        let (list_bytes, occurrences) = (list.len() as u32, positions.len() as u32);
        (
            list,
            Form {
                pages,
                orders,
                list_bytes,
                occurrences,
                ..form
            },
            positions,
        )
    }

    /// A Golomb order is near its best at the mean logarithm of the gaps.
    fn orders(self) -> Orders {
        let (mut pages, mut page_bits, mut section_bits) = (0u64, 0, 0);
        let (mut page, mut section) = (None, 0);
        for posting in self.postings {
            if page != Some(posting.page.0) {
                page_bits += u64::from((posting.page.0 - page.unwrap_or(0)).max(1).ilog2());
                (page, section, pages) = (Some(posting.page.0), 0, pages + 1);
            }
            section_bits += u64::from((posting.place.section() - section).max(1).ilog2());
            section = posting.place.section();
        }
        let mean = |bits: u64, count: u64| ((bits + count / 3) / count.max(1)).min(15) as u8;
        Orders(
            mean(page_bits, pages)
                | mean(section_bits, self.postings.len() as u64).clamp(1, 7) << 4,
        )
    }
}
