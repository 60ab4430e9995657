//! What a server answered.

use std::num::IntErrorKind;
use std::time::Duration;

use reqwest::StatusCode;
use reqwest::header::{self, HeaderMap};
use url::Url;

use crate::response::{date, header_text, sent_at};

/// A server's answer.
pub(crate) struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Body,
    /// The time until the headers came.
    pub latency: Duration,
}

pub(crate) enum Body {
    Whole(Vec<u8>),
    /// Its first bytes, which are past the limit.
    TooLarge(Vec<u8>),
    /// Compressed in a way that was not asked for. Holds the cause and the remedy.
    Encoded(String),
    /// Not downloaded, for this reason.
    Declined(String),
}

impl Reply {
    /// Whether the server may answer differently soon. Bot walls and queues answer 202. A 407 or 421
    /// is about the way to the server, and says nothing of the page.
    pub fn is_transient(&self) -> bool {
        matches!(
            self.status.as_u16(),
            202 | 407 | 408 | 421 | 425 | 429 | 500..
        )
    }

    /// How long the server asks to be left alone. A date counts from the server's own clock.
    pub fn retry_after(&self) -> Option<Duration> {
        let text = header_text(&self.headers, header::RETRY_AFTER)?;
        match text.trim().parse() {
            Ok(seconds) => Some(Duration::from_secs(seconds)),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(Duration::MAX),
            Err(_) => date(&text)?.duration_since(sent_at(&self.headers)).ok(),
        }
    }

    /// Where a redirect from `url` leads.
    pub fn location(&self, url: &Url) -> Option<Url> {
        let location = header_text(&self.headers, header::LOCATION)?;
        let mut target = url.join(&location).ok()?;
        target.set_fragment(None);
        // The client would send these as a login.
        target.set_password(None).ok()?;
        target.set_username("").ok()?;
        let is_web = matches!(target.scheme(), "http" | "https");
        (self.status.is_redirection() && is_web).then_some(target)
    }
}
