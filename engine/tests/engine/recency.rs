//! Newer pages lead those that answer about as well, and no others.

use timra_engine::document::Document;
use timra_engine::write::Settings;

use crate::support::{Site, page, word};

fn post(name: &str, date: &str, title: &str, body: &str) -> Document {
    Document {
        sort: vec![("date".into(), date.into())],
        ..page(name, title, body)
    }
}

/// `pages` among other posts, one for each quarter from 2019 to 2026.
fn site(pages: &[Document], recency: f32) -> Site {
    let others = (0..32).map(|at| {
        let date = format!("{}-{:02}-01", 2019 + at / 4, 3 + at % 4 * 3);
        post(&format!("z{at}"), &date, &word(at), &word(at + 1))
    });
    let settings = Settings {
        recency,
        ..Settings::default()
    };
    let pages: Vec<Document> = pages.iter().cloned().chain(others).collect();
    Site::with(&pages, settings, 1 << 30)
}

fn exams(dates: &[&str]) -> Vec<Document> {
    let named = ('a'..).zip(dates);
    let exam = |(name, date): (char, &&str)| {
        post(&name.to_string(), date, "Exam timetable", "Exams begin.")
    };
    named.map(exam).collect()
}

#[test]
fn the_newer_leads_by_years_weeks_or_hours_unless_turned_off() {
    for dates in [
        ["2019-05-01", "2022-05-01", "2026-05-01"],
        ["2026-10-20", "2026-11-10", "2026-12-01"],
        ["2020-01-06", "2020-01-20", "2020-02-03"],
        [
            "2020-01-06T08:00Z",
            "2020-01-06T09:00Z",
            "2020-01-06T10:00Z",
        ],
    ] {
        assert_eq!(site(&exams(&dates), 1.0).find("timetable"), "c b a");
        assert_eq!(site(&exams(&dates), 0.0).find("timetable"), "a b c");
    }
}

#[test]
fn an_old_edition_gives_way_to_the_next_though_it_answers_a_little_better() {
    let pages = [
        post(
            "a",
            "2021-03-01",
            "Dates of the book fair in March 2021",
            "The fair, a fine fair.",
        ),
        post(
            "b",
            "2021-04-01",
            "Dates of the book fair in April 2021",
            "The fair, a fine show.",
        ),
    ];
    assert_eq!(site(&pages, 0.0).find("fair"), "a b");
    assert_eq!(site(&pages, 1.0).find("fair"), "b a");
}

#[test]
fn a_few_more_links_do_not_hold_an_old_post_up_but_many_do() {
    let linked = |votes| {
        let mut pages = exams(&["2026-09-01", "2026-09-22"]);
        pages[0].votes = votes;
        site(&pages, 1.0).find("exam timetable")
    };
    assert_eq!(linked(5.0), "b a");
    assert_eq!(linked(80.0), "a b");
}

#[test]
fn a_year_in_the_query_wins_though_only_the_date_has_it() {
    let site = site(&exams(&["2019-05-01", "2022-05-01", "2026-12-01"]), 1.0);
    assert!(site.find("exam timetable 2019").starts_with("a "));
    assert!(site.find("2022 exam timetable").starts_with("b "));
}

#[test]
fn an_undated_guide_and_an_old_exact_answer_still_lead() {
    let pages = [
        post(
            "a",
            "2026-12-01",
            "New desks for visa renewal open",
            "Visa renewal moves.",
        ),
        page("b", "Visa renewal", "Visa renewal takes a week."),
        post(
            "c",
            "2026-12-01",
            "Fewer parking permits this winter",
            "Parking permits are few.",
        ),
        post(
            "d",
            "2012-01-01",
            "Parking permits",
            "Parking permits cost little.",
        ),
    ];
    assert_eq!(site(&pages, 1.0).find("visa renewal"), "b a");
    assert_eq!(site(&pages, 1.0).find("parking permits"), "d c");
    assert_eq!(site(&pages, 8.0).find("parking permits"), "c d");
}

#[test]
fn a_date_in_the_future_does_not_flatten_the_others() {
    for future in ["2031-01-01", "2099-01-01", "9999-12-31"] {
        let pages = [
            post("a", "2025-11-01", "Spring fair", "The fair, a fine fair."),
            post("b", "2026-12-01", "Winter fair", "The fair, a fine show."),
            post("c", future, "Typo", "Nothing."),
        ];
        assert_eq!(site(&pages, 0.0).find("fair"), "a b");
        assert_eq!(site(&pages, 1.0).find("fair"), "b a", "{future}");
    }
}

#[test]
fn a_date_that_all_pages_share_changes_nothing() {
    let mut pages = exams(&["2026-01-01"; 3]);
    pages[2].votes = 2.0;
    let settings = Settings {
        recency: 1.0,
        ..Settings::default()
    };
    assert_eq!(Site::with(&pages, settings, 1 << 30).find("exam"), "c a b");
}
