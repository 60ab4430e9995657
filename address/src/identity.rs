//! The addresses at which hosts serve one page.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::parts::{decoded, site_of, split_origin, split_path};

const INDEX_NAMES: [&str; 4] = ["index.html", "index.htm", "index.php", "default.aspx"];
const PAGE_ENDINGS: [&str; 2] = [".html", ".htm"];

/// Equal for all [`spellings`] of an address, whatever its scheme, `www.` and escapes.
///
/// A site may still have different pages at `/a.html` and `/a/`. A key therefore finds the page
/// that an address means, and is no proof that two pages are copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageKey(pub u64);

impl PageKey {
    /// The key of a URL that is absolute, or starts from the site's root.
    pub fn of(url: &str) -> Self {
        let (path, suffix) = split_suffix(split_origin(url).1);
        let parts = [decoded(stem(path)), decoded(suffix)];
        let site = xxh3_64(site_of(url).as_bytes());
        Self(
            parts
                .iter()
                .fold(site, |hash, part| xxh3_64_with_seed(part.as_bytes(), hash)),
        )
    }
}

/// `url`, and then its other addresses that need no guess at a file's name: without the name of
/// an index page or `.html`, and with or without a final slash.
pub fn spellings(url: &str) -> Vec<String> {
    let (origin, rest) = split_origin(url);
    let (path, suffix) = split_suffix(rest);
    let stem = stem(path);
    let is_file = split_path(path).1.contains('.') && folder_of_index(path).is_none();
    let mut spellings = vec![url.to_owned()];
    for (ending, applies) in [("/", !is_file), ("", !stem.is_empty())] {
        let spelling = format!("{origin}{stem}{ending}{suffix}");
        if applies && spelling != url {
            spellings.push(spelling);
        }
    }
    spellings
}

/// The shortest of the [`spellings`] of `url`, without escapes.
pub fn shortest_spelling(url: &str) -> String {
    let spellings = spellings(&decoded(url)).into_iter();
    spellings.min_by_key(String::len).unwrap_or_default()
}

/// The last name in `url`, with any query. That of a folder's index page is the folder's.
pub fn last_name(url: &str) -> &str {
    let path = split_origin(folder_of_index(url).unwrap_or(url)).1;
    split_path(path.trim_end_matches('/')).1
}

/// The folder's URL, if `url` names a folder's index page and has no query.
pub fn folder_of_index(url: &str) -> Option<&str> {
    let (folder, name) = split_path(url);
    (INDEX_NAMES.contains(&name) && !folder.contains(['?', '#'])).then_some(folder)
}

/// Cuts a path before its query or fragment.
fn split_suffix(rest: &str) -> (&str, &str) {
    rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()))
}

/// What all spellings of a path start with.
fn stem(path: &str) -> &str {
    let bare = PAGE_ENDINGS.iter().find_map(|it| path.strip_suffix(it));
    let path = folder_of_index(path).or(bare).unwrap_or(path);
    path.trim_end_matches('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_spelled_as_hosts_serve_it() {
        for (url, others) in [
            ("/a/index.html", &["/a/", "/a"][..]),
            ("/a/", &["/a"]),
            ("/a", &["/a/"]),
            ("/os.path.html?x=/", &["/os.path?x=/"]),
            ("https://a.test/index.php?p=1", &["https://a.test/?p=1"]),
            ("/", &[]),
            ("/a.pdf", &[]),
        ] {
            assert_eq!(spellings(url)[1..], *others, "{url}");
            for other in others {
                assert_eq!(PageKey::of(other), PageKey::of(url), "{other}");
            }
        }
    }

    #[test]
    fn a_key_ignores_only_what_does_not_choose_the_page() {
        let key = PageKey::of("https://a.test/tin-tức/?p=1");
        assert_eq!(
            key,
            PageKey::of("http://www.a.test/tin-tu%CC%9B%CC%81c?p=1")
        );
        for other in [
            "https://b.test/tin-tức/?p=1",
            "https://a.test/tin-tức/?p=2",
            "https://a.test/Tin-tức/?p=1",
            "https://a.test/tin-tức/?p=1#record",
        ] {
            assert_ne!(key, PageKey::of(other), "{other}");
        }
    }
}
