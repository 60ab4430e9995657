//! Undoing content codings. The client could, but it knows only one spelling of `gzip`.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use reqwest::header::{CONTENT_ENCODING, HeaderMap};

use super::reply::Body;

/// The value of `Accept-Encoding`.
pub(super) const ACCEPTED: &str = "gzip";
const COMPRESSIONS: [&str; 5] = ["br", "compress", "deflate", "gzip", "zstd"];
/// A server and a proxy may each compress. Every further layer would only cost time.
const MOST_LAYERS: usize = 2;

/// The compressions of a body, in the order applied. Names ignore case, and `x-gzip` is gzip (RFC
/// 9110, section 8.4). An unknown one, such as a charset in the wrong header, is passed over, as
/// browsers do.
pub(super) fn applied(headers: &HeaderMap) -> Vec<&'static str> {
    let lines = headers.get_all(CONTENT_ENCODING).into_iter();
    let names = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let known = names.filter_map(|name| {
        let name = name.trim_ascii().to_ascii_lowercase();
        let name = name.strip_prefix(b"x-").unwrap_or(&name);
        COMPRESSIONS.into_iter().find(|it| it.as_bytes() == name)
    });
    known.collect()
}

pub(super) fn undo(codings: &[&str], mut body: Body, limit: usize) -> Result<Body, String> {
    if codings.len() > MOST_LAYERS || codings.iter().any(|&coding| coding != ACCEPTED) {
        let codings = codings.join(", ");
        return Ok(Body::Encoded(format!(
            "sent as {codings:.20}, which was not asked for; mend the server"
        )));
    }
    for _ in codings {
        body = inflate(body, limit)?;
    }
    Ok(body)
}

fn inflate(body: Body, limit: usize) -> Result<Body, String> {
    let (packed, is_whole) = match body {
        Body::Whole(bytes) if !bytes.is_empty() => (bytes, true),
        Body::TooLarge(bytes) => (bytes, false),
        nothing => return Ok(nothing),
    };
    let mut bytes = Vec::new();
    let mut decoder = MultiGzDecoder::new(packed.as_slice()).take(limit as u64 + 1);
    match decoder.read_to_end(&mut bytes) {
        _ if !is_whole || bytes.len() > limit => Ok(Body::TooLarge(bytes)),
        Ok(_) => Ok(Body::Whole(bytes)),
        Err(error) => Err(format!("the download broke off: {error}")),
    }
}
