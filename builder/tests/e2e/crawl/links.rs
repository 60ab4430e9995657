//! The ways in which pages lead to each other, and `timra links`.

use super::*;

fn canonical(url: &str) -> String {
    format!("<link rel=canonical href=\"{url}\">")
}

#[test]
fn base_href_and_frames_lead_on() {
    let it = Crawl::new();
    it.server.page(
        "/",
        "<frameset><frame src=left><frame src=right></frameset>",
    );
    it.server
        .page("/left", html_with("<base href=/deep/>", "/left", &["a"]));
    it.server
        .page("/right", "<p>Right<iframe src=inner></iframe>");
    it.page("/deep/a", &[]).page("/inner", &[]);
    assert_eq!(it.build(), ["/deep/a", "/inner", "/left", "/right"]);
}

#[test]
fn meta_refresh_redirects_in_any_attribute_order_but_not_in_noscript() {
    let it = Crawl::new();
    it.page("/", &["/a", "/b", "/c"]);
    for (path, head) in [
        ("/a", "<meta http-equiv=refresh content='0; url=/new-a'>"),
        ("/b", "<meta content=\"0;URL='new-b'\" http-equiv=Refresh>"),
        (
            "/c",
            "<noscript><meta http-equiv=refresh content='0; url=/new-c'></noscript>",
        ),
    ] {
        it.server.page(path, html_with(head, path, &[]));
        it.page(&path.replace('/', "/new-"), &[]);
    }
    assert_eq!(it.build(), ["/", "/c", "/new-a", "/new-b"]);
}

#[test]
fn a_canonical_link_picks_the_url_and_never_loses_the_page() {
    let it = Crawl::new();
    let pages = [
        ("/print", "/article"),
        ("/a", "/back-to-a"),
        ("/x", "/yy"),
        ("/yy", "/x"),
        ("/orphan", "/missing"),
        ("/template", "/"),
        ("/preview", "https://elsewhere.invalid/preview"),
    ];
    it.page("/", &pages.map(|(path, _)| path))
        .page("/article", &[]);
    it.reply("/back-to-a", Reply::redirect("/a"));
    for (path, named) in pages {
        it.server
            .page(path, html_with(&canonical(named), path, &[]));
    }
    let expected = [
        "/",
        "/a",
        "/article",
        "/orphan",
        "/preview",
        "/template",
        "/x",
    ];
    assert_eq!(it.build(), expected);
    assert_eq!(it.link("/print")["reason"], "duplicate");
}

#[test]
fn many_addresses_of_one_page_give_one_result() {
    let it = Crawl::new();
    let spellings = [
        "/b?utm_source=x#top",
        "/b;jsessionid=1F",
        "/b?PHPSESSID=2&fbclid=3",
        "/%62",
    ];
    it.page(
        "/",
        &[&["/a/", "/a/index.html", "/copy-of-b"][..], &spellings].concat(),
    );
    it.page("/a/", &[])
        .page("/a/index.html", &[])
        .page("/b", &[]);
    it.server.page("/copy-of-b", html("/b", &[]));
    assert_eq!(it.build(), ["/", "/a/", "/b"]);
    assert_eq!(it.requests().len(), 5);
    assert_eq!(it.project.find(&word("/b")), ["/b"]);
}

#[test]
fn a_server_that_insists_on_a_session_parameter_is_given_it() {
    let it = Crawl::new();
    it.reply("/", Reply::redirect("/?PHPSESSID=1"))
        .page("/?PHPSESSID=1", &[]);
    assert_eq!(it.build(), ["/"]);
}

#[test]
fn redirect_loops_and_endless_chains_are_reported() {
    let it = Crawl::new();
    it.page("/", &["/self", "/ping", "/x", "/nowhere", "/script"]);
    it.reply("/self", Reply::redirect("/self"))
        .reply("/nowhere", Reply::status(302));
    it.reply("/ping", Reply::redirect("/pong"))
        .reply("/pong", Reply::redirect("/ping"));
    it.reply("/script", Reply::redirect("javascript:alert(1)"));
    it.server.route("*", |request| {
        Reply::redirect(&format!("{}x", request.path))
    });
    assert_eq!(it.build(), ["/"]);
    let bad: Vec<_> = it
        .links(&["--reason", "bad-redirect"])
        .iter()
        .map(|link| it.path(link))
        .collect();
    assert_eq!(
        bad,
        [
            "/nowhere",
            "/ping",
            "/pong",
            "/script",
            "/self",
            "/xxxxxxxxxxx"
        ]
    );
}

#[test]
fn what_is_not_a_document_is_counted_and_pictures_are_not_requested() {
    let it = Crawl::new();
    it.page("/", &["/photo.JPG", "/feed", "/notes.md"]);
    it.reply("/feed", Reply::ok("application/json", "{}"));
    it.reply("/notes.md", Reply::ok("text/markdown", "# Notes"));
    it.run(&[]).ok().says("`types`");
    assert_eq!(it.links(&["--reason", "type"]).len(), 3);
    assert_eq!(it.server.hits("/photo.JPG"), 0);
    assert_eq!(
        it.configure("", "types = ['html', 'markdown']").build(),
        ["/", "/notes.md"]
    );
}

#[test]
fn links_doubles_as_a_broken_link_report() {
    let it = Crawl::new();
    it.project.run(&["links"]).exits(1).says("timra build");
    it.page("/", &["/a"]).page("/a", &["/thiếu"]);
    it.run(&[]).ok().says("404");
    let broken = it.links(&["--state", "error"]);
    assert_eq!(broken.len(), 1);
    assert_eq!(broken[0]["status"], 404);
    assert_eq!(broken[0]["reason"], "broken");
    assert_eq!(broken[0]["referrer"], it.server.url("/a"));
    assert_eq!(it.links(&["THIếU"]), broken);
    assert_eq!(it.links(&["--status", "200", "--limit", "1"]).len(), 1);
    let table = it.project.run(&["links", "--reason", "broken"]).ok();
    let row = table.stdout.lines().nth(1).unwrap();
    assert!(
        row.contains(&it.server.url("/a")) && row.ends_with("404 Not Found"),
        "{row}"
    );
    it.project
        .run(&["links", "--state", "eror"])
        .exits(2)
        .says("error");
}

#[test]
fn inspect_fetches_one_url_as_a_crawl_would() {
    let it = Crawl::new();
    let inspect = |path| it.project.run(&["inspect", &it.server.url(path)]);
    it.reply("/robots.txt", text("User-agent: *\nDisallow: /new"));
    it.reply("/old", Reply::redirect("/new"));
    it.reply(
        "/new",
        Reply::html(html("/new", &[])).header("X-Robots-Tag", "noindex"),
    );
    inspect("/old")
        .ok()
        .prints(&word("/new"))
        .prints("robots.txt bans it")
        .prints("noindex");
    inspect("/missing").exits(1).says("404");
    it.reply("/away", Reply::redirect(&it.alias("localhost", "/new")));
    inspect("/away").exits(1).says("not a public address");
}
