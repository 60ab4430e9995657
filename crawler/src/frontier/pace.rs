//! How hard one host may be pressed.

use std::time::{Duration, Instant};

use crate::limits;
use crate::settings::Settings;

/// A host has slowed when it takes this many times as long as at its best, and a noticeable time.
const SLOWDOWN: u32 = 3;
const NOTICEABLE: Duration = Duration::from_millis(300);
/// A host is given up when this many requests in a row fail, over several time-outs' time.
const HOPELESS_FAILURES: u32 = 10;
const HOPELESS_TIMEOUTS: u32 = 4;

pub(super) struct Pace {
    in_flight: usize,
    /// The requests allowed in flight: halved by trouble, and regained one by one.
    window: usize,
    widest: usize,
    good_answers: usize,
    delay: Duration,
    next_at: Instant,
    recent_latency: Option<Duration>,
    best_latency: Duration,
    failing: Option<(Instant, u32)>,
    patience: Duration,
    /// Why no more is asked of the host in this run.
    pub given_up: Option<String>,
}

impl Pace {
    pub fn new(settings: &Settings, now: Instant) -> Self {
        Self {
            in_flight: 0,
            window: settings.concurrency.max(1),
            widest: settings.concurrency.max(1),
            good_answers: 0,
            delay: settings.delay,
            next_at: now,
            recent_latency: None,
            best_latency: Duration::MAX,
            failing: None,
            patience: settings.timeout.saturating_mul(HOPELESS_TIMEOUTS),
            given_up: None,
        }
    }

    /// When the next request may start. `None` until one in flight ends.
    pub fn ready_at(&self) -> Option<Instant> {
        (self.in_flight < self.window).then_some(self.next_at)
    }

    pub fn start(&mut self, now: Instant) {
        self.in_flight += 1;
        self.next_at = now + self.delay;
    }

    /// Ends the request for robots.txt, which asks for `delay` between requests.
    pub fn obey(&mut self, delay: Duration, now: Instant) {
        self.in_flight -= 1;
        self.delay = self.delay.max(delay);
        self.next_at = self.next_at.max(now + self.delay);
    }

    pub fn answered(&mut self, latency: Duration) {
        self.in_flight -= 1;
        self.failing = None;
        let recent = self
            .recent_latency
            .map_or(latency, |it| (it * 3 + latency) / 4);
        self.recent_latency = Some(recent);
        // The best creeps up, so that a part of a site that is always slow becomes the norm.
        let crept = self.best_latency.saturating_add(recent / 100);
        self.best_latency = crept.min(recent);
        if recent > NOTICEABLE && recent > self.best_latency * SLOWDOWN {
            return self.narrow();
        }
        self.good_answers += 1;
        if self.good_answers >= 2 * self.window {
            self.good_answers = 0;
            self.window = (self.window + 1).min(self.widest);
        }
    }

    /// Ends a request that failed, perhaps with a `Retry-After`.
    pub fn failed(&mut self, cause: &str, pause: Option<Duration>, now: Instant) {
        self.in_flight -= 1;
        self.narrow();
        let (since, failures) = self.failing.get_or_insert((now, 0));
        *failures += 1;
        let lasted = now - *since;
        let is_hopeless = (*failures >= HOPELESS_FAILURES && lasted >= self.patience)
            || (pause.is_some() && lasted >= 2 * limits::WAIT);
        if is_hopeless {
            self.given_up = Some(format!("the host keeps failing ({cause})"));
        }
        if let Some(pause) = pause {
            self.pause(cause, pause, now);
        }
    }

    /// Leaves the host alone for as long as it asks.
    pub fn pause(&mut self, cause: &str, pause: Duration, now: Instant) {
        if pause > limits::WAIT {
            self.given_up = Some(format!("{cause}, and the host asks to wait {pause:?}"));
        } else {
            self.next_at = self.next_at.max(now + pause);
        }
    }

    /// How long to leave a host that says "too many requests", but not for how long.
    pub fn backoff(&self) -> Duration {
        limits::backoff(self.failing.map_or(1, |(_, failures)| failures + 1))
    }

    fn narrow(&mut self) {
        self.window = (self.window / 2).max(1);
        self.good_answers = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(pace: &mut Pace, times: usize, milliseconds: u64) -> usize {
        for _ in 0..times {
            pace.start(pace.next_at);
            pace.answered(Duration::from_millis(milliseconds));
        }
        pace.window
    }

    #[test]
    fn the_window_narrows_when_a_host_slows_and_opens_when_it_recovers() {
        let mut pace = Pace::new(&Settings::default(), Instant::now());
        assert_eq!(answer(&mut pace, 20, 50), 4);
        assert_eq!(answer(&mut pace, 4, 2000), 1);
        assert_eq!(answer(&mut pace, 30, 50), 4);
    }

    #[test]
    fn a_host_that_is_always_slow_keeps_the_full_window() {
        assert_eq!(
            answer(
                &mut Pace::new(&Settings::default(), Instant::now()),
                50,
                2000
            ),
            4
        );
    }
}
