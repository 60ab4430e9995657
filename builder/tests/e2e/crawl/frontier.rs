//! The order of a crawl, its limits, and carrying on after it was cut off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::*;

impl Crawl {
    /// Serves a page that keeps its request waiting until the flag is set.
    pub fn gated(&self, path: &str, links: &[&str]) -> Arc<AtomicBool> {
        let (open, page) = (Arc::new(AtomicBool::new(false)), html(path, links));
        let gate = open.clone();
        self.server.route(path, move |_| {
            wait_until(|| gate.load(SeqCst));
            Reply::html(&page)
        });
        open
    }

    fn slow_page(&self, path: &str, links: &[&str]) {
        let page = html(path, links);
        self.server.route(path, move |_| {
            std::thread::sleep(Duration::from_millis(300));
            Reply::html(&page)
        });
    }
}

#[test]
fn every_link_is_fetched_once() {
    let it = Crawl::new();
    let paths = it.numbered(40);
    for path in &paths {
        it.page(path, &[&strs(&paths)[..], &["/", "/missing"]].concat());
    }
    it.build();
    let mut requests = it.requests();
    requests.sort();
    assert_eq!(requests[..2], ["/", "/missing"]);
    assert_eq!(requests[2..], paths);
    assert_eq!(it.link("/missing")["in_links"], 40);
    assert_eq!(it.links(&["--state", "complete"]).len(), 42);
}

#[test]
fn the_order_is_breadth_depth_or_best_first() {
    for (order, expected) in [
        ("breadth-first", ["/", "/a", "/b", "/c", "/a1"]),
        ("depth-first", ["/", "/a", "/a1", "/b", "/c"]),
        ("best-first", ["/", "/a", "/c", "/b", "/a1"]),
    ] {
        let it = Crawl::new();
        // The delay lets each page be read before the next is chosen.
        it.configure(
            &format!("order = '{order}'\nconcurrency = 1\ndelay = '400ms'"),
            "",
        );
        it.home(&["/a", "/b", "/c"])
            .page("/a", &["/a1", "/c"])
            .page("/a1", &[])
            .build();
        assert_eq!(it.requests(), expected, "{order}");
    }
}

#[test]
fn best_first_spends_a_page_limit_on_the_highest_sitemap_priority() {
    let it = Crawl::new();
    let (low, high) = ("<priority>0.1</priority>", "<priority>0.9</priority>");
    it.home(&["/a", "/b", "/c"])
        .sitemap(&[("/a", low), ("/c", high)]);
    assert_eq!(
        it.configure("order = 'best-first'", "max_pages = 3")
            .build(),
        ["/", "/b", "/c"]
    );
}

#[test]
fn the_same_pages_make_the_page_limit_whichever_answers_first() {
    for slow in ["/a", "/b"] {
        let it = Crawl::new();
        it.configure("", "max_pages = 4")
            .page("/", &["/a", "/missing", "/b"]);
        it.page("/a", &["/a1"])
            .page("/b", &["/b1"])
            .page("/a1", &[])
            .page("/b1", &[]);
        it.slow_page(slow, &[&format!("{slow}1")]);
        assert_eq!(it.build(), ["/", "/a", "/a1", "/b"]);
        assert_eq!(it.link("/b1")["reason"], "over-limit");
        assert_eq!(it.server.hits("/b1"), 0);
    }
}

#[test]
fn depth_is_that_of_the_shortest_way_even_when_it_is_found_last() {
    let it = Crawl::new();
    it.configure("", "max_depth = 3")
        .page("/", &["/slow", "/a"]);
    it.page("/a", &["/b"])
        .page("/b", &["/c"])
        .page("/c", &["/d"])
        .page("/d", &["/e"]);
    it.slow_page("/slow", &["/c"]);
    assert_eq!(it.build(), ["/", "/a", "/b", "/c", "/d", "/slow"]);
    assert_eq!(it.link("/e")["reason"], "too-deep");
    assert_eq!(it.server.hits("/c"), 1);
}

#[test]
fn a_killed_crawl_resumes_in_either_mode() {
    for mode in ["incremental", "batch"] {
        let it = Crawl::new();
        it.configure(&format!("mode = '{mode}'\nconcurrency = 1"), "")
            .home(&["/a", "/b", "/c"]);
        let gate = it.gated("/b", &[]);
        let mut child = it.spawn();
        wait_until(|| it.server.hits("/b") == 1);
        let states = || ["/", "/a", "/b", "/c"].map(|path| it.link(path)["state"].clone());
        wait_until(|| {
            it.links(&[]).len() == 5 && states() == ["complete", "complete", "running", "waiting"]
        });
        child.kill().unwrap();
        child.wait().unwrap();
        gate.store(true, SeqCst);
        assert_eq!(it.build(), ["/", "/a", "/b", "/c"]);
        assert_eq!(it.documents_read(), 2, "{mode}");
        let is_resumed = || it.project.json("report.json")["crawl"]["resumed"] == true;
        assert!(is_resumed());
        it.build();
        assert!(!is_resumed());
    }
}

#[test]
fn after_a_long_break_a_crawl_asks_again_about_what_it_had_fetched() {
    let it = Crawl::new();
    it.configure("concurrency = 1", "")
        .tagged("/", "/", &["/a", "/b"])
        .page("/a", &[]);
    let gate = it.gated("/b", &[]);
    let mut child = it.spawn();
    wait_until(|| it.server.hits("/b") == 1);
    wait_until(|| it.links(&["--state", "complete"]).len() == 3);
    child.kill().unwrap();
    child.wait().unwrap();
    gate.store(true, SeqCst);
    it.pass_a_day().reply("/a", Reply::status(410));
    assert_eq!(it.build(), ["/", "/b"]);
    assert_eq!(it.link("/")["status"], 304);
}

/// Random sites of pages, redirects and broken links, which answer in a random order.
#[test]
fn a_crawl_in_any_order_finds_what_a_plain_search_of_the_graph_does() {
    const SIZE: usize = 40;
    const MAX_DEPTH: usize = 3;
    for seed in 0..12 {
        let (it, mut rng) = (Crawl::new(), fastrand::Rng::with_seed(seed));
        let path = |node: usize| {
            if node == 0 {
                "/".into()
            } else {
                format!("/n{node:02}")
            }
        };
        // For each node: where it leads, and at what cost in depth.
        let mut edges = vec![(Vec::new(), 1); SIZE];
        let mut pages = Vec::new();
        for (node, (targets, cost)) in edges.iter_mut().enumerate() {
            let reply = match rng.u8(..8) {
                0 if node > 0 => Reply::status(404),
                1 | 2 if node > 0 => {
                    (*targets, *cost) = (vec![rng.usize(..SIZE)], 0);
                    Reply::redirect(&path(targets[0]))
                }
                _ => {
                    pages.push(node);
                    *targets = (0..3).map(|_| rng.usize(..SIZE)).collect();
                    let links: Vec<String> = targets.iter().map(|&to| path(to)).collect();
                    Reply::html(html(&path(node), &strs(&links)))
                }
            };
            let latency = Duration::from_millis(rng.u64(..40));
            it.server.route(&path(node), move |_| {
                std::thread::sleep(latency);
                reply.clone()
            });
        }
        let mut depths = vec![SIZE; SIZE];
        depths[0] = 0;
        for (node, (targets, cost)) in edges.iter().enumerate().cycle().take(SIZE * SIZE) {
            for &to in targets {
                depths[to] = depths[to].min(depths[node] + cost);
            }
        }
        pages.retain(|&node| depths[node] <= MAX_DEPTH);
        let order = ["breadth-first", "depth-first", "best-first"][seed as usize % 3];
        it.configure(
            &format!("order = '{order}'"),
            &format!("max_depth = {MAX_DEPTH}"),
        );
        assert_eq!(
            it.build(),
            pages.into_iter().map(path).collect::<Vec<_>>(),
            "seed {seed}"
        );
        let within = depths.iter().filter(|&&depth| depth <= MAX_DEPTH).count();
        assert_eq!(it.requests().len(), within, "seed {seed}");
    }
}
