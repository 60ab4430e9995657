//! `data-timra-*` attributes and their aliases.

use crate::{document, page, pairs, words};

#[test]
fn both_prefixes_mark_a_page_alike() {
    let html = r#"<title>Shop</title><meta data-X-filter="topic[content]" content="Brewing">
        <main>Outside <b data-X-filter="author">Lan</b></main>
        <div data-X-body>
          <h1 data-X-meta="title" data-X-sort="rank:3">Lotus <i>tea</i></h1>
          <img src="/a.png" alt="" title="Pot" data-X-meta="image[src], caption[title], note:Hot, not: boiling">
          <p data-X-weight="2.5">Heavy</p><p data-X-weight="99">Capped</p>
          <div data-X-ignore>Ignored <b data-X-filter="author">Minh</b></div>
          <div data-X-ignore="all"><b data-X-filter="author">Nobody</b></div>
        </div><p data-X-body>Second part</p>"#;
    for prefix in ["timra", "pagefind"] {
        let html = html.replace("-X-", &format!("-{prefix}-"));
        let marked = document(&html);
        assert!(page(&html).marks_body());
        assert_eq!(marked.title, "Lotus tea");
        assert_eq!(words(&marked), "Lotus tea|Heavy|Capped|Second part");
        assert_eq!(
            pairs(&marked.meta),
            ["caption=Pot", "image=/a.png", "note=Hot, not: boiling"]
        );
        assert_eq!(
            pairs(&marked.filters),
            ["author=Lan", "author=Minh", "topic=Brewing"]
        );
        assert_eq!(pairs(&marked.sort), ["rank=3"]);
        let weights: Vec<_> = marked.sections[0]
            .paragraphs
            .iter()
            .map(|it| it.weight)
            .collect();
        assert_eq!(weights, [Some(2.5), Some(10.0), None]);
    }
}

#[test]
fn marks_on_the_root_element_count() {
    let marked = document("<html data-timra-filter='version:2' data-timra-body><p>Text");
    assert_eq!(pairs(&marked.filters), ["version=2"]);
    assert!(page("<html data-timra-body><p>Text").marks_body());
}

#[test]
fn an_empty_marked_body_does_not_publish_the_rest() {
    let marked = document("<title>App</title><p>Menu<div data-timra-body></div>");
    assert_eq!(words(&marked), "");
}

#[test]
fn an_owners_date_wins_and_sorts() {
    let marked =
        document("<meta name=date content=2020-01-01><p data-timra-meta='date:2026-02-03'>Text");
    assert_eq!(pairs(&marked.meta), ["date=2026-02-03"]);
    assert_eq!(pairs(&marked.sort), ["date=2026-02-03"]);
}

#[test]
fn listed_attributes_are_text_where_their_element_is_content() {
    let html = r#"<main><p>A <img alt=pot title=clay data-note=unlisted data-X-index-attrs="alt, Title"> here
        <p><input placeholder=kettle data-X-index-attrs=placeholder>
        <p hidden title=secret data-X-index-attrs=title>
        <p data-X-ignore><button title=ignored data-X-index-attrs=title></button></main>
        <p title=outside data-X-index-attrs=title>"#;
    for prefix in ["-timra-", "-pagefind-"] {
        let marked = document(&html.replace("-X-", prefix));
        assert_eq!(words(&marked), "A pot clay here|kettle");
    }
}

#[test]
fn a_default_value_counts_where_the_page_gives_no_other() {
    let defaults = r#"<meta data-pagefind-default-meta="image[content]" content=/logo.png>
        <meta data-timra-default-meta="title:Tea shop"><p>Text"#;
    let bare = document(defaults);
    assert_eq!(pairs(&bare.meta), ["image=/logo.png"]);
    assert_eq!(bare.title, "Tea shop");
    let own = "<img src=/pot.png data-timra-meta='image[src]'>";
    let full = document(&format!("<title>Pots</title>{defaults}{own}"));
    assert_eq!(pairs(&full.meta), ["image=/pot.png"]);
    assert_eq!(full.title, "Pots");
}
