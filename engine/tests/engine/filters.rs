//! Filters, facets, sorting and paging.

use serde_json::json;
use timra_engine::Error;
use timra_engine::document::Document;
use timra_engine::search::{Filter, Request};

use crate::support::{Site, names, page, request};

fn shop() -> Site {
    let item = |name: &str, text: &str, kind: &str, price: &str, date: &str| {
        let pairs = [("kind", kind), ("price", price), ("date", date)];
        let values: Vec<_> = pairs
            .iter()
            .filter(|pair| !pair.1.is_empty())
            .map(|(name, value)| (name.to_string(), value.to_string()))
            .collect();
        let site = ("site".to_owned(), format!("{name}.example.com"));
        Document {
            filters: [values.clone(), vec![site]].concat(),
            sort: values,
            ..page(name, "Item", text)
        }
    };
    Site::new(&[
        item("a", "green tea", "Leaf Tea", "9.5", "2026-01-31"),
        item("b", "black tea", "Leaf Tea", "100", "2026-12-01"),
        item("c", "green tea pot", "Đồ gốm", "20", ""),
        item("d", "coffee pot", "Đồ gốm", "-3", "2027-01-01"),
    ])
}

#[test]
fn a_typed_year_or_month_takes_in_its_days() {
    let site = shop();
    assert_eq!(site.find_set("item date:2026 "), "a b");
    assert_eq!(site.find_set("item date:2026-12 "), "b");
    assert_eq!(site.find_set("item date:2026-1 "), "");
}

fn filter(name: &str, values: &[&str]) -> Filter {
    let mut filter = Filter {
        name: name.into(),
        ..Filter::default()
    };
    values.iter().for_each(|value| filter.allow(value));
    filter
}

fn filtered(filters: Vec<Filter>) -> String {
    names(
        &shop()
            .visit(Request {
                filters,
                sort: "price".into(),
                ..request("")
            })
            .result,
    )
    .join(" ")
}

#[test]
fn values_are_alternatives_and_filters_must_all_pass() {
    assert_eq!(filtered(vec![filter("price", &["20", "100"])]), "c b");
    assert_eq!(
        filtered(vec![
            filter("price", &["20", "100"]),
            filter("kind", &["Leaf Tea"])
        ]),
        "b"
    );
    assert_eq!(filtered(vec![filter("kind", &[])]), "d a c b");
    let unknown = Request {
        filters: vec![filter("colour", &["red"])],
        ..request("tea")
    };
    let refusal = shop().try_visit(unknown, &mut |_| ()).err();
    assert_eq!(refusal, Some(Error::UnknownFilter));
}

#[test]
fn ranges_compare_numbers_and_dates() {
    assert_eq!(filtered(vec![filter("price", &["9.5..20"])]), "a c");
    assert_eq!(filtered(vec![filter("price", &["..0"])]), "d");
    assert_eq!(filtered(vec![filter("date", &["2026-02-01.."])]), "d b");
    assert_eq!(filtered(vec![filter("date", &["2026..2026"])]), "a b");
    assert_eq!(filtered(vec![filter("kind", &["1.."])]), "");
}

#[test]
fn a_query_can_filter_whatever_its_case_and_marks() {
    let site = shop();
    assert_eq!(site.find("tea kind:\"do gom\""), "c");
    assert_eq!(site.find_set("tea -kind:\"leaf tea\""), "c");
    assert_eq!(
        site.find_set("site:a.example.com OR site:d.example.com"),
        "a d"
    );
    assert_eq!(site.find_set("pot site:example.com"), "c d");
    assert_eq!(site.find_set("price:10..1000 -black"), "c");
    assert_eq!(site.find("tea type:pdf"), "");
    assert_eq!(site.find_set("tea kind:lea"), "a b");
    assert_eq!(site.find_set("price:..0 price:50.."), "b d");
    assert_eq!(
        (site.find("price:-3"), site.find("price:3")),
        ("d".into(), "".into())
    );
}

#[test]
fn a_facet_is_counted_without_its_own_filter() {
    let (filters, facets) = (
        vec![filter("kind", &["Leaf Tea"])],
        vec!["kind".into(), "price".into()],
    );
    let result = shop()
        .visit(Request {
            filters,
            facets,
            limit: 0,
            ..request("tea")
        })
        .result;
    assert_eq!(result["total"], 2);
    assert_eq!(
        result["facets"],
        json!({"kind": {"Leaf Tea": 2, "Đồ gốm": 1}, "price": {"9.5": 1, "100": 1}})
    );
}

#[test]
fn sorting_puts_pages_without_the_value_or_a_word_last() {
    let sorted = |query, sort: &str| {
        names(
            &shop()
                .visit(Request {
                    sort: sort.into(),
                    ..request(query)
                })
                .result,
        )
        .join(" ")
    };
    assert_eq!(sorted("tea", "date"), "a b c");
    assert_eq!(sorted("tea", "-date"), "b a c");
    assert_eq!(sorted("green tea", "-price"), "c a b");
    let unknown = shop().try_visit(
        Request {
            sort: "size".into(),
            ..request("tea")
        },
        &mut |_| (),
    );
    assert_eq!(unknown.err(), Some(Error::UnknownSort));
}

#[test]
fn columns_load_only_when_used() {
    let columns = |request| {
        shop()
            .visit(request)
            .trips
            .concat()
            .iter()
            .filter(|file| file.starts_with('c'))
            .count()
    };
    assert_eq!(columns(request("tea")), 0);
    assert_eq!(columns(request("tea kind:x")), 1);
}

#[test]
fn pages_of_results_join_up() {
    let documents: Vec<_> = (0..95)
        .map(|number| page(&number.to_string(), "Page", &"tea ".repeat(1 + number % 7)))
        .collect();
    let site = Site::new(&documents);
    let page_at = |offset, limit| {
        names(
            &site
                .visit(Request {
                    offset,
                    limit,
                    ..request("tea")
                })
                .result,
        )
    };
    assert_eq!(
        (0..11)
            .flat_map(|page| page_at(page * 10, 10))
            .collect::<Vec<_>>(),
        page_at(0, 1000)
    );
    assert_eq!(page_at(0, 1000).len(), 95);
}
