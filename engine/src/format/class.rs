//! What ranking knows of a page without reading it.

use super::scale::scale;
#[cfg(feature = "native")]
use super::scale::scale_code;

/// The boost code that stands for 1.
pub const NO_BOOST: u8 = 128;

/// Consecutive pages that ranking need not tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageClass {
    /// An index into the root's languages.
    pub language: u8,
    /// The owner's boost, as a [`scale`] code around [`NO_BOOST`].
    pub boost: u8,
    /// The bytes of text, as a [`scale`] code.
    pub length: u8,
    /// Two bits for [`Self::copied_share`], and above them [`Self::votes`].
    pub standing: u8,
    /// What their date adds to their score, in 128ths.
    pub freshness: i8,
    pub pages: u32,
}

impl PageClass {
    /// What a page counts as having without any link to it.
    #[cfg(feature = "native")]
    pub const OWN_VOTES: f32 = 0.25;

    /// Rounds votes to a power of two, and the share to a third, which keeps the classes few.
    #[cfg(feature = "native")]
    pub fn standing(votes: f32, copied_share: f32) -> u8 {
        let doublings = (scale_code(1.0 + votes / Self::OWN_VOTES, 0).saturating_add(4) / 8).min(8);
        doublings << 2 | (copied_share.clamp(0.0, 1.0) * 3.0).round() as u8
    }

    /// Rounds a factor to a 32nd, which keeps the classes few. It stays above 0 and under 2.
    #[cfg(feature = "native")]
    pub fn freshness(factor: f32) -> i8 {
        ((factor - 1.0) * 32.0).round().clamp(-31.0, 31.0) as i8 * 4
    }

    /// How much other pages link to these, from 1.
    pub fn votes(&self) -> f32 {
        scale(self.standing >> 2 << 3, 0)
    }

    /// How much of their text is that of much shorter pages.
    pub fn copied_share(&self) -> f32 {
        f32::from(self.standing & 3) / 3.0
    }
}
