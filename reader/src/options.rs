//! The settings of a reader.

use crate::Kind;

/// How one source's documents are read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The types to read.
    pub types: Vec<Kind>,
    /// A CSS selector for the content, in place of finding it.
    pub content: Option<String>,
    /// CSS selectors for what to leave out.
    pub exclude: Vec<String>,
    /// CSS selectors for where a page states its title, its date and its filters.
    pub fields: FieldSelectors,
    /// The encoding of documents that declare none. `None` is UTF-8.
    pub charset: Option<String>,
    /// The language of documents that declare none. `None` detects it.
    pub language: Option<String>,
}

/// CSS selectors for a page's values. What they match overrules what Timra finds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct FieldSelectors {
    /// The first match with text is the title.
    pub title: Option<String>,
    /// The first match with text holds the date.
    pub date: Option<String>,
    /// As (name, selector). Each match is a value of that filter.
    pub filters: Vec<(String, String)>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            types: Kind::DEFAULT.to_vec(),
            content: None,
            exclude: Vec::new(),
            fields: FieldSelectors::default(),
            charset: None,
            language: None,
        }
    }
}

/// A value in [`Options`] that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionsError {
    /// A selector that does not parse.
    #[error("{0:?} is not a CSS selector; write one such as \"main\" or \".sidebar, #comments\"")]
    Selector(String),
    /// An unknown encoding.
    #[error("{0:?} is not an encoding; write one such as \"utf-8\" or \"windows-1258\"")]
    Charset(String),
}
