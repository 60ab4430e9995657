//! Pausing, stopping, accepting and rejecting a crawl through the crawler's own interface.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use timra_crawler::{
    Control, Error, Harvest, Outline, Reading, Reason, Refusal, Settings, Site, Verdict,
};
use url::Url;

use super::*;

/// Reads a body as a list of links.
struct Lines;

impl timra_crawler::Reader for Lines {
    fn key(&self, _: usize) -> u64 {
        1
    }

    fn max_bytes(&self) -> usize {
        1000
    }

    fn admits(&self, _: usize, _: &Url) -> bool {
        true
    }

    fn accepts(&self, _: usize, _: &Url, _: Option<&str>) -> Result<(), String> {
        Ok(())
    }

    fn read(&self, _: usize, url: &Url, _: Option<&str>, body: &[u8]) -> Result<Reading, Refusal> {
        assert_ne!(url.path(), "/panic");
        let lines = str::from_utf8(body)
            .unwrap()
            .lines()
            .filter(|line| line.starts_with('/'));
        let outline = Outline {
            links: lines.map(|line| url.join(line).unwrap().into()).collect(),
            fingerprint: Some(xxhash_rust::xxh3::xxh3_64(url.path().as_bytes())),
            ..Outline::default()
        };
        Ok(Reading {
            outline,
            form: Vec::new(),
        })
    }
}

fn crawl(it: &Crawl, control: &Control) -> Result<Harvest, Error> {
    let site = Site {
        start_urls: vec![it.server.url("/").parse().unwrap()],
        ..Site::default()
    };
    let settings = Settings {
        concurrency: 1,
        ..Settings::default()
    };
    timra_crawler::crawl(
        &it.project.path(".timra"),
        &[site],
        &settings,
        Arc::new(Lines),
        control,
    )
}

#[test]
fn a_crawl_can_be_paused_resumed_and_stopped() {
    let (it, control) = (Crawl::new(), Control::default());
    it.reply("/", text("/a\n/b\n/c\n/missing")).page("/c", &[]);
    let (first, second) = (it.gated("/a", &[]), it.gated("/b", &[]));
    let queues = || {
        let now = control.progress();
        (now.waiting, now.running, now.complete, now.error)
    };
    std::thread::scope(|scope| {
        let running = scope.spawn(|| crawl(&it, &control));
        wait_until(|| queues() == (3, 1, 2, 0));
        control.pause();
        first.store(true, SeqCst);
        wait_until(|| queues() == (3, 0, 3, 0));
        assert_eq!(it.requests(), ["/", "/a"]);
        control.resume();
        wait_until(|| it.server.hits("/b") == 1);
        control.stop();
        assert!(matches!(running.join().unwrap(), Err(Error::Stopped)));
    });
    second.store(true, SeqCst);
    it.requests();
    let again = Control::default();
    assert!(crawl(&it, &again).unwrap().summary.resumed);
    assert_eq!(it.requests(), ["/", "/a", "/b", "/c", "/missing"]);
    assert_eq!((again.progress().complete, again.progress().error), (5, 1));
}

#[test]
fn a_panic_in_the_reader_costs_one_page() {
    let it = Crawl::new();
    it.reply("/", text("/panic\n/a"))
        .page("/panic", &[])
        .page("/a", &[]);
    let left_out = crawl(&it, &Control::default()).unwrap().left_out;
    assert!(
        matches!(&left_out[..], [link] if link.detail.contains("crashed")),
        "{left_out:?}"
    );
}

#[test]
fn only_an_accepted_crawl_changes_what_counts_as_indexed() {
    let it = Crawl::new();
    it.reply("/", text("/a\n/b"))
        .page("/a", &[])
        .page("/b", &[]);
    let run = || crawl(&it, &Control::default()).unwrap();
    let former = |harvest: &Harvest| -> Vec<String> {
        let urls = harvest.formerly_indexed.iter();
        urls.map(|it| it.url.path().into()).collect()
    };
    let copy = Verdict {
        url: it.server.url("/b"),
        reason: Reason::Duplicate,
        detail: String::new(),
    };
    run().accept(&[copy]).unwrap();
    assert_eq!(it.link("/b")["reason"], "duplicate");
    it.reply("/", text("/b"));
    run().reject(&[]).unwrap();
    let mut harvest = run();
    assert!(!harvest.summary.resumed);
    assert_eq!(former(&harvest), ["/", "/a"]);
    harvest.accept(&[]).unwrap();
    drop(harvest);
    assert_eq!(former(&run()), ["/", "/b"]);
}

#[test]
fn unlinked_pages_are_asked_about_for_as_long_as_some_are_gone() {
    for (status, asked) in [(410, 70), (404, 32), (200, 32)] {
        let it = Crawl::new();
        let paths = it.numbered(70);
        let run = || crawl(&it, &Control::default()).unwrap();
        it.reply("/", text(&paths.join("\n")));
        run().accept(&[]).unwrap();
        it.reply("/", text("No links"));
        for path in &paths {
            it.reply(path, Reply::status(status));
        }
        let left_out = run().left_out;
        let answers: Vec<_> = left_out.iter().map(|it| (it.reason, it.status)).collect();
        assert_eq!(answers, vec![(Reason::Unlinked, Some(status)); asked]);
    }
}
