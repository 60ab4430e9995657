//! What the crawler needs to know of a document, and who tells it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::robots::RobotsTag;
use crate::sitemap::Sitemap;

/// Chooses and reads documents for the crawler. `site` indexes the sites that are being crawled.
pub trait Reader: Send + Sync {
    /// Changes whenever [`Reader::read`] might give another result for the same bytes. Stored
    /// documents are read again only then.
    fn key(&self, site: usize) -> u64;

    /// The most bytes in one document, after any transfer compression is undone.
    fn max_bytes(&self) -> usize;

    /// Whether the owner's patterns let this URL into the index.
    fn admits(&self, site: usize, url: &Url) -> bool;

    /// Whether a body of this type is worth downloading. The error says why not. Here and below,
    /// `content_type` is that header, followed by any `Content-Disposition`.
    fn accepts(&self, site: usize, url: &Url, content_type: Option<&str>) -> Result<(), String>;

    /// Reads a body. Called on a pool of threads, where it may block.
    fn read(
        &self,
        site: usize,
        url: &Url,
        content_type: Option<&str>,
        body: &[u8],
    ) -> Result<Reading, Refusal>;
}

/// A document that was read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What the crawler acts on.
    pub outline: Outline,
    /// What the reader wants back when the page is indexed.
    pub form: Vec<u8>,
}

/// What the crawler acts on in a document. All URLs are absolute.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outline {
    /// The distinct links that may be followed.
    pub links: Vec<String>,
    /// The URL that it names as its own.
    pub canonical: Option<String>,
    /// The URL that it sends visitors on to.
    pub refresh: Option<String>,
    /// Whether it asks not to be indexed.
    pub noindex: bool,
    /// Equal for documents with the same text. `None` when it has no text.
    pub fingerprint: Option<u64>,
    /// The result of [`phrases`](crate::phrases).
    pub phrases: Vec<u32>,
    /// Why it may have more links than these.
    pub hindrance: Hindrance,
}

/// What keeps a crawl from getting past a page.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Hindrance {
    /// Whether its text or its links seem to be left to scripts.
    pub is_drawn_by_scripts: bool,
    /// Whether it forbids following its links.
    pub is_nofollow: bool,
}

/// Why a document cannot be read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    /// The cause and the remedy.
    pub message: String,
    /// Whether the same bytes would be refused again. If not, the next run tries again.
    pub lasting: bool,
}

/// What a response comes to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Digest {
    Page(Outline),
    Sitemap(Sitemap),
    Redirect(String),
    Refused(Refusal),
}

impl Digest {
    /// Runs `read`, so that a panic costs one document.
    pub fn catching(read: impl FnOnce() -> Result<(Self, Vec<u8>), Refusal>) -> (Self, Vec<u8>) {
        let crashed = |_| {
            Err(Refusal {
                message: "its reader crashed; exclude it, and please report this".into(),
                lasting: false,
            })
        };
        catch_unwind(AssertUnwindSafe(read))
            .unwrap_or_else(crashed)
            .unwrap_or_else(|refusal| (Self::Refused(refusal), Vec::new()))
    }

    /// Applies `X-Robots-Tag` to a page, and makes one that only sends visitors on a redirect.
    pub fn under(self, tag: RobotsTag) -> Self {
        let Self::Page(mut outline) = self else {
            return self;
        };
        if let Some(target) = outline.refresh {
            return Self::Redirect(target);
        }
        outline.noindex |= tag.noindex;
        if tag.nofollow {
            outline.hindrance.is_nofollow |= !outline.links.is_empty();
            outline.links.clear();
        }
        Self::Page(outline)
    }

    /// Whether reading the same bytes again would give the same.
    pub fn is_lasting(&self) -> bool {
        !matches!(self, Self::Refused(Refusal { lasting: false, .. }))
    }
}
