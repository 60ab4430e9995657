//! What to crawl, and how.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};
use url::Url;

/// The options that hold for a whole crawl.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether documents are kept between runs.
    pub mode: Mode,
    /// Which waiting link is fetched next.
    pub order: Order,
    /// Which stored pages are checked for changes.
    pub revisit: Revisit,
    /// The most requests in flight to one host. At least 1.
    pub concurrency: usize,
    /// The least time between two requests to one host.
    pub delay: Duration,
    /// The most bytes a second, over all hosts.
    pub bandwidth: Option<u64>,
    /// The deadline of a request. A large download that keeps moving earns more time.
    pub timeout: Duration,
    /// How many times a request is repeated after a failure that may pass.
    pub retries: u32,
    /// How long a stored page stays in the index while its server fails.
    pub keep_failing: Duration,
    /// A URL or mail address for the `User-Agent`, so that a site's owner can reach you.
    pub contact: Option<String>,
    /// The names of sites that are not crawled this time, but whose links and pages are to be kept.
    pub resting: Vec<String>,
    /// Rebuild from the store, with no request (`--offline`).
    pub offline: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            order: Order::default(),
            revisit: Revisit::default(),
            concurrency: 4,
            delay: Duration::ZERO,
            bandwidth: None,
            timeout: Duration::from_secs(30),
            retries: 3,
            keep_failing: Duration::from_secs(7 * 24 * 3600),
            contact: None,
            resting: Vec::new(),
            offline: false,
        }
    }
}

/// Whether documents are kept between runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Keep documents, and ask servers only for what changed.
    #[default]
    Incremental,
    /// Fetch everything, and keep no content once the crawl ends.
    Batch,
}

/// Which waiting link is fetched next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// The one fewest links from a start URL.
    #[default]
    BreadthFirst,
    /// The one most links from a start URL.
    DepthFirst,
    /// The one with the most in-links and the highest sitemap priority.
    BestFirst,
}

/// Which stored pages are checked for changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Revisit {
    /// Every page, on every run.
    #[default]
    Always,
    /// Pages that change often are checked often, and the others seldom.
    Adaptive,
}

/// Which URLs belong to a site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// Those under a start URL's folder.
    #[default]
    Path,
    /// Those on a start URL's host.
    Host,
    /// Those on a start URL's host, less any `www.`, and on its subdomains.
    Domain,
}

/// One crawled source.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// Names the source in reports.
    pub name: String,
    /// Where the crawl begins.
    pub start_urls: Vec<Url>,
    /// Sitemaps to read, besides those that robots.txt names.
    pub sitemaps: Vec<Url>,
    /// Which URLs belong to the site.
    pub scope: Scope,
    /// How many links in a row may be followed outside the scope.
    pub hops: u32,
    /// The most links between a start URL and a page.
    pub max_depth: Option<u32>,
    /// The most pages.
    pub max_pages: Option<usize>,
    /// Where visitors find the site. Links to there are followed in the crawled copy.
    pub public_url: Option<Url>,
    /// Sent to the origins of `start_urls` and `sitemaps`, and nowhere else.
    pub headers: Vec<Header>,
    /// Consent to publish what was fetched with `headers`. A crawl with headers needs it.
    pub publish_private_pages: bool,
}

impl Site {
    /// The start URLs and the sitemaps.
    pub(crate) fn seeds(&self) -> impl Iterator<Item = &Url> {
        self.start_urls.iter().chain(&self.sitemaps)
    }
}

/// A request header whose value is a secret.
#[derive(Clone)]
pub struct Header {
    /// Such as `Authorization`.
    pub name: String,
    /// Never logged or stored.
    pub value: String,
}

impl fmt::Debug for Header {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: (hidden)", self.name)
    }
}
