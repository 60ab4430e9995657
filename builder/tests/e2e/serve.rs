//! `timra serve` shows the site and its search, and nothing else.

use crate::support::{Project, Server, page};

fn site() -> Project {
    let project = Project::new();
    project.write("site/index.html", page("Home", "kettle"));
    project.write("site/bánh mì/index.html", page("Bread", "baguette"));
    project
}

#[test]
fn it_builds_when_there_is_no_index_and_serves_pages_as_a_host_does() {
    let project = site();
    let served = project.serve(&["serve", "site"]);
    assert_eq!(served.path, "/timra/");
    assert!(served.get("/timra/").body.contains("<timra-results"));
    assert!(served.get("/timra/timra.js").head.contains("javascript"));
    assert!(served.get("/").body.contains("kettle"));
    assert!(
        served
            .get("/b%C3%A1nh%20m%C3%AC/")
            .body
            .contains("baguette")
    );
    assert_eq!(served.get("/b%C3%A1nh%20m%C3%AC").status, 307);
    assert_eq!(served.get("/absent.html").status, 404);
}

#[test]
fn it_finds_the_last_build_and_leaves_it_as_it_is() {
    let project = site();
    let build = project.run(&["build", "site", "--single-file"]).ok();
    build.says("timra serve site\n");
    let built = project.files("site");
    for arguments in [&["serve"][..], &["serve", "site"], &["serve", "site/timra"]] {
        let served = project.serve(arguments);
        assert_eq!(served.get("/timra/timra-offline.js").status, 200);
    }
    assert_eq!(project.files("site"), built);
}

#[test]
fn markdown_is_shown_as_a_page_with_the_search_on_it() {
    let project = Project::new();
    project.write(
        "docs/a.md",
        "---\ntitle: Hidden\n---\n# Tea\n\nA *green* leaf",
    );
    let served = project.serve(&["serve", "docs", "--types", "markdown", "--build"]);
    let shown = served.get("/a.md");
    assert!(shown.head.contains("text/html"));
    assert!(shown.body.contains("<em>green</em>") && shown.body.contains("<timra-search>"));
    assert!(!shown.body.contains("Hidden"));
}

#[test]
fn files_outside_the_site_and_its_settings_are_never_served() {
    let project = site();
    project
        .write("secret.txt", "secret")
        .write("site/.env", "secret");
    project.write("site/.timra/crawl.sqlite", "secret");
    project.write("site/timra.toml", "# secret");
    project.write("site/own.toml", "# secret\n[[source]]\nfolder = '.'");
    #[cfg(unix)]
    for (target, link) in [("../secret.txt", "site/out.txt"), (".env", "site/in.txt")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let served = project.serve(&["serve", "--config", "site/own.toml"]);
    let absolute = format!("/{}", project.path("secret.txt").display());
    for path in [
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        "/timra/..%2f..%2fsecret.txt",
        &absolute,
        "/.env",
        "/%2Etimra/crawl.sqlite",
        "/timra.toml",
        "/own.toml",
        "/out.txt",
        "/in.txt",
    ] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    assert_eq!(served.get("/").status, 200);
    assert_eq!(
        served.send("GET /", &[("Host", "rebound.test")], "").status,
        403
    );
}

#[test]
fn the_folder_around_a_crawled_index_is_not_served() {
    let (project, server) = (Project::new(), Server::start());
    server.page("/", page("Home", "kettle"));
    project.write("notes.txt", "secret");
    project.run(&["build", &server.url("/")]).ok();
    let served = project.serve(&["serve"]);
    assert!(served.get("/").head.contains("location: /timra/"));
    assert_eq!(served.get("/notes.txt").status, 404);
}
