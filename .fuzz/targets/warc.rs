//! Any file is read as a WARC to its end or to its first error, within the limits.

#![no_main]

use libfuzzer_sys::fuzz_target;

// The whole crate would bring its PDF and office readers.
#[allow(dead_code)]
#[path = "../../reader/src"]
mod reader {
    pub mod kind;
    pub mod limits;
    pub mod refusal;
    pub mod text;
    pub mod warc;
}
use reader::{kind::Kind, limits, refusal::Refusal, text, warc::Archive};

/// Stands in for the reader's module, which would bring the rest of the crate.
mod page {
    pub fn remove_login(_: &mut url::Url) {}
}

/// Reads every capture, and returns whether the file was sound.
fn read(file: &[u8]) -> bool {
    let mut is_sound = true;
    for entry in Archive::new(file).unwrap() {
        assert!(is_sound, "it went on after an error");
        let Ok(entry) = entry else {
            is_sound = false;
            continue;
        };
        let Some(mut capture) = entry.into_capture() else {
            continue;
        };
        assert!(matches!(capture.url.scheme(), "http" | "https"));
        let is_whole = capture.is_whole();
        match capture.take_body() {
            Ok(body) => assert!(is_whole && body.len() <= limits::DOCUMENT_BYTES),
            Err(refusal) => assert!(!refusal.to_string().contains(char::is_control)),
        }
    }
    is_sound
}

fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    // As the block of a sound record, since mutations seldom keep a record's length right.
    for kind in ["request", "response", "resource"] {
        let header = format!(
            "WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://a.test/\r\n\
             Content-Length: {}\r\n\r\n",
            bytes.len()
        );
        assert!(read(&[header.as_bytes(), bytes, b"\r\n\r\n"].concat()));
    }
});
