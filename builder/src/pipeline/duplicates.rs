//! Chooses one page among copies, by a rule that does not depend on the order they arrived in.

use rayon::slice::ParallelSliceMut;
use timra_reader::Page;
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::Spooled;
use crate::config::{Config, split_origin};
use crate::report::Notes;

/// What tells whether a page is a copy, and which copy its owner prefers.
pub struct Identity {
    fingerprint: u64,
    standing: Standing,
    /// Orders pages that differ only in the address they were read from.
    address_hash: u64,
}

/// What a page's canonical link says about it. The first is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Canonical,
    Undeclared,
    Alternate,
}

impl Identity {
    pub fn of(page: &Page) -> Self {
        // A folder does not know its own origin, nor the path that it is served under.
        let names_itself = |canonical: &str| {
            let path = split_origin(&page.url).1;
            split_origin(canonical).1.ends_with(path) && (path != "/" || canonical == page.url)
        };
        Self {
            fingerprint: page.fingerprint,
            standing: match &page.canonical {
                Some(canonical) if names_itself(canonical) => Standing::Canonical,
                Some(_) => Standing::Alternate,
                None => Standing::Undeclared,
            },
            address_hash: xxh3_64(page.url.as_bytes()),
        }
    }
}

/// Leaves one page for each URL and one for each text, in URL order.
pub fn remove(pages: &mut Vec<Spooled>, config: &Config, notes: &Notes) {
    let by_url = |a: &Spooled, b: &Spooled| {
        let rank = |it: &Spooled| (it.source, it.identity.fingerprint, it.identity.address_hash);
        a.url.cmp(&b.url).then_with(|| rank(a).cmp(&rank(b)))
    };
    pages.par_sort_unstable_by(by_url);
    pages.dedup_by(|page, kept| {
        if page.url != kept.url {
            return false;
        }
        if page.identity.fingerprint == kept.identity.fingerprint {
            notes.skip(&page.url, "duplicate", "read twice");
        } else {
            let detail = "two different documents have this URL, and only one is indexed; give \
                          each record its own URL, and each folder its own `public_url`";
            notes.fault(&page.url, "same URL", detail);
        }
        true
    });

    // Records are listed one by one on purpose, so two with equal text are two results.
    let is_record = |page: &Spooled| config.sources[page.source as usize].records.is_some();
    pages.par_sort_unstable_by(|a, b| {
        let rank = |it: &Spooled| {
            let Identity {
                fingerprint,
                standing,
                ..
            } = it.identity;
            (
                fingerprint,
                is_record(it),
                it.source,
                standing,
                it.url.len(),
            )
        };
        rank(a).cmp(&rank(b)).then_with(|| a.url.cmp(&b.url))
    });
    pages.dedup_by(|page, kept| {
        let is_copy = page.identity.fingerprint == kept.identity.fingerprint && !is_record(page);
        if is_copy {
            notes.skip(
                &page.url,
                "duplicate",
                &format!("same text as {}", kept.url),
            );
        }
        is_copy
    });
    pages.par_sort_unstable_by(by_url);
}
