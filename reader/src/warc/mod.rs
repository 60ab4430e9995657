//! Streams the requests and responses in a WARC file (ISO 28500, versions 1.0 and 1.1), gzipped or not.

mod header;
mod http;
mod request;
mod sniff;

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::MultiGzDecoder;
use url::Url;

use header::{Header, invalid};
pub use http::Capture;
pub use request::Request;

/// A record that tells of an http(s) address.
#[derive(Debug)]
pub struct Entry {
    /// Its `WARC-Record-ID`.
    pub id: Option<String>,
    /// The IDs of other records of the same fetch. A request may name its response, or the
    /// response its request.
    pub concurrent_to: Vec<String>,
    /// What it holds.
    pub message: Message,
}

/// One side of a fetch.
#[derive(Debug)]
pub enum Message {
    /// What the archiver sent.
    Request(Request),
    /// What it got.
    Capture(Capture),
}

impl Entry {
    /// Its capture, unless it is a request.
    pub fn into_capture(self) -> Option<Capture> {
        match self.message {
            Message::Request(_) => None,
            Message::Capture(capture) => Some(capture),
        }
    }
}

/// A fault after which the rest of a file cannot be found.
#[derive(Debug, thiserror::Error)]
#[error("record {record} is truncated or damaged ({cause})")]
pub struct Error {
    /// The number of the record, from 1.
    pub record: u64,
    cause: io::Error,
}

/// The entries in a WARC file, in order. It ends after its first error.
pub struct Archive<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    records: u64,
    failed: bool,
}

impl<'a> Archive<'a> {
    /// Begins to read a file.
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        // A gzipped WARC has a member for each record, or else one for the whole file.
        let input: Box<dyn BufRead + Send> = if input.fill_buf()?.first() == Some(&0x1f) {
            Box::new(BufReader::with_capacity(
                1 << 16,
                MultiGzDecoder::new(input),
            ))
        } else {
            Box::new(input)
        };
        Ok(Self {
            input,
            records: 0,
            failed: false,
        })
    }

    fn next_entry(&mut self) -> io::Result<Option<Entry>> {
        loop {
            self.records += 1;
            let Some(header) = Header::read(&mut self.input)? else {
                return Ok(None);
            };
            if !header.first_line.starts_with("WARC/") {
                return Err(invalid("it does not begin with WARC/"));
            }
            let length = header.get("content-length").and_then(|n| n.parse().ok());
            let length = length.ok_or_else(|| invalid("it has no Content-Length"))?;
            let mut block = (&mut self.input).take(length);
            let message = message(&header, &mut block)?;
            io::copy(&mut block, &mut io::sink())?;
            if block.limit() > 0 {
                return Err(invalid("the file ends inside it"));
            }
            if let Some(message) = message {
                let id = |text: &str| unbracketed(text).to_owned();
                return Ok(Some(Entry {
                    id: header.get("warc-record-id").map(id),
                    concurrent_to: header.all("warc-concurrent-to").map(id).collect(),
                    message,
                }));
            }
        }
    }
}

impl Iterator for Archive<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let outcome = self.next_entry().transpose()?;
        self.failed = outcome.is_err();
        let record = self.records;
        Some(outcome.map_err(|cause| Error { record, cause }))
    }
}

/// The grammar of version 1.0 has angle brackets around every URI, and only some archivers write them.
fn unbracketed(uri: &str) -> &str {
    uri.trim_start_matches('<').trim_end_matches('>')
}

/// What a record holds, if that is a request for an http(s) address, or its answer.
fn message(header: &Header, block: &mut io::Take<impl BufRead>) -> io::Result<Option<Message>> {
    let target = header.get("warc-target-uri").unwrap_or_default();
    let url = Url::parse(unbracketed(target));
    let Some(mut url) = url
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
    else {
        return Ok(None);
    };
    let has_login = !url.username().is_empty() || url.password().is_some();
    url.set_fragment(None);
    crate::page::remove_login(&mut url);
    let field = |name| header.get(name).unwrap_or_default().to_ascii_lowercase();
    let date = header.get("warc-date").unwrap_or_default().to_owned();
    let kind = field("warc-type");
    // A revisit of another profile says only that the last capture still holds.
    let is_revisit =
        kind == "revisit" && field("warc-profile").contains("identical-payload-digest");
    let mut capture = match kind.as_str() {
        "request" => {
            let request = Request::new(url, date, has_login, &Header::of_message(block)?);
            return Ok(Some(Message::Request(request)));
        }
        "response" => Capture::of_response(url, block)?,
        "resource" => Capture::of_resource(url, header.get("content-type"), block)?,
        _ if is_revisit && block.limit() > 0 => Capture::of_response(url, block)?,
        _ if is_revisit => Capture::of_resource(url, None, block)?,
        _ => return Ok(None),
    };
    capture.date = date;
    capture.digest = header
        .get("warc-payload-digest")
        .map(str::to_ascii_lowercase);
    capture.is_revisit = is_revisit;
    capture.has_login = has_login;
    if is_revisit
        || header
            .get("warc-truncated")
            .or(header.get("warc-segment-number"))
            .is_some()
    {
        capture.refuse("the archive holds only a part of it");
    }
    Ok(Some(Message::Capture(capture)))
}
