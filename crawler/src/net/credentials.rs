//! A site's secret headers, and the only origins that may see them.

use memchr::memmem;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use url::{Origin, Url};

use crate::error::Error;
use crate::settings::{Header, Site};

/// A shorter word, such as `Bearer` or `staging`, may well stand in a page by chance.
const SHORTEST_SECRET: usize = 12;

/// Pages rightly repeat what these say.
const PUBLIC_HEADERS: [&str; 7] = [
    "accept",
    "accept-language",
    "from",
    "host",
    "origin",
    "referer",
    "x-forwarded-host",
];

pub(crate) struct Credentials {
    /// Whether the query of a start URL holds one, which makes the site's pages private too.
    pub are_in_url: bool,
    origins: Vec<Origin>,
    headers: HeaderMap,
    secrets: Vec<String>,
}

impl Credentials {
    pub fn new(site: &Site) -> Result<Self, Error> {
        let refuse = |problem: String| Error::Setting {
            site: site.name.clone(),
            problem,
        };
        if !site.headers.is_empty() && !site.publish_private_pages {
            return Err(refuse(
                "it sends headers, so its pages may be private, and anyone can read a search \
                 index. To publish their text all the same, set publish_private_pages = true"
                    .into(),
            ));
        }
        let mut headers = HeaderMap::new();
        for header in &site.headers {
            let name = HeaderName::try_from(&header.name)
                .map_err(|_| refuse(format!("{:?} is not the name of a header", header.name)))?;
            let mut value = HeaderValue::try_from(header.value.trim()).map_err(|_| {
                refuse(format!(
                    "the value of the header {name} holds a line break or a control character"
                ))
            })?;
            value.set_sensitive(true);
            headers.append(name, value);
        }
        let secrets = site.headers.iter().flat_map(secrets);
        Ok(Self {
            are_in_url: !timra_address::Credentials::from_iter(site.seeds()).is_empty(),
            origins: site.seeds().map(Url::origin).collect(),
            headers,
            secrets: secrets.map(str::to_owned).collect(),
        })
    }

    pub fn apply_to(&self, url: &Url) -> bool {
        !self.headers.is_empty() && self.origins.contains(&url.origin())
    }

    /// The headers to send with a request for `url`.
    pub fn headers(&self, url: &Url) -> HeaderMap {
        if self.apply_to(url) {
            self.headers.clone()
        } else {
            HeaderMap::new()
        }
    }

    /// Whether a server has repeated a secret in `bytes`, as debug pages do.
    pub fn appear_in(&self, bytes: &[u8]) -> bool {
        let mut secrets = self.secrets.iter();
        secrets.any(|secret| memmem::find(bytes, secret.as_bytes()).is_some())
    }
}

/// The words of a header that no page may repeat. A cookie's name is not one of them.
fn secrets(header: &Header) -> impl Iterator<Item = &str> {
    let name = header.name.to_ascii_lowercase();
    let (is_public, is_cookie) = (PUBLIC_HEADERS.contains(&name.as_str()), name == "cookie");
    let words = header
        .value
        .trim()
        .split([' ', ';'])
        .filter(move |_| !is_public);
    words
        .map(move |word| {
            word.split_once('=')
                .filter(|_| is_cookie)
                .map_or(word, |(_, value)| value)
        })
        .filter(|word| word.len() >= SHORTEST_SECRET)
}
