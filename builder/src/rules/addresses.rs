//! From the URL that a page was read at to the URL that visitors are given.

use std::collections::BTreeSet;

use timra_address::{Credentials, is_loopback, site_of, split_origin};

use crate::config::{Config, LOCAL_DOMAIN, Location, SourceConfig};
use crate::intake::{Candidate, Provenance};
use crate::notes::Notes;

/// Makes URLs public.
pub struct Addresses {
    sources: Vec<SourceConfig>,
    credentials: Credentials,
    /// The origin of a preview server, which public URLs go without.
    preview: Option<String>,
}

impl Addresses {
    pub fn new(pages: &[Candidate], config: &Config, notes: &Notes) -> Self {
        let mut addresses = Self {
            sources: config.sources.clone(),
            credentials: config.credentials(),
            preview: None,
        };
        let pages = pages.iter().map(|page| (page.from, &*page.url));
        let starts = config.active_sources();
        let starts = starts.filter_map(|it| Some((it.into(), it.first_url()?.as_str())));
        let mut origins = addresses.loopback_origins(pages);
        if origins.is_empty() {
            origins = addresses.loopback_origins(starts);
        }
        match origins.as_slice() {
            [] => {}
            [preview] => addresses.preview = Some((*preview).to_owned()),
            [first, ..] => notes.warn(format!(
                "results link to {first}, which visitors cannot reach; set that source's `public_url`"
            )),
        }
        addresses
    }

    /// Those that no `public_url` replaces.
    fn loopback_origins<'a>(
        &self,
        urls: impl Iterator<Item = (Provenance, &'a str)>,
    ) -> Vec<&'a str> {
        let mut origins = BTreeSet::new();
        for (from, url) in urls {
            let source = &self.sources[from.id()];
            if source.is_served() && moved(url, source, from).is_none() {
                origins.insert(split_origin(url).0);
            }
        }
        origins.into_iter().filter(|it| is_loopback(it)).collect()
    }

    /// The URL that visitors are given for the one that was read.
    pub fn public(&self, from: Provenance, url: &str) -> String {
        let url = self.credentials.strip(url);
        let (origin, path) = split_origin(&url);
        let is_preview = self.preview.as_deref() == Some(origin);
        let moved = moved(&url, &self.sources[from.id()], from);
        moved.unwrap_or_else(|| if is_preview { path } else { &url }.to_owned())
    }

    /// Whether URLs that lost their origin count from the root of the host, as a preview server's
    /// do when it serves the site under a path.
    pub fn count_from_host_root(&self) -> bool {
        let mut active = self.sources.iter().filter(|source| !source.disabled);
        let is_preview_under_path = |source: &SourceConfig| {
            let origin = source.first_url().map(|url| split_origin(url.as_str()).0);
            origin == self.preview.as_deref() && !start_folder(source).is_empty()
        };
        // The pages of a folder count from wherever the site is.
        active.clone().any(is_preview_under_path) && active.all(|it| it.location() == Location::Web)
    }

    pub fn credentials(&self) -> &Credentials {
        &self.credentials
    }
}

/// Where the source's settings put `url`, if they move it.
///
/// A `public_url` with no path replaces the origin. One with a path stands for the start URL's
/// folder. Other sites, reached by following links, keep their addresses.
fn moved(url: &str, source: &SourceConfig, from: Provenance) -> Option<String> {
    let (origin, path) = split_origin(url);
    let is_local = origin.ends_with(LOCAL_DOMAIN);
    let Some(public) = &source.public_url else {
        return is_local.then(|| path.to_owned());
    };
    let is_own = is_local
        || (source.warc.is_some() && !from.is_foreign)
        || (source.starts()).any(|start| site_of(start.as_str()) == site_of(url));
    if !is_own {
        return None;
    }
    let (public_origin, public_path) = split_origin(public.0.trim_end_matches('/'));
    let under_start = (path.strip_prefix(&start_folder(source)))
        .filter(|rest| rest.is_empty() || rest.starts_with(['/', '?']));
    Some(match under_start {
        Some(rest) if !public_path.is_empty() => format!("{public_origin}{public_path}{rest}"),
        _ => format!("{public_origin}{path}"),
    })
}

/// The folder of the source's first start URL, with no final slash.
fn start_folder(source: &SourceConfig) -> String {
    let folder = source
        .urls
        .first()
        .map(|url| timra_crawler::start_folder(&url.0));
    folder.unwrap_or_default().trim_end_matches('/').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn public_url_replaces_the_origin_or_the_start_folder() {
        let stage = "http://stage.test";
        for (start, public, path, expected) in [
            ("/", "https://a.test/p", "/x?y=1", "https://a.test/p/x?y=1"),
            (
                "/docs/",
                "https://a.test",
                "/docs/x",
                "https://a.test/docs/x",
            ),
            (
                "/docs",
                "https://a.test/v2/",
                "/docs/x",
                "https://a.test/v2/x",
            ),
            ("/docs/a.html", "/v2", "/docs/", "/v2/"),
            (
                "/docs/",
                "https://a.test/v2/",
                "/docs2",
                "https://a.test/docs2",
            ),
        ] {
            let mut source = SourceConfig::from_argument(&format!("{stage}{start}")).unwrap();
            source.public_url = Some(public.parse().unwrap());
            for origin in [stage, "https://www.stage.test"] {
                let public = moved(&format!("{origin}{path}"), &source, (&source).into());
                assert_eq!(public.as_deref(), Some(expected));
            }
            assert_eq!(
                moved("http://other.test/docs/x", &source, (&source).into()),
                None
            );
        }
    }
}
