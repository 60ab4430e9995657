//! Documents past a limit, and a very large one within them, under caps on memory and time.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Project, Run, page};

/// Runs the binary with 1 GiB of writable memory and a minute of processor time.
fn capped(project: &Project, arguments: &[&str]) -> Run {
    let mut command = Command::new("sh");
    command.args([
        "-c",
        r#"ulimit -d 1048576 && ulimit -t 60 && exec "$@""#,
        "sh",
    ]);
    command.arg(env!("CARGO_BIN_EXE_timra")).args(arguments);
    // Each thread's stack counts toward the cap, whatever the size of the machine.
    Run::of(
        command
            .current_dir(project.path(""))
            .env("RAYON_NUM_THREADS", "2"),
    )
}

#[test]
fn a_document_past_a_limit_is_refused_by_name_and_the_build_goes_on() {
    let project = Project::new();
    let attributes: String = (0..300_000).map(|n| format!("a{n} ")).collect();
    let never_closed: String = (0..300).map(|n| format!("<b id={n}>")).collect();
    let links: String = (0..100_001).map(|n| format!("<area href={n}>")).collect();
    project
        .write("site/fine.html", page("Tea", "Saffron."))
        .write("site/deep.html", "<div>".repeat(1_000_000))
        .write(
            "site/deep-soup.html",
            "<b><p></b>".to_owned() + &"<div>".repeat(200_000),
        )
        .write(
            "site/multiplied.html",
            format!("<p>{never_closed}{}", "<p>x".repeat(200_000)),
        )
        .write(
            "site/attributes.html",
            format!("<b><p></b><p {attributes}>"),
        )
        .write("site/links.html", links);
    let huge = std::fs::File::create(project.path("site/huge.pdf")).unwrap();
    huge.set_len(4 << 30).unwrap();

    let megabyte = {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&[b' '; 1 << 20]).unwrap();
        encoder.finish().unwrap()
    };
    let block = [
        b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n".to_vec(),
        megabyte.repeat(4096),
    ]
    .concat();
    let header = format!(
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://a.test/inflates\r\nContent-Length: {}\r\n\r\n",
        block.len()
    );
    project.write("a.warc", [header.into_bytes(), block].concat());

    capped(
        &project,
        &[
            "build",
            "site",
            "a.warc",
            "--out",
            "out",
            "--report",
            "report.json",
        ],
    )
    .ok();
    let refused = &project.json("report.json")["skipped"][0];
    assert_eq!(refused["reason"], "past a limit");
    let urls: Vec<_> = refused["documents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["url"])
        .collect();
    let expected = [
        "/attributes.html",
        "/deep-soup.html",
        "/deep.html",
        "/huge.pdf",
        "/links.html",
        "/multiplied.html",
        "https://a.test/inflates",
    ];
    assert_eq!(urls, expected);
    assert_eq!(project.find("saffron"), ["/fine.html"]);
}

#[test]
fn a_page_of_30_megabytes_is_read_to_its_end() {
    let project = Project::new();
    let filler = format!(
        "<p><a href=leaf.html>Leaves</a> {}",
        "are picked by hand and dried. ".repeat(100)
    );
    let sections: String = (0..10_000)
        .map(|n| format!("<h2 id=s{n}>Part {n}</h2>{filler}"))
        .collect();
    assert!(sections.len() > 30_000_000);
    project.write("big.html", sections + "<h2 id=end>Saffron</h2>");
    capped(&project, &["inspect", "big.html"])
        .ok()
        .prints("## Saffron  #end");
}
