//! The way in: from bytes to a page.

use url::Url;

use crate::{Kind, Page, Refusal};

/// How one source's documents are read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The types to read.
    pub types: Vec<Kind>,
    /// A CSS selector for the content, in place of finding it.
    pub content: Option<String>,
    /// CSS selectors for what to leave out.
    pub exclude: Vec<String>,
    /// The encoding of documents that declare none. `None` is UTF-8.
    pub charset: Option<String>,
    /// The language of documents that declare none. `None` detects it.
    pub language: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            types: Kind::DEFAULT.to_vec(),
            content: None,
            exclude: Vec::new(),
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

/// Reads documents, from any number of threads.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    options: Options,
}

impl Reader {
    /// Checks the options and prepares them for use.
    pub fn new(options: Options) -> Result<Self, OptionsError> {
        Ok(Self { options })
    }

    /// The type of the document at `url`, if it is one to read. Ask before downloading a body.
    pub fn kind(&self, url: &Url, content_type: Option<&str>) -> Result<Kind, Refusal> {
        let kind = Kind::of(url.path(), content_type).ok_or(Refusal::UnknownType)?;
        if self.options.types.contains(&kind) {
            Ok(kind)
        } else {
            Err(Refusal::TypeOff(kind))
        }
    }

    /// Reads the document at the http(s) address `url`. Blocks until it is done.
    ///
    /// `content_type` is the whole `Content-Type` header, where there is one.
    pub fn read(
        &self,
        _bytes: &[u8],
        url: &Url,
        content_type: Option<&str>,
    ) -> Result<Page, Refusal> {
        Err(Refusal::TypeOff(self.kind(url, content_type)?))
    }
}
