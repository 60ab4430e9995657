//! Include and exclude patterns.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// Decides which URLs an owner wants.
///
/// A pattern is matched from the start of the whole URL (`https://…`), from the start of the path
/// (`/docs/`), or from any `/` of the path (`drafts/`, `*.pdf`). It covers everything below what
/// it names, with any query. `*` stands for any text, and `?` for itself.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    include: GlobSet,
    exclude: GlobSet,
}

/// A pattern that cannot be understood.
#[derive(Debug, thiserror::Error)]
#[error("the pattern `{pattern}` is not valid: {problem}")]
pub struct PatternError {
    /// The pattern as written.
    pub pattern: String,
    problem: String,
}

impl Patterns {
    /// With no `include` pattern, all that is not excluded is wanted.
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self, PatternError> {
        Ok(Self {
            include: compile(include)?,
            exclude: compile(exclude)?,
        })
    }

    /// Whether the URL is wanted.
    pub fn allow(&self, url: &Url) -> bool {
        if self.include.is_empty() && self.exclude.is_empty() {
            return true;
        }
        let forms = [url.as_str(), &url[Position::BeforePath..]].map(decode);
        let matches = |set: &GlobSet| forms.iter().any(|form| set.is_match(form));
        (self.include.is_empty() || matches(&self.include)) && !matches(&self.exclude)
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn compile(patterns: &[String]) -> Result<GlobSet, PatternError> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        for glob in globs(pattern) {
            let glob = GlobBuilder::new(&glob).backslash_escape(true).build();
            set.add(glob.map_err(|error| invalid(pattern, &error))?);
        }
    }
    set.build()
        .map_err(|error| invalid(&patterns.join(", "), &error))
}

fn globs(pattern: &str) -> Vec<String> {
    let anchored = pattern.starts_with('/') || pattern.contains("://");
    let lead = match pattern.chars().next() {
        Some('*') => "",
        Some('?') => "*",
        _ if anchored => "",
        _ => "/**/",
    };
    let stem = format!("{lead}{}", decode(pattern).replace('?', "\\?"));
    let tails: &[&str] = if pattern.ends_with('/') || pattern.contains('?') {
        &["*"]
    } else {
        &["", "/*", "\\?*"]
    };
    tails.iter().map(|tail| format!("{stem}{tail}")).collect()
}

fn invalid(pattern: &str, error: &globset::Error) -> PatternError {
    PatternError {
        pattern: pattern.to_owned(),
        problem: error.kind().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_cover_what_they_name() {
        for (pattern, path, matches) in [
            ("/docs/", "/docs/a/b.html", true),
            ("/docs/", "/old/docs/", false),
            ("/docs", "/docs/a", true),
            ("/docs", "/docs?x=1", true),
            ("/docs", "/docs-old", false),
            ("/docs/**", "/docs/a/b", true),
            ("drafts/", "/drafts/a", true),
            ("drafts/", "/blog/drafts/a", true),
            ("drafts/", "/overdrafts/a", false),
            ("**/drafts/**", "/drafts/a", true),
            ("*/drafts/*", "/drafts/a", true),
            ("*.pdf", "/a/b.pdf?download", true),
            ("*.pdf", "/a/b.pdfx", false),
            ("?print=", "/a?print=1", true),
            ("*?print=*", "/a/sprint=1", false),
            ("/tài-liệu/", "/t%C3%A0i-li%E1%BB%87u/a", true),
            ("https://example.com/a/", "/a/b", true),
            ("https://example.org/a/", "/a/b", false),
        ] {
            let url = Url::parse(&format!("https://example.com{path}")).unwrap();
            let list = [pattern.to_owned()];
            let included = Patterns::new(&list, &[]).unwrap().allow(&url);
            let excluded = !Patterns::new(&[], &list).unwrap().allow(&url);
            assert_eq!((included, excluded), (matches, matches), "{pattern} {path}");
        }
    }
}
