//! What the rest of the site, and a page's own head, say of it.

use crate::support::{Project, page};

fn essay(topic: &str) -> String {
    format!("<p>This paragraph is about {topic}, and is long enough to be nobody's by chance.</p>")
}

#[test]
fn the_page_that_others_link_to_leads_its_topic() {
    let project = Project::new();
    for name in ["a", "b"] {
        project.write(
            &format!("site/{name}.html"),
            page(name, &essay(&format!("backup {name}"))),
        );
    }
    project.build(&["site"]);
    assert_eq!(project.find("backup"), ["/a.html", "/b.html"]);
    project.write(
        "site/c.html",
        page("Other", "See <a href=b.html>this</a> for more"),
    );
    project.build(&["site"]);
    assert_eq!(project.find("backup"), ["/b.html", "/a.html"]);
}

#[test]
fn a_print_edition_follows_the_chapter() {
    let project = Project::new();
    let chapters = ["glazes", "kilns", "wheels", "clays", "slips", "tools"].map(|topic| {
        let parts = (0..30).map(|part| essay(&format!("{topic} part{part}")));
        let text = format!("<h2>About {topic}</h2>{}", parts.collect::<String>());
        project.write(
            &format!("site/{}.html", &topic[..1]),
            page("Chapter", &text),
        );
        text
    });
    project.write("site/a.html", page("Book", &chapters.concat()));
    project.build(&["site"]);
    for query in ["kilns", "kilns part7", "about kilns"] {
        assert_eq!(project.find(query)[..2], ["/k.html", "/a.html"], "{query}");
    }
}

#[test]
fn a_repeated_paragraph_follows_a_pages_own_words() {
    let project = Project::new();
    for n in 0..30 {
        let notice = if n < 8 {
            essay("warranty")
        } else {
            essay(&format!("nothing{n}"))
        };
        let own = if n == 29 {
            essay("your warranty")
        } else {
            essay(&format!("item{n}"))
        };
        project.write(
            &format!("site/{n}.html"),
            page("Item", &format!("<main>{own}{notice}")),
        );
    }
    project.build(&["site"]);
    let found = project.find("warranty");
    assert_eq!((&*found[0], found.len()), ("/29.html", 9));
}

#[test]
fn keywords_authors_and_the_address_find_a_page_unless_the_whole_site_has_them() {
    let project = Project::new();
    let site_wide = "<meta name=keywords content='pottery, shop'>";
    for n in 0..9 {
        project.write(
            &format!("site/{n}.html"),
            page("Item", &format!("{site_wide}Jug {n}")),
        );
    }
    let head = "<meta name=keywords content='troubleshooting, repairs'>\
                <meta name=author content='Lan Pham'>";
    project.write(
        "site/help/cracked-mugs.html",
        page("Help", &format!("{head}Glue it")),
    );
    project.build(&["site"]);
    for query in ["repairs", "lan pham", "cracked mug"] {
        assert_eq!(project.find(query), ["/help/cracked-mugs.html"], "{query}");
    }
    assert!(project.find("pottery").is_empty());
}
