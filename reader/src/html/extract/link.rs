//! What a link adds to a page: a target, a text for that target, or only furniture.

use super::Extractor;
use crate::html::attributes::{Attributes, Known};
use crate::html::blocks::Setting;
use crate::html::links::Target;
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

impl Extractor {
    pub(super) fn begin_link(&mut self, attributes: &Attributes) {
        let Some(href) = attributes.known(Known::Href) else {
            return;
        };
        if let Some(outer) = self.link.take() {
            self.end_link(outer);
        }
        let stays = self.links.stays(href);
        let fragment = href
            .splitn(2, |&byte| byte == b'#')
            .nth(1)
            .filter(|_| stays);
        let is_permalink = fragment.is_some_and(|name| self.blocks.is_anchored_at(name));
        let target = self
            .links
            .target(href, attributes.has_word("rel", "nofollow"));
        // A heading that links to its own page, or back to the table of contents, still heads.
        let in_heading = matches!(self.current.setting, Setting::Heading(_));
        self.current.in_link = !(is_permalink || (in_heading && stays));
        self.link = Some(OpenLink {
            depth: self.outer.len(),
            target,
            is_permalink,
            start: (self.blocks.len(), self.blocks.raw.len()),
        });
    }

    pub(super) fn end_link(&mut self, link: OpenLink) {
        let (block, start) = link.start;
        let within_block = block == self.blocks.len();
        let raw = self.blocks.raw.get(start..).filter(|_| within_block);
        let raw = raw.unwrap_or_default();
        let in_heading = self.current.setting.is_heading();
        let is_furniture = (link.target.is_none() || in_heading)
            && !raw.is_empty()
            && !self.current.in_code
            && (is_sign(raw) || (in_heading && start > 0 && (link.is_permalink || is_tool(raw))));
        if let Some(target) = link.target {
            let zone = self.current.zone;
            let text = if is_furniture || zone.banner {
                b""
            } else {
                raw
            };
            self.links.add(target, text, zone.scope);
        }
        if is_furniture && self.blocks.has_words() {
            self.blocks.retract(start);
        }
    }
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
