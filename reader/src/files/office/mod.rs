//! Reads Word, PowerPoint and Excel files, without comments, speaker notes, or anything that is
//! hidden or deleted.

mod grid;
mod hidden;
mod legacy;
mod sheets;
mod xml;

use std::io::Cursor;
use std::sync::Arc;

use memchr::memmem;
use office_oxide::ir::{self, Element};
use office_oxide::options::{OnIncomplete, ParseOptions};
use office_oxide::{Document, DocumentFormat, OfficeError, core, doc, ppt, xls};
use timra_engine::document::Role;

use super::title;
use crate::{Content, Kind, Refusal, limits};

const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const ZIP_FILE: &[u8] = b"PK";
const HEADING_BYTES: usize = 400;

pub fn read(bytes: Vec<u8>, kind: Kind) -> Result<Content, Refusal> {
    let format = format(&bytes, kind)?;
    let mut bytes = Arc::<[u8]>::from(bytes);
    // This comes first, so that only a file within the limits is looked into further.
    let mut parsed = parse(bytes.clone(), format)?;
    if bytes.starts_with(ZIP_FILE) {
        let styles = parsed.as_docx().and_then(|word| word.styles.as_ref());
        if let Some(rest) = hidden::cut(&bytes, styles).map_err(Refusal::damaged)? {
            drop(parsed);
            bytes = rest.into();
            parsed = parse(bytes.clone(), format)?;
        }
    }
    let mut document = parsed.to_ir();
    if parsed.as_doc().is_some() {
        drop_unused_margins(&mut document.sections, &bytes);
    }
    let mut content = match (parsed.as_xlsx(), parsed.as_xls()) {
        (Some(book), _) => sheets::read_xlsx(book, &bytes)?,
        (_, Some(book)) => sheets::read_xls(book, &bytes),
        _ => Writer::write_all(&document.sections, kind),
    };
    if content
        .blocks
        .iter()
        .all(|block| block.role == Some(Role::Label))
    {
        return Err(Refusal::Scanned);
    }
    let metadata = &document.metadata;
    // The library gives a workbook without a title the name of its first sheet.
    let first_sheet = document.sections.first().filter(|_| kind == Kind::Excel);
    let first_sheet = first_sheet.and_then(|sheet| sheet.title.as_deref());
    let property = metadata.title.as_deref();
    let property = property.filter(|&title| Some(title) != first_sheet);
    content.title = property.and_then(title::sensible).unwrap_or_default();
    content.offer_date(metadata.modified.as_deref().unwrap_or_default());
    Ok(content)
}

fn parse(bytes: Arc<[u8]>, format: DocumentFormat) -> Result<Document, Refusal> {
    let mut options = ParseOptions::default();
    options.include_hidden_text = false;
    options.include_deleted_text = false;
    options.on_incomplete = OnIncomplete::Error;
    options.limits.package_bytes = limits::DECOMPRESSED_BYTES as u64;
    Document::from_reader_with(Cursor::new(bytes), format, &options).map_err(refusal)
}

/// A `.doc` file keeps the headers and footers that its author has switched off.
fn drop_unused_margins(sections: &mut [ir::Section], bytes: &[u8]) {
    let Some(used) = legacy::Headers::of_doc(bytes) else {
        return;
    };
    for (section, has_first_page) in sections.iter_mut().zip(used.first_page) {
        if !has_first_page {
            (section.first_page_header, section.first_page_footer) = (None, None);
        }
        if !used.even_pages {
            (section.even_page_header, section.even_page_footer) = (None, None);
        }
    }
}

/// The bytes tell the old format from the new, since people rename one to the other.
fn format(bytes: &[u8], kind: Kind) -> Result<DocumentFormat, Refusal> {
    let (old, new) = match kind {
        Kind::PowerPoint => (DocumentFormat::Ppt, DocumentFormat::Pptx),
        Kind::Excel => (DocumentFormat::Xls, DocumentFormat::Xlsx),
        _ => (DocumentFormat::Doc, DocumentFormat::Docx),
    };
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    if bytes.starts_with(COMPOUND_FILE) {
        // A file of the new format is encrypted by wrapping it in the old one's container.
        let stream = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
        let wraps = memmem::find(bytes, &stream.collect::<Vec<u8>>()).is_some();
        Ok(if wraps { new } else { old })
    } else if bytes.starts_with(ZIP_FILE) {
        Ok(new)
    } else if text.starts_with(b"{\\rtf") {
        Err(Refusal::Obsolete("RTF".to_owned()))
    } else if text.trim_ascii_start().starts_with(b"<") {
        Err(Refusal::Obsolete("web page or XML".to_owned()))
    } else {
        Err(Refusal::damaged("it does not begin as an office file does"))
    }
}

fn refusal(error: OfficeError) -> Refusal {
    // The limits of the zip layer come wrapped in each format's own error, or in a message.
    let message = error.to_string();
    match error {
        OfficeError::Doc(doc::DocError::Encrypted)
        | OfficeError::Xls(xls::XlsError::Encrypted)
        | OfficeError::Ppt(ppt::PptError::Encrypted) => Refusal::Encrypted,
        OfficeError::UnsupportedFormat(_) if message.contains("encrypted") => Refusal::Encrypted,
        OfficeError::Doc(doc::DocError::UnsupportedVersion(_)) => {
            Refusal::Obsolete("Word 95 or older".to_owned())
        }
        OfficeError::Xls(xls::XlsError::UnsupportedVersion(_)) => {
            Refusal::Obsolete("Excel 95 or older".to_owned())
        }
        OfficeError::Core(core::Error::PackageLimit(_)) => Refusal::InflatesTooFar,
        _ if message.contains("limit exceeded") => Refusal::InflatesTooFar,
        _ => Refusal::damaged(message),
    }
}

struct Writer {
    content: Content,
    kind: Kind,
}

impl Writer {
    fn write_all(sections: &[ir::Section], kind: Kind) -> Content {
        let mut writer = Self {
            content: Content::default(),
            kind,
        };
        let shown = || sections.iter().filter(|section| !section.hidden);
        for (number, section) in (1..).zip(shown()) {
            if kind == Kind::PowerPoint {
                writer
                    .content
                    .push_heading(Role::Label, &format!("Slide {number}"), "");
            }
            writer.write(&section.elements);
        }
        // Slides have only page numbers and the like there.
        if kind == Kind::Word {
            writer.write_margins(shown());
        }
        writer.content
    }

    fn write(&mut self, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Heading(heading) => {
                    self.write_line(&heading.content, Some(heading.clamped_level()))
                }
                Element::Paragraph(paragraph) => {
                    let style = paragraph.style.as_deref().unwrap_or_default();
                    let level = style.eq_ignore_ascii_case("title").then_some(1);
                    self.write_line(&paragraph.content, level);
                }
                Element::Table(table) => self.write_table(table),
                Element::List(list) => self.write_list(list),
                Element::TextBox(text_box) => self.write(&text_box.content),
                Element::CodeBlock(code) => self.content.push_paragraph(&code.content),
                Element::Footnote(note) => self.write(&note.content),
                Element::Endnote(note) if !self.is_comment(note) => self.write(&note.content),
                _ => {}
            }
        }
    }

    /// The library passes comments on as endnotes, which only Word has of its own.
    fn is_comment(&self, note: &ir::Note) -> bool {
        let marker = note.marker.as_deref().unwrap_or_default();
        self.kind != Kind::Word
            || note.author.is_some()
            || marker.to_lowercase().starts_with("comment")
    }

    fn write_line(&mut self, inline: &[ir::InlineContent], level: Option<u8>) {
        let line = ir::inline_to_text(inline);
        match level.filter(|_| line.len() <= HEADING_BYTES) {
            Some(level) => self.content.push_heading(Role::Heading(level), &line, ""),
            None => self.content.push_paragraph(&line),
        }
    }

    fn write_table(&mut self, table: &ir::Table) {
        self.content
            .push_paragraph(table.caption.as_deref().unwrap_or_default());
        for cell in table.rows.iter().flat_map(|row| &row.cells) {
            self.write(&cell.content);
        }
    }

    fn write_list(&mut self, list: &ir::List) {
        for item in &list.items {
            self.write(&item.content);
            if let Some(nested) = &item.nested {
                self.write_list(nested);
            }
        }
    }

    /// Adds each distinct line of the headers and footers, once and at the end.
    fn write_margins<'a>(&mut self, sections: impl Iterator<Item = &'a ir::Section>) {
        let mut margins = Self {
            content: Content::default(),
            kind: self.kind,
        };
        for section in sections {
            let all = [
                &section.first_page_header,
                &section.header,
                &section.even_page_header,
                &section.first_page_footer,
                &section.footer,
                &section.even_page_footer,
            ];
            for margin in all.into_iter().flatten() {
                margins.write(&margin.content);
            }
        }
        let mut seen = foldhash::HashSet::default();
        for block in &margins.content.blocks {
            let line = margins.content.slice(&block.text);
            if line.contains(char::is_alphabetic) && seen.insert(line) {
                self.content.push_paragraph(line);
            }
        }
    }
}
