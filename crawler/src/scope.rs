//! Which site a URL belongs to.

use timra_address::split_path;
use url::{Position, Url};

use crate::settings::{Scope, Site};

/// The parts of the web that the sites cover.
pub(crate) struct Scopes {
    roots: Vec<Root>,
    /// Pairs of a public prefix and the crawled prefix that stands for it.
    mirrors: Vec<(String, String)>,
}

/// One start URL's reach. On their default ports, http and https count as one place.
#[derive(Clone, PartialEq)]
struct Root {
    site: usize,
    host: String,
    port: Option<u16>,
    subdomains: bool,
    /// Ends with a slash.
    folder: String,
}

impl Root {
    fn new(site: usize, scope: Scope, url: &Url, folder: String) -> Self {
        let host = url.host_str().unwrap_or_default();
        let subdomains = scope == Scope::Domain;
        Self {
            site,
            host: if subdomains { bare(host) } else { host }.to_owned(),
            port: url.port(),
            subdomains,
            folder: if scope == Scope::Path {
                folder
            } else {
                "/".into()
            },
        }
    }

    fn covers_host(&self, url: &Url) -> bool {
        let before = url
            .host_str()
            .and_then(|host| host.strip_suffix(&self.host));
        url.port() == self.port
            && before.is_some_and(|it| it.is_empty() || (self.subdomains && it.ends_with('.')))
    }

    fn covers(&self, url: &Url) -> bool {
        let path = url.path();
        self.covers_host(url)
            && (path.starts_with(&self.folder) || self.folder.strip_suffix('/') == Some(path))
    }
}

impl Scopes {
    pub fn new(sites: &[Site]) -> Self {
        let mut scopes = Self {
            roots: Vec::new(),
            mirrors: Vec::new(),
        };
        for (number, site) in sites.iter().enumerate() {
            let first_root = scopes.roots.len();
            let starts = site
                .start_urls
                .iter()
                .cloned()
                .filter_map(timra_address::normalize);
            for url in starts {
                let root = Root::new(number, site.scope, &url, start_folder(&url));
                scopes.roots.push(root);
            }
            if scopes.roots.len() == first_root {
                let whole_host = |url| Root::new(number, site.scope, url, "/".into());
                scopes.roots.extend(site.sitemaps.iter().map(whole_host));
            }
            scopes.mirrors.extend(mirror(site));
        }
        scopes.sort();
        scopes
    }

    /// Narrow roots come first, so that a section's own source wins over the whole site's.
    fn sort(&mut self) {
        self.roots
            .sort_by_key(|root| (root.subdomains, usize::MAX - root.folder.len(), root.site));
    }

    /// The sites that cover `url`, the closest first.
    pub fn sites(&self, url: &Url) -> impl Iterator<Item = usize> {
        let roots = self.roots.iter().filter(|root| root.covers(url));
        roots.map(|root| root.site)
    }

    /// Whether `url` is on one of the site's hosts, in its scope or not.
    pub fn shares_host(&self, site: usize, url: &Url) -> bool {
        let mut roots = self.roots.iter().filter(|root| root.site == site);
        roots.any(|root| root.covers_host(url))
    }

    /// Whether `scope = "domain"` would cover `url`.
    pub fn shares_domain(&self, site: usize, url: &Url) -> bool {
        let mut roots = self.roots.iter().filter(|root| root.site == site);
        roots.any(|root| {
            let before = url
                .host_str()
                .and_then(|it| it.strip_suffix(bare(&root.host)));
            url.port() == root.port && before.is_some_and(|it| it.is_empty() || it.ends_with('.'))
        })
    }

    /// Turns a link to the published site into one to the preview or staging copy being crawled.
    pub fn localize(&self, url: Url) -> Url {
        let local = self.mirrors.iter().find_map(|(public, crawled)| {
            let rest = url.as_str().strip_prefix(public)?;
            Url::parse(&format!("{crawled}{rest}")).ok()
        });
        match local {
            Some(local) if self.sites(&url).next().is_none() => local,
            _ => url,
        }
    }

    /// Lets a site follow its start URL or sitemap to where it moved, on the same host or its twin.
    pub fn follow_start(
        &mut self,
        site: usize,
        scope: Scope,
        from: &Url,
        to: &Url,
        is_sitemap: bool,
    ) {
        if self.sites(to).any(|other| other == site) {
            return;
        }
        let old = self
            .roots
            .iter()
            .filter(|it| it.site == site && it.covers_host(from));
        let mut moved: Vec<Root> = old
            .map(|old| Root::new(site, scope, to, old.folder.clone()))
            .collect();
        if !is_sitemap && !moved.iter().any(|root| root.covers(to)) {
            moved.push(Root::new(site, scope, to, start_folder(to)));
        }
        moved.retain(|root| !self.roots.contains(root));
        self.roots.extend(moved);
        self.sort();
    }
}

/// A site's public prefix, and the crawled one that stands for it. A public URL with no path
/// stands for the origin, and one with a path for the first URL's folder.
fn mirror(site: &Site) -> Option<(String, String)> {
    let (public, first) = (site.public_url.as_ref()?, site.seeds().next()?);
    let folder = match public.path() {
        "/" => "/".to_owned(),
        _ => start_folder(first),
    };
    Some((
        format!("{}/", public.as_str().trim_end_matches('/')),
        format!("{}{folder}", &first[..Position::BeforePath]),
    ))
}

/// Whether `url` is in the scope that the site's settings give it.
pub fn covers(site: &Site, url: &Url) -> bool {
    let scopes = Scopes::new(std::slice::from_ref(site));
    scopes.sites(url).next().is_some()
}

/// Whether two URLs are on one site, give or take `www.` and a move to https.
pub(crate) fn are_twins(from: &Url, to: &Url) -> bool {
    let to_https = from.scheme() == "http" && to.scheme() == "https";
    from.host_str().map(bare) == to.host_str().map(bare) && (from.port() == to.port() || to_https)
}

fn bare(host: &str) -> &str {
    host.strip_prefix("www.").unwrap_or(host)
}

/// The path of a start URL's folder, with its last slash. `/docs/a.html` is in `/docs/`, but
/// `/docs` and `/v1.2` are folders themselves.
pub fn start_folder(url: &Url) -> String {
    let (folder, name) = split_path(url.path());
    let is_file = name.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() > 1 && ending.starts_with(|first: char| first.is_ascii_alphabetic())
    });
    if name.is_empty() || is_file {
        folder.to_owned()
    } else {
        format!("{folder}{name}/")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        Url::parse(text).unwrap()
    }

    fn scopes(start: &str, scope: Scope) -> Scopes {
        Scopes::new(&[Site {
            start_urls: vec![url(start)],
            scope,
            ..Site::default()
        }])
    }

    #[test]
    fn scopes_end_at_folder_and_label_boundaries() {
        use Scope::*;
        for (start, scope, link, inside) in [
            ("https://a.test/docs", Path, "https://a.test/docs/x", true),
            ("https://a.test/docs", Path, "https://a.test/docs2", false),
            ("https://a.test/docs/", Path, "http://a.test/docs", true),
            ("https://a.test/d/i.html", Path, "https://a.test/d/x", true),
            ("https://a.test/v1.2", Path, "https://a.test/v1.1/", false),
            ("https://a.test/d/", Host, "https://a.test/x", true),
            ("https://a.test/", Host, "https://a.test:8443/", false),
            ("https://a.test/", Host, "https://b.a.test/", false),
            ("https://www.a.test/", Domain, "https://b.a.test/", true),
            ("https://a.test/", Domain, "https://ba.test/", false),
        ] {
            let covered = scopes(start, scope).sites(&url(link)).count() > 0;
            assert_eq!(covered, inside, "{link} from {start}");
        }
    }

    #[test]
    fn a_start_url_is_followed_to_its_twin_only() {
        let start = url("http://a.test/docs/");
        for (to, link, inside) in [
            (
                "https://www.a.test/docs/en/",
                "https://www.a.test/docs/vi/",
                true,
            ),
            (
                "https://www.a.test/docs/en/",
                "https://www.a.test/blog/",
                false,
            ),
            (
                "https://a.test:8443/docs/",
                "https://a.test:8443/docs/x",
                true,
            ),
            ("http://a.test/v2/", "http://a.test/v2/x", true),
            ("http://b.test/docs/", "http://b.test/docs/", false),
        ] {
            let mut scopes = scopes(start.as_str(), Scope::Path);
            if are_twins(&start, &url(to)) {
                scopes.follow_start(0, Scope::Path, &start, &url(to), false);
            }
            assert_eq!(scopes.sites(&url(link)).count() > 0, inside, "{link}");
        }
    }
}
