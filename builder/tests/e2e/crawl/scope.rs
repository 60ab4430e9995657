//! Which URLs a source covers.

use super::*;

#[test]
fn a_url_on_the_command_line_is_crawled_under_its_folder() {
    let it = Crawl::new();
    it.page("/docs/", &["a", "/blog/", "/docs-old/", "mailto:a@a.test"]);
    it.page("/docs/a", &[]).page("/blog/", &[]);
    it.run(&[&it.server.url("/docs/")]).ok();
    assert_eq!(it.requests(), ["/docs/", "/docs/a"]);
    assert_eq!(it.project.find(&word("/docs/a")), ["/docs/a"]);
}

#[test]
fn host_scope_leaves_the_folder_and_a_lone_page_gets_advice() {
    let it = Crawl::new();
    it.page("/a/", &["/b", "/c"])
        .page("/b", &[])
        .page("/c", &[]);
    let start = it.server.url("/a/");
    it.start_at(&start, "", "")
        .run(&[])
        .ok()
        .says("scope = \"host\"");
    assert_eq!(
        it.start_at(&start, "", "scope = 'host'").build(),
        ["/a/", "/b", "/c"]
    );
}

#[test]
fn domain_scope_reaches_subdomains() {
    let it = Crawl::new();
    let at = |host, path| it.alias(host, path);
    let page = at("docs.site.localhost", "/a");
    it.page("/", &[&page]).page("/a", &[]).page("/other/", &[]);
    // Only a source makes a loopback host fit to crawl.
    let second = format!(
        "[[source]]\nurl = '{}'",
        at("docs.site.localhost", "/other/")
    );
    for (scope, reached) in [("host", false), ("domain", true)] {
        let source = format!("scope = '{scope}'\n{second}");
        it.start_at(&at("www.site.localhost", "/"), "", &source);
        assert_eq!(it.build().contains(&page), reached, "{scope}");
    }
}

#[test]
fn other_sites_are_followed_for_so_many_hops() {
    let (it, other) = (Crawl::new(), Crawl::new());
    it.page("/", &[&other.server.url("/one")]);
    other.page("/one", &["/two"]).page("/two", &["/three"]);
    for hops in 0..3 {
        it.configure("", &format!("external_hops = {hops}"));
        assert_eq!(it.build().len(), 1 + hops);
        assert_eq!(other.requests(), ["/one", "/two"][..hops]);
    }
}

#[test]
fn patterns_keep_pages_from_being_fetched_but_a_start_url_still_leads_on() {
    let it = Crawl::new();
    it.home(&["/docs/a", "/docs/old/b", "/blog/c"]);
    it.configure("", "include = '/docs/'\nexclude = '/docs/old/'");
    assert_eq!(it.build(), ["/docs/a"]);
    assert_eq!(it.requests(), ["/", "/docs/a"]);
    assert_eq!(it.link("/docs/old/b")["reason"], "excluded");
}

#[test]
fn scope_and_robots_are_checked_at_every_redirect() {
    let (it, other) = (Crawl::new(), Server::start());
    it.start_at(&it.server.url("/d/"), "", "");
    it.reply("/robots.txt", text("User-agent: *\nDisallow: /d/secret"));
    it.page("/d/", &["up", "away", "banned", "moved"])
        .page("/d/new", &[]);
    for (from, to) in [
        ("/d/up", "/outside"),
        ("/d/away", &other.url("/d/")),
        ("/d/banned", "step"),
        ("/d/step", "secret"),
        ("/d/moved", "new#top"),
    ] {
        it.reply(from, Reply::redirect(to));
    }
    assert_eq!(it.build(), ["/d/", "/d/new"]);
    assert_eq!(it.server.hits("/outside") + it.server.hits("/d/secret"), 0);
    assert!(other.take_requests().is_empty());
    assert_eq!(it.link("/d/away")["reason"], "outside");
    assert_eq!(it.link("/d/secret")["reason"], "robots");
}

#[test]
fn a_start_url_carries_on_at_its_www_twin() {
    let it = Crawl::new();
    let twin = it.alias("www.site.localhost", "/");
    let target = twin.clone();
    it.server
        .route("/", move |request| match request.header("host") {
            Some(host) if host.starts_with("www.") => Reply::html(html("/", &["/a"])),
            _ => Reply::redirect(&target),
        });
    it.page("/a", &[])
        .start_at(&it.alias("site.localhost", "/"), "", "");
    assert_eq!(it.build(), [twin.clone(), format!("{twin}a")]);
    it.run(&["--offline"]).ok();
    assert!(it.finds("/a"));
}

#[test]
fn a_start_url_carries_on_where_it_moved_on_its_host() {
    let it = Crawl::new();
    it.reply("/latest/", Reply::redirect("/v2/"));
    it.page("/v2/", &["a", "/v1/"])
        .page("/v2/a", &[])
        .page("/v1/", &[]);
    assert_eq!(
        it.start_at(&it.server.url("/latest/"), "", "").build(),
        ["/v2/", "/v2/a"]
    );
}

#[test]
fn a_start_url_that_leaves_for_another_site_says_so() {
    let it = Crawl::new();
    let elsewhere = it.alias("elsewhere.localhost", "/new");
    it.reply("/", Reply::redirect(&elsewhere));
    it.run(&[]).exits(1).says(&elsewhere).says("another site");
    assert_eq!(it.requests(), ["/"]);
}

#[test]
fn overlapping_sources_fetch_a_page_once_and_the_closer_one_owns_it() {
    let it = Crawl::new();
    it.home(&["/a", "/docs/", "/docs/b"]);
    let docs = format!(
        "[[source]]\nname = 'docs'\nurl = '{}'",
        it.server.url("/docs/")
    );
    assert_eq!(it.configure("", &docs).build().len(), 4);
    assert_eq!(it.requests().len(), 4);
    assert_eq!(it.links(&["--source", "docs", "--status", "200"]).len(), 2);
}

#[test]
fn links_to_the_public_url_are_followed_in_the_crawled_copy() {
    let it = Crawl::new();
    let public = it.alias("public.localhost", "/site/");
    it.page("/", &[&format!("{public}a")]).page("/a", &[]);
    assert_eq!(
        it.configure("", &format!("public_url = '{public}'"))
            .build(),
        ["/", "/a"]
    );
    assert_eq!(it.project.find(&word("/a")), [format!("{public}a")]);
}
