//! Any field can be filtered, and syntax means what it says.

use timra_engine::Error;
use timra_engine::document::Document;
use timra_engine::search::Request;

use super::results::filter;
use crate::support::{Site, names, page, request};

/// `price` is only sorted, and `date` only shown.
fn shop() -> Site {
    let rows = [
        ("a", "Tea", "with milk", "farm", "en", "100", "2026-01-31"),
        ("b", "Coffee", "or tea", "shop", "vi", "250", "2026-12-01"),
        ("c", "Cocoa", "with milk", "shop", "en", "20", "2025-06-15"),
    ];
    let field = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    Site::new(
        &rows.map(|(name, title, text, topic, lang, price, date)| Document {
            filters: vec![field("topic", topic), field("lang", lang)],
            sort: vec![field("price", price)],
            meta: vec![field("date", date)],
            ..page(name, title, text)
        }),
    )
}

fn filtered(query: &str, name: &str, value: &str) -> String {
    let request = Request {
        filters: vec![filter(name, value)],
        ..request(query)
    };
    let mut names = names(&shop().visit(request).result);
    names.sort();
    names.join(" ")
}

#[test]
fn what_is_shown_or_sorted_can_be_filtered() {
    assert_eq!(shop().find_set("date:2026"), "a b");
    assert_eq!(shop().find_set("price:20..100"), "a c");
    assert_eq!(filtered("", "date", "2026-02-01.."), "b");
    assert_eq!(filtered("", "price", "250"), "b");
}

#[test]
fn syntax_means_what_it_says() {
    let site = shop();
    for (query, expected) in [
        ("topic:farm OR lang:vi", "a b"),
        ("cocoa OR lang:vi", "b c"),
        ("-milk OR topic:farm", "a b"),
        ("topic:farm topic:shop", "a b c"),
        ("price:>100", "b"),
        ("price:>=100", "a b"),
        ("price:<100", "c"),
        ("price:<=100", "a c"),
        ("date:>2025", "a b"),
        ("date:<2026-12", "a c"),
        ("Title:tea", "a"),
        ("TOPIC:farm", "a"),
    ] {
        assert_eq!(site.find_set(query), expected, "{query}");
    }
}

#[test]
fn a_lone_exclusion_takes_from_a_filter_or_a_sort() {
    assert_eq!(filtered("-milk", "topic", "shop"), "b");
    let sorted = Request {
        sort: "price".into(),
        ..request("-milk")
    };
    assert_eq!(names(&shop().visit(sorted).result), ["b"]);
    assert_eq!(shop().find_set("-milk"), "a c");
}

#[test]
fn an_unknown_filter_is_an_error() {
    let request = Request {
        filters: vec![filter("colour", "red")],
        ..request("tea")
    };
    let error = shop().try_visit(request, &mut |_| ()).err();
    assert_eq!(error, Some(Error::UnknownFilter));
}
