//! Crawls through a proxy, which resolves names in its own way.

use std::io::Write;

use super::*;

/// A URL whose host only the proxy knows. Its label is too long for DNS, so no query is sent.
fn remote(name: &str, path: &str) -> String {
    format!("http://{name}{}.test{path}", "x".repeat(63))
}

/// Builds with `it.server` as the proxy.
fn run_proxied(it: &Crawl) -> Run {
    let mut command = it.project.command(&BUILD);
    command.env("HTTP_PROXY", it.alias("localhost", ""));
    Run::of(command.env_remove("NO_PROXY").env_remove("no_proxy"))
}

/// Ends its connection, so that the next request must resolve the proxy's name again.
fn closing(page: String) -> Reply {
    Reply::raw(move |stream| {
        let head = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close";
        let _ = write!(stream, "{head}\r\n\r\n{page}");
    })
}

#[test]
fn a_proxy_fetches_the_source_and_no_host_whose_address_is_private_or_unknown() {
    let (it, inner) = (Crawl::new(), Server::start());
    let (by_name, intranet) = (
        format!("http://localhost:{}/", inner.port()),
        remote("intranet", "/"),
    );
    let links = ["/a", &by_name, &inner.url("/"), &intranet];
    it.start_at(&remote("site", "/"), "", "external_hops = 1")
        .reply(&remote("site", "/"), closing(html("/", &links)))
        .reply(&remote("site", "/a"), closing(html("/a", &["/b"])))
        .reply(&remote("site", "/b"), closing(html("/b", &[])))
        .page(&intranet, &[]);
    run_proxied(&it).ok().says("only a proxy knows it");
    assert!(
        it.finds("/b"),
        "a link to the proxy's host shut the proxy out"
    );
    assert_eq!(it.links(&["--reason", "private-address"]).len(), 2);
    let paths = ["/robots.txt", "/", "/sitemap.xml", "/a", "/b"];
    assert_eq!(it.requests(), paths.map(|path| remote("site", path)));
    assert!(inner.take_requests().is_empty());
}

#[test]
fn a_source_on_loopback_is_not_asked_of_the_proxy() {
    let (it, preview) = (Crawl::new(), Crawl::new());
    it.start_at(&preview.home(&["/a"]).server.url("/"), "", "");
    run_proxied(&it).ok();
    assert!(it.finds("/a") && it.server.take_requests().is_empty());
}
