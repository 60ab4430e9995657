//! Joins the words of a PDF page into lines and paragraphs.

use pdf_oxide::{Error, PdfDocument};
use unicode_normalization::UnicodeNormalization;

use super::glyphs::Glyphs;

/// Lines in one size of type, with no wide gap between them.
pub struct Paragraph {
    pub size: f32,
    pub text: String,
}

/// The paragraphs of one page, in reading order.
pub fn paragraphs(document: &PdfDocument, index: usize) -> Result<Vec<Paragraph>, Error> {
    let words = document.extract_words(index)?;
    let glyphs = Glyphs::of(document, index, &words)?;
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut previous_y = f32::INFINITY;
    for line in words.chunk_by(|a, b| (a.bbox.y - b.bbox.y).abs() <= b.avg_font_size * 0.6) {
        let longest = line
            .iter()
            .max_by_key(|word| word.text.len())
            .unwrap_or(&line[0]);
        let (size, y) = (longest.avg_font_size, longest.bbox.y);
        let text = glyphs.respell(line, y, size).unwrap_or_else(|| {
            let words: Vec<&str> = line.iter().map(|word| word.text.as_str()).collect();
            words.join(" ")
        });
        let text = without_ligatures(&text);
        let descent = std::mem::replace(&mut previous_y, y) - y;
        let continued = paragraphs.last_mut().filter(|last| {
            (last.size - size).abs() < size * 0.08 && (0.0..size * 1.7).contains(&descent)
        });
        match continued {
            Some(last) => append_line(&mut last.text, &text),
            None => paragraphs.push(Paragraph { size, text }),
        }
    }
    Ok(paragraphs)
}

/// Adds a line, and mends a word that was hyphenated across the break.
fn append_line(text: &mut String, line: &str) {
    let stem = text.strip_suffix(['-', '\u{ad}', '\u{2010}']);
    if stem.is_some_and(|stem| stem.ends_with(char::is_alphabetic))
        && line.starts_with(char::is_lowercase)
    {
        text.pop();
    } else {
        text.push(' ');
    }
    text.push_str(line);
}

fn without_ligatures(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{fb00}'..='\u{fb06}' => plain.extend(character.nfkc()),
            _ => plain.push(character),
        }
    }
    plain
}
