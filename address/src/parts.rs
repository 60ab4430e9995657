//! The parts of a serialised URL, which may be absolute or start from the site's root.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use url::{Host, Url};

/// Cuts a URL before its path. A URL from the site's root has an empty origin.
pub fn split_origin(url: &str) -> (&str, &str) {
    if url.starts_with('/') {
        return ("", url);
    }
    let path_start = url.split_once("://").map_or(0, |(scheme, rest)| {
        scheme.len() + 3 + rest.find('/').unwrap_or(rest.len())
    });
    url.split_at(path_start)
}

/// The folder of a path, with its last slash, and the name in it.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The host and port of `url` without `www.`, which a site's twins share. Empty for a bare path.
pub fn site_of(url: &str) -> &str {
    let host = split_path(split_origin(url).0).1;
    host.strip_prefix("www.").unwrap_or(host)
}

/// Whether `origin` is this machine, where visitors cannot follow a link.
pub fn is_loopback(origin: &str) -> bool {
    Url::parse(origin).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    })
}

/// `text` without percent-escapes, and in NFC, since a Mac may hold a file's name decomposed.
pub fn decoded(text: &str) -> Cow<'_, str> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    if text.is_ascii() {
        text
    } else {
        text.nfc().collect()
    }
}
