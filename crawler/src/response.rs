//! What is kept of a server's answer, and when to ask again.

use std::time::{Duration, SystemTime};

use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};

use crate::robots::RobotsTag;

/// How far into a page browsers look for its charset.
const PRESCAN_BYTES: usize = 1024;
const DAY: i64 = 24 * 3600;
/// The longest that an adaptive crawl goes without asking about a page.
const LONGEST_REST: i64 = 30 * DAY;

/// A document or a redirect, as last confirmed by its server. Times are Unix seconds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Response {
    /// Whether it came in the run that is still open.
    pub pending: bool,
    pub status: u16,
    /// Where a redirect leads.
    pub location: Option<String>,
    pub content_type: Option<String>,
    /// The `X-Robots-Tag` values, one a line.
    pub robots_tag: Option<String>,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    /// Whether it was fetched with a site's headers, or from a start URL that holds a credential.
    pub private: bool,
    /// The body's row. A redirect has none.
    pub document: Option<i64>,
    pub first_at: i64,
    pub checked_at: i64,
    pub changed_at: i64,
    pub changes: u32,
}

impl Response {
    /// Takes in the headers of a newer answer. Those that it lacks stay, as RFC 9111 says of a 304.
    pub fn update(&mut self, headers: &HeaderMap) {
        let tags = headers.get_all("x-robots-tag").iter().map(lossy);
        let tags = tags.reduce(|all, tag| format!("{all}\n{tag}"));
        self.robots_tag = tags.or(self.robots_tag.take());
        // A validator is sent back as it came, so one that is not text is of no use.
        let validator = |name| Some(headers.get(name)?.to_str().ok()?.to_owned());
        self.etag = validator(header::ETAG).or(self.etag.take());
        // A date that is not a second or more before the answer's own would hide a later change
        // (RFC 9110, section 8.8.2.2).
        let is_past = |text: &String| date(text).is_some_and(|it| it < sent_at(headers));
        let modified = validator(header::LAST_MODIFIED).filter(is_past);
        self.last_modified = modified.or(self.last_modified.take());
    }

    /// Text that is not UTF-8, and names no other charset, may be mended by its `Content-Type`
    /// alone. A 304 would hide that.
    pub fn forget_validators_if_garbled(&mut self, body: &[u8]) {
        let Some(content_type) = self
            .content_type
            .as_ref()
            .filter(|it| it.starts_with("text/"))
        else {
            return;
        };
        let names_other_charset = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
            text.contains("charset") && !text.contains("utf-8")
        };
        let head = &body[..body.len().min(PRESCAN_BYTES)];
        if str::from_utf8(body).is_err()
            && !names_other_charset(content_type.as_bytes())
            && !names_other_charset(head)
        {
            (self.etag, self.last_modified) = (None, None);
        }
    }

    /// Whether a 304 with these headers speaks of this version (RFC 9111, section 4.3.4). A server
    /// that only compares dates also answers 304 after its site was rolled back to older files.
    pub fn is_confirmed_by(&self, headers: &HeaderMap) -> bool {
        if let Some((ours, theirs)) = self.etag.as_ref().zip(header_text(headers, header::ETAG)) {
            return bare_tag(ours) == bare_tag(&theirs);
        }
        let theirs = header_text(headers, header::LAST_MODIFIED);
        let dates = self.last_modified.as_ref().zip(theirs);
        dates.is_none_or(|(ours, theirs)| date(ours) == date(&theirs))
    }

    /// What its `X-Robots-Tag` headers ask.
    pub fn directives(&self) -> RobotsTag {
        RobotsTag::parse(self.robots_tag.iter().flat_map(|tags| tags.lines()))
    }

    /// The headers that make a request conditional.
    pub fn conditions(&self) -> HeaderMap {
        // A 304 cannot say that an `X-Robots-Tag` was taken away.
        if self.robots_tag.is_some() || self.document.is_none() {
            return HeaderMap::new();
        }
        let validators = [
            (header::IF_NONE_MATCH, &self.etag),
            (header::IF_MODIFIED_SINCE, &self.last_modified),
        ];
        let present = validators
            .into_iter()
            .filter_map(|(name, value)| Some((name, HeaderValue::from_str(value.as_ref()?).ok()?)));
        present.collect()
    }

    /// Whether an adaptive crawl should ask about it, given its `lastmod` in a sitemap.
    ///
    /// A page rests for half its mean time between changes, or for half the time since its last
    /// change if that is less.
    pub fn is_due(&self, now: i64, listed_change: Option<i64>) -> bool {
        if listed_change.is_some_and(|change| change >= self.checked_at) || now < self.checked_at {
            return true;
        }
        let quiet = match listed_change {
            Some(change) if self.changes == 0 => self.checked_at - change,
            _ => {
                let mean = (self.checked_at - self.first_at) / i64::from(self.changes.max(1));
                mean.min(self.checked_at - self.changed_at)
            }
        };
        now - self.checked_at >= (quiet / 2).min(LONGEST_REST)
    }
}

/// Servers that compress make a tag weak or add to it, and do neither in a 304.
fn bare_tag(tag: &str) -> &str {
    let opaque = tag.trim_start_matches("W/").trim_matches('"');
    opaque.trim_end_matches("-gzip")
}

/// Reads the three forms of an HTTP date, and a mail date, which some servers send in their place
/// (RFC 9110, section 5.6.7).
pub(crate) fn date(text: &str) -> Option<SystemTime> {
    httpdate::parse_http_date(text).ok().or_else(|| {
        let seconds = DateTimeParser::new()
            .parse_timestamp(text)
            .ok()?
            .as_second();
        Some(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.try_into().ok()?))
    })
}

/// Of several, the last counts, as in browsers (RFC 9110, section 8.3). The parameters of any
/// `Content-Disposition` follow, since a download script may tell the type only by the file's name.
pub(crate) fn content_type(headers: &HeaderMap) -> Option<String> {
    let lines = headers.get_all(header::CONTENT_TYPE);
    let stated = lines.iter().next_back().map(lossy);
    match header_text(headers, header::CONTENT_DISPOSITION) {
        Some(disposition) => Some(format!("{}; {disposition}", stated.unwrap_or_default())),
        None => stated,
    }
}

/// When an answer was sent, by its server's clock if it tells.
pub(crate) fn sent_at(headers: &HeaderMap) -> SystemTime {
    let stated = header_text(headers, header::DATE).and_then(|text| date(&text));
    stated.unwrap_or_else(SystemTime::now)
}

pub(crate) fn header_text(headers: &HeaderMap, name: HeaderName) -> Option<String> {
    headers.get(name).map(lossy)
}

fn lossy(value: &HeaderValue) -> String {
    String::from_utf8_lossy(value.as_bytes()).into_owned()
}

pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The nights of a year on which a page that changes every `period` days is checked.
    fn checks(period: i64) -> Vec<i64> {
        let mut page = Response::default();
        let mut is_checked = |night: &i64| {
            let now = night * DAY;
            let due = page.is_due(now, None);
            if due && night / period != page.checked_at / DAY / period {
                page.changes += 1;
                page.changed_at = now;
            }
            if due {
                page.checked_at = now;
            }
            due
        };
        (1..=365).filter(|night| is_checked(night)).collect()
    }

    #[test]
    fn every_form_of_a_date_is_read() {
        let moment = SystemTime::UNIX_EPOCH + Duration::from_secs(784_111_777);
        for text in [
            "Sun, 06 Nov 1994 08:49:37 GMT",
            "Sunday, 06-Nov-94 08:49:37 GMT",
            "Sun Nov  6 08:49:37 1994",
            "Sun, 6 Nov 1994 15:49:37 +0700",
        ] {
            assert_eq!(date(text), Some(moment), "{text}");
        }
    }

    #[test]
    fn pages_that_change_often_are_checked_often() {
        let (daily, monthly, never) = (checks(1), checks(30), checks(1000));
        assert_eq!(daily.len(), 365);
        assert!(never.len() < 25 && never.len() < monthly.len() && monthly.len() < 150);
        assert!(never.windows(2).all(|pair| pair[1] - pair[0] <= 30));
    }
}
