//! What a second run asks for, and what it keeps.

use super::*;

impl Crawl {
    /// Serves a page that answers 304 while it is the same.
    pub fn tagged(&self, path: &str, name: &str, links: &[&str]) -> &Self {
        let page = html(name, links);
        let tag = format!("\"{}\"", word(&page));
        self.server.route(path, move |request| {
            if request.header("if-none-match") == Some(&tag) {
                return Reply::status(304);
            }
            Reply::html(&page).header("ETag", &tag)
        });
        self
    }

    /// How many documents the last build had to read.
    pub fn documents_read(&self) -> Value {
        self.project.json("report.json")["crawl"]["read"].clone()
    }

    /// Makes all that the store holds a day older.
    pub fn pass_a_day(&self) -> &Self {
        let store = rusqlite::Connection::open(self.project.path(".timra/crawl.sqlite")).unwrap();
        let sql = "UPDATE responses SET (first_at, checked_at, changed_at)
                = (first_at - 86400, checked_at - 86400, changed_at - 86400);
            UPDATE meta SET value = value - 86400 WHERE key = 'opened_at'";
        store.execute_batch(sql).unwrap();
        self
    }

    /// Whether any file of the crawl's state holds `text`, which must be too short to compress.
    pub fn store_holds(&self, text: &str) -> bool {
        let files = self.project.files(".timra").into_values();
        files
            .into_iter()
            .any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
    }
}

#[test]
fn the_stored_links_of_an_unchanged_page_are_followed() {
    let it = Crawl::new();
    it.tagged("/", "/", &["/a"])
        .tagged("/a", "/a", &["/b"])
        .tagged("/b", "old", &[])
        .build();
    it.tagged("/b", "new", &["/c"]).tagged("/c", "/c", &[]);
    assert_eq!(it.build(), ["/", "/a", "/b", "/c"]);
    assert_eq!(it.link("/a")["status"], 304);
    assert!(it.finds("/a") && it.finds("new") && !it.finds("old"));
}

#[test]
fn no_document_is_read_twice_unless_the_options_change() {
    let it = Crawl::new();
    it.tagged("/", "/", &["/a", "/bad"]).page("/a", &[]);
    it.reply("/bad", Reply::ok("application/pdf", "%PDF-1.4 and no more"))
        .build();
    assert_eq!(it.documents_read(), 3);
    let before = it.project.files("out");
    it.build();
    assert_eq!(it.documents_read(), 0);
    assert_eq!(it.link("/bad")["reason"], "unreadable");
    assert_eq!(it.project.files("out"), before);
    it.configure("", "charset = 'windows-1252'").build();
    assert_eq!(
        (it.documents_read(), it.link("/")["status"].clone()),
        (3.into(), 304.into())
    );
}

#[test]
fn a_date_is_a_validator_unless_the_page_could_change_within_its_second() {
    let (earlier, now) = (
        "Sun, 06 Nov 1994 08:49:36 GMT",
        "Sun, 06 Nov 1994 08:49:37 GMT",
    );
    for (modified, sent) in [(earlier, Some(earlier)), (now, None)] {
        let it = Crawl::new();
        it.reply(
            "/",
            Reply::html(html("/", &[]))
                .header("Last-Modified", modified)
                .header("Date", now),
        );
        it.build();
        it.build();
        assert_eq!(
            it.server
                .take_requests()
                .iter()
                .rfind(|it| it.path == "/")
                .unwrap()
                .header("if-modified-since"),
            sent
        );
    }
}

#[test]
fn an_x_robots_tag_is_seen_to_come_and_to_go_on_an_unchanged_page() {
    let it = Crawl::new();
    it.page("/", &["/a"]).tagged("/a", "/a", &[]).build();
    assert_eq!(
        it.reply("/a", Reply::status(304).header("X-Robots-Tag", "noindex"))
            .build(),
        ["/"]
    );
    assert_eq!(it.tagged("/a", "/a", &[]).build(), ["/", "/a"]);
}

#[test]
fn batch_fetches_everything_and_keeps_no_content() {
    let it = Crawl::new();
    it.tagged("/", "/", &["/a"]).tagged("/a", "/a", &[]).build();
    assert!(it.store_holds(&word("/a")));
    assert_eq!(it.configure("mode = 'batch'", "").build(), ["/", "/a"]);
    assert_eq!(it.link("/a")["status"], 200);
    assert!(it.finds("/a") && !it.store_holds(&word("/a")));
    it.run(&["--offline"]).exits(2).says("incremental");
}

#[test]
fn documents_are_kept_compressed() {
    let it = Crawl::new();
    it.server.page(
        "/",
        html_with(&"<meta name=a content=b>".repeat(50_000), "/", &[]),
    );
    it.build();
    let stored: usize = it.project.files(".timra").values().map(Vec::len).sum();
    assert!(
        it.link("/")["size"].as_u64() > Some(1_000_000) && stored < 200_000,
        "{stored}"
    );
}

#[test]
fn offline_rebuilds_the_same_index_with_no_request() {
    let it = Crawl::new();
    it.run(&["--offline"]).exits(1).says("without --offline");
    it.home(&["/a", "/b"])
        .sitemap(&[("/old", "")])
        .reply("/old", Reply::redirect("/c"));
    it.page("/c", &[]).build();
    let online = it.project.files("out");
    std::fs::remove_dir_all(it.project.path("out")).unwrap();
    it.server.take_requests();
    it.run(&["--offline"]).ok();
    assert_eq!(it.project.files("out"), online);
    it.configure("", "exclude = '/b'").run(&["--offline"]).ok();
    assert!(it.finds("/c") && !it.finds("/b"));
    it.configure("", "").run(&["--offline"]).ok();
    assert!(it.finds("/b"));
    assert!(it.server.take_requests().is_empty());
}

#[test]
fn adaptive_revisits_pass_over_a_long_unchanged_page_until_the_sitemap_says_otherwise() {
    let it = Crawl::new();
    let (old, new) = (
        "<lastmod>2001-01-01</lastmod>",
        "<lastmod>2200-01-01T00:00:00Z</lastmod>",
    );
    it.configure("revisit = 'adaptive'", "").home(&["/a", "/b"]);
    it.sitemap(&[("/a", old), ("/b", old)]).build();
    it.requests();
    assert_eq!(
        it.sitemap(&[("/a", old), ("/b", new)]).build(),
        ["/", "/a", "/b"]
    );
    assert_eq!(it.server.hits("/sitemap.xml"), 1);
    assert_eq!(it.requests(), ["/", "/b"]);
    it.reply("/robots.txt", text("User-agent: *\nDisallow: /a"));
    assert_eq!(
        it.build(),
        ["/", "/b"],
        "a ban holds for a page that is not due"
    );
}

#[test]
fn adaptive_revisits_ask_more_often_about_a_page_that_changes() {
    let it = Crawl::new();
    it.configure("revisit = 'adaptive'", "")
        .home(&["/news", "/about"]);
    for night in 0..12 {
        it.tagged("/news", &format!("night {night}"), &[]);
        it.run(&[]).ok();
        it.pass_a_day();
    }
    assert!(it.finds("night 11") && it.finds("/about"));
    assert_eq!(it.server.hits("/news"), 12);
    assert!((4..=7).contains(&it.server.hits("/about")));
}

#[test]
fn a_page_whose_charset_header_was_mended_is_read_again() {
    let it = Crawl::new();
    it.page("/", &["/a"]);
    for (content_type, status, hits) in [
        ("text/html", 200, 0),
        ("text/html; charset=windows-1252", 200, 1),
        ("text/html; charset=windows-1252", 304, 1),
    ] {
        it.server
            .route("/a", move |request| match request.header("if-none-match") {
                Some(_) => Reply::status(304),
                None => {
                    Reply::ok(content_type, b"<p>Caf\xe9 g\xe9n\xe9r\xe9").header("ETag", "\"1\"")
                }
            });
        it.build();
        assert_eq!(it.link("/a")["status"], status);
        assert_eq!(it.project.find("généré").len(), hits, "{content_type}");
    }
}
