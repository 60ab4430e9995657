//! A cap on the download rate, shared by all requests.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(super) struct Bandwidth {
    bytes_per_second: f64,
    /// When the bytes taken so far will have been paid for.
    paid_until: Mutex<Instant>,
}

impl Bandwidth {
    pub fn new(bytes_per_second: u64) -> Self {
        Self {
            bytes_per_second: bytes_per_second.max(1) as f64,
            paid_until: Mutex::new(Instant::now()),
        }
    }

    /// Waits until `bytes` fit under the cap, and says how long that took.
    pub async fn spend(&self, bytes: usize) -> Duration {
        let now = Instant::now();
        let cost = Duration::from_secs_f64(bytes as f64 / self.bytes_per_second);
        let until = {
            let mut paid = self
                .paid_until
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            *paid = now.max(*paid) + cost;
            *paid
        };
        tokio::time::sleep_until(until.into()).await;
        until - now
    }
}
