//! The limits of a crawl. All are far above real use.

use std::time::Duration;

/// The longest URL that is fetched. RFC 9110 asks servers to take 8,000 bytes.
pub const URL_BYTES: usize = 8000;
/// The most redirects in a row.
pub const REDIRECTS: u8 = 10;
/// The most bytes in a sitemap once inflated, as in the sitemap protocol.
pub const SITEMAP_BYTES: usize = 50 << 20;
/// How many sitemap indexes may lead to a sitemap.
pub const SITEMAP_NESTING: u32 = 5;
/// The longest `Retry-After` or `Crawl-delay` that a run waits out. A host that asks for more is
/// left alone until the next run.
pub const WAIT: Duration = Duration::from_secs(300);

/// The wait before a request that has failed `failures` times is repeated.
pub(crate) fn backoff(failures: u32) -> Duration {
    Duration::from_millis(250 << failures.saturating_sub(1).min(7))
}
