//! The streaming parser must read a page exactly as the full one does, or else decline it.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

const NAMES: &str = "p p div div span a a b code i h1 h2 h3 ul ol li li dl dt dd pre br hr img \
    table table tbody thead tr tr td td th caption colgroup col main nav header footer aside \
    article section form button select option optgroup textarea input svg path math mi title \
    script style noscript template iframe object html head body meta ruby rt dialog details \
    summary legend x-card font nobr frameset time";

fn piece() -> impl Strategy<Value = String> {
    let name = proptest::sample::select(NAMES.split(' ').collect::<Vec<_>>());
    let attributes = proptest::sample::select(vec![
        "",
        "",
        "",
        " id=one",
        " ID='two' id=three",
        " href=\"b.html?x=1&copy=2&amp;y\"",
        " href=#one",
        " hidden",
        " hidden id=one",
        " aria-hidden=true",
        " aria-expanded=false",
        " style='display:none'",
        " type=password",
        " alt='An &eacute; image'",
        " role=main",
        " data-timra-meta=note",
        " data-timra-weight=2",
        "/",
    ]);
    let text = proptest::sample::select(vec![
        "word",
        " two words ",
        "\r\n",
        "a &lt; b &amp c &#x1ec7; &nosuch; < d",
        "<!-- <p>note -->",
        "<![CDATA[x]]>",
        "<?php y ?>",
        "¶",
        "why?",
    ]);
    prop_oneof![
        3 => (name.clone(), attributes.clone()).prop_map(|(name, rest)| format!("<{name}{rest}>")),
        2 => (name.clone(), attributes, text.clone())
            .prop_map(|(name, rest, text)| format!("<{name}{rest}>{text}</{name}>")),
        1 => Just("<table><tr><td>".to_owned()),
        2 => name.prop_map(|name| format!("</{name}>")),
        3 => text.prop_map(str::to_owned),
    ]
}

#[test]
fn both_parsers_read_tag_soup_alike() {
    let url = Url::parse("https://example.org/a.html").unwrap();
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 5000,
        failure_persistence: None,
        ..Config::default()
    };
    let config = proptest::test_runner::contextualize_config(config);
    let cases = config.cases;
    let streamed = std::cell::Cell::new(0);
    let pages = (any::<bool>(), proptest::collection::vec(piece(), 1..16));
    let outcome = TestRunner::new(config).run(&pages, |(doctype, pieces)| {
        let html = if doctype { "<!doctype html>" } else { "" }.to_owned() + &pieces.concat();
        let mut fast = Extractor::new(&url, false, Facts::default());
        if stream::walk(&html, Some(&mut fast)).unwrap() {
            streamed.set(streamed.get() + 1);
            let mut full = Extractor::new(&url, false, Facts::default());
            tree::walk(&html, &Selectors::default(), &mut full).unwrap();
            prop_assert_eq!(
                assemble(fast, &url, None),
                assemble(full, &url, None),
                "{}",
                html
            );
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(
        streamed.get() > cases / 4,
        "only {} pages were streamed",
        streamed.get()
    );
}
