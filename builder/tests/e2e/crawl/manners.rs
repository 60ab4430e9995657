//! How hard servers are pressed. Only lower bounds on time are asserted: a busy machine keeps them.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use super::*;

/// Counts the requests that are being answered at once.
#[derive(Default)]
struct Gauge {
    now: AtomicUsize,
    most: AtomicUsize,
}

impl Gauge {
    /// Holds a request until `company` have been in flight together, and then a little longer.
    fn hold(&self, company: usize) {
        self.most
            .fetch_max(self.now.fetch_add(1, SeqCst) + 1, SeqCst);
        wait_until(|| self.most.load(SeqCst) >= company);
        std::thread::sleep(Duration::from_millis(10));
        self.now.fetch_sub(1, SeqCst);
    }
}

fn serve_gauged(it: &Crawl, gauge: &Arc<Gauge>, company: usize) {
    for path in it.numbered(24) {
        let gauge = gauge.clone();
        it.server.route(&path, move |request| {
            gauge.hold(company);
            Reply::html(html(&request.path, &[]))
        });
    }
}

/// Answers `path` with each of `replies` in turn, and gives the times between the requests.
fn serve_in_turn(
    it: &Crawl,
    path: &str,
    replies: Vec<Reply>,
) -> impl Fn() -> Vec<Duration> + use<> {
    let times = Arc::new(Mutex::new(Vec::new()));
    let log = times.clone();
    it.server.route(path, move |_| {
        let mut log = log.lock().unwrap();
        log.push(Instant::now());
        replies[log.len().min(replies.len()) - 1].clone()
    });
    move || {
        times
            .lock()
            .unwrap()
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect()
    }
}

fn timed_build(it: &Crawl) -> Duration {
    let started = Instant::now();
    it.run(&[]).ok();
    started.elapsed()
}

#[test]
fn the_user_agent_is_honest() {
    let it = Crawl::new();
    it.home(&[])
        .configure("contact = 'https://a.test/bot'", "")
        .build();
    for request in it.server.take_requests() {
        let agent = request.header("user-agent").unwrap();
        assert!(
            agent.starts_with("Timra/") && agent.contains("https://a.test/bot"),
            "{agent}"
        );
    }
}

#[test]
fn a_host_gets_four_requests_at_once_or_as_many_as_set() {
    for (setting, most) in [("", 4), ("concurrency = 1", 1), ("concurrency = 6", 6)] {
        let (it, gauge) = (Crawl::new(), Arc::default());
        serve_gauged(it.configure(setting, ""), &gauge, most);
        assert_eq!(it.build().len(), 25);
        assert_eq!(gauge.most.load(SeqCst), most);
    }
}

#[test]
fn hosts_run_in_parallel() {
    let (it, other, gauge) = (Crawl::new(), Crawl::new(), Arc::default());
    serve_gauged(&it, &gauge, 8);
    serve_gauged(&other, &gauge, 8);
    it.configure(
        "",
        &format!("[[source]]\nurl = '{}'", other.server.url("/")),
    )
    .build();
    assert_eq!(gauge.most.load(SeqCst), 8);
}

#[test]
fn a_host_that_errs_gets_fewer_requests_at_once() {
    let (it, gauge) = (Crawl::new(), Arc::<Gauge>::default());
    for (number, path) in it.numbered(20).iter().enumerate() {
        let gauge = gauge.clone();
        it.server.route(path, move |_| {
            if number >= 8 {
                gauge.hold(1);
            }
            Reply::status(503)
        });
    }
    it.run(&["--allow-loss"]).ok();
    assert_eq!(gauge.most.load(SeqCst), 1);
}

#[test]
fn a_host_that_slows_gets_fewer_requests_at_once() {
    let (it, gauge) = (Crawl::new(), Arc::<Gauge>::default());
    for (number, path) in it.numbered(10).iter().enumerate() {
        let gauge = gauge.clone();
        it.server.route(path, move |request| {
            match number {
                ..4 => std::thread::sleep(Duration::from_secs(3)),
                7.. => gauge.hold(1),
                _ => std::thread::sleep(Duration::from_millis(500)),
            }
            Reply::html(html(&request.path, &[]))
        });
    }
    assert_eq!(it.build().len(), 11);
    assert_eq!(gauge.most.load(SeqCst), 1);
}

#[test]
fn delay_and_crawl_delay_space_requests() {
    for (setting, robots) in [
        ("delay = '200ms'", ""),
        ("", "User-agent: *\nCrawl-delay: 0.2"),
    ] {
        let it = Crawl::new();
        it.configure(setting, "")
            .reply("/robots.txt", text(robots))
            .numbered(5);
        assert!(
            timed_build(&it) >= Duration::from_millis(1200),
            "{setting}{robots}"
        );
    }
}

#[test]
fn bandwidth_is_capped_without_causing_time_outs() {
    let it = Crawl::new();
    for path in it
        .configure("bandwidth = '20KB'\ntimeout = '1s'", "")
        .numbered(4)
    {
        it.server
            .page(&path, html_with(&" ".repeat(10_000), &path, &[]));
    }
    assert!(timed_build(&it) >= Duration::from_millis(1900));
    assert_eq!(it.indexed().len(), 5);
}

#[test]
fn retry_after_pauses_the_whole_host() {
    let dated = Reply::status(503)
        .header("Date", "Sun, 06 Nov 1994 08:49:37 GMT")
        .header("Retry-After", "Sun, 06 Nov 1994 08:49:38 GMT");
    for busy in [Reply::status(429).header("Retry-After", "1"), dated] {
        let it = Crawl::new();
        it.configure("retries = 1\nconcurrency = 1", "")
            .page("/", &["/a", "/b"]);
        it.reply("/robots.txt", text(""));
        let gaps = serve_in_turn(&it, "*", vec![busy, Reply::html(html("any", &[]))]);
        it.build();
        assert!(gaps()[0] >= Duration::from_secs(1));
        assert!(it.links(&["--state", "error"]).is_empty());
    }
}

#[test]
fn a_host_that_asks_for_hours_is_left_alone_and_keeps_its_pages() {
    let it = Crawl::new();
    it.configure("retries = 3\nconcurrency = 1", "")
        .home(&["/a", "/b"])
        .build();
    it.requests();
    it.reply("/a", Reply::status(429).header("Retry-After", "86400"));
    assert_eq!(it.build(), ["/", "/a", "/b"]);
    assert_eq!(it.requests(), ["/", "/a"]);
    it.reply("/robots.txt", text("User-agent: *\nCrawl-delay: 86400"));
    it.run(&[]).ok().says("Crawl-delay");
}

#[test]
fn retries_back_off() {
    let it = Crawl::new();
    it.configure("retries = 2", "")
        .page("/", &["/a", "/b", "/c"])
        .reply("/b", Reply::status(500));
    let replies = vec![
        Reply::status(500),
        Reply::status(502),
        Reply::html(html("/a", &[])),
    ];
    let gaps = serve_in_turn(&it, "/a", replies);
    assert_eq!(it.build(), ["/", "/a"]);
    assert!(gaps()[0] >= Duration::from_millis(250) && gaps()[1] >= Duration::from_millis(500));
    assert_eq!((it.server.hits("/b"), it.server.hits("/c")), (3, 1));
}

#[test]
fn a_429_with_no_retry_after_slows_the_whole_host() {
    let it = Crawl::new();
    it.configure("concurrency = 1", "")
        .page("/", &["/a", "/b", "/c"])
        .reply("/robots.txt", text(""));
    let gaps = serve_in_turn(&it, "*", vec![Reply::status(429)]);
    it.run(&["--allow-loss"]).ok();
    assert!(gaps()[0] >= Duration::from_millis(250) && gaps()[1] >= Duration::from_millis(500));
}

#[test]
fn a_host_that_has_stopped_answering_is_given_up() {
    let it = Crawl::new();
    it.configure("timeout = '400ms'", "");
    for path in it.numbered(200) {
        it.reply(
            &path,
            Reply::raw(|_| std::thread::sleep(Duration::from_secs(5))),
        );
    }
    it.run(&["--allow-loss"]).ok();
    assert_eq!(it.links(&["--reason", "failing"]).len(), 200);
    assert!(it.requests().len() < 20);
}
