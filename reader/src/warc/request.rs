//! An HTTP request as an archive holds it. The values of its secrets are not kept.

use url::Url;

use super::header::Header;

/// How the archiver asked for an address.
#[derive(Debug)]
pub struct Request {
    /// An http(s) address.
    pub url: Url,
    /// When it was sent, in UTC and ISO 8601.
    pub date: String,
    /// Whether it names a method other than GET.
    pub is_other_method: bool,
    /// Whether it has `Authorization`, or a login in its address. `Proxy-Authorization` is for the
    /// proxy, and opens nothing on the site.
    pub is_authorized: bool,
    /// The names of the cookies that it sends.
    pub cookies: Vec<String>,
    /// The `Referer` header.
    pub referrer: Option<Url>,
    /// Whether a browser says that it is for a part of a page, such as a frame.
    pub is_embedded: bool,
}

impl Request {
    pub(super) fn new(url: Url, date: String, has_login: bool, header: &Header) -> Self {
        let method = header.first_line.split_whitespace().next();
        let cookies = header.all("cookie").flat_map(|list| list.split(';'));
        let cookies = cookies.filter_map(|cookie| cookie.split_once('='));
        Self {
            url,
            date,
            is_other_method: method.is_some_and(|it| !it.eq_ignore_ascii_case("GET")),
            is_authorized: has_login || header.all("authorization").any(|it| !it.is_empty()),
            cookies: cookies.map(|(name, _)| name.trim().to_owned()).collect(),
            referrer: header.get("referer").and_then(|it| it.parse().ok()),
            is_embedded: (header.get("sec-fetch-dest")).is_some_and(|it| it != "document"),
        }
    }
}
