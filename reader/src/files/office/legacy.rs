//! Finds in `.xls` and `.doc` files the marks of hidden parts that the library does not keep.

use std::io::Cursor;

use foldhash::HashMap;
use office_oxide::cfb::CfbReader;

use super::grid::Grid;

// Record types in [MS-XLS] 2.3.
const EOF: u16 = 0x000a;
const COL_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const ROW: u16 = 0x0208;

// Offsets in the file information block, [MS-DOC] 2.5.
const FLAGS: usize = 0x0a;
const SECTION_TABLE: usize = 0xca;
const DOCUMENT_PROPERTIES: usize = 0x192;
/// `sprmSFTitlePage`, [MS-DOC] 2.6.4.
const TITLE_PAGE: u16 = 0x300a;

/// The hidden rows and columns of each sheet of an `.xls` file, by its name.
pub fn grids(file: &[u8]) -> Option<HashMap<String, Grid>> {
    let book = stream(file, "Workbook")?;
    let sheets = records(&book).filter(|&(kind, _)| kind == BOUND_SHEET);
    let read = |(_, sheet): (u16, &[u8])| {
        let mut grid = Grid::default();
        for (kind, data) in records(book.get(offset_at(sheet, 0)?..)?) {
            let field = |at| u16_at(data, at).map_or(0, u32::from);
            match kind {
                ROW if field(12) & 0x20 != 0 => grid.hide_row(field(0)),
                COL_INFO if field(8) & 1 != 0 || field(4) == 0 => {
                    grid.hide_columns(field(0)..=field(2));
                }
                _ => {}
            }
        }
        Some((short_string(sheet.get(6..)?)?, grid))
    };
    Some(sheets.filter_map(read).collect())
}

/// The type and data of each record, up to the first end of a substream.
fn records(mut bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (u16_at(bytes, 0)?, u16_at(bytes, 2)?);
        let data;
        (data, bytes) = bytes[4..].split_at_checked(length.into())?;
        (kind != EOF).then_some((kind, data))
    })
}

/// A `ShortXLUnicodeString`, whose characters take one byte or two.
fn short_string(bytes: &[u8]) -> Option<String> {
    let ([length, flags], characters) = bytes.split_first_chunk()?;
    let units = characters
        .chunks(1 + usize::from(flags & 1))
        .take((*length).into());
    let units: Vec<u16> = units
        .map(|unit| u16_at(unit, 0).unwrap_or(unit[0].into()))
        .collect();
    Some(String::from_utf16_lossy(&units))
}

/// Which special headers and footers a Word file has switched on.
pub struct Headers {
    pub even_pages: bool,
    /// For each section.
    pub first_page: Vec<bool>,
}

impl Headers {
    pub fn of_doc(file: &[u8]) -> Option<Self> {
        let main = stream(file, "WordDocument")?;
        let is_second_table = u16_at(&main, FLAGS)? & 0x200 != 0;
        let table = stream(file, if is_second_table { "1Table" } else { "0Table" })?;
        let part = |at| {
            table
                .get(offset_at(&main, at)?..)?
                .get(..offset_at(&main, at + 4)?)
        };
        // A position for each section and for the end, and then 12 bytes about each section.
        let sections = part(SECTION_TABLE)?;
        let descriptors = sections.get((sections.len() / 16 + 1) * 4..)?.chunks(12);
        let first_page = descriptors.map(|descriptor| {
            let properties = offset_at(descriptor, 2).and_then(|start| main.get(start..));
            properties.and_then(has_title_page).unwrap_or(false)
        });
        Some(Self {
            even_pages: part(DOCUMENT_PROPERTIES)?.first()? & 1 != 0,
            first_page: first_page.collect(),
        })
    }
}

/// Searches a `Sepx`: a length, and then properties whose top bits give the size of their value.
fn has_title_page(section: &[u8]) -> Option<bool> {
    let mut properties = section.get(2..2 + usize::from(u16_at(section, 0)?))?;
    loop {
        let (property, first) = (u16_at(properties, 0)?, *properties.get(2)?);
        if property == TITLE_PAGE {
            return Some(first != 0);
        }
        let sizes = [1, 1, 2, 4, 2, 2, 1 + usize::from(first), 3];
        properties = properties.get(2 + sizes[usize::from(property >> 13)]..)?;
    }
}

fn stream(file: &[u8], name: &str) -> Option<Vec<u8>> {
    CfbReader::new(Cursor::new(file))
        .ok()?
        .open_stream(name)
        .ok()
}

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn offset_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
