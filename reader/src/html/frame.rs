//! What is kept of an element while its content is read.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::attributes::{Attributes, Known};
use super::blocks::Setting;
use super::hints::Hint;
use super::tag::{Class, Tag};
use super::zone::Zone;
use crate::Reason;
use crate::content::Position;

/// An open element.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub class: Class,
    pub zone: Zone,
    pub setting: Setting,
    /// Whether a block ends where it starts and where it ends.
    pub separates: bool,
    pub in_link: bool,
    pub in_code: bool,
    pub hint: Hint,
    /// In a button or an element about a version, which opened before any heading.
    pub is_about_page: bool,
    /// Why its text is left out, although its links, marks and dates count.
    pub unread: Option<Reason>,
    pub position: Position,
    /// The first block in it, or after the last `<hr>` in it.
    pub part_start: u32,
    pub first_block: u32,
    /// The heading that it began under.
    pub section: Option<u32>,
}

impl Frame {
    /// What is around the outermost element.
    pub fn page() -> Self {
        Self {
            class: Class::Html,
            zone: Zone::page(),
            setting: Setting::Flow,
            separates: true,
            in_link: false,
            in_code: false,
            hint: Hint::None,
            is_about_page: false,
            unread: None,
            position: Position::default(),
            part_start: 0,
            first_block: 0,
            section: None,
        }
    }

    pub fn position_of(&self, child: Tag, attributes: &Attributes) -> Position {
        let path =
            (self.position.path.rotate_left(5) ^ child.name as u32).wrapping_mul(0x9e37_79b9);
        let seed = u64::from(path) << 32 | u64::from(self.part_start);
        let series =
            xxh3_64_with_seed(attributes.known(Known::Class).unwrap_or_default(), seed) as u32;
        Position { path, series }
    }
}
