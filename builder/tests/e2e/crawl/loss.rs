//! When pages leave the index, and when a build refuses to let them.

use super::*;

#[test]
fn a_page_leaves_when_its_owner_takes_it_away() {
    let changes: [fn(&Crawl) -> &Crawl; 8] = [
        |it| it.reply("/a", Reply::status(401)),
        |it| it.reply("/a", Reply::status(403)),
        |it| it.reply("/a", Reply::status(404)),
        |it| it.reply("/a", Reply::status(410)),
        |it| {
            it.reply(
                "/a",
                Reply::html(html_with("<meta name=robots content=noindex>", "/a", &[])),
            )
        },
        |it| it.reply("/robots.txt", text("User-agent: *\nDisallow: /a")),
        |it| it.configure("", "exclude = '/a'"),
        |it| it.page("/", &[]),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let it = Crawl::new();
        it.home(&["/a"]).build();
        assert!(it.finds("/a"));
        assert_eq!(change(&it).build(), ["/"], "change {number}");
        // The output is that of a project that never had the page.
        let fresh = Project::new();
        fresh
            .write("timra.toml", it.project.read("timra.toml"))
            .build(&[]);
        assert!(
            it.project.files("out") == fresh.files("out"),
            "change {number}"
        );
        // Nor does it come back from the store when the server fails.
        it.reply("/robots.txt", Reply::status(503)).build();
        assert!(!it.finds("/a"), "change {number}");
    }
}

#[test]
fn a_page_and_those_behind_it_stay_through_failures_for_a_stated_time() {
    let stall = Reply::raw(|_| std::thread::sleep(Duration::from_secs(5)));
    for failure in [Reply::status(500), stall] {
        let it = Crawl::new();
        it.configure("timeout = '1s'", "")
            .page("/", &["/a"])
            .page("/a", &["/b"])
            .page("/b", &[])
            .build();
        it.reply("/a", failure)
            .run(&[])
            .ok()
            .says("stayed as last seen");
        assert_eq!(it.indexed(), ["/", "/a", "/b"]);
        assert_eq!(it.link("/a")["state"], "error");
        std::thread::sleep(Duration::from_secs(1));
        assert_eq!(
            it.configure("timeout = '1s'\nkeep_failing = '1s'", "")
                .build(),
            ["/"]
        );
    }
}

#[test]
fn a_start_url_that_fails_with_nothing_stored_fails_the_build() {
    let (it, other) = (Crawl::new(), Crawl::new());
    other.home(&[]);
    it.configure(
        "",
        &format!("[[source]]\nurl = '{}'", other.server.url("/")),
    );
    for (reply, cause) in [
        (Reply::status(404), "404"),
        (Reply::status(503), "503"),
        (Reply::raw(|_| ()), "no valid answer"),
    ] {
        it.reply("/", reply)
            .run(&[])
            .exits(1)
            .says(cause)
            .says("--allow-loss");
        assert!(!it.project.path("out/timra.js").exists());
    }
    it.run(&["--allow-loss"]).ok().says("failed");
}

#[test]
fn a_crawl_that_loses_much_publishes_nothing_and_keeps_the_stored_pages() {
    fn everywhere(it: &Crawl, reply: Reply) {
        for number in 0..20 {
            it.reply(&format!("/p{number:03}"), reply.clone());
        }
    }
    type Disaster = fn(&Crawl);
    let disasters: [(Disaster, &str); 7] = [
        (
            |it| {
                _ = it
                    .server
                    .page("/p000", "<main data-timra-body>A stray mark")
            },
            "data-timra-body",
        ),
        (
            |it| _ = it.server.page("/", html("maintenance", &[])),
            "no longer linked",
        ),
        (
            |it| _ = it.reply("/robots.txt", text("User-agent: *\nDisallow: /")),
            "robots.txt",
        ),
        (|it| everywhere(it, Reply::status(403)), "403"),
        (
            |it| everywhere(it, Reply::html(html("are you human", &[]))),
            "duplicate",
        ),
        (|it| everywhere(it, Reply::redirect("/")), "redirect"),
        (|it| everywhere(it, text("Back soon")), "text files"),
    ];
    for (strike, cause) in disasters {
        let it = Crawl::new();
        it.numbered(20);
        it.build();
        let published = it.project.files("out");
        strike(&it);
        for _ in 0..2 {
            it.run(&[])
                .exits(1)
                .says("of its 21 pages")
                .says(cause)
                .says("--allow-loss");
            assert_eq!(it.project.files("out"), published);
        }
        it.run(&["--offline"]).ok();
        assert_eq!(it.project.files("out"), published, "{cause}");
        it.reply("/robots.txt", text("")).numbered(20);
        assert_eq!(it.build().len(), 21);
    }
}

#[test]
fn the_line_is_a_tenth_and_five_and_a_flag_overrides_it() {
    for (mode, pages, tolerated) in [("incremental", 19, 5), ("batch", 79, 8)] {
        let it = Crawl::new();
        let paths = it
            .configure(&format!("mode = '{mode}'"), "")
            .numbered(pages);
        it.build();
        it.page("/", &strs(&paths[tolerated + 1..]))
            .run(&[])
            .exits(1);
        assert_eq!(
            it.page("/", &strs(&paths[tolerated..])).build().len(),
            1 + pages - tolerated
        );
        it.page("/", &[]).run(&["--allow-loss"]).ok();
        assert_eq!(it.build(), ["/"]);
    }
}

#[test]
fn pages_that_are_gone_or_moved_are_not_lost_even_when_nothing_links_to_them() {
    let it = Crawl::new();
    let paths = it.numbered(80);
    it.build();
    let moved: Vec<String> = paths[..40]
        .iter()
        .map(|path| format!("/new{path}"))
        .collect();
    for (number, path) in paths.iter().enumerate() {
        it.reply(
            path,
            moved
                .get(number)
                .map_or(Reply::status(410), |to| Reply::redirect(to)),
        );
    }
    assert_eq!(it.home(&strs(&moved)).build().len(), 41);
}

#[test]
fn pages_that_the_config_leaves_out_are_not_lost() {
    for (start, source) in [
        ("/", "exclude = '/p*'"),
        ("/", "exclude = '/list'"),
        ("/", "max_depth = 1"),
        ("/", "max_pages = 1"),
        ("/other/", ""),
    ] {
        let it = Crawl::new();
        let paths = it.numbered(20);
        it.page("/", &["/list"])
            .page("/list", &strs(&paths))
            .page("/other/", &[])
            .build();
        assert!(
            it.start_at(&it.server.url(start), "", source).build().len() <= 2,
            "{source}"
        );
    }
}

#[test]
fn pages_behind_a_start_url_that_was_taken_out_of_the_config_are_not_lost() {
    let it = Crawl::new();
    let paths = it.numbered(10);
    it.page("/", &[])
        .page("/old.html", &strs(&paths))
        .page(&paths[0], &["/old.html"]);
    let both = ["/", "/old.html"].map(|path| it.server.url(path));
    it.project
        .write("timra.toml", format!("[[source]]\nurl = {both:?}"));
    assert_eq!(it.build().len(), 12);
    assert_eq!(it.configure("", "").build(), ["/"]);
}

#[test]
fn a_mark_on_another_site_leaves_out_none_of_our_pages() {
    let (it, other) = (Crawl::new(), Crawl::new());
    other.server.page("/", "<main data-timra-body>Their text");
    it.configure("", "external_hops = 1")
        .page("/", &[&other.server.url("/")]);
    assert_eq!(it.build().len(), 2);
}

/// Where the build that is compared with is known from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Memory {
    Store,
    Output,
    /// A store with no roster, as the first release wrote it.
    BareStore,
}

impl Crawl {
    /// Deletes the other place.
    fn remember_only(&self, memory: Memory) -> &Self {
        if memory == Memory::BareStore {
            std::fs::remove_file(self.project.path(".timra/roster.bin")).unwrap();
        }
        let other = match memory {
            Memory::Store | Memory::BareStore => "out",
            Memory::Output => ".timra",
        };
        std::fs::remove_dir_all(self.project.path(other)).unwrap();
        self
    }
}

fn notice(title: &str, text: &str) -> Reply {
    Reply::html(format!("<title>{title}</title><p>{text}</p></html>"))
}

#[test]
fn a_wall_that_differs_by_a_token_is_refused_in_any_words() {
    let walls: [fn(&Crawl, &str); 6] = [
        |it, path| {
            let title = ["a", "b", "c"].map(|it| word(&format!("{path}{it}")));
            it.reply(path, notice(&title.join(" "), "Vain tilaajille"));
        },
        |it, path| _ = it.reply(path, notice("Hetkinen", &format!("Tunnus {}", word(path)))),
        |it, path| _ = it.reply(path, notice("Hups", &format!("Sivua {path} ei ole"))),
        |it, path| _ = it.reply(path, notice("Not found", &format!("No {path} here"))),
        |it, path| _ = it.reply(path, notice(&word(path), "Tilaa")),
        |it, path| {
            let gate = format!("/gate?next={path}");
            it.reply(path, Reply::redirect(&gate))
                .reply(&gate, notice("Kirjaudu", &format!("Jatka {}", word(path))));
        },
    ];
    for (number, wall) in walls.into_iter().enumerate() {
        for memory in [Memory::Store, Memory::Output, Memory::BareStore] {
            let it = Crawl::new();
            let paths = it.numbered(20);
            it.build();
            let published = it.project.files("out");
            it.remember_only(memory);
            paths.iter().for_each(|path| wall(&it, path));
            it.run(&[]).exits(1).says("would lose 20 of its 21 pages");
            if memory != Memory::Output {
                it.run(&["--offline"]).ok();
            }
            assert!(it.project.files("out") == published, "{number} {memory:?}");
        }
    }
}

#[test]
fn a_site_whose_every_page_is_rewritten_is_published() {
    let it = Crawl::new();
    let paths = it.numbered(20);
    it.build();
    for path in &paths {
        let words = ["a", "b", "c", "d"].map(|it| word(&format!("{path}{it}")));
        it.reply(path, notice(&words[0], &format!("On {}", words.join(" "))));
    }
    assert_eq!(it.build().len(), 21);
}

#[test]
fn a_wall_that_keeps_the_title_and_is_longer_than_the_page_is_refused() {
    let it = Crawl::new();
    let paths = it.numbered(20);
    let title = |path: &str| {
        ["a", "b", "c"]
            .map(|it| word(&format!("{path}{it}")))
            .join(" ")
    };
    for path in &paths {
        it.reply(path, notice(&title(path), &format!("On {}", word(path))));
    }
    it.build();
    for path in &paths {
        let (title, token) = (title(path), word(&format!("{path} token")));
        let text = format!("Vain tilaajille: {title}. Tilaa lehti ja jatka, tunnus {token}");
        it.reply(path, notice(&title, &text));
    }
    it.run(&[]).exits(1).says("would lose 20 of its 21 pages");
}

#[test]
fn pages_that_were_always_alike_may_change_together() {
    let it = Crawl::new();
    let paths = it.numbered(20);
    for credit in ["Taken by Lan", "A photograph by Minh"] {
        for path in &paths {
            it.reply(path, notice(&word(path), &format!("{credit}, {path}")));
        }
        assert_eq!(it.build().len(), 21);
    }
}

#[test]
fn a_small_site_is_not_replaced_by_its_maintenance_page() {
    for memory in [Memory::Store, Memory::Output] {
        for is_home_cached in [false, true] {
            let it = Crawl::new();
            let mut paths = it.numbered(5);
            it.build();
            it.remember_only(memory);
            paths.extend((!is_home_cached).then(|| "/".to_owned()));
            for path in &paths {
                it.reply(path, notice("Huolto", "Palaamme pian"));
            }
            it.run(&[]).exits(1).says("of its 6 pages");
        }
    }
}

#[test]
fn a_first_crawl_is_refused_when_over_a_tenth_of_it_fails() {
    for (reply, failing, status) in [
        (Reply::status(503), 40, 1),
        (Reply::status(503), 5, 1),
        (Reply::status(503), 4, 0),
        (Reply::status(403), 40, 1),
        (Reply::status(403), 5, 0),
        (Reply::status(404), 40, 0),
        (notice("Just a moment...", "Checking."), 40, 1),
    ] {
        let it = Crawl::new();
        for path in &it.numbered(40)[..failing] {
            it.reply(path, reply.clone());
        }
        let run = it.run(&[]).exits(status);
        assert_eq!(it.project.path("out/timra.js").exists(), status == 0);
        if status == 1 {
            run.says(&format!("{failing} of its 41 pages fail"));
            it.run(&["--allow-loss"]).ok();
        }
    }
}

#[test]
fn a_first_crawl_that_is_sent_to_sign_in_is_refused_in_any_words() {
    for (parameter, status) in [("ReturnUrl", 1), ("page", 0)] {
        let it = Crawl::new();
        for path in it.numbered(20) {
            let end = format!("/gate?{parameter}={path}");
            it.reply(&path, Reply::redirect(&end))
                .reply(&end, notice("Kirjaudu", &word(&path)));
        }
        it.run(&[]).exits(status);
    }
}

#[test]
fn a_start_url_that_is_sent_to_sign_in_fails_the_build() {
    let it = Crawl::new();
    it.reply("/", Reply::redirect("/gate?next=/index.html"))
        .reply("/gate?next=/index.html", notice("Kirjaudu", "Anna tunnus"));
    it.run(&[]).exits(1).says("redirects to a sign-in page");
}

#[test]
fn small_losses_add_up_until_they_are_refused() {
    for forgets_store in [false, true] {
        let it = Crawl::new();
        let paths = it.numbered(100);
        let nights = paths.chunks(7).take_while(|denied| {
            let is_published = it.run(&[]).status == Some(0);
            if forgets_store {
                it.remember_only(Memory::Output);
            }
            for path in *denied {
                it.reply(path, Reply::status(403));
            }
            is_published
        });
        assert_eq!(nights.count(), 4);
        assert!(it.finds(&paths[21]) && !it.finds(&paths[20]));
        for path in &paths[28..35] {
            it.page(path, &[]);
        }
        it.run(&[]).exits(1).says("after 21 in earlier builds");
        it.run(&["--allow-loss"]).ok();
        assert_eq!(it.build().len(), 73);
    }
}

#[test]
fn new_pages_make_up_for_those_that_the_site_drops() {
    let it = Crawl::new();
    let paths = it.numbered(90);
    for day in 0..5 {
        it.page("/", &strs(&paths[8 * day..][..50]));
        assert_eq!(it.build().len(), 51);
    }
    let moved: Vec<String> = paths.iter().map(|path| format!("/v2{path}")).collect();
    for path in &paths {
        it.reply(path, Reply::status(404));
    }
    assert_eq!(it.home(&strs(&moved[..50])).build().len(), 51);
}

#[test]
fn the_summary_counts_what_exclude_cuts_off_and_noindex_keeps_it() {
    for memory in [Memory::Store, Memory::Output] {
        let it = Crawl::new();
        let paths = it.numbered(20);
        it.page("/", &["/list"])
            .page("/list", &strs(&paths))
            .build();
        it.remember_only(memory).configure("", "exclude = '/list'");
        it.run(&[]).ok().says("cut off 20 pages").says("`noindex`");
        assert_eq!(it.configure("", "noindex = '/list'").build().len(), 21);
        assert!(!it.finds("/list"));
        assert_eq!(it.link("/list")["reason"], "excluded");
    }
}
