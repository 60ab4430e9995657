//! The content codings that the client leaves in place: all but one spelled exactly `gzip`.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use reqwest::header::{CONTENT_ENCODING, HeaderMap};

use super::Body;
use crate::response::header_text;

/// Names ignore case, and `x-gzip` is gzip (RFC 9110, section 8.4.1). An unknown one, such as a
/// charset in the wrong header, is passed over, as browsers do.
pub(super) fn undo(headers: &HeaderMap, body: Body, limit: usize) -> Result<Body, String> {
    let coding = header_text(headers, CONTENT_ENCODING).unwrap_or_default();
    let coding = coding.to_ascii_lowercase();
    let compressions = ["br", "compress", "deflate", "gzip", "zstd"];
    match body {
        Body::Whole(bytes) if matches!(coding.as_str(), "gzip" | "x-gzip") => {
            let mut inflated = Vec::new();
            MultiGzDecoder::new(bytes.as_slice())
                .take(limit as u64 + 1)
                .read_to_end(&mut inflated)
                .map_err(|error| format!("the download broke off: {error}"))?;
            Ok(match inflated.len() > limit {
                true => Body::TooLarge(inflated),
                false => Body::Whole(inflated),
            })
        }
        _ if compressions.iter().any(|name| coding.contains(name)) => Ok(Body::Encoded(format!(
            "sent as {coding:.20}, which was not asked for; mend the server"
        ))),
        body => Ok(body),
    }
}
