//! Counting what a crawl takes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::control::Progress;
use crate::frontier::Links;
use crate::reason::State;

/// How often progress is saved and reported, and a pause or stop noticed.
pub(super) const TICK: Duration = Duration::from_millis(100);
/// How far back the reported rate looks.
const RATE_WINDOW: Duration = Duration::from_secs(5);

/// What a crawl took.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Summary {
    /// Whether it carried on from an unfinished one.
    pub resumed: bool,
    /// Requests for pages and sitemaps, retries included.
    pub requests: usize,
    /// Bytes of documents downloaded.
    pub bytes: u64,
    /// Answers that confirmed a stored document.
    pub unchanged: usize,
    /// Stored responses that stood in for a request.
    pub recalled: usize,
    /// Documents that had to be read.
    pub read: usize,
}

#[derive(Default)]
pub(super) struct Meter {
    pub summary: Summary,
    finished_at: VecDeque<(Instant, usize)>,
}

impl Meter {
    pub fn progress(&mut self, links: &Links, now: Instant) -> Progress {
        let (complete, error) = (links.count(State::Complete), links.count(State::Error));
        let (window, finished) = (&mut self.finished_at, complete + error);
        window.retain(|(at, _)| now - *at <= RATE_WINDOW);
        let rate = window.front().map_or(0.0, |&(then, before)| {
            finished.saturating_sub(before) as f64 / (now - then).max(TICK).as_secs_f64()
        });
        window.push_back((now, finished));
        Progress {
            waiting: links.count(State::Waiting),
            running: links.count(State::Running),
            complete,
            error,
            rate,
            bytes: self.summary.bytes,
        }
    }
}
