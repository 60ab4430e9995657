//! Reads PDF: a section for each page, and for each line that is set as a heading.

mod annotations;
mod canvas;
mod geometry;
mod glyphs;
mod interpreter;
mod layers;
mod layout;
mod losses;
mod plain;
mod redraw;
mod resources;
mod source;
mod state;
mod survey;
mod text_run;
mod warnings;

use memchr::memmem;
use pdf_oxide::PdfDocument;
use pdf_oxide::content::parser::{parse_content_stream, set_max_ops_per_stream};
use pdf_oxide::optional_content::decode_pdf_text_string;
use timra_engine::document::Role;

use super::title;
use crate::{Content, Page, Refusal};
use layout::Paragraph;
use losses::noting_loss;
use source::Source;
use survey::{Route, Survey, Surveyor};

const HEADING_BYTES: usize = 200;

pub fn read(bytes: Vec<u8>) -> Result<Page, Refusal> {
    check_whole(&bytes)?;
    let document = PdfDocument::from_bytes(bytes).map_err(refusal)?;
    if !document.is_authenticated() {
        return Err(Refusal::Encrypted);
    }
    // Its own limit would cut a map or a plan short. Ours, of time and memory, refuse the file.
    set_max_ops_per_stream(Some(usize::MAX));
    let (pages, surveys) = read_pages(&document).map_err(refusal)?;
    let mut content = arrange(&pages, &surveys);
    let mut text = content
        .blocks
        .iter()
        .filter(|block| block.role != Some(Role::Label));
    if !text.any(|block| content.slice(&block.text).contains(char::is_alphanumeric)) {
        return Err(match surveys.iter().position(|page| page.is_damaged) {
            Some(index) => Refusal::damaged(format!("page {} does not read whole", index + 1)),
            None => Refusal::Scanned,
        });
    }
    let title = property(&document, "Title");
    content.title = (title.as_deref().and_then(title::sensible)).unwrap_or_default();
    if let Some(date) = property(&document, "CreationDate")
        .as_deref()
        .and_then(iso_form)
    {
        content.offer_date(&date);
    }
    Ok(Page {
        content,
        warnings: warnings::about(&pages, &surveys),
        ..Page::default()
    })
}

/// The paragraphs and the survey of each page. Damage to one page costs no other.
fn read_pages(document: &PdfDocument) -> pdf_oxide::Result<(Vec<Vec<Paragraph>>, Vec<Survey>)> {
    let source = Source::new(document)?;
    let mut surveyor = Surveyor::new(&source);
    let indexes = 0..document.page_count()?;
    let mut surveys: Vec<_> = indexes.map(|index| surveyor.survey(index)).collect();
    let redrawn = surveyor.finish().map(PdfDocument::from_bytes).transpose()?;
    let mut pages = Vec::new();
    let mut first_loss = None;
    for (index, survey) in surveys.iter_mut().enumerate() {
        let (page, has_lost) = noting_loss(|| match (survey.route, &redrawn) {
            (Route::Original, _) => layout::paragraphs(document, index),
            (Route::Redrawn(place), Some(redrawn)) => layout::paragraphs(redrawn, place),
            _ => Ok(Vec::new()),
        });
        first_loss = first_loss.or(has_lost.then_some(index));
        survey.is_damaged |= page.is_err();
        pages.push(page.unwrap_or_default());
    }
    if let Some(index) = first_loss {
        find_damage(document, &mut surveys, index);
    }
    // The library passes over a missing page, and fails at the end instead.
    let ends_early = |surveys: &[Survey]| {
        surveys
            .last()
            .is_some_and(|last| matches!(last.route, Route::Skipped))
    };
    if ends_early(&surveys) {
        for index in source.missing_pages() {
            if index < pages.len() && ends_early(&surveys) {
                pages[index..].rotate_right(1);
                surveys[index..].rotate_right(1);
            }
        }
    }
    Ok((pages, surveys))
}

/// The library reads all pages when asked for one, so the page that it complained at may be sound.
fn find_damage(document: &PdfDocument, surveys: &mut [Survey], complained_at: usize) {
    for (index, survey) in surveys.iter_mut().enumerate() {
        let parse = || parse_content_stream(&document.get_page_content_data(index)?);
        survey.is_damaged |= noting_loss(parse).1;
    }
    if !surveys.iter().any(|survey| survey.is_damaged) {
        surveys[complained_at].is_damaged = true;
    }
}

/// The library would mend a truncated file, and give a part of its text as the whole.
fn check_whole(bytes: &[u8]) -> Result<(), Refusal> {
    if memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_none() {
        return Err(Refusal::damaged("it does not begin as a PDF does"));
    }
    match memmem::rfind(bytes, b"%%EOF") {
        Some(end) if memmem::find(&bytes[end..], b" obj").is_none() => Ok(()),
        _ => Err(Refusal::damaged("its end is missing")),
    }
}

fn refusal(error: pdf_oxide::Error) -> Refusal {
    match error {
        pdf_oxide::Error::EncryptedPdf => Refusal::Encrypted,
        other => Refusal::damaged(other),
    }
}

/// Makes headings of the short paragraphs whose type is larger than most of the file's.
fn arrange(pages: &[Vec<Paragraph>], surveys: &[Survey]) -> Content {
    let body_size = median_size(pages);
    let mut content = Content::default();
    for (number, (page, survey)) in (1..).zip(pages.iter().zip(surveys)) {
        if page.is_empty() && survey.fields.is_empty() {
            continue;
        }
        let anchor = format!("page={number}");
        content.push_heading(Role::Label, &format!("Page {number}"), &anchor);
        for Paragraph { size, text } in page {
            let could_head = text.len() <= HEADING_BYTES && text.contains(char::is_alphabetic);
            let level = [1.6, 1.3, 1.12]
                .iter()
                .position(|ratio| *size >= body_size * ratio);
            match level.filter(|_| could_head) {
                Some(level) => content.push_heading(Role::Heading(level as u8 + 1), text, &anchor),
                None => content.push_paragraph(text),
            }
        }
        for value in &survey.fields {
            content.push_paragraph(value);
        }
    }
    content
}

fn median_size(pages: &[Vec<Paragraph>]) -> f32 {
    let paragraphs = pages.iter().flatten();
    let mut sizes: Vec<_> = paragraphs.map(|p| (p.size, p.text.len())).collect();
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut below = sizes.iter().map(|(_, bytes)| bytes).sum::<usize>() / 2;
    let middle = sizes.into_iter().find(|&(_, bytes)| {
        below = below.saturating_sub(bytes);
        below == 0
    });
    middle.map_or(0.0, |(size, _)| size)
}

/// An entry of the document information dictionary.
fn property(document: &PdfDocument, name: &str) -> Option<String> {
    let information = document.trailer().as_dict()?.get("Info")?;
    let information = document.resolve_references(information, 2).ok()?;
    let value = information.as_dict()?.get(name)?.as_string()?;
    Some(decode_pdf_text_string(value))
}

/// From `D:20240131...` to `2024-01-31`.
fn iso_form(date: &str) -> Option<String> {
    let digits = date.strip_prefix("D:").unwrap_or(date);
    Some([digits.get(..4)?, digits.get(4..6)?, digits.get(6..8)?].join("-"))
}
