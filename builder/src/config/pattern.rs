//! The URL patterns of `include`, `exclude`, `noindex` and `[[boost]]`.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use timra_address::{decoded, spellings, split_origin};

use super::values::deserialize_from_text;
use crate::usage::Usage;

deserialize_from_text!(Pattern);

/// A path (`/guide/*`) or a whole URL, in which `*` stands for any text, slashes included.
///
/// A pattern also matches whatever lies under it: `/guide` matches `/guide/a.html` and
/// `/guide?page=2`, but not `/guidelines`. `?` is itself, as URLs are full of them. A final `$`
/// asks for that page alone. A page matches if any spelling of its address does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The literal text between the stars, percent-decoded.
    pieces: Vec<String>,
    names_origin: bool,
    exact: bool,
    /// If it has no star, the other spellings of the page that it names.
    aliases: Vec<String>,
    written: String,
}

/// A URL, absolute or from the site's root, made ready for any number of patterns.
pub struct Subject(Vec<String>);

impl Subject {
    pub fn new(url: &str) -> Self {
        let spellings = spellings(url).into_iter();
        Self(spellings.map(|it| decoded(&it).into_owned()).collect())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

impl FromStr for Pattern {
    type Err = Usage;

    fn from_str(text: &str) -> Result<Self, Usage> {
        let text = text.trim();
        if text.is_empty() {
            return Err(Usage(
                "a pattern cannot be empty; write one like \"/drafts/*\"".into(),
            ));
        }
        if text.starts_with('^') || (text.contains('{') && text.contains(',')) {
            return Err(Usage(format!(
                "`{text}`: the only wildcard is `*`; write one pattern for each alternative"
            )));
        }
        if text.contains('\\') {
            return Err(Usage(format!(
                "`{text}`: write `/` between folders; a pattern is not a regular expression"
            )));
        }
        let starts_pattern = |part: &str| part.trim_start().starts_with(['/', '*']);
        if text.split([',', ' ']).skip(1).any(starts_pattern) && !text.ends_with(" *") {
            return Err(Usage(format!(
                "`{text}` looks like several patterns; give each on its own"
            )));
        }
        let written = text.to_owned();
        let exact = text.ends_with('$');
        let text = text.strip_suffix('$').unwrap_or(text);
        let names_origin = text.starts_with("http://") || text.starts_with("https://");
        // In other tools `/**/` also matches a single slash.
        let mut text = text.trim_start_matches("./").replace("/**/", "*/");
        if !names_origin && !text.starts_with(['/', '*']) {
            text.insert(0, '/');
        }
        let aliases = if text.contains('*') {
            Vec::new()
        } else {
            Subject::new(&text).0.split_off(1)
        };
        Ok(Self {
            pieces: text.split('*').map(|it| decoded(it).into()).collect(),
            aliases,
            written,
            names_origin,
            exact,
        })
    }
}

impl Pattern {
    /// How to write the pattern that matches `url` and nothing else.
    pub(crate) fn text_for_only(url: &str) -> String {
        const SPECIAL: &AsciiSet = &CONTROLS.add(b'*').add(b',').add(b'\\');
        format!("{}$", utf8_percent_encode(url, SPECIAL))
    }

    /// The scheme and host that it starts with, if it is not a path.
    pub(crate) fn origin(&self) -> Option<&str> {
        let first = self.pieces.first().filter(|_| self.names_origin)?;
        Some(split_origin(first).0)
    }

    /// What follows `name`, if the pattern is a path that starts with it.
    pub(crate) fn after_leading(&self, name: &str) -> Option<&str> {
        let path = self.pieces.first()?.strip_prefix('/')?;
        path.strip_prefix(name)?.strip_prefix('/')
    }

    /// Whether the page is one that this pattern names, or lies under it.
    pub(crate) fn matches(&self, page: &Subject) -> bool {
        let mut spellings = page.0.iter().map(|url| match self.names_origin {
            true => url.as_str(),
            false => split_origin(url).1,
        });
        // `*.pdf` asks about a file's real ending, which `/a.pdf.html` must not lose.
        if matches!(self.pieces.as_slice(), [_, .., last] if last.starts_with('.')) {
            return spellings.next().is_some_and(|it| self.matches_text(it));
        }
        let own = spellings.clone().next();
        self.aliases.iter().any(|alias| Some(alias.as_str()) == own)
            || spellings.any(|it| self.matches_text(it))
    }

    /// Those of `patterns` that match none of `pages`.
    pub(crate) fn unused(
        mut patterns: Vec<&Self>,
        mut pages: impl Iterator<Item = Subject>,
    ) -> Vec<&Self> {
        while !patterns.is_empty()
            && let Some(page) = pages.next()
        {
            patterns.retain(|pattern| !pattern.matches(&page));
        }
        patterns
    }

    fn matches_text(&self, subject: &str) -> bool {
        let Some((first, others)) = self.pieces.split_first() else {
            return false;
        };
        let Some(mut rest) = subject.strip_prefix(first.as_str()) else {
            return false;
        };
        let Some((last, middle)) = others.split_last() else {
            return self.may_end(first, rest);
        };
        for piece in middle {
            match rest.split_once(piece.as_str()) {
                Some((_, after)) => rest = after,
                None => return false,
            }
        }
        rest.ends_with(last.as_str())
            || rest
                .match_indices(last.as_str())
                .any(|(at, _)| self.may_end(last, &rest[at + last.len()..]))
    }

    /// Whether a match that ends with `piece` can leave `rest` of the URL over.
    fn may_end(&self, piece: &str, rest: &str) -> bool {
        let at_boundary = piece.ends_with('/') || rest.starts_with(['/', '?', '&']);
        rest.is_empty() || (at_boundary && !self.exact)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_url_has_a_pattern_of_its_own() {
        let url = r"https://a.test/a,/b*?c={d,e}\f$";
        let pattern: Pattern = Pattern::text_for_only(url).parse().unwrap();
        let matches = |url: &str| pattern.matches(&Subject::new(url));
        assert!(matches(url));
        assert!(!matches(&url.replace('*', "x")) && !matches(&format!("{url}&g")));
    }

    #[test]
    fn patterns_match_as_documented() {
        for (pattern, url, expected) in [
            ("/guide", "https://a.test/guide", true),
            ("/guide", "https://a.test/guide/a.html", true),
            ("/guide", "/guide?page=2", true),
            ("/guide", "/guidelines", false),
            ("/guide", "/en/guide", false),
            ("/guide/", "/guide/a.html", true),
            ("/guide/$", "/guide/a.html", false),
            ("/guide/$", "/guide/", true),
            ("/guide/$", "/guide/index.html", true),
            ("/guide/", "/guide", true),
            ("/guide/", "/guide.html", false),
            ("/guide", "/guide.html", true),
            ("/guide.html", "/guide", true),
            ("/guide/index.html", "/guide/", true),
            ("/guide/index.html", "/guide/a.html", false),
            ("*/salaries", "/hr/salaries.html", true),
            ("*.php", "/guide/", false),
            ("drafts/**", "/drafts/a/b.html", true),
            ("**/drafts/**", "/drafts/a.html", true),
            ("/a/**/b.html", "/a/b.html", true),
            ("/a/**/b.html", "/a/x/y/b.html", true),
            ("*.pdf", "/a/b.pdf?download=1", true),
            ("*.pdf", "/a/b.pdf.html", false),
            ("*?print=*", "/a?print=1", true),
            ("*?print=*", "/aXprint=1", false),
            ("/tin-tức/*", "/tin-t%E1%BB%A9c/a", true),
            ("/tin-tức/*", "/tin-tu%CC%9B%CC%81c/a", true),
            ("https://a.test/x", "https://a.test/x/y", true),
            ("https://a.test", "https://a.test.evil.test/x", false),
        ] {
            let matched = pattern
                .parse::<Pattern>()
                .unwrap()
                .matches(&Subject::new(url));
            assert_eq!(matched, expected, "{pattern} against {url}");
        }
    }
}
