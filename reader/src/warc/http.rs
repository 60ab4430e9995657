//! An HTTP response as an archive holds it: as it came over the wire.

use std::io::{self, BufRead, Read};

use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};
use url::Url;

use super::header::Header;
use super::sniff;
use crate::{Kind, Refusal, limits};

/// What one address answered when it was archived.
#[derive(Debug)]
pub struct Capture {
    /// An http(s) address.
    pub url: Url,
    /// Whether the address was archived with a user name or password, which `url` lacks.
    pub has_login: bool,
    /// When it was fetched, in UTC and ISO 8601.
    pub date: String,
    /// The HTTP status.
    pub status: u16,
    /// The `Content-Type` header and any `Content-Disposition`, or else the type that the body shows.
    pub content_type: Option<String>,
    /// Where the `Location` header leads.
    pub location: Option<Box<Url>>,
    /// The names of the cookies that it sets.
    pub cookies: Vec<String>,
    /// Whether `Cache-Control` forbids a shared cache to show it to anyone else.
    pub is_personal: bool,
    /// The `X-Robots-Tag` headers.
    pub robots_tags: Vec<String>,
    /// The archiver's digest of the body.
    pub digest: Option<String>,
    /// Whether the body was left out for being that of an earlier capture with this `digest`.
    pub is_revisit: bool,
    /// Content and transfer codings, in the order in which they were applied.
    codings: Vec<String>,
    body: Result<Vec<u8>, Refusal>,
}

impl Capture {
    pub(super) fn of_response(url: Url, block: &mut io::Take<impl BufRead>) -> io::Result<Self> {
        let mut capture = Self::new(url, None);
        let (header, status) = loop {
            let header = Header::of_message(block)?;
            let line = header.first_line.strip_prefix("HTTP/").unwrap_or_default();
            match line.split_whitespace().nth(1).map(str::parse) {
                // Interim answers, such as Early Hints, come before the real one.
                Some(Ok(100..200)) => {}
                Some(Ok(status)) => break (header, status),
                _ => {
                    capture.refuse("the archive holds no HTTP response for it");
                    return Ok(capture);
                }
            }
        };
        capture.status = status;
        capture.content_type = header.get("content-type").map(str::to_owned);
        if let Some(disposition) = header.get("content-disposition") {
            let stated = capture.content_type.unwrap_or_default();
            capture.content_type = Some(format!("{stated}; {disposition}"));
        }
        capture.robots_tags = header.all("x-robots-tag").map(str::to_owned).collect();
        let location = header.get("location").map(|it| capture.url.join(it));
        capture.location = location.and_then(Result::ok).map(Box::new);
        let cookies = header.all("set-cookie").filter_map(|it| it.split_once('='));
        capture.cookies = cookies.map(|(name, _)| name.trim().to_owned()).collect();
        let mut caching = header.all("cache-control").flat_map(|list| list.split(','));
        capture.is_personal = caching.any(|directive| {
            let is = |name| directive.trim().eq_ignore_ascii_case(name);
            is("private") || is("no-store")
        });
        let codings = header
            .all("content-encoding")
            .chain(header.all("transfer-encoding"));
        let codings = codings.flat_map(|list| list.split(','));
        capture.codings = codings
            .map(|name| name.trim().to_ascii_lowercase())
            .collect();
        let promised = header
            .get("content-length")
            .and_then(|n| n.parse::<u64>().ok());
        // Chunks overrule a length, which is also that of a body before an archiver unzipped it.
        let has_coding = |end| capture.codings.iter().any(|name| name.ends_with(end));
        let is_unzipped = has_coding("gzip") && block.fill_buf()?.first() != Some(&0x1f);
        let promised = promised.filter(|_| !has_coding("chunked") && !is_unzipped);
        if promised.is_some_and(|bytes| bytes > block.limit()) {
            capture.refuse("the archive holds less of it than its Content-Length");
        } else {
            capture.keep_body(block)?;
        }
        Ok(capture)
    }

    pub(super) fn of_resource(
        url: Url,
        content_type: Option<&str>,
        block: &mut io::Take<impl BufRead>,
    ) -> io::Result<Self> {
        let mut capture = Self::new(url, content_type);
        capture.keep_body(block)?;
        // A resource record has no status, and Nutch writes one for a redirect too.
        if let Some(status) = capture.body.as_deref().ok().and_then(sniff::status) {
            capture.status = status;
        }
        Ok(capture)
    }

    fn new(url: Url, content_type: Option<&str>) -> Self {
        Self {
            url,
            has_login: false,
            location: None,
            cookies: Vec::new(),
            is_personal: false,
            date: String::new(),
            status: 200,
            content_type: content_type.map(str::to_owned),
            robots_tags: Vec::new(),
            digest: None,
            is_revisit: false,
            codings: Vec::new(),
            body: Err(Refusal::UnknownType),
        }
    }

    /// Reads the body, unless it is a video or anything else that no reader would take.
    fn keep_body(&mut self, block: &mut io::Take<impl BufRead>) -> io::Result<()> {
        let length = block.limit();
        let mut body = Vec::new();
        let is_untyped = self.content_type.as_deref().is_none_or(str::is_empty);
        if is_untyped && self.codings.is_empty() && Kind::of_path(self.url.path()).is_none() {
            block.by_ref().take(sniff::BYTES).read_to_end(&mut body)?;
            self.content_type = sniff::media_type(&body).map(str::to_owned);
        }
        if self.kind().is_none() {
            self.body = Err(Refusal::UnknownType);
        } else if length > limits::DOCUMENT_BYTES as u64 {
            self.body = Err(Refusal::TooLarge);
        } else {
            block.read_to_end(&mut body)?;
            self.body = Ok(body);
        }
        Ok(())
    }

    /// The type of document that it is.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(self.url.path(), self.content_type.as_deref())
    }

    /// Whether the archive holds all of the answer, as far as its headers tell.
    pub fn is_whole(&self) -> bool {
        !matches!(self.body, Err(Refusal::Damaged(_)))
    }

    pub(super) fn refuse(&mut self, cause: &str) {
        self.body = Err(Refusal::damaged(cause));
    }

    /// Takes the document out, with its codings undone. This is the costly part of reading an
    /// archive, and any thread may do it.
    pub fn take_body(&mut self) -> Result<Vec<u8>, Refusal> {
        let body = std::mem::replace(&mut self.body, Ok(Vec::new()))?;
        if self.codings.len() > 4 {
            return Err(Refusal::damaged("it is compressed over and over"));
        }
        self.codings
            .iter()
            .rev()
            .try_fold(body, |body, coding| undo(coding, body))
    }
}

/// Some archivers store a body decoded, but keep the header that names its coding. Where the
/// body plainly lacks that coding, it is taken as it is.
fn undo(coding: &str, body: Vec<u8>) -> Result<Vec<u8>, Refusal> {
    let bytes = body.as_slice();
    match coding {
        "chunked" if httparse::parse_chunk_size(bytes).is_ok() => {
            join_chunks(bytes).ok_or_else(|| Refusal::damaged("its last chunk is missing"))
        }
        "gzip" | "x-gzip" if bytes.starts_with(b"\x1f\x8b") => inflate(MultiGzDecoder::new(bytes)),
        "deflate" if bytes.first().is_some_and(|byte| byte & 0x8f == 8) => {
            inflate(ZlibDecoder::new(bytes))
        }
        "deflate" => inflate(DeflateDecoder::new(bytes)),
        "br" => inflate(brotli_decompressor::Decompressor::new(bytes, 1 << 16)),
        "zstd" if bytes.starts_with(b"\x28\xb5\x2f\xfd") => {
            Err(Refusal::Obsolete("zstd".to_owned()))
        }
        _ => Ok(body),
    }
}

fn join_chunks(mut rest: &[u8]) -> Option<Vec<u8>> {
    let mut body = Vec::with_capacity(rest.len());
    loop {
        let httparse::Status::Complete((start, size)) = httparse::parse_chunk_size(rest).ok()?
        else {
            return None;
        };
        if size == 0 {
            return Some(body);
        }
        let (chunk, after) = rest[start..].split_at_checked(usize::try_from(size).ok()?)?;
        body.extend_from_slice(chunk);
        rest = after.strip_prefix(b"\r\n")?;
    }
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>, Refusal> {
    let mut body = Vec::new();
    let mut decoder = decoder.take(limits::DOCUMENT_BYTES as u64 + 1);
    decoder.read_to_end(&mut body).map_err(Refusal::damaged)?;
    if body.len() > limits::DOCUMENT_BYTES {
        return Err(Refusal::TooLarge);
    }
    Ok(body)
}
