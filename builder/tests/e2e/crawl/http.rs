//! The finer points of RFC 9110 and RFC 9111.

use super::sitemaps::gzip;
use super::*;

const EARLIER: &str = "Sat, 05 Nov 1994 08:49:37 GMT";
const LATER: &str = "Sun, 06 Nov 1994 08:49:37 GMT";

/// Serves `/` from a server that answers 304 to any conditional request, with this validator.
fn serve_version(it: &Crawl, name: &'static str, validator: (&'static str, &'static str)) {
    it.server.route("/", move |request| {
        let conditions = request
            .header("if-none-match")
            .or(request.header("if-modified-since"));
        let reply = conditions.map_or(Reply::html(html(name, &[])), |_| Reply::status(304));
        reply.header(validator.0, validator.1)
    });
}

#[test]
fn a_304_that_names_another_version_does_not_confirm_the_stored_one() {
    for (header, first, second, is_same) in [
        ("Last-Modified", LATER, EARLIER, false),
        ("Last-Modified", LATER, LATER, true),
        ("ETag", "\"a\"", "\"b\"", false),
        ("ETag", "W/\"a\"", "\"a\"", true),
        ("ETag", "\"a-gzip\"", "\"a\"", true),
    ] {
        let it = Crawl::new();
        serve_version(&it, "first", (header, first));
        it.build();
        serve_version(&it, "second", (header, second));
        it.build();
        assert_eq!(
            (it.finds("first"), it.finds("second")),
            (is_same, !is_same),
            "{second}"
        );
    }
}

#[test]
fn a_date_in_the_future_hides_no_change() {
    let it = Crawl::new();
    for name in ["first", "second"] {
        serve_version(
            &it,
            name,
            ("Last-Modified", "Fri, 01 Jan 2100 00:00:00 GMT"),
        );
        it.build();
        assert!(it.finds(name));
    }
}

#[test]
fn gzip_is_undone_under_each_of_its_names_also_in_robots_txt() {
    for name in ["gzip", "GZip", "x-gzip"] {
        let it = Crawl::new();
        let packed = |body: &str| Reply::html(gzip(body)).header("Content-Encoding", name);
        it.home(&["/a", "/banned"])
            .reply("/a", packed(&html("/a", &[])))
            .reply("/robots.txt", packed("User-agent: *\nDisallow: /banned"));
        assert_eq!(it.build(), ["/", "/a"], "{name}");
    }
}

#[test]
fn a_robots_txt_that_cannot_be_decoded_allows_nothing() {
    let it = Crawl::new();
    let robots = text("\x0b\x02").header("Content-Encoding", "br");
    it.home(&[]).reply("/robots.txt", robots);
    it.run(&[]).exits(1).says("robots.txt is sent as br");
    assert!(it.requests().is_empty());
}

#[test]
fn a_status_about_the_way_to_the_server_removes_no_page() {
    let it = Crawl::new();
    it.home(&["/a"]).build();
    for status in [407, 421] {
        assert_eq!(it.reply("/a", Reply::status(status)).build(), ["/", "/a"]);
    }
}

#[test]
fn a_redirect_is_followed_only_after_its_retry_after() {
    let it = Crawl::new();
    it.page("/a", &[])
        .reply("/", Reply::redirect("/a").header("Retry-After", "86400"));
    it.run(&[]).exits(1).says("asks to wait");
    assert_eq!(it.requests(), ["/"]);
}
