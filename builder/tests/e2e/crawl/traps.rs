//! Endless sets of URLs end soon and are reported, and large real ones do not.

use super::*;

/// Crawls a site whose every path but `/` is made by `page`, and gives the number of requests.
fn crawl_endless(first: &str, page: fn(&str) -> String) -> usize {
    let it = Crawl::new();
    it.page("/", &[first, "/real"])
        .page("/real", &[])
        .reply("/robots.txt", text(""));
    it.server
        .route("*", move |request| Reply::html(page(&request.path)));
    it.run(&[]).ok().says("trap");
    assert!(!it.links(&["--reason", "trap"]).is_empty());
    assert!(it.finds("/real"));
    it.requests().len()
}

fn last_number(path: &str) -> usize {
    path.rsplit(['=', '/']).next().unwrap().parse().unwrap()
}

#[test]
fn ever_deeper_relative_links_end() {
    let same = crawl_endless("/a/", |_| {
        html("catch-all", &["a/", "b/", "c/", "d/", "e/"])
    });
    let differing = crawl_endless("/a/", |path| html(path, &["next/"]));
    assert!(same < 10 && differing < 10, "{same} and {differing}");
}

#[test]
fn a_calendar_ends() {
    let requests = crawl_endless("/calendar/2027/1", |path| {
        let numbers: Vec<usize> = path.split('/').filter_map(|it| it.parse().ok()).collect();
        let [year, month] = numbers[..] else {
            return format!("<title>{numbers:?}</title><p>No events");
        };
        let near = [year * 12 + month - 2, year * 12 + month];
        let months =
            near.map(|it| format!("<a href=/calendar/{}/{}>go</a> ", it / 12, it % 12 + 1));
        let days: String = (1..4)
            .map(|day| format!("<a href={path}/{day}>{day}</a> "))
            .collect();
        format!(
            "<h1>{} {year}</h1><p>{days}<p>{}",
            word(&month.to_string()),
            months.concat()
        )
    });
    assert!(requests < 700, "{requests}");
}

#[test]
fn endless_query_variants_end_even_when_the_page_echoes_them() {
    let requests = crawl_endless("/shop?view=a", |path| {
        let [a, b] = ["a", "b"].map(|side| word(&format!("{path}{side}")));
        format!(
            "<h1>Shop</h1><p>Showing {}<p><a href=?view={a}>a</a> <a href=?view={b}>b</a>",
            &path[11..]
        )
    });
    assert!(requests < 700, "{requests}");
}

#[test]
fn an_overlong_url_is_named_and_not_fetched() {
    let it = Crawl::new();
    it.page("/", &[&format!("/{}", "a".repeat(8100))])
        .run(&[])
        .ok()
        .says("longer than 8000 bytes");
    assert_eq!(it.requests(), ["/"]);
}

#[test]
fn a_long_run_of_real_pages_is_not_a_trap() {
    let it = Crawl::new();
    it.page("/", &["/list?page=1"])
        .reply("/robots.txt", text(""));
    // The lists say nothing new themselves, but each leads to an article that does.
    it.server.route("*", |request| match last_number(&request.path) {
        301 => Reply::status(404),
        number if request.path.starts_with("/list") => Reply::html(format!(
            "<h1>Page {number}</h1><a href=/read?id={number}>read</a> <a href=?page={}>next</a>",
            number + 1
        )),
        _ => Reply::html(html(&request.path, &[])),
    });
    assert_eq!(it.build().len(), 601);
}

#[test]
fn pages_of_numbers_that_a_real_page_lists_are_not_a_trap() {
    let it = Crawl::new();
    let paths: Vec<String> = (0..300).map(|day| format!("/lottery?day={day}")).collect();
    it.page("/", &strs(&paths[..250]))
        .page("/lottery?day=249", &strs(&paths[250..]));
    it.server.route("*", |request| {
        Reply::html(format!("<p>Winning number {}", &request.path[1..]))
    });
    assert_eq!(it.build().len(), 301);
}

#[test]
fn a_home_page_repeated_in_a_language_folder_is_not_a_trap() {
    let it = Crawl::new();
    it.page("/", &["en/"]).page("/en/guide/", &[]);
    it.server.page("/en/", html("/", &["guide/"]));
    assert_eq!(it.build(), ["/", "/en/guide/"]);
}

#[test]
fn a_calendar_whose_links_are_redirects_ends() {
    let it = Crawl::new();
    it.page("/", &["/go?day=1"]).reply("/robots.txt", text(""));
    it.server
        .route("*", |request| match last_number(&request.path) {
            1000 => Reply::status(404),
            day if request.path.starts_with("/go") => {
                Reply::redirect(&format!("/events?day={day}"))
            }
            day => Reply::html(format!("<p>No events <a href=/go?day={}>next</a>", day + 1)),
        });
    it.run(&[]).ok().says("trap");
    assert!(it.requests().len() < 500);
}

#[test]
fn the_same_pages_of_a_trap_are_indexed_whichever_answer_first() {
    let it = Crawl::new();
    it.page("/", &["/day?n=1000", "/day?n=5001"])
        .reply("/robots.txt", text(""));
    let outcomes = [0, 1].map(|slow_parity| {
        it.server.route("*", move |request| {
            let day = last_number(&request.path);
            if day % 2 == slow_parity {
                std::thread::sleep(Duration::from_millis(5));
            }
            Reply::html(format!("<p>Day {day} <a href=?n={}>next</a>", day + 2))
        });
        (it.build(), it.project.read("out/timra.js"))
    });
    assert_eq!(outcomes[0].0, outcomes[1].0);
    assert!(outcomes[0].1 == outcomes[1].1);
}
