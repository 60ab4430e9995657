//! Phrases, operators, and text that only looks like them.

use proptest::prelude::*;
use serde_json::json;
use timra_engine::Error;
use timra_engine::write::{Settings, Sizes};

use crate::support::{Site, TINY, any_text, page, pages, request, seeded};

fn kitchen() -> Site {
    Site::new(&[
        page("a", "Kettles", "A copper kettle sits on the stove"),
        page(
            "b",
            "Pans",
            "The kettle and copper pan\nKettle lids sit on a stove",
        ),
        page(
            "c",
            "Copper",
            "Polish it with lemon\nUse -Wall and std::vec from https://example.com/docs",
        ),
    ])
}

#[test]
fn a_phrase_is_required_word_for_word() {
    let site = kitchen();
    assert_eq!(site.find("\"copper kettle\" lemon"), "a");
    assert_eq!(site.find("“copper kettle”"), "a");
    assert_eq!(site.find("\"on the stove\""), "a");
    assert_eq!(
        site.find("\"pan kettle\""),
        "",
        "no phrase crosses paragraphs"
    );
    assert_eq!(site.find("\"copper kettles\""), "");
}

#[test]
fn signs_require_and_exclude() {
    let site = kitchen();
    assert_eq!(site.find("kettle +lemon"), "c");
    assert_eq!(site.find_set("copper -pans"), "a c");
    assert_eq!(site.find_set("copper -\"copper kettle\""), "b c");
    assert_eq!(
        site.find_set("copper -lemno"),
        "a b c",
        "an excluded word is not corrected"
    );
    assert_eq!(site.find("copper +zinc"), "");
}

#[test]
fn or_needs_one_side() {
    let site = kitchen();
    assert_eq!(site.find_set("\"copper pan\" OR \"with lemon\""), "b c");
    assert_eq!(site.find_set("lemon OR and"), "b c");
    let result = site.search("lemon OR lids");
    assert_eq!(result["total"], 2);
    assert!(
        result["hits"]
            .as_array()
            .unwrap()
            .iter()
            .all(|hit| hit["missing"] == json!([]))
    );
}

#[test]
fn title_limits_a_word_to_titles() {
    assert_eq!(kitchen().find("title:copper"), "c");
    assert_eq!(kitchen().find("stove title:kettle"), "a");
}

#[test]
fn what_only_looks_like_syntax_is_text() {
    let site = kitchen();
    for query in [
        "-Wall",
        "std::vec",
        "https://example.com/docs",
        "\"lemon",
        "lemon OR",
        "lemon -",
        "lemon title:",
        "note:lemon",
        "--lemon",
        "lemon -q",
        "lemon type:\"x",
    ] {
        assert_eq!(site.find(query), "c", "{query}");
    }
}

#[test]
fn stop_words_are_fetched_only_when_needed() {
    let filler = "the and of the and of the ".repeat(30);
    let mut documents: Vec<_> = (0..300).map(|_| page("other", "Other", &filler)).collect();
    documents.push(page("a", "Play", "The king of spades"));
    let sizes = Sizes {
        term_block: 200,
        ..Sizes::default()
    };
    let site = Site::with(
        &documents,
        Settings {
            sizes,
            ..Settings::default()
        },
        1 << 30,
    );
    let terms = |query| {
        let mut files = site.visit(request(query)).trips.concat();
        files.retain(|file| file.starts_with('t'));
        files
    };
    let own_blocks = [terms("of "), terms("the ")].concat();
    assert!(
        !terms("king of spades ")
            .iter()
            .any(|file| own_blocks.contains(file))
    );
    assert!(terms("\"king of spades\"").contains(&own_blocks[0]));
    assert_eq!(site.search("the of")["total"], 301);
}

#[test]
fn a_query_past_the_limits_is_refused() {
    let site = kitchen();
    assert_eq!(site.find(&"lemon ".repeat(128)), "c");
    for query in ["lemon ".repeat(129), "x".repeat(2001)] {
        assert_eq!(
            site.try_visit(request(&query), &mut |_| ()).err(),
            Some(Error::QueryTooLong)
        );
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn phrases_agree_with_a_text_search(
        bodies in prop::collection::vec(prop::collection::vec(any_text(6, 1..400), 1..4), 1..9),
        phrases in prop::collection::vec(any_text(6, 1..7), 20),
    ) {
        let bodies: Vec<String> = bodies
            .iter()
            .map(|paragraphs| paragraphs.join("\n"))
            .collect();
        let documents = pages("en", &bodies.iter().map(String::as_str).collect::<Vec<_>>());
        let inline = Sizes {
            small_site_pages: 0,
            long_list: 30,
            ..Sizes::default()
        };
        for sizes in [Sizes::default(), TINY, inline] {
            let site = Site::with(
                &documents,
                Settings {
                    sizes,
                    ..Settings::default()
                },
                1 << 30,
            );
            for phrase in &phrases {
                let expected: Vec<&str> = documents
                    .iter()
                    .zip(&bodies)
                    .filter(|(_, body)| body.contains(phrase))
                    .map(|(page, _)| &*page.url)
                    .collect();
                prop_assert_eq!(
                    site.find_set(&format!("\"{phrase}\"")),
                    expected.join(" "),
                    "{}",
                    phrase
                );
            }
        }
    }

    #[test]
    fn no_query_is_an_error(
        queries in prop::collection::vec(
            "([\"“”+: .-]|OR |title:|type:|copper|kettel|\\PC){0,12}",
            200,
        ),
    ) {
        let site = kitchen();
        for query in queries {
            prop_assert!(site.search(&query)["total"].as_u64().unwrap() <= 3);
        }
    }
}
