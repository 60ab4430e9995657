//! A phrase is found at any length, and a hit shows it.

use serde_json::Value;
use timra_engine::search::{MAX_QUERY_WORDS, Request};
use timra_engine::write::Settings;

use super::corpus::SAMPLES;
use super::dice::Dice;
use super::matcher::{Page, Pattern, Word, words};
use super::queries::Queries;
use super::results::{hits, numbers};
use crate::support::{Site, TINY, page, request, word};

/// Whether the excerpt has these words in a row, each marked.
fn marks(hit: &Value, phrase: &[Word]) -> bool {
    let mut shown = Vec::new();
    for part in hit["excerpt"].as_array().unwrap() {
        let text = part["text"].as_str().unwrap().replace('\n', " ¶ ");
        for word in text.split([' ', '-', '…']).filter(|word| !word.is_empty()) {
            shown.push((part["match"] == true).then(|| Word::new(word).key));
        }
    }
    let wanted = Vec::from_iter(phrase.iter().map(|word| Some(word.key.clone())));
    shown.windows(wanted.len()).any(|window| window == wanted)
}

#[track_caller]
fn assert_shows(hit: &Value, page: &Page, phrase: &str, context: &str) {
    let pattern = Pattern::Exact(words(phrase));
    let anchor = hit["url"].as_str().unwrap().split('#').nth(1).unwrap_or("");
    let section = page.sections.iter().find(|it| it.anchor == anchor).unwrap();
    let is_in_text = section.paragraphs.iter().any(|text| text.has(&pattern));
    assert!(
        page.title.has(&pattern)
            || section.heading.has(&pattern)
            || is_in_text && marks(hit, &words(phrase)),
        "{context}: {hit}"
    );
}

#[test]
fn a_hit_and_its_other_sections_show_the_phrase() {
    let mut other_sections = 0;
    for (seed, sample) in (900..).zip(&*SAMPLES) {
        let mut queries = Queries::new(seed, &sample.pages);
        for number in 0..30 {
            let phrase = match number {
                0 => "shipping tea".into(),
                _ => queries.run(),
            };
            let query = match queries.dice.one_in(2) {
                true => format!("\"{phrase}\""),
                false => format!("\"{phrase}\" {} ", queries.word().text),
            };
            let context = format!("{query:?} with {}", sample.shape);
            let result = sample.site.search(&query);
            assert!(!hits(&result).is_empty(), "{context}");
            for (hit, page) in hits(&result).iter().zip(numbers(&result)) {
                assert_shows(hit, &sample.pages[page], &phrase, &context);
                if hit["otherSections"] == 0 {
                    continue;
                }
                let within = Request {
                    within: hit["id"].as_u64().map(|id| id as u32),
                    ..request(&query)
                };
                let others = sample.site.visit(within).result;
                assert_eq!(hit["otherSections"], hits(&others).len(), "{context}");
                for other in hits(&others) {
                    assert_shows(other, &sample.pages[page], &phrase, &context);
                    other_sections += 1;
                }
            }
        }
    }
    assert!(other_sections > 0);
}

/// A page with one long paragraph, and one with the same words in a paragraph each.
fn long_paragraph(words: &[String], settings: Settings) -> Site {
    let documents = [
        page(
            "whole",
            "Whole",
            &format!("Opening\n# Long\n{}", words.join(" ")),
        ),
        page("cut", "Cut", &words.join("\n")),
    ];
    Site::with(&documents, settings, 1 << 30)
}

#[test]
fn a_phrase_matches_at_any_length_within_its_paragraph() {
    let mut dice = Dice::new(1000);
    let tiny = Settings {
        sizes: TINY,
        ..Settings::default()
    };
    for (settings, vocabulary) in [(Settings::default(), 900), (tiny, 12)] {
        // Sentences of uneven length make passages of uneven length.
        let mut any_word =
            |_| word(dice.below(vocabulary)) + if dice.one_in(40) { "." } else { "" };
        let text: Vec<String> = (0..500).map(&mut any_word).collect();
        let site = long_paragraph(&text, settings);
        for length in [2, 9, 40, 90, 121, MAX_QUERY_WORDS] {
            for _ in 0..5 {
                let start = dice.below(text.len() - length);
                let mut phrase = text[start..start + length].to_vec();
                let result = site.search(&format!("\"{}\"", phrase.join(" ")));
                let urls = Vec::from_iter(hits(&result).iter().map(|hit| &hit["url"]));
                assert_eq!(urls, ["whole#s1"], "{length} words from {start}");
                phrase[dice.below(length)] = "opening".into();
                assert_eq!(site.find(&format!("\"{}\"", phrase.join(" "))), "");
            }
        }
    }
}

#[test]
fn a_phrase_is_marked_wherever_passages_part_it() {
    let text: Vec<String> = (0..260).map(word).collect();
    let site = long_paragraph(&text, Settings::default());
    for run in text.windows(4).step_by(3) {
        let phrase = run.join(" ");
        let hit = &site.search(&format!("\"{phrase}\""))["hits"][0];
        assert!(marks(hit, &words(&phrase)), "{phrase}: {hit}");
    }
}

#[test]
fn a_phrase_without_spaces_is_marked_wherever_passages_part_it() {
    let text: Vec<char> = ('一'..).take(260).collect();
    let site = Site::new(&[page("a", "Title", &String::from_iter(&text))]);
    for run in text.windows(5) {
        let phrase = String::from_iter(run);
        let excerpt = site.excerpt(&format!("\"{phrase}\""));
        // A pair belongs to the passage of its first character.
        let shown = format!("[{}", String::from_iter(&run[..4]));
        assert!(excerpt.contains(&shown), "{phrase}: {excerpt}");
    }
}
