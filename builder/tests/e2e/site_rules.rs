//! The rules that are the same for every kind of source.

use serde_json::json;

use crate::support::{Project, Reply, Server, page};

/// The sorted paths that "saffron" finds, which must be the same from a folder and from a crawl.
#[track_caller]
fn found(files: &[(&str, String)], settings: &str) -> Vec<String> {
    let (project, server) = (Project::new(), Server::start());
    let links: String = files
        .iter()
        .map(|it| format!("<a href='{}'>more</a>", it.0))
        .collect();
    server.page("/", page("Home", &links));
    for (path, text) in files {
        project.write(&format!("site{path}"), text);
        server.page(path, text);
    }
    let places = [
        "folder = 'site'".to_owned(),
        format!("url = '{}'", server.url("/")),
    ];
    let [folder, crawl] = places.map(|place| {
        project.write("timra.toml", format!("[[source]]\n{place}\n{settings}"));
        project.build(&[]);
        let urls = project.find("saffron").into_iter();
        let mut urls: Vec<String> = urls.map(|it| it.replace("index.html", "")).collect();
        urls.sort();
        urls
    });
    assert_eq!(folder, crawl);
    folder
}

#[test]
fn a_pattern_means_the_page_however_either_is_spelled() {
    let paths = [
        "/pay.html",
        "/payments.html",
        "/staff/an.html",
        "/staff/index.html",
    ];
    let files = paths.map(|path| (path, page(path, "saffron")));
    for key in ["exclude", "noindex"] {
        for patterns in ["['/pay', '/staff/$']", "['/pay.html', '/staff/index.html']"] {
            let settings = format!("{key} = {patterns}");
            assert_eq!(found(&files, &settings), paths[1..3], "{settings}");
        }
    }
}

#[test]
fn a_canonical_link_counts_wherever_the_site_is_published() {
    let naming = |path: &str, text: &str| {
        format!(
            "<link rel=canonical href='https://example.com/base{path}'>{}",
            page("Spice", text)
        )
    };
    let files = [
        ("/a.html", naming("/news/a", "saffron, seen 3 times")),
        ("/news/a.html", naming("/news/a", "saffron, seen 4 times")),
        ("/news/b.html", naming("/news/b", "saffron rice")),
        ("/news/c.html", naming("/elsewhere", "saffron tea")),
    ];
    assert_eq!(
        found(&files, ""),
        ["/news/a.html", "/news/b.html", "/news/c.html"]
    );
}

#[test]
fn a_canonical_link_that_every_page_has_is_not_believed() {
    let paths: Vec<String> = (0..8).map(|number| format!("/{number}.html")).collect();
    let text = |path| format!("<link rel=canonical href=/0.html>{}", page(path, "saffron"));
    let files: Vec<_> = paths
        .iter()
        .map(|path| (path.as_str(), text(path)))
        .collect();
    assert_eq!(found(&files, ""), paths);
}

#[test]
fn a_pattern_that_matches_nothing_is_named() {
    let project = Project::new();
    project
        .write("site/index.html", page("Home", "welcome"))
        .write("site/drafts/a.html", page("Draft", "saffron"))
        .write("site/logo.png", "");
    let configure = |patterns: serde_json::Value| {
        project.write(
            "timra.toml",
            format!("[[source]]\nfolder = 'site'\nexclude = {patterns}"),
        )
    };
    let run = configure(json!(["/Drafts/", "/drafts/", "*.png"])).build(&[]);
    run.says("nothing matches `/Drafts/`;");
    let on_disk = project.path("site/drafts").display().to_string();
    let run = configure(json!([on_disk])).run(&["build"]);
    run.exits(2).says("have `/drafts`").says(&on_disk);
}

#[test]
fn a_folder_keeps_out_its_sources_and_what_robots_txt_names() {
    let project = Project::new();
    for path in [
        "_drafts/a",
        "js/node_modules/a/b",
        "pay",
        "staff/index",
        "open/index",
        "a",
    ] {
        project.write(&format!("site/{path}.html"), page(path, "saffron"));
    }
    for robots in [
        "Disallow: /pay$\nDisallow: /staff$",
        "Disallow: /\nAllow: /open/\nAllow: /a.html\nAllow: /_drafts\nAllow: /js",
    ] {
        project.write("site/robots.txt", format!("User-agent: *\n{robots}"));
        project
            .build(&["site"])
            .says("2  _drafts or node_modules folder");
        let mut found = project.find("saffron");
        found.sort();
        assert_eq!(found, ["/a.html", "/open/"]);
    }
}

#[test]
fn a_page_that_says_not_found_is_no_result_and_one_about_that_is() {
    let (project, server) = (Project::new(), Server::start());
    let long = "Check the address and the links that lead to it, saffron. ".repeat(10);
    let pages = [
        page("Page not found – Spice Shop", "Sorry, no saffron."),
        page("Oops! That page can’t be found.", "Try saffron."),
        page("Lỗi 404", "saffron"),
        page("Spice Shop", "Rất tiếc, không tìm thấy trang saffron."),
        page("404 Not Found", &long),
        page("Command not found", "Install saffron."),
        page("Log in", "Members buy saffron here."),
    ];
    let mut links = String::new();
    for (number, text) in pages.iter().enumerate() {
        server.page(&format!("/{number}"), text);
        links += &format!("<a href=/{number}>more</a>");
    }
    server.page("/", page("Home", &links));
    project.build(&[&server.url("/")]).says("4  not-found page");
    let mut found = project.find("saffron");
    found.sort();
    assert_eq!(found, ["/4", "/5", "/6"]);
}

#[test]
fn a_credential_in_the_start_url_is_not_published() {
    let (project, server) = (Project::new(), Server::start());
    let start = "/?lang=vi&token=opensesame";
    let links = "<a href='/a?token=opensesame'>more</a> <a href='/gone?token=opensesame'>more</a>";
    server.page(start, page("Home", &format!("saffron at {start} {links}")));
    server.page("/a?token=opensesame", page("A", "saffron"));
    server.reply("/gone?token=opensesame", Reply::status(404));
    project.write("site/b.html", page("B", "saffron"));
    let run = project.build(&[&server.url(start), "site", "--report", "report.json"]);
    let mut found = project.find("saffron");
    found.sort();
    assert_eq!(found, ["/?lang=vi", "/a", "/b.html"]);
    let sites = project.run(&[
        "search", "--index", "out", "--json", "--facet", "site", "saffron",
    ]);
    let summary = run.stderr.split("Preview it").next().unwrap().to_owned();
    for text in [sites.ok().stdout, project.read("report.json"), summary] {
        assert!(!text.contains("opensesame"), "{text}");
    }
}
