//! Mends lines whose accented letters come from a second font.
//!
//! Many fonts lack the letters of Vietnamese. A writer then leaves gaps in the line and fills them
//! afterwards, and the library splits those words, joins them or swaps their letters. Where each
//! glyph stands shows the true order.

use foldhash::HashMap;
use pdf_oxide::layout::{TextChar, Word};
use pdf_oxide::{Error, PdfDocument};

/// The narrowest gap between words, as a share of the size of the type.
const WORD_GAP: f32 = 0.15;

/// The visible glyphs of a page that has accented letters, from the bottom up.
pub struct Glyphs(Vec<TextChar>);

impl Glyphs {
    pub fn of(document: &PdfDocument, index: usize, words: &[Word]) -> Result<Self, Error> {
        let mut glyphs = Vec::new();
        if words.iter().any(|word| word.text.contains(is_accented)) {
            glyphs = document.extract_chars(index)?;
            glyphs.retain(|glyph| !glyph.char.is_whitespace());
            glyphs.sort_by(|a, b| a.origin_y.total_cmp(&b.origin_y));
        }
        Ok(Self(glyphs))
    }

    /// The text of a line that needs mending, if its glyphs account for every letter of its words.
    pub fn respell(&self, line: &[Word], y: f32, size: f32) -> Option<String> {
        let lefts = line.iter().map(|word| word.bbox.x);
        let rights = line.iter().map(|word| word.bbox.x + word.bbox.width);
        let extent = lefts.reduce(f32::min)? - 2.0 * size..rights.reduce(f32::max)? + 2.0 * size;
        let below = self
            .0
            .partition_point(|glyph| glyph.origin_y < y - size * 0.5);
        let mut glyphs: Vec<&TextChar> = self.0[below..]
            .iter()
            .take_while(|glyph| glyph.origin_y <= y + size * 0.6)
            .filter(|glyph| extent.contains(&glyph.origin_x))
            .collect();
        glyphs.sort_by(|a, b| a.origin_x.total_cmp(&b.origin_x));
        let changes_font = |[a, b]: &[&TextChar; 2]| {
            a.font_name != b.font_name && (is_accented(a.char) || is_accented(b.char))
        };
        if !glyphs.array_windows().any(changes_font) {
            return None;
        }
        let mut end = f32::INFINITY;
        let mut text = String::new();
        for glyph in spelling(&glyphs, line)? {
            if glyph.origin_x - end > size * WORD_GAP {
                text.push(' ');
            }
            text.push(glyph.char);
            end = glyph.origin_x + glyph.advance_width;
        }
        Some(text)
    }
}

/// The glyphs that spell the words of a line, in order.
///
/// There may be more glyphs than letters: `/ActualText` can make a space of a glyph that maps to
/// a letter, and only the words heed it. Such a glyph has less room than its letter would need.
fn spelling<'a>(glyphs: &[&'a TextChar], line: &[Word]) -> Option<Vec<&'a TextChar>> {
    let mut wanted: HashMap<char, usize> = HashMap::default();
    for letter in line.iter().flat_map(|word| word.text.chars()) {
        *wanted.entry(letter).or_default() += 1;
    }
    let room = |index: usize| match glyphs.get(index + 1) {
        Some(next) => (next.origin_x - glyphs[index].origin_x) / glyphs[index].advance_width,
        None => 0.8,
    };
    // A letter inside a word has just the room that it needs.
    let misfit = |index: usize| (room(index) - 1.0).abs();
    let mut kept: Vec<usize> = (0..glyphs.len()).collect();
    kept.sort_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
    kept.retain(|&index| {
        let count = wanted
            .get_mut(&glyphs[index].char)
            .filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_some()
    });
    kept.sort_unstable();
    let is_whole = wanted.values().all(|&count| count == 0);
    is_whole.then(|| kept.into_iter().map(|index| glyphs[index]).collect())
}

fn is_accented(letter: char) -> bool {
    matches!(letter, '\u{100}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
}
