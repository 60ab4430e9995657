//! A request, and the patterns that are matched against it.

use anyhow::{Context, Result};
use fancy_regex::{Regex, escape};
use unicode_normalization::UnicodeNormalization;

pub struct Request<'a> {
    /// The URL's path, without percent-escapes.
    pub uri: &'a str,
    /// The name of the file that is served.
    pub name: &'a str,
    /// The names of the environment variables that are set, in lower case.
    pub variables: Vec<&'a str>,
}

impl Request<'_> {
    /// Tests `name` or `!name`.
    pub fn has_variable(&self, test: &str) -> bool {
        let name = test.trim_start_matches('!');
        let is_set = (self.variables.iter()).any(|it| it.eq_ignore_ascii_case(name));
        is_set != test.starts_with('!')
    }
}

pub struct Pattern(Regex);

impl Pattern {
    pub fn regex(regex: &str, ignores_case: bool) -> Result<Self> {
        let flags = if ignores_case { "(?i)" } else { "" };
        let compiled = Regex::new(&format!("{flags}{}", regex.nfc()));
        let compiled = compiled.with_context(|| format!("its pattern {regex} is not understood"));
        compiled.map(Self)
    }

    /// A whole text, with `*`, `?` and `[…]`.
    pub fn wildcard(wildcard: &str) -> Result<Self> {
        let mut regex = String::from("^");
        let mut rest = wildcard;
        while let Some(c) = rest.chars().next() {
            let class_end = rest.find(']').filter(|&end| c == '[' && end > 1);
            let (piece, after) = rest.split_at(class_end.map_or(c.len_utf8(), |end| end + 1));
            match c {
                '*' => regex.push_str(".*"),
                '?' => regex.push('.'),
                _ if class_end.is_some() => regex.push_str(&piece.replacen("[!", "[^", 1)),
                _ => regex.push_str(&escape(piece)),
            }
            rest = after;
        }
        Self::regex(&(regex + "$"), false)
    }

    /// A path, and all below it.
    pub fn prefix(path: &str) -> Result<Self> {
        let end = if path.ends_with('/') { "" } else { "(/|$)" };
        Self::regex(&format!("^{}{end}", escape(path)), false)
    }

    /// As in Apache, a pattern that backtracks past the limit does not match.
    pub fn matches(&self, text: &str) -> bool {
        let matched = match text.is_ascii() {
            true => self.0.is_match(text),
            false => self.0.is_match(&text.nfc().collect::<String>()),
        };
        matched.unwrap_or(false)
    }
}
