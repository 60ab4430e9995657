//! What takes a whole site to see.

use timra_engine::document::Document;
use timra_reader::{Page, Reader, SiteObserver};

use crate::{document, url, words};

fn documents(pages: &[Page], order: impl Iterator<Item = usize>) -> Vec<Document> {
    let observer = SiteObserver::default();
    order.for_each(|index| _ = observer.observe(&pages[index]));
    let profile = observer.finish();
    pages.iter().map(|page| profile.document(page)).collect()
}

fn pages(count: usize, html: impl Fn(usize) -> String) -> Vec<Page> {
    let read = |n| Reader::default().read(html(n).as_bytes(), &url(&format!("{n}.html")), None);
    (0..count).map(|n| read(n).unwrap()).collect()
}

fn site(count: usize, html: impl Fn(usize) -> String) -> Vec<Document> {
    documents(&pages(count, html), 0..count)
}

fn templated(n: usize) -> String {
    let next = n + 1;
    format!(
        "<title>Tea {n} | The Garden</title><meta name=description content='We grow tea'>\
         <div><h1>The Garden</h1><table><tr><td><a href=0.html>Home</a><td><a href={next}.html>Next</a>\
         <td>Tea {next}</table></div>\
         <div><h2>Tea {n}</h2><p>Picked on day {n}.<h3>Storage</h3><p>Keep it dry.<p>Tin {n}.</div>\
         <div><div>Call us any day.</div></div>"
    )
}

#[test]
fn a_template_without_landmarks_is_dropped() {
    let tea = &site(10, templated)[3];
    assert_eq!(tea.title, "Tea 3");
    assert_eq!(
        words(tea),
        "Tea 3|Picked on day 3.|Storage|Keep it dry.|Tin 3."
    );
}

#[test]
fn a_tiny_site_keeps_its_text() {
    let tea = &site(3, templated)[1];
    assert_eq!(tea.title, "Tea 1");
    assert!(words(tea).ends_with("Tin 1.|Call us any day."), "{tea:?}");
}

#[test]
fn text_that_is_merely_common_is_kept() {
    let warning = |n| {
        if n % 4 > 0 {
            "<p>Contains caffeine."
        } else {
            ""
        }
    };
    let teas = site(20, |n| {
        format!("<h2>Overview</h2><p>Tea {n}.{}", warning(n))
    });
    assert_eq!(words(&teas[1]), "Overview|Tea 1.|Contains caffeine.");

    let teas = site(20, |n| {
        format!("<main><p>Tea {n}.<p>Ships free.<p><a href=/edit/{n}>Edit this page</a>")
    });
    assert_eq!(words(&teas[1]), "Tea 1.|Ships free.");
}

#[test]
fn the_same_words_on_every_page_are_content_only_among_its_own() {
    for (rest, expected) in [
        ("<p>Same.", "Tea 1|Same."),
        ("<p>N.<p>Same.", "Tea 1|1.|Same."),
        ("<p>N.<p class=legal>Same.", "Tea 1|1."),
        ("<p>N.<hr><p>Same.", "Tea 1|1."),
        ("<div><p>N.</div><div><p>Same.</div>", "Tea 1|1."),
    ] {
        let teas = site(8, |n| {
            format!("<h1>Tea {n}</h1>{}", rest.replace('N', &n.to_string()))
        });
        assert_eq!(words(&teas[1]), expected, "{rest}");
    }
}

#[test]
fn copies_of_one_page_are_no_template() {
    let teas = site(20, |n| {
        format!("<h1>Tea</h1><p>The same words.<p>Kind {}", n / 19)
    });
    assert_eq!(words(&teas[0]), "Tea|The same words.|Kind 0");
}

#[test]
fn each_language_has_its_own_template() {
    let languages = ["en", "vi", "fr", "de"];
    let teas = site(24, |n| {
        format!(
            "<html lang={0}><div><div>Menu {0}</div></div><p>Tea {n}",
            languages[n % 4]
        )
    });
    assert_eq!(words(&teas[5]), "Tea 5");
}

#[test]
fn titles_lose_the_name_of_the_site_at_either_end() {
    for pattern in [
        "{} — Garden docs — 2026",
        "Garden: {}",
        "{} (Garden 3 & up)",
        "Garden » {}",
    ] {
        let teas = site(6, |n| {
            format!(
                "<title>{}</title>",
                pattern.replace("{}", &format!("Tea - no. {n}x")).replacen(
                    "Tea",
                    &format!("Tea{n}"),
                    1
                )
            )
        });
        assert_eq!(teas[2].title, "Tea2 - no. 2x", "{pattern}");
    }
}

#[test]
fn a_name_on_a_minority_of_pages_goes_where_the_heading_lacks_it() {
    let name = |n| if n < 5 { " | Blog" } else { "" };
    let teas = site(20, |n| {
        format!("<title>Tea {n}{}</title><h1>Tea {n}</h1>", name(n))
    });
    assert_eq!(teas[2].title, "Tea 2");
}

#[test]
fn a_title_is_never_blank_nor_the_same_everywhere() {
    assert_eq!(
        site(6, |n| format!("<title>Garden</title><h2>Tea {n}</h2>"))[2].title,
        "Tea 2"
    );
    assert_eq!(
        document("<title> </title><h3>Small</h3><h1>Large</h1>").title,
        "Large"
    );
    let nameless = Reader::default().read(b"<p>Text", &url("tr%C3%A0_sen/index.html"), None);
    assert_eq!(documents(&[nameless.unwrap()], 0..1)[0].title, "trà sen");
}

#[test]
fn links_from_content_name_their_target() {
    let teas = site(30, |n| {
        let mention = [
            "<a href=7.html#a>lotus</a> or <a href=7.html>sen</a>",
            "<a href=7>lotus</a>",
        ]
        .get(n);
        format!(
            "<nav><a href=7.html>Menu</a></nav><p>Tea {n} {} <a href={}.html>Next</a> <a href=0.html>Home</a>",
            mention.unwrap_or(&""),
            n + 1
        )
    });
    assert_eq!(teas[7].link_texts, ["lotus", "sen"]);
    assert!(teas[0].link_texts.is_empty());
}

#[test]
fn the_order_of_pages_changes_nothing() {
    // More pages than are sampled, with a block on about as many as the threshold asks for.
    let count = 701;
    let notice = |n: usize| (0..20).filter(move |k| (n * (k + 1) + n / (k + 2)).is_multiple_of(2));
    let pages = pages(count, |n| {
        let notices: String = notice(n)
            .map(|k| format!("<div><div>Notice {k}</div></div>"))
            .collect();
        format!(
            "<p>Tea {n} <a href={}.html>kind {}</a></p>{notices}",
            n % 9,
            n % 40
        )
    });
    let forward = documents(&pages, 0..count);
    assert_eq!(forward, documents(&pages, (0..count).rev()));
    assert_eq!(
        forward,
        documents(&pages, (0..count).map(|n| n * 37 % count))
    );
}
