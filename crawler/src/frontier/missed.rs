//! Links that are out of a site's scope, though they seem to be part of the site.

use url::Url;

use super::admission::is_media;
use crate::scope::Scopes;

/// An example of each kind. It is the last in URL order, and so the same on every run.
#[derive(Clone, Default)]
pub(crate) struct Missed {
    pub own_host: Option<Url>,
    pub own_domain: Option<Url>,
}

impl Missed {
    pub(super) fn note(&mut self, scopes: &Scopes, site: usize, url: Url) {
        let example = match url {
            _ if is_media(&url) => return,
            _ if scopes.shares_host(site, &url) => &mut self.own_host,
            _ if scopes.shares_domain(site, &url) => &mut self.own_domain,
            _ => return,
        };
        *example = example.take().max(Some(url));
    }
}
