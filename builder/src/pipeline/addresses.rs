//! From the URL that a page was read at to the URL that visitors are given.

use std::collections::BTreeSet;

use url::{Host, Url};

use super::corpus::Spooled;
use crate::config::{Config, LOCAL_DOMAIN, Location, SourceConfig, split_origin};
use crate::report::Notes;

/// Gives every page its public URL. Returns whether those that lost their origin count from the
/// root of the host, as a preview server's do when it serves the site under a path.
pub fn make_public(pages: &mut [Spooled], config: &Config, notes: &Notes) -> bool {
    let source_of = |page: &Spooled| &config.sources[page.source as usize];
    let mut crawled_origins = BTreeSet::new();
    for page in pages.iter_mut() {
        let source = source_of(page);
        let origin = split_origin(&page.url).0;
        if let Some(public) = rewritten(&page.url, source) {
            page.url = public.into();
        } else if source.records.is_none() && !crawled_origins.contains(origin) {
            crawled_origins.insert(origin.to_owned());
        }
    }

    crawled_origins.retain(|origin| is_loopback(origin));
    let Some(preview) = crawled_origins.first() else {
        return false;
    };
    if crawled_origins.len() > 1 {
        notes.warn(format!(
            "results link to {preview}, which visitors cannot reach; set that source's `public_url`"
        ));
        return false;
    }
    for page in pages {
        let (origin, path) = split_origin(&page.url);
        if origin == preview {
            page.url = path.into();
        }
    }
    let is_preview_under_path = |source: &SourceConfig| {
        let start = source.first_url().map_or("", Url::as_str);
        split_origin(start).0 == preview && !start_folder(source).is_empty()
    };
    // The pages of a folder count from wherever the site is.
    config.active_sources().any(is_preview_under_path)
        && config
            .active_sources()
            .all(|source| source.location() == Location::Web)
}

/// How to name a page in a message: by its path, when its origin is made up.
pub fn without_local_origin(url: &str) -> &str {
    match split_origin(url) {
        (origin, path) if origin.ends_with(LOCAL_DOMAIN) => path,
        _ => url,
    }
}

/// The public form of `url`, where it differs.
///
/// A `public_url` with no path replaces the origin. One with a path stands for the start URL's
/// folder. Other sites, reached by following links, keep their addresses.
fn rewritten(url: &str, source: &SourceConfig) -> Option<String> {
    let (origin, path) = split_origin(url);
    let is_local = origin.ends_with(LOCAL_DOMAIN);
    let Some(public) = &source.public_url else {
        return is_local.then(|| path.to_owned());
    };
    let mut starts = source.urls.iter().chain(&source.sitemaps);
    let is_own = is_local
        || source.warc.is_some()
        || starts.any(|start| site_of(start.0.as_str()) == site_of(url));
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

/// The host and port of `url` without `www.`, which a site's twins share. Empty for a bare path.
pub fn site_of(url: &str) -> &str {
    let host = split_origin(url).0.rsplit('/').next().unwrap_or_default();
    host.strip_prefix("www.").unwrap_or(host)
}

/// The folder of the source's first start URL, with no final slash.
fn start_folder(source: &SourceConfig) -> String {
    let folder = source
        .urls
        .first()
        .map(|url| timra_crawler::start_folder(&url.0));
    folder.unwrap_or_default().trim_end_matches('/').to_owned()
}

fn is_loopback(origin: &str) -> bool {
    Url::parse(origin).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    })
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
                let public = rewritten(&format!("{origin}{path}"), &source);
                assert_eq!(public.as_deref(), Some(expected));
            }
            assert_eq!(rewritten("http://other.test/docs/x", &source), None);
        }
    }
}
