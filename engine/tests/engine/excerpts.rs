//! What a hit shows.

use crate::support::{Site, page, pages, request, word};

fn filler(words: std::ops::Range<usize>) -> String {
    words.map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn exactly_the_matched_words_are_marked() {
    let site = Site::new(&pages(
        "en",
        &["It’s the café’s “finest” 🍐 quince jelly, with addFruit and jellies"],
    ));
    assert_eq!(
        site.excerpt("quin"),
        "It’s the café’s “finest” 🍐 [quince] jelly, with addFruit and jellies"
    );
    assert_eq!(
        site.excerpt("cafe the jelly fruit"),
        "It’s the [café]’s “finest” 🍐 quince [jelly], with add[Fruit] and [jellies]"
    );
    assert_eq!(
        Site::new(&pages("vi", &["má đổi mã"])).excerpt("mã"),
        "má đổi [mã]"
    );
    assert_eq!(
        Site::new(&pages("ja", &["新しい新幹線で"])).excerpt("新幹線"),
        "新しい[新幹線]で"
    );
}

#[test]
fn a_phrases_words_are_marked_only_in_the_phrase() {
    let site = Site::new(&pages("en", &["the cat saw the dog"]));
    assert_eq!(site.excerpt("\"the dog\""), "the cat saw [the] [dog]");
}

#[test]
fn the_densest_stretch_is_shown_and_cut_between_words() {
    let body = format!("tea {} green tea {}", filler(0..50), filler(50..100));
    let excerpt = Site::new(&pages("en", &[&body])).excerpt("green tea");
    assert_eq!(
        excerpt,
        format!("…{} [green] [tea] {}…", filler(45..50), filler(50..70))
    );
}

#[test]
fn a_match_in_the_heading_or_title_alone_opens_the_excerpt() {
    let site = Site::new(&[page(
        "a",
        "Pottery",
        "Clay first\n# Glazes\nDip each pot once, and let it dry for a day",
    )]);
    assert_eq!(
        site.excerpt("glaze"),
        "[Glazes]\nDip each pot once, and let it dry for a day"
    );
    assert!(site.excerpt("pottery").starts_with("[Pottery]\nClay first"));
}

#[test]
fn a_hit_on_a_huge_page_costs_one_small_block() {
    let body = format!(
        "{} needle {} {}",
        filler(0..40_000),
        "x".repeat(100_000),
        "!".repeat(100_000)
    );
    let site = Site::new(&pages("en", &[&body]));
    assert!(site.excerpt("needle").contains("[needle]"));
    assert!(site.visit(request("needle")).bytes < 8000);
}
