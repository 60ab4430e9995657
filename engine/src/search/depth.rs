//! How much of the index one pass reads.

/// A search starts with a cheap pass, and makes deeper ones only for what that cannot answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The best pages of long lists, and the first completions of a prefix.
    Quick,
    /// Whole lists, and many completions.
    Wide,
    /// Everything.
    Whole,
}

/// A prefix of up to this many bytes starts very many words.
const SHORT_PREFIX: usize = 2;

impl Depth {
    pub fn deeper(self) -> Self {
        match self {
            Self::Quick => Self::Wide,
            _ => Self::Whole,
        }
    }

    /// How many term blocks to read for a prefix. Blocks grow with the site, so on a large one
    /// fewer of them make the same download.
    pub fn completion_blocks(self, prefix: &[u8], pages: u32, are_large: bool) -> usize {
        let wide = (64 * 10_000 / pages.max(1) as usize).clamp(12, 64);
        match (self, prefix.len() <= SHORT_PREFIX) {
            (Self::Quick, is_short) if is_short || are_large => 1,
            (Self::Quick, _) => 2,
            (Self::Wide, true) => wide / 8 + 1,
            (Self::Wide, false) => wide,
            (Self::Whole, _) => MAX_BLOCKS,
        }
    }
}

/// More than any prefix has, and a bound for a damaged table.
const MAX_BLOCKS: usize = 1 << 14;
