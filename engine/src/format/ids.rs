//! The numbers of pages and blocks, as types that cannot be mixed up.

/// A page's number in one index. Pages are numbered from 0, class by class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageId(pub u32);

impl PageId {
    /// Sorts after every page. An exhausted cursor is on it.
    pub const END: Self = Self(u32::MAX);

    /// The page's place in a vector with one element for each page.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A block's number among the blocks of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockNo(pub u32);
