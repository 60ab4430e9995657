//! Cuts a section's paragraphs into passages.

use super::vocabulary::NumberedToken;
use crate::format::postings::Place;

const LAST_SLOT: u32 = 255;

/// Positions are stored modulo 256, so two passages in a row must have fewer than that.
const MAX_POSITIONS: u32 = 120;
/// A passage ends before the first word that starts past this many bytes.
const USUAL_MAX_BYTES: usize = 1400;
/// Only a giant word or run of signs is cut off here.
const MAX_BYTES: usize = 2000;

/// Where a new passage starts in a paragraph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub position: u32,
    pub offset: usize,
}

/// The passage that is being filled.
#[derive(Default)]
pub struct OpenPassage {
    pub text: String,
    positions: u32,
}

impl OpenPassage {
    /// Where passages start in a paragraph that has `tokens` at `length` positions.
    pub fn cuts(&mut self, text: &str, tokens: &[NumberedToken], length: u32, cuts: &mut Vec<Cut>) {
        cuts.clear();
        let mut start = Cut {
            position: 0,
            offset: 0,
        };
        let mut taken_bytes = self.text.len();
        let fits =
            self.positions + length < MAX_POSITIONS && taken_bytes + text.len() <= USUAL_MAX_BYTES;
        if !fits && (self.positions >= MAX_POSITIONS / 3 || taken_bytes >= USUAL_MAX_BYTES / 3) {
            cuts.push(start);
            (self.positions, taken_bytes) = (0, 0);
        }
        let (mut sentence, mut space, mut next_position) = (None, None, 0);
        for token in tokens.iter().take(if fits { 0 } else { usize::MAX }) {
            if token.position < next_position {
                continue;
            }
            next_position = token.position + 1;
            let here = Cut {
                position: token.position,
                offset: token.start as usize,
            };
            let filled = self.positions + here.position - start.position;
            if filled >= MAX_POSITIONS / 2 {
                let before = &text[..here.offset];
                if ends_sentence(before) {
                    sentence = Some(here);
                } else if before.ends_with(' ') {
                    space = Some(here);
                }
            }
            let too_many_bytes = taken_bytes + here.offset - start.offset > USUAL_MAX_BYTES;
            if too_many_bytes || filled >= MAX_POSITIONS - 1 {
                start = sentence
                    .or(space)
                    .filter(|cut| here.offset - cut.offset <= USUAL_MAX_BYTES / 2)
                    .unwrap_or(here);
                cuts.push(start);
                (self.positions, taken_bytes, sentence, space) = (0, 0, None, None);
            }
        }
        // One position is left empty, so that no phrase runs from one paragraph into the next.
        self.positions += length - start.position + 1;
    }

    pub fn append(&mut self, text: &str) {
        let text = text.trim_end();
        if !text.is_empty() && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text
            .push_str(&text[..text.floor_char_boundary(MAX_BYTES)]);
    }

    pub fn open_section(&mut self) {
        self.positions = 0;
    }
}

fn ends_sentence(text: &str) -> bool {
    text.strip_suffix(' ')
        .is_some_and(|text| text.ends_with(['.', '!', '?']))
        || text.ends_with('。')
}

/// The start of `text` that fits, and the rest.
pub fn split_at_space(text: &str, max_bytes: usize) -> (&str, &str) {
    if text.len() <= max_bytes {
        return (text, "");
    }
    let end = text.floor_char_boundary(max_bytes);
    // In a script without spaces, the last one may be far back.
    let space = text[..end].rfind(' ').filter(|&space| space >= end / 2);
    let (head, rest) = text.split_at(space.unwrap_or(end));
    (head, rest.trim_start())
}

/// The place so many passages on. After its last slot, a section goes on as the next section.
pub fn later_place(place: Place, passages: u32) -> Place {
    match place.slot() + passages {
        slot @ ..=LAST_SLOT => Place::new(place.section(), slot),
        slot => Place::new(
            place.section() + (slot - 1) / LAST_SLOT,
            (slot - 1) % LAST_SLOT + 1,
        ),
    }
}

/// Takes out the tokens of the words that start at `offset` or later, and counts their offsets and
/// positions from there. Returns the position that they had started at, and them.
pub fn split_tokens(tokens: &mut Vec<NumberedToken>, offset: usize) -> (u32, Vec<NumberedToken>) {
    let offset = offset as u32;
    let earlier = tokens.iter().filter(|token| token.start < offset);
    let first = earlier.map(|token| token.position + 1).max().unwrap_or(0);
    let later = tokens.extract_if(.., |token| token.position >= first);
    let moved = later.map(|token| NumberedToken {
        position: token.position - first,
        start: token.start - offset,
        end: token.end - offset,
        ..token
    });
    (first, moved.collect())
}
