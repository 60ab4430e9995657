//! The laws on words, each on the smallest site that shows it.

use timra_engine::document::Document;
use timra_engine::search::Request;
use timra_engine::write::{Settings, Sizes};

use super::results::{assert_total, everything, filter, hits};
use crate::support::{Site, names, page, pages, request, word};

fn site_with(documents: &[Document], change: impl FnOnce(&mut Settings)) -> Site {
    let mut settings = Settings::default();
    change(&mut settings);
    Site::with(documents, settings, 1 << 30)
}

#[test]
fn a_common_word_beside_a_rare_one_still_finds_its_pages() {
    let document = |number: usize| {
        let (text, kind) = match number {
            0..120 => ("shipping", "parcel"),
            120..122 => ("pickup", "counter"),
            _ => ("returns", "parcel"),
        };
        Document {
            filters: vec![("kind".into(), kind.into())],
            ..page(&number.to_string(), "Help", text)
        }
    };
    let site = site_with(&Vec::from_iter((0..200).map(document)), |settings| {
        settings.sizes = Sizes {
            long_list: 10,
            ..Sizes::default()
        }
    });
    for query in ["shipping OR pickup", "shipping pickup"] {
        assert_total(&site.search(query), 122, query);
        assert_eq!(hits(&site.search(query)).len(), 10);
        let parcels = Request {
            filters: vec![filter("kind", "parcel")],
            ..everything(query)
        };
        assert_eq!(hits(&site.visit(parcels).result).len(), 120);
    }
}

#[test]
fn both_signs_take_in_chains_forms_and_synonyms() {
    let bodies = [
        "router with Wi-Fi",
        "router with wifi",
        "router and iced teas",
        "router and iced tea",
        "router on the couch",
        "router on the sofa",
    ];
    let site = site_with(&pages("en", &bodies), |settings| {
        settings.synonyms = vec![vec!["sofa".into(), "couch".into()]]
    });
    for (operand, with, without) in [
        ("wifi", "a b", "c d e f"),
        ("\"iced tea\"", "c d", "a b e f"),
        ("sofa", "e f", "a b c d"),
        ("cou", "e f", "a b c d"),
        ("cuoch", "", "a b c d e f"),
    ] {
        let find = |sign| site.find_set(&format!("router {sign}{operand}"));
        assert_eq!([find('+'), find('-')], [with, without], "{operand}");
    }
    assert_eq!(site.find_set("\"iced tea\""), "d");
}

#[test]
fn a_typo_has_one_correction() {
    let site = Site::new(&pages(
        "en",
        &["index", "indexes", "indie", "indexed index"],
    ));
    let mut result = site.search("indxe");
    let correction = result["correction"].take();
    assert_eq!(result, site.search(correction.as_str().unwrap()));
}

#[test]
fn a_version_and_a_chain_are_found_while_they_are_typed() {
    let site = Site::new(&pages("en", &["Release 2.13.90", "Wi-Fi", "os.path.join"]));
    for (whole, name) in [("2.13.90", "a"), ("wifi", "b"), ("os.path.join", "c")] {
        for length in 1..=whole.len() {
            assert_eq!(site.find(&whole[..length]), name, "{}", &whole[..length]);
        }
    }
}

#[test]
fn a_hit_links_to_the_phrase_and_not_to_its_scattered_words() {
    let body =
        "# Index, create\nindex index to create, create an index\n# Notes\nThen create index files";
    let site = Site::new(&[page("a", "Manual", body)]);
    let hit = &site.search("\"create index\"")["hits"][0];
    assert_eq!(
        (&hit["url"], &hit["otherSections"]),
        (&"a#s1".into(), &0.into())
    );
}

#[test]
fn only_a_real_clitic_is_skipped() {
    let bodies = [
        "S3 limits",
        "EC2 limits",
        "ls command",
        "cd command",
        "it's",
    ];
    let site = Site::new(&pages("en", &bodies));
    for (query, lacking, word) in [("S3's limits", "b", "S3"), ("'ls' command", "d", "ls")] {
        let result = site.search(query);
        assert_eq!(names(&result)[1..], [lacking], "{query}");
        assert_eq!(result["hits"][1]["missing"], serde_json::json!([word]));
    }
    let site = Site::new(&pages("fr", &["eau douce", "l'huile"]));
    assert_eq!(site.find("l'eau"), "a");
}

#[test]
fn an_english_stop_word_counts_where_it_may_be_another_language() {
    let mut documents = pages("fr", &["bague argent", "bague en or", "collier en or"]);
    documents.push(page("english", "Rings", "silver"));
    let site = Site::new(&documents);
    let find = |language: &str| {
        let request = Request {
            language: language.into(),
            ..request("bague or ")
        };
        names(&site.visit(request).result)
    };
    for language in ["", "fr"] {
        assert_eq!((find(language).len(), &*find(language)[0]), (3, "b"));
    }
    assert_eq!(find("en").len(), 2);
    documents.extend((0..40).map(|number| page("english", "Rings", &word(number))));
    assert_eq!(Site::new(&documents).find_set("bague or "), "a b");
}

#[test]
fn a_pin_respects_typed_accents_and_syntax() {
    let documents = pages("vi", &["bạn bè", "bán hàng", "cửa tiệm"]);
    let leads = |pin: &str, query: &str| {
        let site = site_with(&documents, |it| it.pins = vec![(pin.into(), "c".into())]);
        site.find(query).starts_with('c')
    };
    assert!(leads("bán", "bán") && leads("bán", "ban") && leads("ban", "bạn"));
    for query in ["bạn", "\"bán\"", "+bán", "title:bán"] {
        assert!(!leads("bán", query), "{query}");
    }
}
