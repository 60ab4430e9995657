//! Headers stay with their origin, and links stay out of private networks.

use super::*;

const SECRET: &str = "Bearer kq7Zp2vXw9Lm4Rt8";
const HEADERS: &str = "headers = { Authorization = 'SITE_TOKEN' }";

fn run_with_secret(it: &Crawl) -> Run {
    Run::of(it.project.command(&BUILD).env("SITE_TOKEN", SECRET))
}

#[test]
fn headers_go_to_their_own_origin_only_and_are_written_nowhere() {
    let (it, other) = (Crawl::new(), Crawl::new());
    it.configure(
        "",
        &format!("{HEADERS}\npublish_private_pages = true\nexternal_hops = 1"),
    );
    other.page("/linked", &[]).page("/target", &[]);
    it.page(
        "/",
        &["/away", "/echo", "/bounce", &other.server.url("/linked")],
    );
    it.reply("/robots.txt", Reply::redirect(&other.server.url("/rules")));
    it.reply("/away", Reply::redirect(&other.server.url("/target")));
    let token = &SECRET[7..];
    it.server.page("/echo", format!("<p>You sent {token}"));
    it.reply("/bounce", Reply::redirect(&format!("/login?token={token}")));

    let run = run_with_secret(&it).ok().says("repeats a secret");
    let (own, foreign) = (it.server.take_requests(), other.server.take_requests());
    assert!(
        own.len() == 6
            && own
                .iter()
                .all(|it| it.header("authorization") == Some(SECRET))
    );
    assert!(
        foreign.len() == 4
            && foreign
                .iter()
                .all(|it| it.header("authorization").is_none())
    );
    assert!(it.project.find(token).is_empty() && !it.store_holds(token));
    assert!(!(run.stderr + &run.stdout + &it.project.read("report.json")).contains(token));
}

#[test]
fn private_pages_are_published_only_with_consent() {
    let it = Crawl::new();
    it.home(&["/a"]).configure("", HEADERS);
    run_with_secret(&it).exits(2).says("publish_private_pages");
    it.configure("", &format!("{HEADERS}\npublish_private_pages = true"));
    it.run(&[]).exits(2).says("Authorization");
    assert!(it.server.take_requests().is_empty());
    run_with_secret(&it).ok();
    it.run(&["--offline"]).ok();
    assert!(it.finds("/a"));

    // With the headers goes the consent, and no stored copy may stand in any more.
    it.configure("", "").run(&["--offline"]).exits(1);
    assert_eq!(it.reply("/a", Reply::status(503)).build(), ["/"]);
}

#[test]
fn a_login_in_a_url_is_never_sent_or_repeated() {
    let it = Crawl::new();
    let with_login = |path| it.server.url(path).replace("://", "://me:hunter2@");
    let run = it.run(&[&with_login("/")]).exits(2);
    assert!(!run.stderr.contains("hunter2"), "{}", run.stderr);
    it.page("/", &[&with_login("/a")])
        .reply("/a", Reply::redirect(&with_login("/b")))
        .page("/b", &[]);
    assert_eq!(it.build(), ["/", "/b"]);
    assert!(
        it.server
            .take_requests()
            .iter()
            .all(|it| it.header("authorization").is_none())
    );
}

#[test]
fn nothing_leads_to_a_loopback_host_that_is_not_a_source() {
    let (it, inner) = (Crawl::new(), Crawl::new());
    let spellings = ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"];
    let links = spellings.map(|host| inner.alias(host, "/linked"));
    it.start_at(&it.alias("site.localhost", "/"), "", "external_hops = 2");
    it.page("/", &[&strs(&links)[..], &["/away"]].concat());
    it.reply("/away", Reply::redirect(&inner.server.url("/target")));
    it.reply(
        "/robots.txt",
        text(&format!("Sitemap: {}", inner.server.url("/map"))),
    );
    assert_eq!(it.build().len(), 1);
    assert_eq!(it.links(&["--reason", "private-address"]).len(), 5);

    it.reply("/robots.txt", Reply::redirect(&inner.server.url("/rules")));
    it.run(&[]).ok().says("not a public address");
    assert!(inner.server.take_requests().is_empty());
}

#[test]
fn a_page_may_repeat_a_host_name_or_a_cookie_name() {
    let it = Crawl::new();
    it.server
        .page("/", "<p>www.example.com keeps you in a_session_cookie");
    it.configure(
        "",
        "headers = { Host = 'A', Cookie = 'B' }\npublish_private_pages = true",
    );
    let values = [
        ("A", "www.example.com"),
        ("B", "a_session_cookie=kq7Zp2vXw9Lm4Rt8"),
    ];
    Run::of(it.project.command(&BUILD).envs(values)).ok();
    assert_eq!(it.indexed(), ["/"]);
}

#[test]
fn pages_behind_a_credential_in_the_start_url_are_stored_as_private() {
    for (start, private) in [("/?lang=en", 0), ("/?token=kq7Zp2vXw9Lm4Rt8", 2)] {
        let it = Crawl::new();
        it.start_at(&it.server.url(start), "", "")
            .page(start, &["/a"])
            .page("/a", &[]);
        it.run(&[]).ok();
        it.run(&["--offline"]).ok();
        let store = rusqlite::Connection::open(it.project.path(".timra/crawl.sqlite")).unwrap();
        let count = store.query_row("SELECT sum(private) FROM responses", [], |row| row.get(0));
        assert_eq!(count, Ok(private));
    }
}
