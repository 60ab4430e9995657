//! The conditions of `<If>`, `Require expr` and `RewriteCond`, as far as a file's path settles them.

use anyhow::Result;
use fancy_regex::escape;

use super::pattern::{Pattern, Request};

/// Conditions are split no further than this.
const DEPTH: usize = 32;

pub enum Expression {
    Uri(Pattern),
    Fixed(bool),
    /// It depends on the server, such as its host name.
    Unknown,
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_within(text, DEPTH)
    }

    fn parse_within(text: &str, depth: usize) -> Result<Self> {
        let Some(depth) = depth.checked_sub(1) else {
            return Ok(Self::Unknown);
        };
        let text = text.trim();
        let part = |text| Self::parse_within(text, depth);
        for (operators, join) in [
            (["||", " or "], Self::Any as fn(_) -> _),
            (["&&", " and "], Self::All),
        ] {
            let parts = split(text, operators);
            if parts.len() > 1 {
                return Ok(join(parts.into_iter().map(part).collect::<Result<_>>()?));
            }
        }
        if let Some(negated) = text.strip_prefix('!').or(text.strip_prefix("not ")) {
            return Ok(part(negated)?.negated_if(true));
        }
        if let Some(inner) = text.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            return part(inner);
        }
        Self::comparison(text)
    }

    fn comparison(text: &str) -> Result<Self> {
        let (subject, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (operator, value) = rest.trim().split_once(' ').unwrap_or_default();
        let value = value.trim();
        let unquoted = value.trim_matches(['\'', '"']);
        let test = match (subject, operator) {
            ("true", _) => Self::Fixed(true),
            // `-R` names the visitor's network.
            ("false" | "-R", _) => Self::Fixed(false),
            (_, "=~" | "!~") => Self::test(subject, || {
                let mut delimited = value.strip_prefix('m').unwrap_or(value).chars();
                let delimiter = delimited.next().unwrap_or('/');
                let (regex, flags) = delimited
                    .as_str()
                    .rsplit_once(delimiter)
                    .unwrap_or_default();
                Pattern::regex(regex, flags.contains('i'))
            })?,
            (_, "=" | "==" | "!=") => Self::test(subject, || {
                Pattern::regex(&format!("^{}$", escape(unquoted)), false)
            })?,
            (_, "-strmatch" | "-ipmatch") => Self::test(subject, || Pattern::wildcard(unquoted))?,
            _ => Self::Unknown,
        };
        Ok(test.negated_if(operator.starts_with('!')))
    }

    /// Whether the variable `subject` matches a pattern. A stranger has no address, cookie or
    /// browser that a rule would name.
    pub fn test(subject: &str, pattern: impl FnOnce() -> Result<Pattern>) -> Result<Self> {
        let name = subject.trim_matches(['%', '{', '}', '\'', '"']);
        Ok(match &*name.to_ascii_uppercase() {
            "REQUEST_URI" | "DOCUMENT_URI" => Self::Uri(pattern()?),
            "REQUEST_METHOD" => Self::Fixed(pattern()?.matches("GET")),
            "REMOTE_ADDR" | "REMOTE_HOST" | "HTTP_COOKIE" => Self::Fixed(false),
            _ => Self::Unknown,
        })
    }

    pub fn negated_if(self, is_negated: bool) -> Self {
        match is_negated {
            true => Self::Not(Box::new(self)),
            false => self,
        }
    }

    /// `None` where that cannot be told.
    pub fn holds(&self, request: &Request) -> Option<bool> {
        let settle = |parts: &[Self], decisive: bool| {
            let mut outcome = Some(!decisive);
            for part in parts {
                match part.holds(request) {
                    Some(holds) if holds == decisive => return Some(decisive),
                    Some(_) => {}
                    None => outcome = None,
                }
            }
            outcome
        };
        match self {
            Self::Uri(pattern) => Some(pattern.matches(request.uri)),
            Self::Fixed(holds) => Some(*holds),
            Self::Unknown => None,
            Self::Not(inner) => inner.holds(request).map(|holds| !holds),
            Self::All(parts) => settle(parts, false),
            Self::Any(parts) => settle(parts, true),
        }
    }
}

/// Splits at the operators that are outside parentheses and quotes.
fn split<'a>(text: &'a str, operators: [&str; 2]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        match c {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted || at < start => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if depth == 0 => {
                if let Some(operator) = operators.iter().find(|it| text[at..].starts_with(**it)) {
                    parts.push(&text[start..at]);
                    start = at + operator.len();
                }
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}
