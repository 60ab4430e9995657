//! What a site's owner tells crawlers, in robots.txt (RFC 9309) and in `X-Robots-Tag`.

use std::borrow::Cow;
use std::time::Duration;

use percent_encoding::{AsciiSet, percent_decode_str, utf8_percent_encode};
use robotxt::{Robots, Rule};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use url::{Position, Url};

/// The product token that robots.txt groups and `X-Robots-Tag` values address us by.
pub(crate) const AGENT: &str = "timra";

/// Whether an origin may be crawled.
pub(crate) enum Access {
    /// Under these rules.
    Open(RobotsTxt),
    /// Not in this run, for this reason. Its stored pages stand.
    Unreachable(String),
    /// Never: it has a private address.
    Private(String),
}

/// The rules of one robots.txt that apply to Timra.
#[derive(Clone, Debug)]
pub struct RobotsTxt {
    rules: Robots,
    /// The rules in NFC, where that differs.
    composed_rules: Option<Robots>,
    delay: Duration,
}

impl RobotsTxt {
    /// Reads the first 500 KiB of a robots.txt. An empty one allows all.
    pub fn parse(bytes: &[u8]) -> Self {
        let mut text = bytes[..bytes.len().min(robotxt::BYTE_LIMIT + 1)].to_vec();
        comment_out(&mut text, agent_version);
        let delay = Robots::parse(&text, AGENT).crawl_delay();
        // The parser lets a `Crawl-delay` end a run of `User-agent` lines. Only a rule may do that
        // (RFC 9309, section 2.2.4).
        comment_out(&mut text, |line| {
            line.trim_ascii_start().starts_with(b"crawl").then_some(0)
        });
        Self {
            rules: Robots::parse(&text, AGENT),
            composed_rules: composed_file(&text).map(|text| Robots::parse(&text, AGENT)),
            delay: delay.unwrap_or_default(),
        }
    }

    /// Whether the path and query of `url` may be fetched. Rules also match in NFC, since a Mac may
    /// hold a folder's name decomposed.
    pub fn allows(&self, url: &Url) -> bool {
        let mut spellings = spellings(url);
        let in_nfc: Vec<_> = spellings.iter().filter_map(|it| composed(it)).collect();
        spellings.extend(in_nfc);
        let rule_sets = std::iter::once(&self.rules).chain(&self.composed_rules);
        let matches =
            rule_sets.flat_map(|rules| spellings.iter().filter_map(|it| rules.matching_rule(it)));
        let closest = matches.max_by_key(|rule| {
            let length = composed(rule.pattern()).map_or(rule.pattern().len(), |it| it.len());
            (length, rule.is_allow())
        });
        closest.is_none_or(Rule::is_allow) || url.path() == "/robots.txt"
    }

    /// The `Crawl-delay`, or zero.
    pub fn delay(&self) -> Duration {
        self.delay
    }

    /// The sitemaps that it names.
    pub fn sitemaps(&self) -> &[Url] {
        self.rules.sitemaps()
    }
}

/// `text` in NFC, with all but ASCII escaped. `None` if it is in NFC already, or is not UTF-8.
fn composed(text: &str) -> Option<String> {
    if text.is_ascii() && !text.contains('%') {
        return None;
    }
    // An escaped ASCII character means something else than the plain one, so it stays escaped.
    let mut pieces = text.split('%');
    let mut guarded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        guarded += if piece.starts_with(|first| ('0'..='7').contains(&first)) {
            "%25"
        } else {
            "%"
        };
        guarded += piece;
    }
    let plain = percent_decode_str(&guarded).decode_utf8().ok()?;
    let escape = |text: String| utf8_percent_encode(&text, &AsciiSet::EMPTY).to_string();
    (!is_nfc(&plain)).then(|| escape(plain.nfc().collect()))
}

/// A robots.txt with its lines in NFC. `None` if that changes nothing.
fn composed_file(text: &[u8]) -> Option<Vec<u8>> {
    let mut lines: Vec<_> = text
        .split(|byte| b"\r\n".contains(byte))
        .map(Cow::Borrowed)
        .collect();
    if text.len() > robotxt::BYTE_LIMIT {
        // The limit has cut it.
        lines.pop();
    }
    let mut has_changed = false;
    for line in &mut lines {
        if let Some(changed) = str::from_utf8(line).ok().and_then(composed) {
            *line = Cow::Owned(changed.into());
            has_changed = true;
        }
    }
    has_changed.then(|| lines.join(&b'\n'))
}

/// Turns each line into a comment from the place that `start` finds in its lower-case form. No byte
/// moves, so the limit on size falls where it did.
fn comment_out(text: &mut [u8], start: impl Fn(&[u8]) -> Option<usize>) {
    for line in text.split_mut(|byte| b"\r\n".contains(byte)) {
        if let Some(at) = start(&line.to_ascii_lowercase()) {
            line[at] = b'#';
        }
    }
}

/// Owners copy `Timra/1.0` from their logs into a `User-agent` line, where only `Timra` belongs.
fn agent_version(line: &[u8]) -> Option<usize> {
    let (key, value) = str::from_utf8(line).ok()?.split_once(':')?;
    let version = value.trim_start().strip_prefix(AGENT)?;
    (key.trim_end().ends_with("agent") && version.starts_with('/'))
        .then_some(line.len() - version.len())
}

/// The ways in which a rule may spell `url`. It must escape a literal `*` or `$`, and may or may not
/// escape a URL in a query (RFC 9309, sections 2.2.2 and 2.2.3), or what browsers send both ways.
fn spellings(url: &Url) -> Vec<String> {
    let written = &url[Position::BeforePath..Position::AfterQuery];
    let literal = written.replace('*', "%2A").replace('$', "%24");
    let mut spellings = vec![written.to_owned()];
    if let Some((path, query)) = literal.split_once('?') {
        spellings.extend(escaped_and_plain(query, ":/").map(|query| format!("{path}?{query}")));
    }
    spellings.push(literal);
    spellings.dedup();
    let both_ways = spellings.iter().map(|it| escaped_and_plain(it, "[]|^\\"));
    spellings.extend(both_ways.flatten().collect::<Vec<_>>());
    spellings.dedup();
    spellings
}

/// `text` with each of `signs` escaped, and with none of them escaped.
fn escaped_and_plain(text: &str, signs: &str) -> [String; 2] {
    let (mut escaped, mut plain) = (text.to_owned(), text.to_owned());
    for sign in signs.chars().filter(|&sign| text.contains([sign, '%'])) {
        let code = format!("%{:02X}", u32::from(sign));
        escaped = escaped.replace(sign, &code);
        plain = plain.replace(&code, &sign.to_string());
    }
    [escaped, plain]
}

/// What the `X-Robots-Tag` headers of a response ask of Timra.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RobotsTag {
    /// Keep the document out of the index.
    pub noindex: bool,
    /// Follow none of its links.
    pub nofollow: bool,
}

impl RobotsTag {
    /// Directives that take a value, and so look like the name of a crawler.
    const WITH_VALUE: [&str; 4] = [
        "max-snippet",
        "max-image-preview",
        "max-video-preview",
        "unavailable_after",
    ];

    /// Reads the value of each header. `name: ` addresses the rest of a value to one crawler.
    pub fn parse<'a>(values: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tag = Self::default();
        for value in values {
            let mut addressed = true;
            for mut directives in value.to_ascii_lowercase().split(',') {
                if let Some((name, rest)) = directives.split_once(':') {
                    let name = name.trim();
                    // A name with a space is part of a date.
                    if Self::WITH_VALUE.contains(&name) || name.contains(' ') {
                        continue;
                    }
                    addressed = [AGENT, "*", "robots"].contains(&name);
                    directives = rest;
                }
                for directive in directives.split_whitespace().filter(|_| addressed) {
                    tag.noindex |= matches!(directive, "noindex" | "none");
                    tag.nofollow |= matches!(directive, "nofollow" | "none");
                }
            }
        }
        tag
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(rules: &str, path: &str) -> bool {
        let url = Url::parse(&format!("http://a.test{path}")).unwrap();
        RobotsTxt::parse(rules.as_bytes()).allows(&url)
    }

    #[test]
    fn a_crawl_delay_belongs_to_the_agents_above_it_and_ends_no_group() {
        let rules =
            "User-agent: Timra\nCrawl-delay: 2\n\nUser-agent: *\nCrawl-delay: 1\nDisallow: /a";
        assert!(!allows(rules, "/a") && allows(rules, "/b"));
        assert_eq!(RobotsTxt::parse(rules.as_bytes()).delay().as_secs(), 2);
    }

    #[test]
    fn a_rule_counts_only_inside_a_group_and_an_empty_group_allows_all() {
        assert!(allows("Disallow: /a\nUser-agent: *\nDisallow: /b", "/a"));
        assert!(allows("Disallow: /a", "/a"));
        assert!(allows(
            "User-agent: *\nDisallow: /\n\nUser-agent: timra",
            "/a"
        ));
        let rules = "User-agent: timra\nSitemap: http://a.test/s\nUser-agent: b\rDisallow:*.doc$";
        assert!(!allows(rules, "/a/b.doc") && allows(rules, "/a/b.docx"));
    }

    #[test]
    fn no_rule_bans_robots_txt_itself() {
        assert!(allows("User-agent: *\nDisallow: /", "/robots.txt"));
    }

    #[test]
    fn groups_with_and_without_a_version_are_combined() {
        let rules = "User-agent: timra\nDisallow: /a\nUser-Agent : Timra/0.1 (x)\nDisallow: /b";
        assert_eq!(
            ["/a", "/b", "/c"].map(|it| allows(rules, it)),
            [false, false, true]
        );
    }

    #[test]
    fn a_rule_matches_a_url_that_escapes_other_characters() {
        for (pattern, path) in [
            ("/a-%2A.html", "/a-*.html"),
            ("/a-%24", "/a-$"),
            ("/a?to=http://b.test", "/a?to=http%3A%2F%2Fb.test"),
            ("/a?to=http%3A%2F%2Fb.test", "/a?to=http://b.test"),
            ("/a|b", "/a%7Cb"),
            ("/a%7Cb", "/a|b"),
            ("/a%5Bb%5D", "/a[b]"),
            ("/*?size[", "/a?size%5B0%5D=1"),
            ("/a{b}", "/a%7Bb%7D"),
            ("/a?b={c}", "/a?b=%7Bc%7D"),
            ("/a?b=%7Bc%7D", "/a?b={c}"),
            ("/~a", "/%7Ea"),
            ("/tin-tức", "/tin-t%e1%bb%a9c"),
            ("/nội-bộ/", "/no\u{323}\u{302}i-bo\u{323}\u{302}/a"),
            ("/no\u{323}\u{302}i/", "/nội/a"),
            ("/nô\u{323}i/", "/no\u{323}\u{302}i/a"),
            ("/cafe%CC%81%2Fa$", "/caf%C3%A9%2Fa"),
            ("/cafe", "/cafe\u{301}"),
        ] {
            let (banned, excepted) = (
                format!("User-agent: *\nDisallow: {pattern}"),
                format!("User-agent: *\nDisallow: /\nAllow: {pattern}"),
            );
            assert!(
                !allows(&banned, path) && allows(&excepted, path),
                "{pattern}"
            );
            assert!(allows(&banned, "/a-b.html"), "{pattern}");
        }
    }

    #[test]
    fn a_decomposed_rule_is_no_longer_than_its_composed_form() {
        let rules = "User-agent: *\nDisallow: /e\u{301}e\u{301}/\nAllow: /éé/a";
        for folder in ["/éé", "/e\u{301}e\u{301}"] {
            assert!(allows(rules, &format!("{folder}/a")), "{folder}");
            assert!(!allows(rules, &format!("{folder}/b")), "{folder}");
        }
    }

    #[test]
    fn tags_apply_unless_they_address_another_crawler() {
        for (values, noindex, nofollow) in [
            (&["NoIndex"][..], true, false),
            (&["none"], true, true),
            (&["otherbot: noindex, nofollow"], false, false),
            (&["otherbot: noindex", "nofollow"], false, true),
            (&["otherbot: nofollow, Timra: noindex"], true, false),
            (&["max-image-preview: none, nofollow"], false, true),
            (
                &["unavailable_after: Fri, 25 Jun 2100 15:00:00 GMT, noindex"],
                true,
                false,
            ),
        ] {
            let tag = RobotsTag::parse(values.iter().copied());
            assert_eq!(tag, RobotsTag { noindex, nofollow }, "{values:?}");
        }
    }
}
