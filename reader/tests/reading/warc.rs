//! Archives as different crawlers write them, whole and damaged.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use timra_reader::warc::{Archive, Capture, Entry};
use timra_reader::{Kind, Refusal};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn record(fields: &str, block: &[u8]) -> Vec<u8> {
    let header = format!(
        "WARC/1.1\r\n{fields}\r\nContent-Length: {}\r\n\r\n",
        block.len()
    );
    [header.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn response(headers: &str, body: &[u8]) -> Vec<u8> {
    let block = [format!("HTTP/1.1 200 OK\r\n{headers}\r\n").as_bytes(), body].concat();
    record(
        "WARC-Type: response\r\nWARC-Target-URI: https://example.org/",
        &block,
    )
}

/// The response that carries `body` in one of the ways that servers send it.
fn sent(body: &[u8], way: u8) -> Vec<u8> {
    let chunked = |bytes: &[u8]| {
        let chunks = bytes
            .chunks(7)
            .map(|it| [format!("{:x};a=b\r\n", it.len()).as_bytes(), it, b"\r\n"].concat());
        [chunks.collect::<Vec<_>>().concat(), b"0\r\n\r\n".to_vec()].concat()
    };
    match way {
        0 => response(&format!("Content-Length: {}\r\n", body.len()), body),
        1 => response("Transfer-Encoding: chunked\r\n", &chunked(body)),
        2 => response(
            "transfer-encoding: Chunked\r\nContent-Encoding: gzip\r\n",
            &chunked(&gzip(body)),
        ),
        _ => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(body).unwrap();
            response("Content-Encoding: deflate\r\n", &encoder.finish().unwrap())
        }
    }
}

/// The bodies up to the first error, and whether there was none.
fn read(file: &[u8]) -> (Vec<Result<Vec<u8>, Refusal>>, bool) {
    let captures: Vec<_> = Archive::new(file).unwrap().collect();
    let is_whole = captures.iter().all(Result::is_ok);
    (
        captures
            .into_iter()
            .flatten()
            .filter_map(Entry::into_capture)
            .map(|mut it| it.take_body())
            .collect(),
        is_whole,
    )
}

fn first(file: &[u8]) -> Capture {
    let entry = Archive::new(file).unwrap().next().unwrap().unwrap();
    entry.into_capture().unwrap()
}

fn archive() -> impl Strategy<Value = (Vec<u8>, Vec<Vec<u8>>)> {
    let body = "([a-z<>]|\r\n|WARC/1\\.0|\r\n\r\n){0,40}".prop_map(String::into_bytes);
    (prop::collection::vec((body, 0..4u8), 1..5), any::<bool>()).prop_map(|(pages, is_gzipped)| {
        let request = record(
            "WARC-Type: request\r\nWARC-Target-URI: https://example.org/",
            b"GET /",
        );
        let records = pages
            .iter()
            .flat_map(|(body, way)| [request.clone(), sent(body, *way)]);
        let file = records
            .flat_map(|it| if is_gzipped { gzip(&it) } else { it })
            .collect();
        (file, pages.into_iter().map(|(body, _)| body).collect())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn every_body_comes_back((file, bodies) in archive()) {
        prop_assert_eq!(read(&file), (bodies.into_iter().map(Ok).collect(), true));
    }

    #[test]
    fn a_cut_never_passes_a_part_off_as_whole((file, bodies) in archive(), cut: prop::sample::Index) {
        let (found, _) = read(&file[..cut.index(file.len())]);
        let expected: Vec<_> = bodies.into_iter().take(found.len()).map(Ok).collect();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_flipped_bit_never_adds_a_page((mut file, bodies) in archive(), at: prop::sample::Index, bit in 0..8) {
        let at = at.index(file.len());
        file[at] ^= 1u8 << bit;
        prop_assert!(read(&file).0.len() <= bodies.len());
    }
}

#[test]
fn a_cut_inside_a_record_or_a_false_length_is_an_error() {
    let file = sent(b"<p>Tea", 0);
    for cut in 1..file.len() - 4 {
        assert_eq!(read(&file[..cut]), (vec![], false), "{cut}");
    }
    let endless = b"WARC/1.0\r\nContent-Length: 18446744073709551615\r\n\r\nx";
    assert_eq!(read(endless), (vec![], false));
    assert_eq!(read(b"<html>\n\n"), (vec![], false));
}

#[test]
fn the_forms_that_the_standard_allows_are_read() {
    let target = "warc-target-uri:\r\n <https://user:secret@example.org/a.html>";
    let early_hints = b"HTTP/2 103\r\n\r\nHTTP/2 200\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n<p>Tea";
    for file in [
        record(&format!("WARC-TYPE: resource\r\n{target}"), b"<p>Tea"),
        record(&format!("WARC-Type: response\r\n{target}"), early_hints),
    ] {
        let mut capture = first(&file);
        assert_eq!(capture.url.as_str(), "https://example.org/a.html");
        assert_eq!(capture.take_body().unwrap(), b"<p>Tea");
    }
    for other in [
        "WARC-Type: resource\r\nWARC-Target-URI: javascript:go()",
        &format!("WARC-Type: revisit\r\n{target}"),
    ] {
        assert_eq!(read(&record(other, b"<p>Tea")), (vec![], true));
    }
}

#[test]
fn a_partial_response_is_refused() {
    for file in [
        response("Content-Length: 100\r\n", b"<p>Tea"),
        response("Transfer-Encoding: chunked\r\n", b"6\r\n<p>Tea\r\n"),
        response("Content-Encoding: gzip\r\n", &gzip(b"<p>Tea")[..14]),
        record(
            "WARC-Type: resource\r\nWARC-Target-URI: http://a.test/\r\nWARC-Truncated: length",
            b"<p>Te",
        ),
    ] {
        assert!(matches!(read(&file).0[..], [Err(Refusal::Damaged(_))]));
    }
}

#[test]
fn a_length_shows_a_part_under_any_coding_that_the_body_still_has() {
    let zipped = gzip(b"<p>Tea");
    for (coding, body, is_whole) in [
        ("identity", &b"<p>Tea"[..], false),
        ("gzip", &zipped[..14], false),
        ("gzip", b"<p>Tea", true),
    ] {
        let headers = format!("Content-Encoding: {coding}\r\nContent-Length: 26\r\n");
        let file = response(&headers, body);
        let capture = first(&file);
        assert_eq!(capture.is_whole(), is_whole, "{coding}");
    }
}

#[test]
fn a_body_with_no_headers_shows_its_type_and_status() {
    let html = Some(Kind::Html);
    for (path, body, kind, status) in [
        ("list.PHP?page=2", "Tea", html, 200),
        (
            "people/ann.lee",
            "\u{feff}\n<!DOCTYPE HTML><p>Tea",
            html,
            200,
        ),
        ("api/2.1", "<!-- built --><html><p>Tea", html, 200),
        ("fetch.aspx", "%PDF-1.7\n", Some(Kind::Pdf), 200),
        ("thumb.php", "GIF89a\x01\0", None, 200),
        ("feed", "<?xml version='1.0'?><rss><title>Tea", None, 200),
        ("app.js", "write('<html>')", None, 200),
        ("logo.svg", "<svg><title>Tea</title></svg>", None, 200),
        ("a", "<html><TITLE>302 Found</TITLE>", html, 302),
        ("b.html", "<title>404 Not Found</title>", html, 404),
        ("c", "<title>404 Not Found: a history</title>", html, 200),
    ] {
        let fields = format!("WARC-Type: resource\r\nWARC-Target-URI: http://a.test/{path}");
        let mut capture = first(&record(&fields, body.as_bytes()));
        assert_eq!((capture.kind(), capture.status), (kind, status), "{path}");
        let expected = kind.map(|_| body.as_bytes().to_vec());
        assert_eq!(capture.take_body().ok(), expected, "{path}");
    }
}
