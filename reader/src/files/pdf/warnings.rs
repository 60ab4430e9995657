//! Tells a site's owner which pages of an indexed PDF were not read.

use super::layout::Paragraph;
use super::survey::Survey;

/// The most letters in a stamp, a header or a page number on a scanned page.
const STAMP_LETTERS: usize = 150;
const PAGES_NAMED: usize = 10;

pub fn about(pages: &[Vec<Paragraph>], surveys: &[Survey]) -> Vec<String> {
    let mut warnings = Vec::new();
    let all = || 0..pages.len();
    let damaged: Vec<usize> = all().filter(|&index| surveys[index].is_damaged).collect();
    if !damaged.is_empty() {
        warnings.push(format!(
            "part of {} is damaged or past a limit, and was not read; save or upload the file again",
            name(&damaged)
        ));
    }
    let has_few_letters = |index: usize| {
        let characters = pages[index]
            .iter()
            .flat_map(|paragraph| paragraph.text.chars());
        let mut letters = characters.filter(|character| character.is_alphabetic());
        letters.nth(STAMP_LETTERS).is_none()
    };
    let mut scanned: Vec<usize> = all()
        .filter(|&index| surveys[index].is_picture && has_few_letters(index))
        .collect();
    // Among typed pages, a picture with a few words is more likely a cover or a figure.
    if scanned.len() * 2 < pages.len() {
        scanned.retain(|&index| pages[index].is_empty());
    }
    if !scanned.is_empty() {
        warnings.push(format!(
            "little or no text was read on {} of {} pages, as in a scan ({}); add a text layer \
             with an OCR tool",
            scanned.len(),
            pages.len(),
            name(&scanned)
        ));
    }
    warnings
}

fn name(indexes: &[usize]) -> String {
    let first = indexes.iter().take(PAGES_NAMED);
    let numbers: Vec<String> = first.map(|index| (index + 1).to_string()).collect();
    let numbers = numbers.join(", ");
    match indexes.len() {
        1 => format!("page {numbers}"),
        ..=PAGES_NAMED => format!("pages {numbers}"),
        count => format!("pages {numbers} and {} more", count - PAGES_NAMED),
    }
}
