//! The `[crawl]` table: how every crawled source is fetched.

use serde::Deserialize;
use timra_crawler::{Mode, Order, Revisit};

use super::values::{ByteSize, HeaderText, Span};

/// How to crawl.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CrawlConfig {
    pub mode: Mode,
    pub order: Order,
    pub revisit: Revisit,
    /// Requests in flight per host.
    pub concurrency: u32,
    /// The least time between two requests to one host.
    pub delay: Span,
    /// Bytes a second, over all hosts.
    pub bandwidth: Option<ByteSize>,
    /// The deadline of one request.
    pub timeout: Span,
    pub retries: u32,
    /// How long a page stays in the index while its server fails.
    pub keep_failing: Span,
    /// A URL or address for the User-Agent, where site owners can reach whoever crawls.
    pub contact: Option<HeaderText>,
}

impl Default for CrawlConfig {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            order: Order::default(),
            revisit: Revisit::default(),
            concurrency: 4,
            delay: Span::from_secs(0),
            bandwidth: None,
            timeout: Span::from_secs(30),
            retries: 3,
            keep_failing: Span::from_secs(7 * 24 * 3600),
            contact: None,
        }
    }
}
