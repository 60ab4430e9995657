//! What passes between a frontier and its caller.

use std::time::Duration;

use url::Url;

use super::link::LinkId;
use crate::reading::Digest;
use crate::reason::Reason;

/// Work that needs no request. The caller takes these in order.
#[derive(Debug)]
pub(crate) enum Action {
    /// Look for a stored response that saves the request, and give an [`Outcome`].
    Consult(LinkId),
    /// The link cannot be fetched in this run, for this cause. Give an [`Outcome`].
    GiveUp(LinkId, String),
    /// Give the link's digest again, to `handle_reload`. The frontier keeps none, to save memory.
    Reload(LinkId),
    /// This start URL redirects to its twin, which deserves the same trust.
    TrustTwin(LinkId, Url),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    /// Get the robots.txt of this link's origin, for `handle_access`.
    Robots(LinkId),
    /// Fetch the link, for `handle_answer`.
    Fetch(LinkId),
}

/// How a request ended.
#[derive(Debug)]
pub(crate) enum Answer {
    /// The server gave its answer. An [`Outcome`] must follow.
    Served {
        status: u16,
        latency: Duration,
        retry_after: Option<Duration>,
    },
    /// It may go better soon. The frontier repeats the request or gives up.
    Failed {
        status: Option<u16>,
        cause: String,
        retry_after: Option<Duration>,
    },
}

/// What the caller made of a link.
#[derive(Debug)]
pub(crate) enum Outcome {
    /// It needs a request.
    Due,
    /// It has a response, new or stored, with this status and content.
    Content(u16, Digest),
    /// There is nothing to keep.
    LeftOut(Reason, String),
    /// Its server fails, and a stored response stands in. Another outcome must follow.
    StandIn(String),
    /// It must be asked for again at once, which does not count as a failure.
    Repeat,
    /// Its answer was of no use, for this cause, which counts as a failure.
    Retry(String),
    /// Its server insists on this spelling of its URL, or sends it on a detour to here.
    Respelled(Url),
}
