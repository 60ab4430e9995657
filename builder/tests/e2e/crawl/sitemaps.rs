//! Finding pages through sitemaps.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use super::*;

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

impl Crawl {
    /// Serves a sitemap that robots.txt names. Each entry is a path and more of its elements.
    pub fn sitemap(&self, entries: &[(&str, &str)]) -> &Self {
        let robots = format!("Sitemap: {}", self.server.url("/sitemap.xml"));
        self.reply("/robots.txt", text(&robots));
        self.reply("/sitemap.xml", Reply::ok("text/xml", self.urlset(entries)))
    }

    fn urlset(&self, entries: &[(&str, &str)]) -> String {
        let entry = |(path, more): &(&str, &str)| {
            format!(
                "<url><loc><![CDATA[{}]]></loc>{more}</url>",
                self.server.url(path)
            )
        };
        format!(
            "<urlset>{}</urlset>",
            entries.iter().map(entry).collect::<String>()
        )
    }
}

fn index(urls: &[String]) -> Reply {
    let entries: String = urls
        .iter()
        .map(|url| format!("<sitemap><loc>{url}</loc></sitemap>"))
        .collect();
    Reply::ok(
        "application/xml",
        format!("<sitemapindex>{entries}</sitemapindex>"),
    )
}

#[test]
fn sitemaps_may_be_nested_gzipped_or_inflated_already() {
    let it = Crawl::new();
    let listing = |path| it.urlset(&[(path, "")]);
    let parts = [
        "/sitemap.xml",
        "/a.xml.gz",
        "/b.xml.gz",
        "/c.xml.gz",
        "/moved.xml",
    ];
    it.sitemap(&[]).reply(
        "/sitemap.xml",
        index(&parts.map(|path| it.server.url(path))),
    );
    it.reply(
        "/a.xml.gz",
        Reply::ok("application/gzip", gzip(listing("/a?x=1&y=2"))),
    );
    it.reply("/b.xml.gz", Reply::ok("application/gzip", listing("/b")));
    let encoded = Reply::ok("text/xml", gzip(listing("/c"))).header("Content-Encoding", "gzip");
    it.reply("/c.xml.gz", encoded)
        .reply("/moved.xml", Reply::redirect("/d.txt"));
    it.reply("/d.txt", text(&it.server.url("/d")));
    let pages = ["/", "/a?x=1&y=2", "/b", "/c", "/d"];
    for path in pages {
        it.page(path, &[]);
    }
    assert_eq!(it.build(), pages);
    assert_eq!(it.server.hits("/sitemap.xml"), 1);
}

#[test]
fn entries_out_of_scope_are_not_fetched() {
    let it = Crawl::new();
    it.sitemap(&[("/docs/a", ""), ("/blog/b", "")]);
    it.page("/docs/", &[])
        .page("/docs/a", &[])
        .page("/blog/b", &[]);
    assert_eq!(
        it.start_at(&it.server.url("/docs/"), "", "").build(),
        ["/docs/", "/docs/a"]
    );
}

#[test]
fn a_source_may_be_a_sitemap_alone() {
    let it = Crawl::new();
    it.reply("/maps/all", Reply::ok("text/xml", it.urlset(&[("/a", "")])));
    it.page("/a", &["/b"]).page("/b", &[]);
    let source = format!("[[source]]\nsitemap = '{}'\n", it.server.url("/maps/all"));
    it.project.write("timra.toml", &source);
    assert_eq!(it.build(), ["/a", "/b"]);
    it.project.write("timra.toml", source + "max_depth = 0");
    assert_eq!(it.build(), ["/a"]);
}

#[test]
fn pages_behind_a_failing_sitemap_stay() {
    let it = Crawl::new();
    it.sitemap(&[("/a", "")])
        .page("/", &[])
        .page("/a", &[])
        .build();
    assert_eq!(
        it.reply("/sitemap.xml", Reply::status(503)).build(),
        ["/", "/a"]
    );
    assert_eq!(
        it.reply("/robots.txt", Reply::status(503)).build(),
        ["/", "/a"]
    );
}

#[test]
fn a_broken_or_endlessly_nested_sitemap_is_named_and_the_build_goes_on() {
    let it = Crawl::new();
    it.sitemap(&[]).page("/", &[]);
    it.reply("/sitemap.xml", Reply::ok("text/xml", "<urlset><url>"));
    it.run(&[]).ok().says("/sitemap.xml").says("cut short");
    let origin = it.server.url("");
    let deeper =
        move |request: &crate::support::Request| index(&[format!("{origin}{}x", request.path)]);
    it.server
        .route("/sitemap.xml", deeper.clone())
        .route("*", deeper);
    it.run(&[]).ok().says("nest too deep");
}

#[test]
fn a_refused_crawl_does_not_forget_the_sitemaps() {
    let it = Crawl::new();
    let paths = it.numbered(10);
    let urls: Vec<_> = paths.iter().map(|path| it.server.url(path)).collect();
    let named = format!("Sitemap: {}", it.server.url("/map.txt"));
    it.reply("/map.txt", text(&urls.join("\n")));
    it.page("/", &[]).reply("/robots.txt", text(&named)).build();
    it.reply("/robots.txt", text("")).run(&[]).exits(1);
    assert_eq!(
        it.reply("/robots.txt", Reply::status(503)).build().len(),
        11
    );
}

#[test]
fn the_pages_of_a_sitemap_stay_while_it_is_half_written() {
    let it = Crawl::new();
    it.home(&[]).page("/a", &[]).sitemap(&[("/a", "")]).build();
    it.reply("/sitemap.xml", Reply::ok("text/xml", "<urlset><url><loc>"));
    for _ in 0..2 {
        assert_eq!(it.build(), ["/", "/a"]);
        assert_eq!(it.link("/sitemap.xml")["reason"], "failing");
    }
    assert_eq!(it.sitemap(&[]).build(), ["/"]);
}
