//! Servers that misbehave, and crawls that are killed.

use std::collections::BTreeSet;
use std::io::Write;
use std::net::TcpStream;
use std::sync::Mutex;

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::sitemaps::gzip;
use super::*;

const FAULTS: u8 = 11;

/// A page whose last word is far from its start.
fn long_page(path: &str) -> String {
    let (first, last) = (word(path), word(&format!("end of {path}")));
    format!(
        "<html><title>{first}</title><p>{}<p>{last}</html>",
        format!("{first} ").repeat(100)
    )
}

/// Makes the connection end in a reset, and not in an orderly close.
fn reset_on_close(stream: &TcpStream) {
    let socket = tokio::net::TcpSocket::from_std_stream(stream.try_clone().unwrap());
    socket.set_zero_linger().unwrap();
}

/// Sends `page` wrongly. The faults that cut it short do so after `cut` bytes.
fn faulty(fault: u8, page: String, cut: usize) -> Reply {
    Reply::raw(move |stream| {
        if matches!(fault, 8 | 9) {
            reset_on_close(stream);
        }
        let (length, part) = (page.len(), &page.as_bytes()[..cut]);
        let mut send = |headers: &str, body: &[u8]| {
            let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{headers}\r\n");
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        };
        let sized = |length: usize| format!("Content-Length: {length}\r\n");
        match fault {
            0 | 8 => {}
            1 => send(&sized(length), part),
            2 => send(&sized(cut), page.as_bytes()),
            3 => send(&sized(usize::MAX / 4), page.as_bytes()),
            4 | 9 => send("Connection: close\r\n", part),
            5 => send(
                &format!("Transfer-Encoding: chunked\r\n\r\n{length:x}"),
                part,
            ),
            6 => {
                let packed = gzip(&page);
                let cut = &packed[..packed.len() - 12];
                send(
                    &format!("Content-Encoding: gzip\r\n{}", sized(cut.len())),
                    cut,
                );
            }
            7 => std::thread::sleep(Duration::from_secs(5)),
            _ => {
                send(&sized(length), b"");
                for byte in page.bytes() {
                    std::thread::sleep(Duration::from_millis(100));
                    if stream.write_all(&[byte]).is_err() {
                        break;
                    }
                }
            }
        }
    })
}

/// Serves a long page at `path`, and goes wrong on a fifth of the requests for it.
fn serve_unreliably(it: &Crawl, path: &str) {
    let (page, rng) = (
        long_page(path),
        Mutex::new(Rng::with_seed(xxh3_64(path.as_bytes()))),
    );
    it.server.route(path, move |_| {
        let mut rng = rng.lock().unwrap();
        let cut = rng.usize("<html>".len()..page.len() - "</html>".len());
        match rng.u8(..5) {
            0 => faulty(rng.u8(..FAULTS), page.clone(), cut),
            _ => Reply::html(&page),
        }
    });
}

#[test]
fn with_a_fifth_of_requests_going_wrong_every_page_is_whole_or_reported() {
    for (retries, expected) in [(3, 96..=100), (0, 70..=95)] {
        let it = Crawl::new();
        let paths = it
            .configure(&format!("retries = {retries}\ntimeout = '500ms'"), "")
            .numbered(100);
        for path in &paths {
            serve_unreliably(&it, path);
        }
        it.run(&["--allow-loss"]).ok();
        let found_by = |name: fn(&String) -> String| -> BTreeSet<String> {
            let words: Vec<String> = paths.iter().map(|path| word(&name(path))).collect();
            let queries = words.chunks(50).map(|words| words.join(" OR "));
            queries.flat_map(|query| it.project.find(&query)).collect()
        };
        let indexed = found_by(String::clone);
        assert_eq!(found_by(|path| format!("end of {path}")), indexed);
        assert!(expected.contains(&indexed.len()), "{}", indexed.len());
        let skipped = it.project.json("report.json")["skipped"].to_string();
        for path in &paths {
            assert_ne!(indexed.contains(path), skipped.contains(path), "{path}");
        }
    }
}

#[test]
fn a_page_that_never_arrives_whole_is_reported_and_its_stored_copy_stays() {
    let it = Crawl::new();
    let paths = it
        .configure("timeout = '500ms'", "")
        .numbered(FAULTS.into());
    it.build();
    for (fault, path) in (0..FAULTS).zip(&paths) {
        it.reply(path, faulty(fault, long_page(&format!("new {path}")), 600));
    }
    it.build();
    for path in &paths {
        assert_eq!(it.link(path)["reason"], "failing", "{path}");
        assert!(
            it.finds(path) && !it.finds(&format!("new {path}")),
            "{path}"
        );
    }
}

#[test]
fn a_length_that_is_too_short_at_every_try_gives_no_half_page() {
    let page = html_with("", "/a", &[]).replace("<p>", "<main><p>First</p><p>Second half ");
    let cuts = [">Second", "half "].map(|text| page.find(text).unwrap());
    for cut in cuts {
        let (it, page) = (Crawl::new(), page.clone());
        let short = Reply::raw(move |stream| {
            let head = format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {cut}");
            let _ = stream.write_all(format!("{head}\r\n\r\n{page}").as_bytes());
        });
        assert_eq!(it.page("/", &["/a"]).reply("/a", short).build(), ["/"]);
        assert_eq!(it.link("/a")["reason"], "failing");
    }
}

#[test]
fn pages_that_just_leave_their_end_tags_out_are_indexed() {
    let it = Crawl::new();
    for path in it.numbered(40) {
        it.server.page(
            &path,
            crate::support::page(&word(&path), "<div><script>'<div>'</script></div>Minified"),
        );
    }
    assert_eq!(it.build().len(), 41);
    assert!(it.requests().len() < 50);
}

#[test]
fn a_page_that_leaves_an_element_open_is_indexed_whatever_the_pages_before_it_do() {
    for order in [["/open", "/a", "/b"], ["/a", "/b", "/open"]] {
        let it = Crawl::new();
        it.configure("concurrency = 1", "").home(&order);
        it.server.page("/open", "<html><div><p>Saffron</p>");
        assert_eq!(it.build(), ["/", "/a", "/b", "/open"]);
    }
}

#[test]
fn text_and_markdown_may_mention_html_tags() {
    let it = Crawl::new();
    let notes = |name| format!("{} starts with `<html>`, and has a <div> in it", word(name));
    it.configure("", "types = ['html', 'text', 'markdown']")
        .page("/", &["/a.txt", "/b.md"])
        .reply("/a.txt", text(&notes("a")))
        .reply("/b.md", Reply::ok("text/markdown", notes("b")));
    assert_eq!(it.build(), ["/", "/a.txt", "/b.md"]);
    assert_eq!(it.requests().len(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_document_past_a_limit_is_named_and_the_build_goes_on() {
    let it = Crawl::new();
    let long = format!("/{}", "x".repeat(8000));
    it.page(
        "/",
        &[
            "/endless", "/bomb", "/links", "/brotli", &long, "/hop", "/a",
        ],
    )
    .page("/a", &[]);
    it.server.route("*", |request| {
        Reply::redirect(&format!("{}p", request.path))
    });
    it.reply(
        "/endless",
        Reply::raw(|stream| {
            let _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n");
            while stream.write_all(&[b' '; 1 << 16]).is_ok() {}
        }),
    );
    it.reply(
        "/bomb",
        Reply::html(gzip(vec![0; 129 << 20])).header("Content-Encoding", "gzip"),
    );
    it.server.page(
        "/links",
        (0..100_001)
            .map(|it| format!("<a href=/{it}></a>"))
            .collect::<String>(),
    );
    it.reply(
        "/brotli",
        Reply::html("\x0b\x02").header("Content-Encoding", "br"),
    );
    let capped = it
        .project
        .run_limited(&["-d 1048576", "-t 60"], &BUILD)
        .ok();
    assert_eq!(it.indexed(), ["/", "/a"]);
    for (path, cause) in [
        ("/endless", "128 MiB"),
        ("/bomb", "128 MiB"),
        ("/links", "100000"),
        ("/brotli", "sent as br"),
        (&long, "8000 bytes"),
        ("/hoppppppppppp", "10 redirects"),
    ] {
        let names = |line: &str| line.contains(&format!("{path}: ")) && line.contains(cause);
        assert!(
            capped.stderr.lines().any(names),
            "{path}: {}",
            capped.stderr
        );
    }
}

#[test]
fn control_characters_from_a_server_never_reach_the_terminal() {
    let it = Crawl::new();
    it.server.page(
        "/d",
        "<title>Tea\u{1b}[2J</title><p>Saffron\u{9b}2J &#27;[2J",
    );
    it.page("/", &["/a\u{1b}[2J", "/b", "/c", "/d"])
        .reply("/b", Reply::redirect("/\u{9b}2J"));
    it.reply(
        "/c",
        Reply::html("C").header("Content-Encoding", "br\u{9b}2J"),
    );
    for run in [
        it.run(&[]),
        it.project.run(&["links"]),
        it.project.run(&["links", "--json"]),
        it.project
            .run(&["search", "--index", "out", "saffron"])
            .prints("Tea"),
        it.project
            .run(&["inspect", &it.server.url("/d")])
            .prints("Tea"),
    ] {
        let run = run.ok();
        assert!(!(run.stdout + &run.stderr).contains(['\u{1b}', '\u{9b}']));
    }
}

/// Kills a crawl at 100 seeded moments, up to five in a row, while the site changes between rounds.
#[test]
fn a_kill_at_any_moment_leaves_a_whole_index_and_the_next_run_gives_the_same_bytes() {
    let it = Crawl::new();
    let paths = it.numbered(12);
    let edition = |number: usize| {
        for (place, path) in paths.iter().enumerate() {
            it.tagged(path, &format!("{path} {}", number * place % 2), &[]);
        }
    };
    let mut undisturbed = Vec::new();
    let mut duration = Duration::ZERO;
    for number in 0..2 {
        edition(number);
        let started = Instant::now();
        it.run(&[]).ok();
        duration = started.elapsed();
        undisturbed.push(it.project.files("out"));
    }
    // Checkpoints come every 100 ms, so the crawl must last for a few.
    it.configure("delay = '12ms'", "");
    let span = duration.as_millis().min(200) as u64 + 14 * 12;
    let entry = std::path::Path::new("timra.js");
    let mut rng = Rng::with_seed(9);
    let mut interrupted = 0;
    for round in 0..20 {
        edition(round % 2);
        if round % 4 == 0 {
            std::fs::remove_dir_all(it.project.path(".timra")).unwrap();
        }
        for _ in 0..5 {
            let mut child = it.spawn();
            std::thread::sleep(Duration::from_millis(rng.u64(..span)));
            child.kill().unwrap();
            child.wait().unwrap();
            interrupted += usize::from(it.project.path(".timra/crawl.sqlite-wal").exists());
            let files = it.project.files("out");
            let named = undisturbed
                .iter()
                .find(|whole| whole[entry] == files[entry])
                .unwrap();
            assert!(
                named
                    .iter()
                    .all(|(name, bytes)| files.get(name) == Some(bytes)),
                "round {round}"
            );
        }
        it.run(&[]).ok();
        assert!(
            it.project.files("out") == undisturbed[round % 2],
            "round {round}"
        );
    }
    assert!(interrupted > 0, "no kill landed inside a crawl");
}
