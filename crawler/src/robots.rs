//! What a site's owner tells crawlers, in robots.txt (RFC 9309) and in `X-Robots-Tag`.

use std::time::Duration;

use url::Url;

/// The product token that robots.txt groups and `X-Robots-Tag` values address us by.
pub(crate) const AGENT: &str = "timra";

/// The rules of one robots.txt that apply to Timra.
#[derive(Clone, Debug)]
pub struct RobotsTxt(robotxt::Robots);

impl RobotsTxt {
    /// Reads the first 500 KiB of a robots.txt. An empty one allows all.
    pub fn parse(bytes: &[u8]) -> Self {
        let rules = robotxt::Robots::parse(bytes, AGENT);
        match versioned_agent(bytes) {
            Some(name) if rules.user_agent() != AGENT => Self(robotxt::Robots::parse(bytes, &name)),
            _ => Self(rules),
        }
    }

    /// Whether the path and query of `url` may be fetched.
    pub fn allows(&self, url: &Url) -> bool {
        self.0.is_url_allowed(url)
    }

    /// The `Crawl-delay`, or zero.
    pub fn delay(&self) -> Duration {
        self.0.crawl_delay().unwrap_or_default()
    }

    /// The sitemaps that it names.
    pub fn sitemaps(&self) -> &[Url] {
        self.0.sitemaps()
    }
}

/// Owners copy `Timra/1.0` from their logs into a `User-agent` line, where only `Timra` belongs.
fn versioned_agent(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    text.split(['\r', '\n']).find_map(|line| {
        let name = line.split('#').next()?.split_once("user-agent:")?.1.trim();
        let is_ours = name.strip_prefix(AGENT)?.starts_with('/');
        is_ours.then(|| name.to_owned())
    })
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
