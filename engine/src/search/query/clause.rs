//! A run of the query without spaces, or in quotes.

/// What a clause asks of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occur {
    #[default]
    Should,
    Must,
    MustNot,
}

/// Where a clause looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Text,
    Title,
    /// The column with this index in the root. An index past the last is a field that no page has.
    Column(u8),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Clause {
    /// Where its words or its value start in the query.
    pub start: usize,
    pub end: usize,
    /// Equal for clauses that are alternatives.
    pub group: usize,
    pub occur: Occur,
    pub target: Target,
    /// It has `+` or `-`. The two signs match alike, so that they split the pages between them.
    pub is_signed: bool,
    /// Its words must stand side by side.
    pub is_phrase: bool,
    /// It stands beside `OR`.
    pub is_alternative: bool,
}

impl Clause {
    /// Whether no syntax applies to it.
    pub fn is_plain(&self) -> bool {
        self.occur == Occur::Should && !self.is_alternative
    }

    /// Whether every result has it.
    pub fn is_required(&self) -> bool {
        self.occur == Occur::Must && !self.is_alternative
    }

    pub fn is_excluded(&self) -> bool {
        self.occur == Occur::MustNot
    }

    pub fn is_filter(&self) -> bool {
        matches!(self.target, Target::Column(_))
    }
}
