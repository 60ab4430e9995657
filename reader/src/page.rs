//! One document as it was read, before the site's repeated blocks are dropped.

use serde::{Deserialize, Serialize};

use crate::content::Scope;
use crate::{Content, Kind};

/// A page's own heading is among its first.
const HEADLINE_CANDIDATES: usize = 16;

/// One document as it was read. No text in it holds a control character.
///
/// Its serialised form changes between releases: a cache of pages must be keyed by the release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Page {
    /// The absolute address that it was read from. Only that of a record may have a fragment.
    pub url: String,
    /// Its type.
    pub kind: Kind,
    /// Its links and frames, in order. An address repeats only with another text. They are not
    /// needed once a [`SiteObserver`](crate::SiteObserver) has seen the page.
    pub links: Vec<Link>,
    /// The absolute http(s) address in `<link rel="canonical">`, which may be its own.
    pub canonical: Option<String>,
    /// The other http(s) address that a prompt `<meta http-equiv="refresh">` leads to.
    pub refresh: Option<String>,
    /// Whether a robots `<meta>` keeps it out of the index.
    pub noindex: bool,
    /// Whether a robots `<meta>` forbids following any of its links.
    pub nofollow: bool,
    /// Equal for pages with the same title, text, language and filters, and for other files with
    /// the same bytes. It is stable between runs.
    pub fingerprint: u64,
    /// The name that its server gives a download.
    pub file_name: Option<String>,
    /// Whether it is a file with no text, which only the links to it can describe.
    pub is_scan: bool,
    /// What it says.
    pub content: Content,
    /// What was not read wholly or cleanly, though the document is indexed. Each is a sentence for
    /// the site's owner that gives the cause and the remedy.
    pub warnings: Vec<String>,
}

/// A link to another address.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// Absolute, http(s), as the `url` crate writes it, and without a fragment.
    pub url: String,
    /// Its text when it stands in the content. Empty in menus and for frames.
    pub text: String,
    /// Of a link in the content that may lead to a file: the text beside it, which may be empty.
    pub around: Option<String>,
    /// Whether it has `rel="nofollow"`.
    pub nofollow: bool,
}

impl Page {
    /// Whether it has nothing to search, not even a title.
    pub fn is_empty(&self) -> bool {
        self.content.title.is_empty() && self.content.blocks.is_empty() && !self.is_scan
    }

    /// The longest heading that its title holds, or else the title.
    pub fn headline(&self) -> &str {
        let content = &self.content;
        let headings = content.blocks.iter().filter(|it| it.role.is_some());
        let headings = headings
            .take(HEADLINE_CANDIDATES)
            .map(|it| content.slice(&it.text));
        let in_title = headings.filter(|heading| content.title.contains(heading));
        in_title.max_by_key(|it| it.len()).unwrap_or(&content.title)
    }

    /// Whether it marks its content with `data-timra-body`.
    ///
    /// Where one HTML page of a source does, those that do not are not meant to be searched.
    pub fn marks_body(&self) -> bool {
        self.content.scope == Scope::Marked
    }
}

/// Takes a user name and password out of an address that is to be published.
pub(crate) fn remove_login(url: &mut url::Url) {
    // These fail only for an address that cannot have a login.
    let _ = url.set_username("");
    let _ = url.set_password(None);
}
