//! The `[crawl]` table: how every crawled source is fetched.

use serde::Deserialize;
use timra_crawler::{Mode, Order, Revisit, Settings};

use super::values::{ByteSize, HeaderText, Span};

/// How to crawl.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CrawlConfig {
    /// Whether documents are kept between runs.
    pub mode: Mode,
    /// Which waiting link is fetched next.
    pub order: Order,
    /// Which stored pages are checked for changes.
    pub revisit: Revisit,
    /// Requests in flight per host.
    pub concurrency: u32,
    /// The least time between two requests to one host.
    pub delay: Span,
    /// Bytes a second, over all hosts.
    pub bandwidth: Option<ByteSize>,
    /// The deadline of one request.
    pub timeout: Span,
    /// How often a failed request is tried again.
    pub retries: u32,
    /// How long a page stays in the index while its server fails.
    pub keep_failing: Span,
    /// A URL or address for the User-Agent, where site owners can reach whoever crawls.
    pub contact: Option<HeaderText>,
}

impl Default for CrawlConfig {
    fn default() -> Self {
        let usual = Settings::default();
        Self {
            mode: usual.mode,
            order: usual.order,
            revisit: usual.revisit,
            concurrency: usual.concurrency as u32,
            delay: Span(usual.delay),
            bandwidth: None,
            timeout: Span(usual.timeout),
            retries: usual.retries,
            keep_failing: Span(usual.keep_failing),
            contact: None,
        }
    }
}
