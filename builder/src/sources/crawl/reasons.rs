//! Between the crawler's reasons for leaving a link out and the builder's.

use timra_address::PageKey;
use timra_crawler::{LeftOut, Reason, State, Verdict};
use timra_reader::Kind;
use url::Url;

use crate::config::SourceConfig;
use crate::intake::{Cause, Omission, Provenance};

/// Parts of the names of parameters such as `redirect_to` and `ReturnUrl`.
const WAYS_BACK: [&str; 6] = [
    "redirect",
    "return",
    "next",
    "continue",
    "destination",
    "back",
];

pub fn omission(link: &LeftOut, source: &SourceConfig, is_own: bool) -> Omission {
    let reason = match link.reason {
        // The detail names the setting that would bring it in.
        Reason::Type | Reason::Empty if !link.detail.is_empty() => &link.detail,
        reason => reason.label(),
    };
    let from = Provenance::new(source, is_own);
    let omission = Omission {
        status: link.status,
        leads_to: link.leads_to.as_ref().map(|url| url.as_str().into()),
        ..Omission::new(from, link.url.as_str(), cause(link, source), reason)
    };
    if link.reason != Reason::Trap && link.reason.state() != State::Error {
        return omission;
    }
    omission.fault(match &link.referrer {
        Some(referrer) => format!("{} (linked from {referrer})", link.detail),
        None => link.detail.clone(),
    })
}

fn cause(link: &LeftOut, source: &SourceConfig) -> Cause {
    let is_turned_off = || {
        let kind = Kind::of_path(link.url.path());
        kind.is_some_and(|kind| !source.reader_options().types.contains(&kind))
    };
    match (link.reason, link.status) {
        (_, Some(410)) => Cause::Intended,
        (Reason::Type, _) if is_turned_off() => Cause::Intended,
        (Reason::Redirect, _) if leads_to_sign_in(link) => Cause::Denied,
        (Reason::Excluded, _) => Cause::Excluded,
        (Reason::TooDeep | Reason::OverLimit | Reason::Trap, _) => Cause::PastLimit,
        (Reason::Unlinked, _) => Cause::Unlinked,
        (Reason::Failing, _) => Cause::Unavailable,
        (Reason::Broken, Some(status)) => Cause::of_status(status),
        (Reason::Unreadable | Reason::BadRedirect, _) => Cause::Unusable,
        _ => Cause::Withdrawn,
    }
}

/// In any language, a sign-in page is told where to send the visitor back to.
pub fn leads_to_sign_in(link: &LeftOut) -> bool {
    let page = |url: &Url| PageKey::of(url.path());
    let mut parameters = link.leads_to.iter().flat_map(|end| end.query_pairs());
    parameters.any(|(name, value)| {
        let name = name.to_ascii_lowercase();
        WAYS_BACK.iter().any(|it| name.contains(it))
            && value.contains('/')
            && (link.url.join(&value)).is_ok_and(|back| page(&back) == page(&link.url))
    })
}

/// What the store is to say of a page that the crawl gave and the build left out.
pub fn verdict(omission: &Omission) -> Option<Verdict> {
    let reason = omission.verdict?;
    let detail = match &omission.detail {
        detail if detail.is_empty() => &omission.reason,
        detail => detail,
    };
    Some(Verdict {
        url: omission.url.to_string(),
        reason,
        detail: detail.clone(),
    })
}
