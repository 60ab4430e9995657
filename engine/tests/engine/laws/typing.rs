//! Unfinished and misspelt words.

use serde_json::Value;
use timra_engine::search::Request;

use super::corpus::{SAMPLES, UNWRITTEN, WORDS};
use super::dice::Dice;
use super::matcher::{Pattern, pages_where};
use super::queries::Queries;
use super::results::{assert_same, everything, filter, found};
use crate::support::request;

#[test]
fn each_prefix_of_a_word_finds_its_pages() {
    let always = [
        "2.13.90",
        "wifi",
        "happiness",
        "pg_dump",
        "Wi-Fi",
        "studies",
    ];
    for (seed, (sample, word)) in (700..).zip(SAMPLES.iter().cycle().skip(1).zip(always)) {
        let mut dice = Dice::new(seed);
        for word in [word, *dice.pick(&WORDS), *dice.pick(&UNWRITTEN)] {
            let pattern = Pattern::word(&word.replace('-', ""));
            // A filter keeps the hits few.
            let expected = pages_where(&sample.pages, |page| {
                page.has(&pattern) && page.values("size") == ["small"]
            });
            for (start, letter) in word.char_indices() {
                let prefix = &word[..start + letter.len_utf8()];
                let request = Request {
                    filters: vec![filter("size", "small")],
                    ..everything(prefix)
                };
                let found = found(&sample.site.visit(request).result);
                let context = format!("{prefix:?} of {word} with {}", sample.shape);
                assert_same(&(&found & &expected), &expected, &context);
            }
        }
    }
}

#[test]
fn a_prefix_of_hundreds_of_blocks_finds_every_completion() {
    for sample in &*SAMPLES {
        for prefix in ["c", "con"] {
            let pattern = Pattern::prefix(prefix, &sample.pages, &[]);
            assert_same(
                &found(&sample.site.visit(everything(prefix)).result),
                &pages_where(&sample.pages, |page| page.has(&pattern)),
                &format!("{prefix:?} with {}", sample.shape),
            );
        }
    }
}

fn misspell(dice: &mut Dice, word: &str) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let at = 1 + dice.below(letters.len() - 1);
    match dice.below(4) {
        0 => letters.swap(at - 1, at),
        1 => letters[at] = 'q',
        2 => letters.insert(at, 'z'),
        _ => drop(letters.remove(at)),
    }
    letters.into_iter().collect()
}

#[test]
fn a_corrected_query_gives_the_results_of_its_correction() {
    for (seed, sample) in (800..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        let mut corrected = 0;
        for _ in 0..40 {
            let (word, other) = (queries.word().text, queries.word().text);
            let typo = misspell(&mut queries.dice, &word);
            let query = match queries.dice.below(5) {
                0 => format!("{typo} {other}"),
                1 => format!("{other} {typo}"),
                2 => format!("{typo} -{other} topic:farm "),
                3 => format!("{typo} "),
                _ => typo,
            };
            let search = |query: &str| {
                let request = Request {
                    limit: 5,
                    ..request(query)
                };
                sample.site.visit(request).result
            };
            let mut result = search(&query);
            if let Value::String(correction) = result["correction"].take() {
                let context = format!("{query:?} as {correction:?} with {}", sample.shape);
                assert_eq!(result, search(&correction), "{context}");
                corrected += 1;
            }
        }
        assert!(corrected >= 10, "{}", sample.shape);
    }
}
