//! The query alone says which pages match.

use serde_json::{Value, json};
use timra_engine::search::Request;
use timra_engine::write::Settings;

use super::corpus::{SAMPLES, SIZES, TOPICS, documents};
use super::matcher::{Page, Pages, pages_where};
use super::queries::{Queries, Query};
use super::results::{
    assert_same, assert_total, everything, filter, found, hits, is_exact, numbers, term_blocks,
};
use crate::support::{Site, request};

#[track_caller]
fn assert_truly_missing(result: &Value, query: &Query, context: &str) {
    for (hit, page) in hits(result).iter().zip(numbers(result)) {
        for missing in hit["missing"].as_array().unwrap() {
            // A word may be there twice, the second time as a prefix.
            let word = query.plain.iter().find(|word| *missing == word.text);
            assert!(
                word.is_none_or(|word| !word.pages.contains(&page)),
                "{context}: page {page} has {missing}"
            );
        }
    }
}

#[test]
fn the_matches_are_those_of_the_naive_matcher() {
    for (seed, sample) in (100..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        for _ in 0..40 {
            let query = queries.query();
            let mut request = everything(&query.text);
            let mut expected = query.pages.clone();
            match queries.dice.below(4) {
                0 => request.sort = "-price".into(),
                1 => {
                    let size = *queries.dice.pick(&SIZES);
                    request.filters.push(filter("size", size));
                    expected.retain(|&page| sample.pages[page].values("size") == [size]);
                }
                _ => (),
            }
            let context = format!("{:?} with {}", query.text, sample.shape);
            let result = sample.site.visit(request).result;
            assert_same(&found(&result), &expected, &context);
            assert_eq!(hits(&result).len(), expected.len(), "{context}");
            assert_total(&result, expected.len(), &context);
            assert_truly_missing(&result, &query, &context);
        }
    }
}

#[test]
fn a_first_page_holds_only_matches_and_owns_up_to_an_inexact_total() {
    for (seed, sample) in (200..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        let mut inexact = 0;
        for _ in 0..120 {
            let query = queries.query();
            let limit = *queries.dice.pick(&[0, 1, 3, 10]);
            let context = format!("{:?}, {limit} hits, with {}", query.text, sample.shape);
            let request = Request {
                limit: limit as u32,
                ..request(&query.text)
            };
            let result = sample.site.visit(request).result;
            assert_same(&found(&result), &(&found(&result) & &query.pages), &context);
            assert_eq!(
                hits(&result).len(),
                query.pages.len().min(limit),
                "{context}"
            );
            assert_total(&result, query.pages.len(), &context);
            assert_truly_missing(&result, &query, &context);
            inexact += usize::from(!is_exact(&result));
        }
        assert!(inexact > 0 || !sample.has_long_lists, "{}", sample.shape);
    }
}

#[test]
fn facets_count_every_match() {
    for (seed, sample) in (300..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        for _ in 0..40 {
            let query = queries.query();
            let mut expected = json!({});
            for topic in TOPICS {
                let pages = pages_where(&sample.pages, |it| it.values("topic").contains(&topic));
                if let count @ 1.. = (&pages & &query.pages).len() {
                    expected[topic] = count.into();
                }
            }
            let request = Request {
                limit: 1,
                facets: vec!["topic".into()],
                ..request(&query.text)
            };
            let result = sample.site.visit(request).result;
            let context = format!("{:?} with {}", query.text, sample.shape);
            // A short prefix may start more blocks than a count is worth.
            let counts = &result["facets"]["topic"];
            if is_exact(&result) || query.text.ends_with(' ') {
                assert_eq!(*counts, expected, "{context}");
            }
            for topic in TOPICS {
                assert!(
                    counts[topic].as_u64() <= expected[topic].as_u64(),
                    "{context}"
                );
            }
            assert_total(&result, query.pages.len(), &context);
        }
    }
}

#[test]
fn plus_and_minus_split_the_pages_between_them() {
    for (seed, sample) in (400..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        for _ in 0..16 {
            let (word, operand) = (queries.word(), queries.operand());
            // Unfinished, misspelt and unknown operands too.
            let operand = match queries.dice.below(6) {
                0 => queries.dice.pick(&["conne", "wif", "shiping"]).to_string(),
                1 | 2 => operand.text + " ",
                _ => operand.text,
            };
            let [with, without] = ['+', '-'].map(|sign| {
                let query = format!("+{} {sign}{operand}", word.text);
                found(&sample.site.visit(everything(&query)).result)
            });
            let context = format!("+{} ±{operand:?} with {}", word.text, sample.shape);
            assert_same(&(&with & &without), &Pages::new(), &context);
            assert_same(&(&with | &without), &word.pages, &context);
        }
    }
}

#[test]
fn the_samples_reach_every_shortcut() {
    for (shape, query) in [
        ("long lists of few blocks", "shipping "),
        ("long lists with ten best pages", "shipping "),
        ("inline positions", "kettle shipping "),
        ("tiny term blocks", "con"),
    ] {
        let sample = SAMPLES.iter().find(|it| it.shape == shape).unwrap();
        let first = sample.site.visit(Request {
            limit: 1,
            ..request(query)
        });
        let all = sample.site.visit(everything(query));
        assert!(!is_exact(&first.result), "{query:?} with {shape}");
        assert!(is_exact(&all.result), "{query:?} with {shape}");
        let least = if query == "con" { 100 } else { 1 };
        assert!(
            term_blocks(&all) >= term_blocks(&first) + least,
            "{query:?} with {shape}"
        );
    }
    let shared = SAMPLES.iter().find(|it| it.shape == "shared files");
    assert!(shared.unwrap().site.files.contains_key("d0.bin"));
}

#[test]
fn a_pruned_index_never_calls_its_total_exact() {
    let documents = documents(7);
    let pages: Vec<Page> = documents.iter().map(Page::new).collect();
    let settings = Settings {
        prune: 0.5,
        ..Settings::default()
    };
    let site = Site::with(&documents, settings, 1 << 30);
    let mut queries = Queries::new(500, &pages);
    for _ in 0..20 {
        let query = queries.plain();
        let result = site.search(&query.text);
        assert!(!is_exact(&result), "{:?}", query.text);
        assert_total(&result, query.pages.len(), &query.text);
    }
}
