//! Servers that misbehave, and crawls that are killed.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Mutex;

use fastrand::Rng;

use super::sitemaps::gzip;
use super::*;

const FAULTS: u8 = 9;

/// A page whose last word is far from its start.
fn long_page(path: &str) -> String {
    let (first, last) = (word(path), word(&format!("end of {path}")));
    format!(
        "<html><title>{first}</title><p>{}<p>{last}</html>",
        format!("{first} ").repeat(100)
    )
}

fn faulty(fault: u8, page: String) -> Reply {
    Reply::raw(move |stream| {
        let (length, half) = (page.len(), &page.as_bytes()[..page.len() / 2]);
        let mut send = |headers: &str, body: &[u8]| {
            let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{headers}\r\n");
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        };
        let sized = |length: usize| format!("Content-Length: {length}\r\n");
        match fault {
            0 => {}
            1 => send(&sized(length), half),
            2 => send(&sized(half.len()), page.as_bytes()),
            3 => send(&sized(usize::MAX / 4), page.as_bytes()),
            4 => send("Connection: close\r\n", half),
            5 => send(
                &format!("Transfer-Encoding: chunked\r\n\r\n{length:x}"),
                half,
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

#[test]
fn with_a_fifth_of_requests_going_wrong_every_page_is_whole_or_reported() {
    let it = Crawl::new();
    let paths = it
        .configure("retries = 3\ntimeout = '500ms'", "")
        .numbered(100);
    let tries = Mutex::new(HashMap::<String, u64>::new());
    let handler = std::sync::Arc::new(move |path: &str| {
        let mut tries = tries.lock().unwrap();
        let count = tries
            .entry(path.to_owned())
            .and_modify(|it| *it += 1)
            .or_default();
        let mut rng = Rng::with_seed(xxhash_rust::xxh3::xxh3_64_with_seed(
            path.as_bytes(),
            *count,
        ));
        match rng.u8(..5) {
            0 => faulty(rng.u8(..FAULTS), long_page(path)),
            _ => Reply::html(long_page(path)),
        }
    });
    for path in &paths {
        let handler = handler.clone();
        it.server.route(path, move |request| handler(&request.path));
    }
    assert!(it.build().len() > 95);
    assert!(it.requests().len() > 115);
    for link in &it.links(&["/p"]) {
        let is_whole = link["size"] == long_page(&it.path(link)).len();
        assert!(
            if link["indexed"] == true {
                is_whole
            } else {
                link["state"] == "error"
            },
            "{link}"
        );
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
        it.reply(path, faulty(fault, long_page(&format!("new {path}"))));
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
    let cuts = ["<p>Second", "half "].map(|text| page.find(text).unwrap());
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
fn a_document_past_a_limit_is_named_and_the_build_goes_on() {
    let it = Crawl::new();
    it.page("/", &["/endless", "/bomb", "/links", "/brotli", "/a"])
        .page("/a", &[]);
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
    assert_eq!(it.build(), ["/", "/a"]);
    for (path, cause) in [
        ("/endless", "128 MiB"),
        ("/bomb", "128 MiB"),
        ("/links", "100000"),
        ("/brotli", "sent as br"),
    ] {
        let link = it.link(path);
        assert!(link["detail"].as_str().unwrap().contains(cause), "{link}");
    }
}

#[test]
fn control_characters_from_a_server_never_reach_the_terminal() {
    let it = Crawl::new();
    it.page("/", &["/a\u{1b}[2J", "/b", "/c"])
        .reply("/b", Reply::redirect("/\u{9b}2J"));
    it.reply(
        "/c",
        Reply::html("C").header("Content-Encoding", "br\u{9b}2J"),
    );
    for run in [
        it.run(&[]),
        it.project.run(&["links"]),
        it.project.run(&["links", "--json"]),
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
}
