//! Tells tabs, whose labels head their panels, from the buttons that filter one panel.

use xxhash_rust::xxh3::xxh3_64;

use super::attributes::{Attributes, Known};
use super::blocks::Blocks;

#[derive(Debug, Default)]
pub struct Tabs {
    /// A hash of the last tab's panel, and the block that the tab is in.
    last: Option<(u64, u32)>,
    /// Where the label of the first tab of that panel starts.
    start: usize,
}

impl Tabs {
    /// Whether a button that is opening is a tab of the same panel as the last. The label of that
    /// one is then taken back.
    pub fn is_filter(&mut self, attributes: &Attributes, blocks: &mut Blocks) -> bool {
        let is_tab = attributes.known(Known::Role) == Some(b"tab");
        let Some(panel) = attributes.get("aria-controls").filter(|_| is_tab) else {
            return false;
        };
        let tab = Some((xxh3_64(panel), blocks.len()));
        let is_filter = std::mem::replace(&mut self.last, tab) == tab;
        if is_filter {
            blocks.retract(self.start.min(blocks.raw.len()));
        } else {
            self.start = blocks.raw.len();
        }
        is_filter
    }
}
