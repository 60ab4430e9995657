//! What a link is for, where that is not to be read.

use super::attributes::{Attributes, Known};

/// The longest label before a link, such as "Next topic:".
const LABEL_BYTES: usize = 24;
const SOURCE_EXTENSIONS: [&str; 5] = ["md", "mdx", "markdown", "rst", "adoc"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Other,
    /// It leads to a place on its own page.
    Jump,
    /// It leads to the previous or the next page.
    Pager,
    /// It leads to the page's source, as "Edit this page" does.
    Source,
}

impl Purpose {
    /// The purpose of a link on the page named `page`, which it `stays` on or not.
    pub fn of(attributes: &Attributes, page: &str, stays: bool) -> Self {
        let href = attributes.known(Known::Href).unwrap_or_default();
        let is = |relation| attributes.has_word("rel", relation);
        let has_relation = attributes.get("rel").is_some();
        if has_relation && (is("prev") || is("previous") || is("next")) {
            Self::Pager
        } else if (has_relation && is("edit")) || is_source(href, page) {
            Self::Source
        } else if stays && href.contains(&b'#') {
            Self::Jump
        } else {
            Self::Other
        }
    }
}

/// The last name in the path of a page, less its extension.
pub fn page_name(path: &str) -> &str {
    let stem = |name| str::strip_suffix(name, ".html").unwrap_or(name);
    let mut names = path.rsplit('/').map(stem);
    let name = names.find(|name| !matches!(*name, "" | "index"));
    name.unwrap_or("index")
}

/// Whether `href` is a source file in a repository: one to edit, or one named as the page is.
fn is_source(href: &[u8], page: &str) -> bool {
    let href = Some(href).filter(|href| href.starts_with(b"http"));
    let parts = href.and_then(|href| str::from_utf8(href).ok()?.rsplit_once('.'));
    parts.is_some_and(|(path, extension)| {
        let has = |step| path.contains(step);
        SOURCE_EXTENSIONS.contains(&extension)
            && (has("/edit/") || ((has("/tree/") || has("/blob/")) && path.ends_with(page)))
    })
}

/// Whether the text before a link is only signs or a label, and so no part of a sentence.
pub fn is_label(raw: &[u8]) -> bool {
    raw.len() <= LABEL_BYTES * 4 && {
        let text = String::from_utf8_lossy(raw);
        let text = text.trim();
        !text.contains(char::is_alphanumeric) || (text.ends_with(':') && text.len() <= LABEL_BYTES)
    }
}
