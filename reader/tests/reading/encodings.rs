//! A page says the same in whatever encoding it declares.

use timra_reader::{Kind, Options, Reader, Refusal};

use crate::url;

/// "Việt" in windows-1258, which writes the tone as a combining mark.
const WINDOWS_1258: &[u8] = b"<title>Vi\xea\xf2t</title>";

fn title(bytes: &[u8], content_type: &str, charset: Option<&str>) -> Result<String, Refusal> {
    let options = Options {
        charset: charset.map(String::from),
        ..Options::default()
    };
    let page = Reader::new(options)
        .unwrap()
        .read(bytes, &url("a"), Some(content_type))?;
    Ok(page.content.title)
}

#[test]
fn each_way_to_declare_an_encoding_works() {
    let late = format!(
        "<!-- <meta charset=utf-8> {} --><meta charset=cp1258>",
        " ".repeat(3000)
    );
    for (start, content_type, charset) in [
        ("<meta charset=windows-1258>", "text/html", Some("utf-8")),
        (
            "<META CONTENT='text/html; CHARSET = \"cp1258\"' HTTP-EQUIV=Content-Type>",
            "text/html",
            None,
        ),
        (
            "<?xml version='1.0' encoding='windows-1258'?>",
            "text/html",
            None,
        ),
        (&late, "text/html", None),
        ("<h1>A</h1><p><meta charset=cp1258>", "text/html", None),
        (
            "<meta charset=no http-equiv=content-type content='charset; charset=cp1258'>",
            "text/html",
            None,
        ),
        (
            "<meta charset=utf-8>",
            "text/html;charset=\"windows-1258\"",
            None,
        ),
        (
            "<meta charset=no-such>",
            "text/html; charset=none",
            Some("windows-1258"),
        ),
    ] {
        let bytes = [start.as_bytes(), WINDOWS_1258].concat();
        assert_eq!(
            title(&bytes, content_type, charset).as_deref(),
            Ok("Việt"),
            "{start}"
        );
    }
}

#[test]
fn a_byte_order_mark_wins() {
    let html = "\u{feff}<meta charset=windows-1252><title>Vie\u{323}\u{302}t</title>";
    let little = html.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = html.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little, big, html.as_bytes().to_vec()] {
        assert_eq!(
            title(&bytes, "text/html; charset=latin1", None).as_deref(),
            Ok("Việt")
        );
    }
}

#[test]
fn an_xml_declaration_shows_utf_16_without_a_mark() {
    let html = "<?xml version='1.0'?><title>Việt</title>";
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = html.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(title(&bytes, "text/html", None).as_deref(), Ok("Việt"));
    }
}

#[test]
fn a_legible_claim_of_utf_16_means_utf_8() {
    let html = "<meta charset=utf-16><title>Việt</title>";
    assert_eq!(
        title(html.as_bytes(), "text/html", None).as_deref(),
        Ok("Việt")
    );
}

#[test]
fn nothing_is_guessed() {
    let unmarked: Vec<u8> = "<title>Tea"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        title(&unmarked, "text/html", None),
        Err(Refusal::Undecodable("UTF-8".into()))
    );
    assert_eq!(
        title(WINDOWS_1258, "text/html", None).as_deref(),
        Ok("Vi\u{fffd}\u{fffd}t")
    );
}

#[test]
fn an_invalid_byte_costs_one_character_and_a_warning() {
    let read = |bytes| Reader::default().read(bytes, &url("a.html"), None).unwrap();
    let page = read(b"<!-- \xa9 --><p>Tr\xc3\xa0 caf\xe9 xanh");
    assert_eq!(
        Vec::from_iter(page.content.texts()),
        ["Trà caf\u{fffd} xanh"]
    );
    assert_eq!(page.warnings.len(), 1);
    assert!(page.warnings[0].contains("not valid UTF-8"));
    assert!(read("<p>Trà \u{fffd}".as_bytes()).warnings.is_empty());
}

#[test]
fn text_and_markdown_are_decoded_as_a_page_is() {
    let reader = Reader::new(Options {
        types: vec![Kind::Text, Kind::Markdown],
        ..Options::default()
    });
    let reader = reader.unwrap();
    for name in ["a.txt", "a.md"] {
        let page = reader.read(b"caf\xe9 noir", &url(name), None).unwrap();
        assert_eq!(Vec::from_iter(page.content.texts()), ["caf\u{fffd} noir"]);
        assert_eq!(page.warnings.len(), 1, "{name}");
    }
}
