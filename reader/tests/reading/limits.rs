//! Each limit refuses what is past it, and takes what is just within it.

use timra_reader::{Options, Reader, Record, Refusal, limits};

use crate::url;

/// The refusal of the streaming parser, which must also be that of the full one.
fn refusal(html: &str) -> Option<Refusal> {
    let [streamed, full] = [vec![], vec!["x".to_owned()]].map(|exclude| {
        let options = Options {
            exclude,
            ..Options::default()
        };
        Reader::new(options)
            .unwrap()
            .read(html.as_bytes(), &url("a.html"), None)
            .err()
    });
    assert_eq!(streamed, full);
    full
}

#[test]
fn nesting() {
    assert_eq!(refusal(&"<div>".repeat(limits::NESTING)), None);
    assert_eq!(
        refusal(&"<div>".repeat(limits::NESTING + 1)),
        Some(Refusal::TooDeep)
    );
    assert_eq!(
        refusal(&"<p><li>not nested".repeat(2 * limits::NESTING)),
        None
    );
}

#[test]
fn formatting_that_is_left_open_is_not_taken_for_depth() {
    // A browser reopens up to three elements of each kind in every paragraph.
    let entries: String = (0..4000)
        .map(|n| format!("<p><font size={}><b>Entry</p>", n % 15))
        .collect();
    assert_eq!(refusal(&entries), None);
    let fonts: String = (0..400).map(|n| format!("<font size={n}>")).collect();
    assert_eq!(
        refusal(&format!("<p>{fonts}{}", "<p>a".repeat(5000))),
        Some(Refusal::TooMuchMemory(128))
    );
}

#[test]
fn attributes() {
    let tag = |count| {
        format!(
            "<p {}>",
            (0..count).map(|n| format!("a{n} ")).collect::<String>()
        )
    };
    assert_eq!(refusal(&tag(limits::ATTRIBUTES)), None);
    assert_eq!(
        refusal(&tag(limits::ATTRIBUTES + 1)),
        Some(Refusal::TooManyAttributes)
    );
}

#[test]
fn attributes_that_only_the_full_parser_would_meet() {
    let names = || (0..=limits::ATTRIBUTES).map(|n| format!("a{n} "));
    let bodies: String = names().map(|name| format!("<body {name}>")).collect();
    let in_drawing = format!("<svg><style><g {}>", names().collect::<String>());
    for html in [bodies, in_drawing] {
        assert_eq!(refusal(&html), Some(Refusal::TooManyAttributes));
    }
    assert_eq!(refusal(&"<body a b>".repeat(limits::ATTRIBUTES)), None);
}

#[test]
fn links() {
    let read = |count| {
        let html: String = (0..count).map(|n| format!("<area href={n}>")).collect();
        let page = Reader::default().read(html.as_bytes(), &url("a.html"), None);
        page.map(|page| page.links.len())
    };
    assert_eq!(read(limits::LINKS), Ok(limits::LINKS));
    assert_eq!(read(limits::LINKS + 1), Err(Refusal::TooManyLinks));
}

#[test]
fn a_link_past_the_length_of_an_address_is_ignored() {
    let longest = limits::URL_BYTES - "https://example.org/".len();
    let link = |length| format!("<area href=/{}>", "a".repeat(length));
    let links = crate::page(&(link(longest) + &link(longest + 1))).links;
    let lengths: Vec<_> = links.iter().map(|link| link.url.len()).collect();
    assert_eq!(lengths, [limits::URL_BYTES]);
}

#[test]
fn links_that_a_long_base_multiplies() {
    let links: String = (0..5000).map(|n| format!("<area href={n}>")).collect();
    let html = format!("<base href=/{}/>{links}", "a".repeat(8000));
    assert_eq!(refusal(&html), Some(Refusal::TooManyLinks));
}

#[test]
fn marks() {
    let html = |count| format!("<p data-timra-filter={}>Tea", "a,".repeat(count));
    assert_eq!(refusal(&html(limits::MARKS)), None);
    assert_eq!(
        refusal(&html(limits::MARKS + 1)),
        Some(Refusal::TooManyMarks)
    );
}

#[test]
fn values_of_a_record() {
    let read = |filters| {
        let record = Record {
            filters,
            ..Record::default()
        };
        let page = Reader::default().read_record(record, &url("a"));
        page.map(|page| page.content.filters)
    };
    let tags = |count| vec![("tag".to_owned(), "tea".to_owned()); count];
    assert_eq!(read(tags(limits::MARKS)), Ok(tags(1)));
    assert_eq!(read(tags(limits::MARKS + 1)), Err(Refusal::TooManyMarks));
    let pair = |name, value| vec![("a".repeat(name), "b".repeat(value))];
    assert_eq!(read(pair(5000, 5000)), Ok(pair(200, 2000)));
}
