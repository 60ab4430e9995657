//! Why a file or a query was refused.

/// Why a file or a query was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The file does not start with Timra's magic, as when a host answers with an HTML page.
    NotAnIndexFile,
    /// The file is in another version of the format.
    OtherVersion,
    /// The file belongs to another build of the index.
    OtherBuild,
    /// The file is truncated or corrupt.
    Damaged,
    /// The query is past the limit on its bytes or on its words.
    QueryTooLong,
    /// No page has the field to sort by.
    UnknownSort,
    /// No page has a field that the request filters by.
    UnknownFilter,
}

impl Error {
    /// The cause in words. The caller adds the file's name and the remedy.
    pub fn message(self) -> &'static str {
        match self {
            Self::NotAnIndexFile => "not a Timra index file",
            Self::OtherVersion => "written by another version of Timra",
            Self::OtherBuild => "part of another build",
            Self::Damaged => "truncated or corrupt",
            Self::QueryTooLong => "the query is too long: use at most 128 words and 2,000 bytes",
            Self::UnknownSort => "no page has that sort field",
            Self::UnknownFilter => "no page has that filter field",
        }
    }
}

impl core::fmt::Display for Error {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.write_str(self.message())
    }
}

impl core::error::Error for Error {}
