//! Any file is read as a sitemap with sound entries, or is refused.

#![no_main]

use libfuzzer_sys::fuzz_target;

// The whole crate would bring an HTTP client and SQLite.
#[allow(dead_code)]
#[path = "../../crawler/src"]
mod crawler {
    pub mod limits;
    pub mod sitemap;
}
use crawler::{limits, sitemap::Sitemap};

fuzz_target!(|bytes: &[u8]| {
    let Ok(sitemap) = Sitemap::parse(bytes) else {
        return;
    };
    assert!(sitemap.sitemaps.iter().all(|url| !url.is_empty()));
    for page in &sitemap.pages {
        assert!(!page.url.is_empty());
        assert!(page.priority.is_none_or(|it| (0.0..=1.0).contains(&it)));
    }
    // The store keeps it in this form.
    let stored = postcard::to_allocvec(&sitemap).unwrap();
    assert_eq!(postcard::from_bytes(&stored), Ok(sitemap));
});
