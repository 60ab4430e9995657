//! What a body tells of itself, where the archive kept no headers for it.

/// How much of a body is looked at.
pub const BYTES: u64 = 1024;

/// The titles of the pages that servers send with a redirect or an error.
const STOCK_TITLES: [(&str, u16); 16] = [
    ("301 moved permanently", 301),
    ("document moved", 301),
    ("302 found", 302),
    ("302 moved temporarily", 302),
    ("object moved", 302),
    ("303 see other", 303),
    ("307 temporary redirect", 307),
    ("308 permanent redirect", 308),
    ("401 unauthorized", 401),
    ("401 authorization required", 401),
    ("403 forbidden", 403),
    ("404 not found", 404),
    ("410 gone", 410),
    ("500 internal server error", 500),
    ("502 bad gateway", 502),
    ("503 service unavailable", 503),
];

/// The media type of a body, where its start leaves no doubt.
pub fn media_type(body: &[u8]) -> Option<&'static str> {
    let start = lower_case_start(body);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let opens = |tags: &[&str]| tags.iter().any(|tag| start.starts_with(tag));
    if opens(&["%pdf-"]) {
        Some("application/pdf")
    } else if opens(&["<!doctype html", "<head", "<title", "<body"])
        || (opens(&["<"]) && start.contains("<html"))
    {
        Some("text/html")
    } else if opens(&["<rss", "<feed", "<svg", "{\"", "[{"])
        || (opens(&["<?xml"]) && !start.contains("<!doctype html"))
        // UTF-16 has zero bytes too.
        || (body.contains(&0) && !matches!(body, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]))
    {
        Some("application/octet-stream")
    } else {
        None
    }
}

/// The status that a server's stock page stands for.
pub fn status(body: &[u8]) -> Option<u16> {
    if body.len() as u64 > BYTES {
        return None;
    }
    let page = lower_case_start(body);
    let (title, _) = page.split_once("<title>")?.1.split_once("</title>")?;
    let stock = STOCK_TITLES.iter().find(|(stock, _)| *stock == title);
    stock.map(|&(_, status)| status)
}

fn lower_case_start(body: &[u8]) -> String {
    String::from_utf8_lossy(&body[..body.len().min(BYTES as usize)]).to_ascii_lowercase()
}
