//! Requests, one at a time. Which to make, and when, is decided elsewhere.

mod bandwidth;
mod coding;
mod cookies;
mod credentials;
mod fetcher;
mod guard;
mod reply;
mod robots;

pub(crate) use cookies::Cookies;
pub(crate) use credentials::Credentials;
pub(crate) use fetcher::{Fetcher, prefer_html};
pub(crate) use guard::Guard;
pub(crate) use reply::{Body, Reply};
