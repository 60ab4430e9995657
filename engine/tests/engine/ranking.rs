//! Which page comes first.

use serde_json::json;
use timra_engine::document::Document;
use timra_engine::search::Request;
use timra_engine::write::Settings;

use crate::support::{Site, page, pages, request};

#[test]
fn the_exact_name_beats_a_longer_one_and_a_mention() {
    let site = Site::new(&[
        page(
            "all",
            "pg_dumpall",
            "Runs pg_dump for each database, as pg_dump cannot",
        ),
        page(
            "mention",
            "Backups",
            "Use pg_dump. Then pg_dump again. Check pg_dump's output",
        ),
        page("exact", "pg_dump", "Extracts one database"),
    ]);
    assert!(site.find("pg_dump").starts_with("exact"));
}

#[test]
fn a_definition_beats_a_parameter_and_a_mention() {
    let site = Site::new(&[
        page("mention", "Guide", "Call close when done, and close early"),
        page(
            "parameter",
            "Files",
            ": open(path, close=True)\nOpens a file",
        ),
        page(
            "definition",
            "Sockets",
            "Intro\n: int net.socket.close(int fd)\nEnds it",
        ),
    ]);
    assert_eq!(site.search("close")["hits"][0]["url"], "definition#s1");
}

#[test]
fn adjacent_words_beat_scattered_ones_and_order_counts() {
    let site = Site::new(&pages(
        "en",
        &[
            "kettle shiny copper",
            "shiny kettle copper",
            "shiny copper kettle",
        ],
    ));
    assert!(site.find("copper kettle").starts_with('c'));
    assert_eq!(
        Site::new(&pages("vi", &["Ở Sơn Giang", "Ở Giang Sơn"])).find("giang son"),
        "b a"
    );
}

#[test]
fn a_chain_that_matches_whole_beats_its_words() {
    assert_eq!(
        Site::new(&pages("en", &["pass dry run now", "pass --dry-run now"])).find("--dry-run"),
        "b a"
    );
}

#[test]
fn an_unknown_name_is_searched_by_its_parts() {
    assert_eq!(
        Site::new(&pages("en", &["getMaximumKilnHeat", "other"])).find("KilnHeat"),
        "a"
    );
}

#[test]
fn a_question_finds_its_answer_and_partial_matches_say_what_they_lack() {
    let site = Site::new(&pages(
        "en",
        &[
            "How do I paint my fence",
            "Back up a database nightly",
            "A database of birds",
        ],
    ));
    let result = site.search("how do I back up my database?");
    assert_eq!(site.find("how do I back up my database?"), "b c");
    assert_eq!(result["hits"][0]["missing"], json!([]));
    assert_eq!(result["hits"][1]["missing"], json!(["back", "up"]));
}

#[test]
fn boosts_weights_and_links_lift_a_page() {
    let lifted = |change: &dyn Fn(&mut Document)| {
        let mut documents = pages("en", &["saffron rice", "saffron buns"]);
        change(&mut documents[1]);
        Site::new(&documents).find("saffron")
    };
    assert_eq!(lifted(&|_| ()), "a b");
    assert_eq!(lifted(&|page| page.boost = Some(1.2)), "b a");
    assert_eq!(
        lifted(&|page| page.sections[0].paragraphs[0].weight = Some(3.0)),
        "b a"
    );
    assert_eq!(
        lifted(&|page| page.link_texts = vec!["saffron".into()]),
        "b a"
    );
    assert_eq!(lifted(&|page| page.votes = 2.0), "b a");
    assert_eq!(lifted(&|page| page.slug = "saffron".into()), "b a");
}

#[test]
fn a_keyword_finds_its_page_below_those_that_show_the_word() {
    let mut documents = vec![
        page("a", "Rice", "Steam it"),
        page("b", "Buns", "# Saffron\nSteep it"),
    ];
    documents[0].keywords = vec!["saffron".into(), "yellow".into(), "dye".into()];
    let site = Site::new(&documents);
    assert_eq!(site.find("saffron"), "b a");
    assert_eq!(site.search("yellow")["hits"][0]["missing"], json!([]));
    assert_eq!(site.find("\"yellow dye\""), "");
}

#[test]
fn near_words_rank_between_neighbours_and_distant_ones() {
    let texts = [
        "copper one two three four kettle",
        "kettle of copper one two three",
        "one two three four copper kettle",
    ];
    assert_eq!(
        Site::new(&pages("en", &texts)).find("copper kettle "),
        "c b a"
    );
}

#[test]
fn plain_words_that_happen_to_equal_a_name_find_the_page_about_them() {
    let filler = "other words that fill the page ".repeat(60);
    let mut documents = vec![
        page(
            "a",
            "Parser",
            &format!("{filler}\n: read_file(source)\nParses it"),
        ),
        page(
            "b",
            "Input",
            &format!("{filler}\n# Files\nTo read a file, open it. Read the file whole"),
        ),
    ];
    documents
        .extend((0..20).map(|n| page(&format!("z{n}"), "Other", &format!("read {filler} file"))));
    let site = Site::new(&documents);
    assert_eq!(site.search("read file")["hits"][0]["url"], "b#s1");
    assert_eq!(site.search("read_file")["hits"][0]["url"], "a#s1");
}

#[test]
fn a_qualified_name_links_to_its_signature_and_the_page_name_to_the_top() {
    let site = Site::new(&[page(
        "a",
        "Jar in pantry",
        "A container\n# Examples\njar.fill(1); jar.fill(2); jar.map(f)\n\
         # pub fn fill(&mut self, item: T)\nAdds one\n\
         # pub fn map<U, F>(self, f: F)\nChanges each\n# impl Jar\nMore",
    )]);
    for (query, url) in [("Jar::fill", "a#s2"), ("Jar::map", "a#s3"), ("Jar", "a")] {
        assert_eq!(site.search(query)["hits"][0]["url"], url, "{query}");
    }
}

#[test]
fn the_words_that_make_a_vietnamese_question_are_skipped() {
    let site = Site::new(&pages("vi", &["làm sao để nấu cơm", "đổi mật khẩu"]));
    assert_eq!(site.find("làm sao để đổi mật khẩu"), "b");
    assert_eq!(site.find("làm sao "), "a");
}

#[test]
fn a_pinned_page_leads_its_query_alone() {
    let pins = vec![("Opening Hours".into(), "b".into())];
    let site = Site::with(
        &pages("en", &["Opening hours", "Plan your visit"]),
        Settings {
            pins,
            ..Settings::default()
        },
        1 << 30,
    );
    assert_eq!(site.find("opening hours "), "b a");
    assert_eq!(site.find("hours"), "a");
    assert_eq!(site.find("opening -hours"), "");
}

#[test]
fn a_pages_other_sections_come_on_request() {
    let site = Site::new(&[page(
        "a",
        "Tea",
        "# Green\nSteep briefly\n# Steep\nAbout time\n# Cups\nWarm\n# Black\nSteep long, steep hot",
    )]);
    let hit = &site.search("steep")["hits"][0];
    assert_eq!(
        (&hit["url"], &hit["otherSections"]),
        (&json!("a#s1"), &json!(2))
    );
    let others = site
        .visit(Request {
            within: Some(0),
            ..request("steep")
        })
        .result;
    assert_eq!(
        (&others["hits"][0]["url"], &others["hits"][1]["url"]),
        (&json!("a#s3"), &json!("a#s0"))
    );
}

#[test]
fn pruning_shrinks_common_words_and_keeps_their_best_pages() {
    let documents: Vec<_> = (0..400)
        .map(|number| {
            page(
                &number.to_string(),
                "Page",
                &"tea pot ".repeat(1 + number % 40),
            )
        })
        .collect();
    let [whole, pruned] = [0.0, 0.5].map(|prune| {
        Site::with(
            &documents,
            Settings {
                prune,
                ..Settings::default()
            },
            1 << 30,
        )
    });
    assert_eq!(
        (
            &whole.search("tea")["total"],
            &pruned.search("tea")["total"]
        ),
        (&json!(400), &json!(200))
    );
    assert_eq!(pruned.find("tea"), whole.find("tea"));
}

#[test]
fn a_stop_word_picks_the_heading_in_a_short_query() {
    let site = Site::new(&[
        page("a", "The with statement", "Text"),
        page("b", "The for statement", "Text"),
        page("c", "CREATE TABLE", "Text"),
        page("d", "CREATE TABLE AS", "Text"),
    ]);
    assert_eq!(site.find("for statement"), "b a");
    assert_eq!(site.find("create table as"), "d c");
    assert_eq!(site.find("create table"), "c d");
}

#[test]
fn a_name_typed_with_spaces_finds_its_definition() {
    let site = Site::new(&[
        page(
            "a",
            "Tuning",
            "The max connections vary\nMore connections, max load",
        ),
        page(
            "b",
            "Settings",
            "Intro\n: max_connections (integer)\nHow many clients",
        ),
    ]);
    assert_eq!(site.search("max connections")["hits"][0]["url"], "b#s1");
}
