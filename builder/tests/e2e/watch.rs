//! `timra serve --watch`

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{Project, Server, page};

/// Waits for what must happen. The deadline only keeps a failure from hanging.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        sleep(Duration::from_millis(50));
    }
}

fn finds(project: &Project, out: &str, word: &str) -> bool {
    let mut index = timra::Index::open(project.path(out));
    (index.as_mut()).is_ok_and(|index| index.search(word).is_ok_and(|it| it.total > 0))
}

#[test]
fn it_follows_edits_and_outlives_a_wiped_folder() {
    let project = Project::new();
    let finds = |word| finds(&project, "public/timra", word);
    for at in 0..20 {
        project.write(
            &format!("public/{at}.html"),
            page("Tea", &format!("kettle {at}")),
        );
    }
    let served = project.serve(&["serve", "public", "--watch"]);
    assert!(finds("kettle"));
    let loader = served.get("/timra/timra.js");
    assert!(loader.head.contains("timra-build: "));
    assert_eq!(
        served.get("/timra/timra.js?1").body,
        project.read("public/timra/timra.js")
    );

    project.write("public/deep/new.html", page("New", "samovar"));
    eventually(|| finds("samovar"));
    assert_ne!(served.get("/timra/timra.js").body, loader.body);

    // The guard would refuse the loss of so many pages.
    for at in 0..20 {
        fs::remove_file(project.path(&format!("public/{at}.html"))).unwrap();
    }
    eventually(|| finds("samovar") && !finds("kettle"));

    for wiped in ["public", "public/timra"] {
        eventually(|| fs::remove_dir_all(project.path(wiped)).is_ok());
        if wiped == "public" {
            project.write("public/cup.html", page("Cup", "porcelain"));
        }
        eventually(|| finds("porcelain"));
        assert_eq!(served.get("/timra/timra-ui.js").status, 200);
    }
}

#[test]
fn it_outlives_failures_follows_the_config_and_ignores_its_own_output() {
    let project = Project::new();
    let source = "[[source]]\nfolder = 'public'\n";
    // The output and the log both lie among the pages.
    project
        .write("timra.toml", format!("out = 'public'\n{source}"))
        .write("public/log", "");
    let mut command = project.command(&["serve", "--watch", "--port", "0"]);
    command.stderr(fs::File::create(project.path("public/log")).unwrap());
    let served = project.serve_command(command);
    let says = |text: &str| project.read("public/log").matches(text).count();
    assert_eq!(says("found no page"), 1);

    project.write("public/a.html", page("Tea", "kettle"));
    eventually(|| says("Indexed 1 page") == 1);
    project.write("timra.toml", "out = ");
    eventually(|| says("timra.toml, line 1") == 1);
    assert!(finds(&project, "public", "kettle"));

    let moved = "out = 'public'\nbase_url = '/docs/'\nsynonyms = [['kettle', 'samovar']]";
    project.write("timra.toml", format!("{moved}\n{source}"));
    eventually(|| served.get("/docs/a.html").status == 200);
    assert!(finds(&project, "public", "samovar"));
    let counts = ["found no page", "timra.toml, line 1", "Indexed"].map(says);
    assert_eq!(counts, [1, 1, 2], "{}", project.read("public/log"));
}

#[test]
fn a_changed_file_brings_no_new_crawl() {
    let (project, server) = (Project::new(), Server::start());
    server.page("/", page("Home", "kettle"));
    let record = |text| format!(r#"{{"url": "/a", "title": "A", "text": "{text}"}}"#);
    project.write("a.jsonl", record("teapot"));
    let _served = project.serve(&["serve", "a.jsonl", &server.url("/"), "--watch"]);
    assert!(!server.take_requests().is_empty());
    project.write("a.jsonl", record("samovar"));
    eventually(|| finds(&project, "timra", "samovar"));
    assert!(finds(&project, "timra", "kettle"));
    assert!(server.take_requests().is_empty());
}

#[test]
fn it_refuses_what_it_cannot_watch() {
    let project = Project::new();
    let watch = |more: &[&str]| project.run(&[&["serve", "--watch", "--port", "0"], more].concat());
    watch(&["-"]).exits(2).says("standard input");
    watch(&[]).exits(2).says("nothing to index");
}
