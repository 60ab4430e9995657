//! A site's secret headers, and the only origins that may see them.

use memchr::memmem;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use url::{Origin, Url};

use crate::{Error, Site};

/// A shorter word, such as `Bearer` or `staging`, may well stand in a page by chance.
const SHORTEST_SECRET: usize = 12;

pub(crate) struct Credentials {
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
        let values = site.headers.iter().map(|header| &header.value);
        let words = values.flat_map(|value| value.trim().split([' ', ';', '=']));
        let secrets = words.filter(|word| word.len() >= SHORTEST_SECRET);
        Ok(Self {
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
