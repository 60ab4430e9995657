//! The answers of a read that may have to wait.

/// A block is not loaded yet. It is among the index's wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending;

/// The answer of a read that has one once its blocks are loaded.
pub type Fetch<T> = Result<T, Pending>;

/// The answer of a read for something that the index may lack.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup<T> {
    Pending,
    Absent,
    Found(T),
}

impl<T: Default> Lookup<T> {
    /// For a caller to whom absent and empty are the same.
    pub fn or_empty(self) -> Fetch<T> {
        match self {
            Self::Pending => Err(Pending),
            Self::Absent => Ok(T::default()),
            Self::Found(found) => Ok(found),
        }
    }
}
