//! Reads the visible cells, text boxes and charts of a workbook.
//!
//! The library's common form of a document cuts long sheets short, and adds its own notices and
//! the data behind pivot tables. So the cells come from its form of the workbook.

use std::io::Cursor;

use office_oxide::core::chart::chart_text_lines;
use office_oxide::core::opc::{OpcReader, PartName};
use office_oxide::xls::{CellValue, XlsDocument};
use office_oxide::xlsx::{CellRef, SheetState, XlsxDocument};
use timra_engine::document::Role;

use super::grid::Grid;
use super::{legacy, xml};
use crate::{Content, Refusal};

/// The library's own words before the lines of a chart.
const CHART_LABELS: [&str; 3] = ["Title: ", "Categories: ", "Series: "];

type Package<'a> = OpcReader<Cursor<&'a [u8]>>;

pub fn read_xlsx(book: &XlsxDocument, bytes: &[u8]) -> Result<Content, Refusal> {
    let mut package = OpcReader::new(Cursor::new(bytes)).map_err(Refusal::damaged)?;
    let main = package.main_document_part().map_err(Refusal::damaged)?;
    let links = package.read_rels_for(&main).map_err(Refusal::damaged)?;
    let part_of = |name: &str| {
        let sheet = book
            .workbook
            .sheets
            .iter()
            .find(|sheet| sheet.name == name)?;
        main.resolve_relative(&links.get_by_id(&sheet.rel_id)?.target)
            .ok()
    };
    let dates = book.date_style_indices();
    let mut content = Content::default();
    let mut text = String::new();
    for sheet in book
        .worksheets
        .iter()
        .filter(|sheet| sheet.state == SheetState::Visible)
    {
        content.push_heading(Role::Heading(2), &sheet.name, "");
        let part = part_of(&sheet.name);
        let worksheet = part.as_ref().and_then(|part| package.read_part(part).ok());
        let worksheet = worksheet.unwrap_or_default();
        let (grid, drawing) = layout_of(&xml::decode(&worksheet));
        let cells = sheet.rows.iter().flat_map(|row| &row.cells);
        let cells = cells.map(|cell| ((cell.reference.row, cell.reference.col), cell));
        for cell in grid.visible(cells.collect()) {
            text.clear();
            book.write_cell_value_fast(cell, &mut text, &dates);
            content.push_paragraph(&text);
        }
        for shape in sheet.text_shapes.iter() {
            content.push_paragraph(&shape.text);
        }
        let charts = part
            .zip(drawing)
            .and_then(|(part, id)| charts(&mut package, &part, &id));
        for line in charts.unwrap_or_default() {
            let label = CHART_LABELS.iter().find(|label| line.starts_with(*label));
            content.push_paragraph(&line[label.map_or(0, |label| label.len())..]);
        }
    }
    Ok(content)
}

/// The text of the charts in a sheet's drawing. The library pools those of all sheets.
fn charts(package: &mut Package, sheet: &PartName, drawing_id: &str) -> Option<Vec<String>> {
    let (drawing, markup) = follow(package, sheet, drawing_id)?;
    let markup = xml::decode(&markup);
    let charts = xml::tags(&markup).filter(|tag| tag.name() == "chart");
    let parts = charts.filter_map(|tag| follow(package, &drawing, &tag.attribute("id")?));
    Some(
        parts
            .flat_map(|(_, chart)| chart_text_lines(&chart))
            .collect(),
    )
}

/// The name and bytes of the part that a relationship leads to.
fn follow(package: &mut Package, from: &PartName, id: &str) -> Option<(PartName, Vec<u8>)> {
    let links = package.read_rels_for(from).ok()?;
    let name = from.resolve_relative(&links.get_by_id(id)?.target).ok()?;
    let bytes = package.read_part(&name).ok()?;
    Some((name, bytes))
}

/// Which cells show, which the library does not keep, and the ID of the sheet's drawing.
fn layout_of(worksheet: &str) -> (Grid, Option<String>) {
    let mut drawing = None;
    let mut grid = Grid::default();
    let mut row: u32 = 0;
    for tag in xml::tags(worksheet) {
        let is_hidden = |size| tag.flag("hidden") == Some(true) || tag.number(size) == Some(0.0);
        let index = |name| {
            tag.number::<u32>(name)
                .map(|number| number.saturating_sub(1))
        };
        match tag.name() {
            "row" => {
                row = index("r").unwrap_or(row);
                if is_hidden("ht") {
                    grid.hide_row(row);
                }
                row = row.saturating_add(1);
            }
            "col" if is_hidden("width") => {
                let first = index("min").unwrap_or(0);
                grid.hide_columns(first..=index("max").unwrap_or(first));
            }
            "mergeCell" => {
                let range = tag.attribute("ref").unwrap_or_default();
                let mut ends = range
                    .split(':')
                    .filter_map(CellRef::parse)
                    .map(|end| (end.row, end.col));
                grid.merges.extend(ends.next().zip(ends.next()));
            }
            "drawing" => drawing = tag.attribute("id").map(Into::into),
            _ => {}
        }
    }
    (grid, drawing)
}

pub fn read_xls(book: &XlsDocument, bytes: &[u8]) -> Content {
    let mut grids = legacy::grids(bytes).unwrap_or_default();
    let mut content = Content::default();
    for sheet in book.sheets.iter().filter(|sheet| !sheet.hidden) {
        content.push_heading(Role::Heading(2), &sheet.name, "");
        let mut grid = grids.remove(&sheet.name).unwrap_or_default();
        for &(top, bottom, left, right) in &sheet.merged_cells {
            grid.merges
                .push(((top.into(), left.into()), (bottom.into(), right.into())));
        }
        let mut cells = Vec::new();
        for (row, values) in sheet.rows.iter().enumerate() {
            let filled =
                (0..values.len()).filter(|&column| !matches!(values[column], CellValue::Empty));
            cells.extend(filled.map(|column| ((row as u32, column as u32), (row, column))));
        }
        for (row, column) in grid.visible(cells) {
            content.push_paragraph(&sheet.display_text(row, column).unwrap_or_default());
        }
        for text in &sheet.chart_text {
            content.push_paragraph(text);
        }
    }
    for text in book.chart_text() {
        content.push_paragraph(text);
    }
    content
}
