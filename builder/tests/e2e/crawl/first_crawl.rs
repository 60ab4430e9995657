//! A crawl with no settings gets in, or says why it does not.

use super::{Crawl, html, html_with};
use crate::support::{Reply, Server};

fn sitemap(urls: &[String]) -> Reply {
    let entries = urls.iter().map(|it| format!("<url><loc>{it}</loc></url>"));
    let entries: String = entries.collect();
    Reply::ok("application/xml", format!("<urlset>{entries}</urlset>"))
}

/// Serves `path` only with the cookie `name`, which it sets on the way to `by_way_of`.
fn gate(crawl: &Crawl, path: &'static str, name: &'static str, by_way_of: &'static str) {
    crawl.server.route(path, move |request| {
        match request.header("cookie") == Some(&format!("{name}=1")) {
            true => Reply::html(html(path, &[])),
            false => Reply::redirect(by_way_of).header("Set-Cookie", &format!("{name}=1; Path=/")),
        }
    });
}

#[test]
fn the_usual_sitemap_is_tried_and_may_redirect() {
    let crawl = Crawl::new();
    crawl.page("/", &[]).page("/unlinked", &[]);
    crawl.reply("/sitemap.xml", Reply::redirect("/map-1.xml"));
    crawl.reply("/map-1.xml", sitemap(&[crawl.server.url("/unlinked")]));
    assert_eq!(crawl.build(), ["/", "/unlinked"]);
    crawl.run(&["--offline"]).ok();
    assert!(crawl.finds("/unlinked"));
}

#[test]
fn the_lack_of_the_usual_sitemap_is_no_fault() {
    for reply in [
        Reply::status(404),
        Reply::status(500),
        Reply::html(html("any address", &[])),
        Reply::redirect("/a"),
    ] {
        let crawl = Crawl::new();
        crawl.home(&["/b"]).page("/b", &["/a"]).page("/a", &[]);
        crawl.reply("/sitemap.xml", reply);
        assert_eq!(crawl.build(), ["/", "/a", "/b"]);
        assert!(crawl.links(&["--state", "error"]).is_empty());
        assert!(!crawl.project.read("report.json").contains("sitemap"));
    }
}

#[test]
fn cookies_last_for_one_chain_of_redirects() {
    let crawl = Crawl::new();
    crawl.page("/", &["/self", "/round", "/door", "/plain"]);
    gate(&crawl, "/self", "first", "/self");
    gate(&crawl, "/round", "second", "/check");
    crawl.reply("/check", Reply::redirect("/round"));
    let door = Reply::redirect("/room").header("Set-Cookie", "third=1");
    crawl.reply("/door", door).page("/plain", &["/later"]);
    crawl.page("/later", &[]);
    (crawl.server).route("/room", |request| match request.header("cookie") {
        Some("third=1") => Reply::html(html("/room", &[])),
        _ => Reply::status(403),
    });
    for _ in 0..2 {
        let pages = ["/", "/later", "/plain", "/room", "/round", "/self"];
        assert_eq!(crawl.build(), pages);
        let requests = crawl.server.take_requests();
        for path in ["/", "/self", "/round", "/door", "/plain", "/later"] {
            let first = requests.iter().find(|it| it.path == path).unwrap();
            assert_eq!(first.header("cookie"), None, "{path}");
        }
    }
    let url = crawl.server.url("/round");
    crawl.project.run(&["inspect", &url]).ok();
}

#[test]
fn cookies_reach_no_other_site_and_open_no_closed_path() {
    let (crawl, other) = (Crawl::new(), Server::start());
    other
        .page("/", html("other", &[]))
        .page("/in", html("in", &[]));
    let second = format!("exclude = ['/out']\n[[source]]\nurl = '{}'", other.url("/"));
    crawl.configure("", &second);
    crawl.page("/", &["/away", "/a", "/b", "/loop"]);
    crawl.reply(
        "/robots.txt",
        super::text("User-agent: *\nDisallow: /banned"),
    );
    let elsewhere = other.url("/in");
    for (path, to) in [
        ("/away", &*elsewhere),
        ("/a", "/out"),
        ("/b", "/banned"),
        ("/loop", "/loop"),
    ] {
        crawl.reply(path, Reply::redirect(to).header("Set-Cookie", "id=7"));
    }
    crawl.run(&[]).ok();
    assert_eq!(other.hits("/in"), 1);
    let requests = other.take_requests();
    assert!(requests.iter().all(|it| it.header("cookie").is_none()));
    assert_eq!(crawl.server.hits("/out") + crawl.server.hits("/banned"), 0);
    assert_eq!(crawl.link("/loop")["reason"], "bad-redirect");
}

#[test]
fn a_short_crawl_names_its_cause() {
    let crawl = Crawl::new();
    crawl
        .page("/wiki/Main_Page", &["/wiki/Tea"])
        .page("/wiki/Tea", &[]);
    let start = crawl.server.url("/wiki/Main_Page");
    crawl.start_at(&start, "", "");
    let run = crawl.run(&[]).ok();
    run.says("as to /wiki/Tea").says("scope = \"host\"");
    crawl.start_at(&start, "", "scope = 'host'");
    assert_eq!(crawl.build(), ["/wiki/Main_Page", "/wiki/Tea"]);
    assert!(!crawl.project.read("report.json").contains("two pages"));

    let nofollow = html_with("<meta name=robots content=nofollow>", "/", &["/a"]);
    let shell = "<div id=app></div><script src=/app.js></script>";
    for (home, status, cause) in [
        (format!("<title>Tea</title>{shell}"), 0, "drawn by scripts"),
        (shell.to_owned(), 1, "drawn by scripts"),
        (nofollow, 0, "says nofollow"),
        (html("/", &["/banned"]), 0, "robots.txt bans links"),
    ] {
        let crawl = Crawl::new();
        crawl.server.page("/", home);
        crawl.reply(
            "/robots.txt",
            super::text("User-agent: *\nDisallow: /banned"),
        );
        crawl.run(&[]).exits(status).says(cause);
    }
}

#[test]
fn a_site_of_one_page_with_a_script_is_not_blamed() {
    let crawl = Crawl::new();
    let text = "We sell tea by the river. ".repeat(20);
    let home = format!("<title>Tea</title><script src=/count.js></script><p>{text}");
    crawl.server.page("/", home);
    assert_eq!(crawl.build(), ["/"]);
    assert!(!crawl.project.read("report.json").contains("scripts"));
}
