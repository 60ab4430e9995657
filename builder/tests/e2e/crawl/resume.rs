//! Carrying on after a crawl was killed, when the site has changed meanwhile.

use std::sync::atomic::Ordering::SeqCst;

use super::*;

impl Crawl {
    /// Runs a crawl of one request at a time, and kills it once all before `path` is saved.
    fn kill_at(&self, path: &str) {
        let gate = self.gated(path, &[]);
        self.requests();
        let mut child = self.spawn();
        wait_until(|| self.server.hits(path) == 1);
        wait_until(|| {
            let running = self.links(&["--state", "running"]);
            matches!(&running[..], [link] if self.path(link) == path)
        });
        child.kill().unwrap();
        child.wait().unwrap();
        gate.store(true, SeqCst);
        self.requests();
    }

    /// The index is that of a crawl that was never disturbed.
    #[track_caller]
    fn assert_undisturbed(&self, case: &str) {
        let fresh = Project::new();
        let config = self.project.read("timra.toml");
        fresh.write("timra.toml", config).build(&[]);
        assert!(self.project.files("out") == fresh.files("out"), "{case}");
    }
}

fn notice(path: &str) -> Reply {
    Reply::html(html(&format!("back soon at {path}"), &[]))
}

#[test]
fn answers_given_during_maintenance_are_not_published_after_it() {
    type Answer = fn(&str) -> Reply;
    let answers: [(&str, Answer); 7] = [
        ("one page", |_| notice("")),
        ("a page with a token", notice),
        ("no text", |_| Reply::html("<html></html>")),
        ("a redirect", |_| Reply::redirect("/notice")),
        ("403", |_| Reply::status(403)),
        ("404", |_| Reply::status(404)),
        ("503", |_| Reply::status(503)),
    ];
    for (case, answer) in answers {
        for is_first_crawl in [true, false] {
            let it = Crawl::new();
            let paths = it.configure("concurrency = 1", "").numbered(40);
            if !is_first_crawl {
                it.build();
            }
            it.reply("/notice", notice(""));
            for path in &paths[30..38] {
                it.reply(path, answer(path));
            }
            it.kill_at(&paths[38]);
            it.numbered(40);
            it.run(&[]).ok();
            let requests = it.requests();
            assert!(requests.len() <= 21, "{case}: {requests:?}");
            it.assert_undisturbed(case);
        }
    }
}

#[test]
fn a_second_break_does_not_hide_the_maintenance_before_the_first() {
    let it = Crawl::new();
    let paths = it.configure("concurrency = 1", "").numbered(40);
    for path in &paths[10..18] {
        it.reply(path, notice(path));
    }
    it.kill_at(&paths[18]);
    // The site recovers while the second run is under way.
    it.page(&paths[18], &[]).kill_at(&paths[38]);
    it.numbered(40);
    it.run(&[]).ok();
    it.assert_undisturbed("");
}

#[test]
fn a_saved_maintenance_page_is_not_confirmed_by_its_date_and_never_stands_in() {
    let it = Crawl::new();
    it.configure("concurrency = 1", "")
        .home(&["/a", "/b", "/c"])
        .build();
    for path in ["/a", "/b"] {
        let date = "Sun, 06 Nov 1994 08:49:37 GMT";
        it.reply(path, notice(path).header("Last-Modified", date));
    }
    it.kill_at("/c");
    it.server
        .route("/a", |request| match request.header("if-modified-since") {
            Some(_) => Reply::status(304),
            None => Reply::html(html("/a", &[])),
        });
    it.reply("/b", Reply::status(503)).build();
    assert!(it.finds("/a") && it.finds("/b"));
}

#[test]
fn a_page_with_a_validator_is_not_downloaded_again_and_its_removal_is_seen() {
    let it = Crawl::new();
    let paths = it.configure("concurrency = 1", "").numbered(20);
    for path in &paths {
        it.tagged(path, path, &[]);
    }
    it.kill_at(&paths[19]);
    it.reply(&paths[0], Reply::status(410)).build();
    assert!(!it.finds(&paths[0]) && it.finds(&paths[1]));
    assert_eq!(it.link(&paths[1])["status"], 304);
    assert_eq!(it.documents_read(), 1);
}
