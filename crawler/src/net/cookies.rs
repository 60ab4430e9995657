//! The cookies of one chain of redirects.

use cookie_store::{CookieStore, RawCookie};
use reqwest::header::{self, HeaderMap, HeaderValue};
use url::Url;

/// Kept in memory, and dropped with its chain.
#[derive(Default)]
pub(crate) struct Cookies {
    store: CookieStore,
    /// The last URL that set one.
    site: Option<Url>,
}

impl Cookies {
    /// Takes those that the answer from `url` sets.
    pub fn take_from(&mut self, url: &Url, headers: &HeaderMap) {
        let lines = headers.get_all(header::SET_COOKIE).iter();
        let texts = lines.filter_map(|line| String::from_utf8(line.as_bytes().to_vec()).ok());
        for cookie in texts.filter_map(|text| RawCookie::parse(text).ok()) {
            if !self.is_for(url) {
                self.store.clear();
            }
            self.site = Some(url.clone());
            // A browser also passes over one that has expired, or names another domain.
            let _ = self.store.insert_raw(&cookie, url);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.store.iter_unexpired().next().is_none()
    }

    /// Stricter than a browser, so that no `Domain` reaches another site, not even a public suffix.
    fn is_for(&self, url: &Url) -> bool {
        (self.site.as_ref()).is_some_and(|site| crate::scope::are_twins(site, url))
    }

    /// Adds those for `url` to a request, after any that the owner's `headers` give.
    pub fn add_to(&self, url: &Url, headers: &mut HeaderMap) {
        let values = self.store.get_request_values(url);
        let values = values.filter(|_| self.is_for(url));
        let ours = values.map(|(name, value)| format!("{name}={value}").into_bytes());
        let given = headers.get_all(header::COOKIE).iter();
        let all: Vec<_> = given.map(|it| it.as_bytes().to_vec()).chain(ours).collect();
        if let (false, Ok(mut line)) = (
            all.is_empty(),
            HeaderValue::from_bytes(&all.join(b"; ".as_slice())),
        ) {
            line.set_sensitive(true);
            headers.insert(header::COOKIE, line);
        }
    }
}
