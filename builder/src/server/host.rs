//! Keeps other sites' pages away from a server on loopback.

use axum::http::{HeaderMap, header};

/// The request's `Host`, if it names this machine. Another site's page can reach loopback by
/// pointing its own domain there, but cannot choose this header.
pub fn local_host(headers: &HeaderMap) -> Option<&str> {
    let host = headers.get(header::HOST)?.to_str().ok()?;
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost").then_some(host)
}
