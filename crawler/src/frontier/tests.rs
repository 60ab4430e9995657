//! Whole crawls of a simulated web.

use std::time::Duration;

use super::simulation::Web;
use crate::reason::Reason;
use crate::settings::Order;

#[test]
fn a_host_gets_as_many_requests_at_once_as_the_settings_allow() {
    for concurrency in [1, 4, 9] {
        let mut web = Web::with_pages(30);
        web.settings.concurrency = concurrency;
        let trace = web.crawl();
        assert_eq!(trace.most_in_flight, concurrency);
        assert_eq!((trace.count(None), trace.requests.len()), (31, 33));
    }
}

#[test]
fn requests_keep_the_longer_of_the_two_delays() {
    for (delay, robots, gap) in [
        (2, "", 2000),
        (2, "Crawl-delay: 5", 5000),
        (7, "Crawl-delay: 5", 7000),
    ] {
        let mut web = Web::with_pages(5);
        web.settings.delay = Duration::from_secs(delay);
        web.robots.push_back(robots);
        let requests = web.crawl().requests;
        let gaps: Vec<_> = requests.windows(2).map(|it| it[1].1 - it[0].1).collect();
        assert_eq!(gaps, [gap + 100, gap, gap, gap, gap, gap, gap]);
    }
}

#[test]
fn the_wait_before_a_retry_doubles_until_the_retries_run_out() {
    for (failures, reason) in [(3, None), (4, Some(Reason::Failing))] {
        let mut web = Web::with_pages(1);
        web.failures
            .insert("/p0".into(), vec![(503, None); failures].into());
        let trace = web.crawl();
        assert_eq!(trace.times("/p0"), [300, 650, 1250, 2350]);
        assert_eq!(trace.links["/p0"].0, reason);
    }
}

#[test]
fn retry_after_pauses_the_whole_host_or_ends_its_crawl() {
    for (seconds, times, pages) in [(60, vec![60_400], 3), (301, vec![], 1)] {
        let mut web = Web::with_pages(2);
        web.settings.concurrency = 1;
        let failure = (429, Some(Duration::from_secs(seconds)));
        web.failures.insert("/p0".into(), [failure].into());
        let trace = web.crawl();
        let after: Vec<_> = trace
            .requests
            .iter()
            .skip(4)
            .take(1)
            .map(|it| it.1)
            .collect();
        assert_eq!((after, trace.count(None)), (times, pages));
    }
}

#[test]
fn a_host_that_keeps_failing_is_given_up() {
    let mut web = Web::with_pages(5000);
    for path in &web.pages["/"] {
        web.failures
            .insert(path.clone(), vec![(500, None); 4].into());
    }
    let trace = web.crawl();
    assert_eq!(trace.count(Some(Reason::Failing)), 5000);
    // Four time-outs after the first failure.
    let last = trace.requests.last().unwrap().1;
    assert!((120_000..121_000).contains(&last), "{last}");
}

#[test]
fn robots_txt_is_read_again_after_a_day_and_holds_for_waiting_links() {
    let mut web = Web::with_pages(4);
    web.settings.delay = Duration::from_secs(5 * 3600);
    web.robots.extend(["", "Disallow: /p3"]);
    let trace = web.crawl();
    let paths: Vec<_> = trace.requests.iter().map(|it| it.0.as_str()).collect();
    assert_eq!(
        paths,
        [
            "/robots.txt",
            "/",
            "/sitemap.xml",
            "/p0",
            "/p1",
            "/robots.txt",
            "/p2"
        ]
    );
    assert_eq!(trace.links["/p3"].0, Some(Reason::Robots));
}

/// Pages with four links each, some of them broken. Half have a number in their path.
fn random_web(seed: u64) -> Web {
    let path = |node: u8| match node {
        0 => "/".to_owned(),
        _ if node.is_multiple_of(2) => format!("/p{node}"),
        _ => format!(
            "/{}{}",
            (b'a' + node / 26) as char,
            (b'a' + node % 26) as char
        ),
    };
    let (mut web, mut rng) = (Web::default(), fastrand::Rng::with_seed(seed));
    for node in 0..180 {
        let links = (0..4).map(|_| path(rng.u8(..200)));
        web.pages.insert(path(node), links.collect());
    }
    web
}

#[test]
fn limits_leave_the_same_pages_whatever_the_order_of_the_answers() {
    let orders = [Order::BreadthFirst, Order::DepthFirst, Order::BestFirst];
    for seed in 0..12 {
        for (max_pages, max_depth) in [(Some(50), None), (None, Some(3)), (None, None)] {
            let crawl = |jitter| {
                let mut web = random_web(seed);
                web.settings.order = orders[seed as usize % 3];
                (web.site.max_pages, web.site.max_depth) = (max_pages, max_depth);
                web.jitter = Some(jitter);
                let trace = web.crawl();
                let fetched = trace.count(None) + trace.count(Some(Reason::Broken));
                let fetched = fetched + trace.count(Some(Reason::Sitemap));
                assert_eq!(trace.requests.len(), 1 + fetched, "seed {seed}");
                assert!(max_pages.is_none_or(|limit| trace.count(None) == limit));
                let reasons = trace.links.into_iter().map(|(path, it)| (path, it.0));
                reasons.collect::<Vec<_>>()
            };
            let first = crawl(0);
            for jitter in 1..4 {
                assert_eq!(
                    crawl(jitter),
                    first,
                    "seed {seed}, {max_pages:?}, {max_depth:?}"
                );
            }
        }
    }
}

#[test]
fn an_endless_series_of_pages_that_say_nothing_is_cut() {
    let mut web = Web::default();
    let month = |number: usize| format!("/{}-{:02}", 2000 + number / 12, 1 + number % 12);
    web.pages.insert("/".into(), vec![month(0)]);
    web.pages
        .extend((0..1000).map(|it| (month(it), vec![month(it + 1)])));
    let trace = web.crawl();
    assert_eq!(trace.count(None), 201);
    assert_eq!(trace.links[&month(200)], (Some(Reason::Trap), 201));
}
