//! Redirects that set a cookie, and may lead back to where they began.
//!
//! The frontier asks for each URL once, so it would take a way back for a loop. A link therefore
//! follows such redirects itself, as a detour. If they end elsewhere, it is a redirect to that
//! place, which is given the cookies for its own request.

use foldhash::HashMap;
use reqwest::header::HeaderMap;
use url::Url;

use crate::frontier::Link;
use crate::net::{Cookies, Reply};

/// The cookies of the chains that are under way, by the URL of the link that holds them.
#[derive(Default)]
pub(super) struct Detours(HashMap<Url, Cookies>);

impl Detours {
    pub fn add_cookies(&self, link: &Link, headers: &mut HeaderMap) {
        if let Some(cookies) = self.0.get(&link.url) {
            cookies.add_to(link.target(), headers);
        }
    }

    /// Takes the link's cookies, with those that a redirect adds. `None` if there are none.
    pub fn take(&mut self, link: &Link, reply: &Reply) -> Option<Cookies> {
        let held = self.0.remove(&link.url);
        if !reply.status.is_redirection() {
            return held;
        }
        let mut cookies = held.unwrap_or_default();
        cookies.take_from(link.target(), &reply.headers);
        (!cookies.is_empty()).then_some(cookies)
    }

    /// Keeps `cookies` for the next request of the link at `url`.
    pub fn pass(&mut self, url: &Url, cookies: Option<Cookies>) {
        if let Some((url, cookies)) = timra_address::normalize(url.clone()).zip(cookies) {
            self.0.insert(url, cookies);
        }
    }
}
