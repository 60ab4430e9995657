//! What the rules of every host have in common.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use timra_crawler::RobotsTag;

/// Why a host's rules keep a file out. Consent to publish private pages lifts only the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bar {
    /// An anonymous visitor is turned away.
    Protected,
    /// It is served with `X-Robots-Tag: noindex`.
    Noindex,
}

impl Bar {
    pub(super) fn of<'a>(
        is_protected: bool,
        robots_tags: impl IntoIterator<Item = &'a str>,
    ) -> Option<Self> {
        let noindex = RobotsTag::parse(robots_tags).noindex;
        (noindex.then_some(Self::Noindex)).or(is_protected.then_some(Self::Protected))
    }

    /// A few words for the summary.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Protected => {
                "protected by .htaccess, _headers or _redirects (anyone who can fetch an index can \
                 read it; to publish them all the same, set `publish_private_pages = true`)"
            }
            Self::Noindex => "noindex in .htaccess or _headers",
        }
    }
}

/// Parses a file of rules, if there is one.
pub fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    let parsed = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(error.into()),
        Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0),
    };
    parsed.map(Some).with_context(|| {
        let path = path.display();
        format!("cannot read {path}, which may keep pages private")
    })
}

/// The path at which a host serves the file at `path` from the root, without percent-escapes.
pub fn url_path(path: &Path) -> String {
    let names = path.iter().map(|name| name.to_string_lossy());
    names.fold(String::new(), |url, name| url + "/" + &name)
}

/// Whether a reply with this status says that the visitor may not have the page.
pub fn is_refusal(status: &str) -> bool {
    matches!(status, "401" | "403" | "404" | "410" | "451")
}
