//! Requests, and what the laws read from their results.

use serde_json::Value;
use timra_engine::search::{Filter, Request};

use super::matcher::Pages;
use crate::support::{Visit, names, request};

pub fn everything(query: &str) -> Request {
    Request {
        limit: 100_000,
        ..request(query)
    }
}

pub fn filter(name: &str, value: &str) -> Filter {
    let mut filter = Filter {
        name: name.into(),
        ..Filter::default()
    };
    filter.allow(value);
    filter
}

pub fn hits(result: &Value) -> &[Value] {
    result["hits"].as_array().unwrap()
}

/// The numbers of the pages found, best first.
pub fn numbers(result: &Value) -> Vec<usize> {
    Vec::from_iter(names(result).iter().map(|name| name.parse().unwrap()))
}

pub fn found(result: &Value) -> Pages {
    numbers(result).into_iter().collect()
}

pub fn is_exact(result: &Value) -> bool {
    result["totalIsExact"].as_bool().unwrap()
}

pub fn term_blocks(visit: &Visit) -> usize {
    let files = visit.trips.iter().flatten();
    files.filter(|file| file.starts_with('t')).count()
}

#[track_caller]
pub fn assert_same(found: &Pages, expected: &Pages, context: &str) {
    let (extra, lost) = (found - expected, expected - found);
    assert!(
        found == expected,
        "{context}: found {extra:?} wrongly, and lost {lost:?}"
    );
}

#[track_caller]
pub fn assert_total(result: &Value, matches: usize, context: &str) {
    let (total, is_exact) = (result["total"].as_u64().unwrap() as usize, is_exact(result));
    assert!(
        total == matches || total < matches && !is_exact,
        "{context}: a total of {total} (exact: {is_exact}) for {matches} matches"
    );
}
