//! Tells the mark of a footnote from an exponent.

use super::attributes::{Attributes, Known};
use super::blocks::Blocks;
use super::tag::{Class, Tag};

/// The longest mark, such as `[note 12]` or `1, 2, 3`.
const MARK_BYTES: usize = 24;

/// An open superscript or link within the page. A mark is often both, in either order.
#[derive(Debug)]
pub struct OpenNote {
    pub depth: usize,
    /// The block that its text starts in, and where.
    start: (u32, usize),
    is_raised: bool,
    is_linked: bool,
}

impl OpenNote {
    /// Begins or extends `note` with an element that opens at `depth`.
    pub fn open(
        note: &mut Option<Self>,
        tag: Tag,
        attributes: &Attributes,
        depth: usize,
        blocks: &Blocks,
    ) {
        let is_linked = tag.class == Class::Anchor
            && (attributes.known(Known::Href)).is_some_and(|href| href.starts_with(b"#"));
        let is_reference = attributes.known(Known::Role) == Some(b"doc-noteref");
        let is_raised = tag.class == Class::Superscript;
        if is_linked || is_raised || is_reference {
            let note = note.get_or_insert(Self {
                depth,
                start: (blocks.len(), blocks.raw.len()),
                is_raised: false,
                is_linked: false,
            });
            note.is_raised |= is_raised || is_reference;
            note.is_linked |= is_linked || is_reference;
        }
    }

    /// Takes a mark out of the text, and sets an exponent apart from its base.
    pub fn end(self, blocks: &mut Blocks) {
        let (block, start) = self.start;
        let parts = blocks.raw.split_at_checked(start);
        let parts = parts.filter(|it| block == blocks.len() && it.1.len() <= MARK_BYTES);
        let Some((before, text)) = parts.filter(|_| self.is_raised) else {
            return;
        };
        let text = String::from_utf8_lossy(text);
        let text = text.trim();
        let is_bracketed = text.starts_with('[') && text.ends_with(']');
        let mut words = text.split(|it: char| !it.is_alphanumeric());
        let is_mark = if self.is_linked {
            is_bracketed || words.all(|word| word.len() <= 1 || is_number(word))
        } else {
            let numbers = text.trim_matches(['[', ']', '(', ')']);
            numbers.split(',').all(|word| is_number(word.trim()))
                && (is_bracketed || ends_in_word(before, matches!(text, "2" | "3")))
        };
        if is_mark {
            let end = before.trim_ascii_end().len();
            blocks.retract(end);
            if end < start {
                blocks.set_apart();
            }
        } else if before.last().is_some_and(u8::is_ascii_digit)
            && (text.trim_start_matches(['-', '−'])).starts_with(|it: char| it.is_ascii_digit())
        {
            blocks.raw.insert(start, b'^');
        }
    }
}

fn is_number(word: &str) -> bool {
    (1..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether text ends in a word or a sentence, and not in a unit or a variable such as `km` or `x`.
/// A square or a cube may follow a longer one, such as `sin` or `inch`.
fn ends_in_word(raw: &[u8], may_be_power: bool) -> bool {
    let end = String::from_utf8_lossy(&raw[raw.len().saturating_sub(16)..]);
    let word = end.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '”', '’', '。']);
    let letters = || word.chars().rev().take_while(|it| it.is_alphabetic());
    let is_accented = |it| matches!(it, 'À'..='ɏ' | 'Ḁ'..='ỿ');
    match letters().count() {
        count if word.len() < end.len() => count > 0,
        count if may_be_power => count > 4,
        count => count >= 3 || letters().any(is_accented),
    }
}
