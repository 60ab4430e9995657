//! Below the limits, ten times the input costs ten times as much, and a hit no more than another.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use timra_engine::Host;
use timra_engine::format::envelope::{self, BlockId};
use timra_engine::search::{Index, Request, Search, Step};

use crate::support::{Project, Run, page};

/// Builds with 1 GiB of writable memory and at most `seconds` of processor time, and returns how
/// many it took.
fn timed_build(project: &Project, seconds: u32) -> f32 {
    let script =
        format!(r#"ulimit -d 1048576 && ulimit -t {seconds} && "$0" build --out out && times"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_timra")]);
    // Each thread's stack counts toward the cap, whatever the size of the machine.
    shell.env("RAYON_NUM_THREADS", "2");
    let run = Run::of(shell.current_dir(project.path(""))).ok();
    // The last line is the child's user and system time, as in `0m1.25s 0m0.5s`.
    let times = run.stdout.lines().last().unwrap().split_whitespace();
    let seconds = times.map(|time| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
        minutes.parse::<f32>().unwrap() * 60.0 + seconds.parse::<f32>().unwrap()
    });
    seconds.sum()
}

/// Builds the site that `write` makes at scale 1 and at scale 10, and returns the larger. That may
/// take 30 times the processor time of the smaller, where a quadratic step takes 100.
fn build_at_ten_times(write: impl Fn(&Project, usize)) -> Project {
    let [small, large] = [1, 10].map(|scale| {
        let project = Project::new();
        write(
            project.write("timra.toml", "[[source]]\nfolder = 'site'"),
            scale,
        );
        project
    });
    let seconds = timed_build(&small, 60);
    timed_build(&large, (30.0 * seconds).ceil() as u32);
    large
}

fn words(random: &mut fastrand::Rng, count: usize) -> String {
    let numbers = (0..count).map(|_| random.u32(..5000));
    numbers.map(|number| format!("leaves{number} ")).collect()
}

/// The bytes that a first search downloads after the root, and its best hit.
fn download(project: &Project, query: &str) -> (usize, String) {
    let entries = fs::read_dir(project.path("out")).unwrap().flatten();
    let mut paths = entries.map(|entry| entry.path());
    let folder = paths.find(|path| path.is_dir()).unwrap();
    let root = fs::read(folder.join(BlockId::ROOT.file_name(1))).unwrap();
    let build = envelope::verify(&root, BlockId::ROOT, None).unwrap();
    let root = envelope::inflate(&root, &[]).unwrap();
    let mut index = Index::open(build, &root, Host::NATIVE).unwrap();
    let request = Request {
        query: query.to_owned(),
        limit: 10,
        ..Request::default()
    };
    let mut search = Search::new(&mut index, request).unwrap();
    let mut bytes = 0;
    loop {
        match search.step(&mut index) {
            Step::Busy => {}
            Step::Fetch => {
                for want in index.wants().to_vec() {
                    let sealed = want.read(&folder).unwrap();
                    bytes += sealed.len();
                    index.load(&want, &sealed).unwrap();
                }
            }
            Step::Done(result) => return (bytes, result.hits[0].url.clone()),
        }
    }
}

/// A third is one paragraph, a third is tiny sections, and a third is links, each to another page.
fn big_page(bytes: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut third = |piece: fn(usize, String) -> String| {
        let pieces = (0..).map(|number| piece(number, words(&mut random, 2)));
        let mut length = 0;
        let pieces = pieces.take_while(|piece| {
            length += piece.len();
            length - piece.len() < bytes / 3
        });
        pieces.collect::<String>()
    };
    let paragraph = third(|_, words| words);
    let sections = third(|n, words| format!("<h2 id=part-{n}>Part</h2><p>{words}"));
    let links = third(|n, words| format!("<li><a href={n:080}.html>{words}</a>"));
    format!(
        "<title>Big</title><h2 id=prose>Prose</h2><p>{paragraph} cardamom{sections}\
         <h2 id=last>Nutmeg</h2><h2 id=links>Links</h2><ul>{links}<li><a href=a.html>Sumac</a>"
    )
}

#[test]
fn a_page_of_30_megabytes_costs_linear_time_and_its_hits_download_no_more() {
    let project = build_at_ten_times(|project, scale| {
        let mut random = fastrand::Rng::with_seed(2);
        project.write("site/big.html", big_page(scale * 3_000_000));
        for n in 0..20 {
            let text = format!(
                "{} spice{n}x {}",
                words(&mut random, 300),
                words(&mut random, 300)
            );
            project.write(&format!("site/small/{n}.html"), page("Small", &text));
        }
    });
    assert!(fs::metadata(project.path("site/big.html")).unwrap().len() > 30_000_000);
    let ordinary = (0..20).map(|n| download(&project, &format!("spice{n}x")).0);
    let ordinary = ordinary.max().unwrap();
    for (query, anchor) in [
        ("cardamom", "prose"),
        ("nutmeg", "last"),
        ("sumac", "links"),
    ] {
        let (bytes, url) = download(&project, query);
        assert_eq!(url, format!("/big.html#{anchor}"));
        assert!(bytes <= ordinary, "{query}: {bytes} against {ordinary}");
    }
}

#[test]
fn ten_times_the_pages_cost_linear_time() {
    let project = build_at_ten_times(|project, scale| {
        let mut random = fastrand::Rng::with_seed(3);
        for n in 0..scale * 1000 {
            let body = format!(
                "{} <a href={}.html>Part {n}</a>",
                words(&mut random, 10),
                n / 2
            );
            project.write(&format!("site/{n}.html"), page(&format!("Tea{n}"), &body));
        }
    });
    assert_eq!(project.find("tea9999")[0], "/9999.html");
}

#[test]
fn a_word_of_megabytes_is_known_by_its_start() {
    let project = build_at_ten_times(|project, scale| {
        let word = "saffron".repeat(scale * 50_000);
        project.write(
            "site/a.html",
            page("Tea", &format!("Cardamom {word} sumac")),
        );
    });
    for query in ["cardamom", &"saffron".repeat(20), "sumac"] {
        let excerpt = project.search(query)["hits"][0]["excerpt"].to_string();
        assert!(
            (10..5000).contains(&excerpt.len()),
            "{query}: {}",
            excerpt.len()
        );
    }
}
