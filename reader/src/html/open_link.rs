//! What a link adds to a page: a target, a text for that target, or only furniture.

use super::attributes::{Attributes, Known};
use super::blocks::{Blocks, Setting};
use super::frame::Frame;
use super::links::{Links, Target};
use super::surroundings::Spot;
use crate::text;

/// An open `<a href>`.
#[derive(Debug)]
pub struct OpenLink {
    pub depth: usize,
    /// `None` within the page.
    target: Option<Target>,
    /// Whether it leads to the block that it is in.
    is_permalink: bool,
    /// The block that its text starts in, and where.
    start: (u32, usize),
}

impl OpenLink {
    /// Begins the link whose element is `frame`, at `depth`.
    pub fn begin(
        attributes: &Attributes,
        depth: usize,
        frame: &mut Frame,
        blocks: &mut Blocks,
        links: &mut Links,
    ) -> Self {
        let href = attributes.known(Known::Href).unwrap_or_default();
        let stays = links.stays(href);
        let fragment = href
            .splitn(2, |&byte| byte == b'#')
            .nth(1)
            .filter(|_| stays);
        let is_permalink = fragment.is_some_and(|name| blocks.is_anchored_at(name));
        // A heading that links to its own page, or back to the table of contents, still heads.
        let in_heading = matches!(frame.setting, Setting::Heading(_));
        frame.in_link = !(is_permalink || (in_heading && stays));
        // Tags are links that only their style sets apart.
        let follows_link = links.last.as_ref().is_some_and(|(end, last)| {
            *end == (blocks.len(), blocks.raw.len())
                && !last
                    .as_ref()
                    .is_some_and(|it| links.is_written_as(it, href))
        });
        if follows_link && !stays && is_prose(frame) && ends_spaced_word(&blocks.raw) {
            blocks.text(b" ", false, false);
        }
        Self {
            depth,
            target: links.target(href, attributes.has_word("rel", "nofollow")),
            is_permalink,
            start: (blocks.len(), blocks.raw.len()),
        }
    }

    pub fn end(self, frame: &Frame, blocks: &mut Blocks, links: &mut Links) {
        let (block, start) = self.start;
        let within_block = block == blocks.len();
        let raw = blocks.raw.get(start..).filter(|_| within_block);
        let raw = raw.unwrap_or_default();
        let in_heading = frame.setting.is_heading();
        let is_furniture = (self.target.is_none() || in_heading)
            && !raw.is_empty()
            && !frame.in_code
            && (is_sign(raw) || (in_heading && start > 0 && (self.is_permalink || is_tool(raw))));
        let is_furniture = is_furniture
            || self.target.is_none()
                && is_prose(frame)
                && is_note_number(raw)
                && ends_clause(&blocks.raw[..start]);
        if let Some(target) = self.target.clone() {
            let text = if is_furniture || frame.zone.banner {
                b""
            } else {
                raw
            };
            let is_read = frame.zone.is_read() && !frame.zone.banner;
            let spot = Spot {
                block,
                is_among_words: !within_block || blocks.has_words(),
                row: None,
            };
            links.add(target, text, is_read.then_some(spot), frame.zone.scope);
        }
        if is_furniture && blocks.has_words() {
            blocks.retract(start);
        }
        links.last = Some(((blocks.len(), blocks.raw.len()), self.target));
    }
}

fn is_prose(frame: &Frame) -> bool {
    !frame.in_code && frame.setting != Setting::Preformatted
}

/// Whether a text ends in a letter or digit of a script that has spaces between words.
fn ends_spaced_word(raw: &[u8]) -> bool {
    let end = String::from_utf8_lossy(&raw[raw.len().saturating_sub(4)..]);
    end.ends_with(|last: char| {
        last.is_alphanumeric() && matches!(last, ..'\u{e00}' | '\u{1e00}'..'\u{2000}')
    })
}

/// Whether a footnote's number could follow, where a cross-reference would have a space before it.
fn ends_clause(raw: &[u8]) -> bool {
    match raw {
        [.., b'0'..=b'9', b'.' | b','] => false,
        [.., b'.' | b',' | b';' | b')' | b']'] => true,
        _ => ends_spaced_word(raw),
    }
}

/// Whether the text of a link is `7` or `[7]`.
fn is_note_number(raw: &[u8]) -> bool {
    let digits = match raw {
        [b'[', digits @ .., b']'] => digits,
        _ => raw,
    };
    (1..=3).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit)
}

/// Whether the text of a link is a sign such as `¶`, `#` or `↩`.
fn is_sign(raw: &[u8]) -> bool {
    !raw.iter().any(u8::is_ascii_alphanumeric) && {
        let text = text::clean_bytes(raw);
        text.chars().count() <= 2
            && !text.contains(char::is_alphanumeric)
            && (text == "#" || !text.is_ascii())
    }
}

/// Whether the text of a link beside a heading is a tool such as `[edit]` or `[source]`.
fn is_tool(raw: &[u8]) -> bool {
    matches!(raw.trim_ascii(), [b'[', .., b']'])
}
