//! One spelling for each URL.

use url::Url;

const TRACKING_PREFIXES: [&str; 5] = ["utm_", "mtm_", "hsa_", "zarsrc", "aspsessionid"];
const TRACKING_AND_SESSION_NAMES: [&str; 33] = [
    "_ga",
    "_gl",
    "_hsenc",
    "_hsmi",
    "dclid",
    "fbclid",
    "gad_source",
    "gbraid",
    "gclid",
    "gidzl",
    "igshid",
    "mc_cid",
    "mc_eid",
    "mkt_tok",
    "msclkid",
    "pk_campaign",
    "pk_cid",
    "pk_content",
    "pk_keyword",
    "pk_kwd",
    "pk_medium",
    "pk_source",
    "pk_vid",
    "srsltid",
    "ttclid",
    "twclid",
    "wbraid",
    "yclid",
    "cfid",
    "cftoken",
    "jsessionid",
    "oscsid",
    "phpsessid",
];
/// These name a session on some sites and a story or a talk on others, so the value decides.
const MAYBE_SESSION_NAMES: [&str; 5] = ["sid", "sessid", "session", "sessionid", "session_id"];

/// Endings that no web page has. Any other URL is judged by its `Content-Type`.
const MEDIA_EXTENSIONS: [&str; 34] = [
    "7z", "apk", "avi", "avif", "bmp", "bz2", "deb", "dmg", "exe", "flac", "gif", "gz", "ico",
    "iso", "jar", "jpeg", "jpg", "mkv", "mov", "mp3", "mp4", "msi", "png", "rar", "rpm", "svg",
    "tgz", "ttf", "wav", "webm", "webp", "woff2", "xz", "zip",
];

/// Drops from an http(s) URL all that does not choose the document: fragment, user name, tracking
/// and session parameters, and needless percent-escapes (RFC 9110, section 4.2.3).
pub(crate) fn normalize(mut url: Url) -> Option<Url> {
    if !matches!(url.scheme(), "http" | "https") {
        return None;
    }
    url.set_fragment(None);
    if !url.username().is_empty() || url.password().is_some() {
        url.set_password(None).ok()?;
        url.set_username("").ok()?;
    }
    if url.path().contains(['%', ';']) {
        let path = normalize_escapes(&without_path_session(url.path()));
        url.set_path(&path);
    }
    if let Some(query) = url.query() {
        let kept = query.split('&').filter(|pair| chooses_content(pair));
        let query = normalize_escapes(&kept.collect::<Vec<_>>().join("&"));
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    }
    Some(url)
}

pub(crate) fn parse(text: &str) -> Option<Url> {
    normalize(Url::parse(text).ok()?)
}

fn chooses_content(pair: &str) -> bool {
    let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
    let name = name.to_ascii_lowercase();
    let is_token = value.len() >= 16
        && value.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && value.bytes().any(|byte| byte.is_ascii_digit());
    !(pair.is_empty()
        || TRACKING_PREFIXES
            .iter()
            .any(|start| name.starts_with(start))
        || TRACKING_AND_SESSION_NAMES.contains(&name.as_str())
        || (is_token && MAYBE_SESSION_NAMES.contains(&name.as_str())))
}

fn without_path_session(path: &str) -> String {
    let Some(start) = path.to_ascii_lowercase().find(";jsessionid=") else {
        return path.to_owned();
    };
    let rest = &path[start + 1..];
    let end = rest.find(['/', ';']).unwrap_or(rest.len());
    format!("{}{}", &path[..start], &rest[end..])
}

fn normalize_escapes(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let digits = piece
            .get(..2)
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        // Decoding next to a stray `%` could make up a new escape, so leave such text alone.
        let Some(byte) = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) else {
            return text.to_owned();
        };
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            result.push(char::from(byte));
        } else {
            result.push_str(&format!("%{byte:02X}"));
        }
        result.push_str(&piece[2..]);
    }
    result
}

/// The folder of a path, with its last slash, and the name in it.
pub(crate) fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// Whether the URL plainly names an image, a film, an archive or the like.
pub(crate) fn is_media(url: &Url) -> bool {
    url.path().rsplit_once('.').is_some_and(|(_, ending)| {
        MEDIA_EXTENSIONS
            .iter()
            .any(|media| ending.eq_ignore_ascii_case(media))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_document_agree() {
        for (written, normal) in [
            ("HTTP://u:p@A.test:80/a#top", "/a"),
            ("http://a.test/a?", "/a"),
            ("http://a.test/a?utm_source=x&id=1&FBCLID=2", "/a?id=1"),
            ("http://a.test/a;JSESSIONID=1F?PHPSESSID=2", "/a"),
            ("http://a.test/a?sid=0123456789abcdef0123", "/a"),
            ("http://a.test/a?sessionid=k3j5h2g9z8x7w6v5&pk_kwd=a", "/a"),
            ("http://a.test/a?sessionid=42", "/a?sessionid=42"),
            ("http://a.test/a?pk_product=7", "/a?pk_product=7"),
            ("http://a.test/a?sid=42", "/a?sid=42"),
            ("http://a.test/%7eme/%c3%a0%2f", "/~me/%C3%A0%2F"),
            ("http://a.test/%%34%31", "/%%34%31"),
        ] {
            let url = parse(written).unwrap();
            assert_eq!(url.as_str(), format!("http://a.test{normal}"));
            assert_eq!(parse(url.as_str()), Some(url));
        }
        assert_eq!(parse("javascript:alert(1)"), None);
    }
}
