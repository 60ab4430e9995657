//! Column blocks: the values of one filter, sort or meta field in order, each with its pages.

use super::bytes::Reader;
use super::ids::PageId;

/// One value of a column. A text that pages read as different numbers is a value for each.
pub struct Value<'a> {
    pub text: &'a str,
    /// What the text stands for, if the writer read it as a number.
    pub number: Option<f64>,
    gaps: &'a [u8],
}

impl Value<'_> {
    /// Passes each page that has the value to `visit`.
    pub fn for_each_page(&self, visit: &mut impl FnMut(PageId)) {
        let (mut reader, mut page) = (Reader(self.gaps), 0u32);
        while !reader.is_empty() {
            page = page.wrapping_add(reader.varint());
            visit(PageId(page));
        }
    }
}

/// How many blocks the column has that starts with this one.
pub fn block_count(first_block: &[u8]) -> u32 {
    Reader(first_block).byte().into()
}

/// Passes each value of a block to `visit`.
pub fn for_each_value(block: &[u8], visit: &mut impl FnMut(&Value<'_>)) {
    let mut reader = Reader(block);
    reader.byte();
    while !reader.is_empty() {
        visit(&Value {
            text: reader.text(),
            number: reader
                .bytes()
                .first_chunk()
                .map(|&bytes| f64::from_le_bytes(bytes)),
            gaps: reader.bytes(),
        });
    }
}

/// Writes what [`for_each_value`] reads, in blocks of about `block_bytes`.
#[cfg(feature = "native")]
pub fn encode_blocks(
    values: &[(String, Option<f64>, Vec<PageId>)],
    block_bytes: usize,
) -> Vec<Vec<u8>> {
    use super::bytes::Writer;
    let mut blocks = vec![vec![0]];
    for (text, number, pages) in values {
        let last = blocks.len() - 1;
        if blocks[last].len() > block_bytes && blocks.len() < usize::from(u8::MAX) {
            blocks.push(vec![0]);
        }
        let (mut gaps, mut previous) = (Vec::new(), 0);
        for &PageId(page) in pages {
            gaps.put_varint(page - std::mem::replace(&mut previous, page));
        }
        let block = blocks.last_mut().expect("there is always a block");
        block.put_bytes(text.as_bytes());
        block.put_bytes(number.map(f64::to_le_bytes).as_slice().as_flattened());
        block.put_bytes(&gaps);
    }
    blocks[0][0] = blocks.len() as u8;
    blocks
}

/// Whether a value starts as an ISO date does.
pub fn is_date(value: &str) -> bool {
    matches!(value.as_bytes(), [b'0'..=b'9', _, _, b'0'..=b'9', b'-', ..])
}
