//! What a crawler is told.

use crate::page;

fn links(html: &str) -> Vec<String> {
    let links = page(html).links.into_iter();
    let lines = links.map(|link| {
        let url = link.url.replace("https://example.org", "");
        format!(
            "{url} {}{}",
            link.text,
            if link.nofollow { " !" } else { "" }
        )
    });
    lines.collect()
}

#[test]
fn links_are_absolute_distinct_and_only_to_the_web() {
    let html = "<nav><a href=/>Home</a></nav><main><a href=b.html#x>B</a> <a href='./b.html'>B</a>\
        <a href=' ../phở.html?a=1&amp;b '>Soup</a> <a rel='noopener NOFOLLOW' href=//other.test>Ad</a>\
        <a href=#top>Top</a> <a href=a.html#x>Here</a> <a href='java\nscript:go()'>Go</a>\
        <a href=mailto:a@example.org>Mail</a> <map><area href=map.html></map><iframe src=frame.html></iframe>\
        <template><a href=never.html>No</a></template>";
    let expected = [
        "/ ",
        "/guide/b.html B",
        "/ph%E1%BB%9F.html?a=1&b Soup",
        "https://other.test/ Ad !",
        "/guide/map.html ",
        "/guide/frame.html ",
    ];
    assert_eq!(links(html), expected);
}

#[test]
fn the_first_base_applies_to_the_whole_page() {
    assert_eq!(
        links("<a href=x.html>X</a><base href=/v2/><base href=/v3/>"),
        ["/v2/x.html X"]
    );
    assert_eq!(
        links("<base href='javascript:1'><a href=x.html>X</a>"),
        ["/guide/x.html X"]
    );
}

#[test]
fn frames_are_links() {
    let html = "<frameset><frame src=menu.html><frame src=text.html></frameset>";
    assert_eq!(links(html), ["/guide/menu.html ", "/guide/text.html "]);
}

#[test]
fn a_prompt_refresh_redirects() {
    let target = Some("https://example.org/guide/b.html");
    for (html, expected) in [
        ("<meta http-equiv=refresh content='0;url=b.html'>", target),
        (
            "<meta content=\"3 ; URL = 'b.html' \" HTTP-EQUIV=Refresh>",
            target,
        ),
        (
            "<meta http-equiv=refresh content='.5, b.html#part'>",
            target,
        ),
        (
            "<noscript><meta http-equiv=refresh content='0;url=b.html'></noscript>",
            None,
        ),
        ("<meta http-equiv=refresh content='900;url=b.html'>", None),
        ("<meta http-equiv=refresh content=5>", None),
        ("<meta http-equiv=refresh content='0;url=a.html'>", None),
        (
            "<meta http-equiv=refresh content='0;url=javascript:go()'>",
            None,
        ),
    ] {
        assert_eq!(page(html).refresh.as_deref(), expected, "{html}");
    }
}

#[test]
fn a_canonical_link_is_a_web_address_or_nothing() {
    let canonical = |href| page(&format!("<link href='{href}' rel=Canonical>")).canonical;
    assert_eq!(canonical("../b").as_deref(), Some("https://example.org/b"));
    for href in [
        "javascript:go()",
        " JaVa\tScript:go()",
        "data:text/html,x",
        "file:///a",
    ] {
        assert_eq!(canonical(href), None);
    }
}

#[test]
fn robots_directions_add_up() {
    for (html, expected) in [
        ("<meta name=ROBOTS content='NOINDEX,follow'>", (true, false)),
        ("<meta content=none name=robots>", (true, true)),
        (
            "<meta name=robots content=index><meta name=timra content=nofollow>",
            (false, true),
        ),
        (
            "<meta name=robots content='max-image-preview:none'>",
            (false, false),
        ),
        (
            "<meta name=robots content='max-image-preview: none; noindex'>",
            (true, false),
        ),
        ("<meta name=otherbot content=noindex>", (false, false)),
    ] {
        let page = page(html);
        assert_eq!((page.noindex, page.nofollow), expected, "{html}");
    }
}
