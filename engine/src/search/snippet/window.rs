//! Chooses the stretch of a passage that shows its matches best.

use core::ops::Range;

use super::highlights::Highlight;
use crate::search::query::TermSet;

/// In Latin letters; a Chinese character counts as two.
const WIDTH: usize = 190;
/// How much text comes before the first match, unless its sentence starts within reach.
const LEAD: usize = 40;

fn width(byte: u8) -> usize {
    match byte {
        0x80..=0xbf => 0,
        0xe3.. => 2,
        _ => 1,
    }
}

/// The offset that is `reach` wide after `from`, on a character boundary.
fn forward(text: &[u8], mut from: usize, mut reach: usize) -> usize {
    while let Some(left) = text
        .get(from)
        .and_then(|&byte| reach.checked_sub(width(byte)))
    {
        (from, reach) = (from + 1, left);
    }
    from
}

/// The stretch of `text` with the most terms of `phrases`, then the most different terms, then the
/// most matches, cut between words.
pub fn window(text: &str, highlights: &[Highlight], phrases: TermSet) -> Range<usize> {
    let text = text.as_bytes();
    let (mut best, mut core) = (0, 0..0);
    for (number, first) in highlights.iter().enumerate() {
        let limit = forward(text, first.start, WIDTH - LEAD).max(first.end);
        let (mut terms, mut count, mut end) = (0, 0, first.end);
        for highlight in highlights
            .iter()
            .skip(number)
            .take_while(|highlight| highlight.end <= limit)
        {
            (terms, count, end) = (terms | highlight.terms, count + 1, end.max(highlight.end));
        }
        let density =
            (TermSet::count_ones(terms & phrases) * 256 + terms.count_ones()) * 256 + count;
        if density > best {
            (best, core) = (density, first.start..end);
        }
    }
    // Walks back over the starts of words, as far as a sentence's start that keeps the matches in view.
    let (mut start, mut lead) = (core.start, 0);
    let core_width: usize = text
        .get(core.clone())
        .unwrap_or(&[])
        .iter()
        .map(|&byte| width(byte))
        .sum();
    for offset in (0..=core.start).rev() {
        let before = text.get(..offset).unwrap_or(&[]);
        if matches!(
            before,
            [] | [.., b'\n'] | [.., b'.' | b'?' | b'!', b' '] | [.., 0xe3, 0x80, 0x82]
        ) {
            start = offset;
            break;
        }
        if lead <= LEAD
            && (before.last() == Some(&b' ') || text.get(offset).is_some_and(|&byte| byte >= 0xe3))
        {
            start = offset;
        }
        lead += before.last().map_or(0, |&byte| width(byte));
        if lead > 2 * LEAD && lead + core_width > WIDTH - LEAD {
            break;
        }
    }
    let mut end = forward(text, start, WIDTH).max(core.end);
    if text.get(end).is_some_and(|&byte| byte < 0xe3) {
        let tail = text.get(core.end..=end).unwrap_or(&[]);
        end = tail
            .iter()
            .rposition(|&byte| byte <= b' ')
            .map_or(end, |space| core.end + space);
    }
    start..end
}
