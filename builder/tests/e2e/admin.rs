//! The admin server's guard and API. The page itself is tested in a browser.

use serde_json::{Value, json};

use crate::support::{Answer, Project, Served};

fn post(admin: &Served, path: &str, body: Value) -> Answer {
    let origin = format!("http://{}", admin.host);
    let headers = [
        ("Host", admin.host.as_str()),
        ("Origin", &origin),
        ("Content-Type", "application/json"),
    ];
    admin.send(
        &format!("POST {}api/{path}", admin.path),
        &headers,
        &body.to_string(),
    )
}

fn first_source(admin: &Served) -> Value {
    let config = admin.get(&format!("{}api/config", admin.path));
    let config: Value = serde_json::from_str(&config.body).unwrap();
    let mut tables = config["tables"].as_array().unwrap().iter();
    tables
        .find(|table| table["id"]["kind"] == "source")
        .unwrap()["id"]
        .clone()
}

#[test]
fn every_request_needs_the_token_and_the_right_host_and_origin() {
    let project = Project::new();
    let admin = project.serve(&["admin"]);
    let (root, host) = (&admin.path, admin.host.as_str());
    assert_ne!(*root, project.serve(&["admin"]).path);
    let wrong_root = format!("/{}/", "0".repeat(32));
    for path in [
        "",
        "admin.js",
        "api/config",
        "api/links",
        "api/search?query=a",
    ] {
        assert_eq!(admin.get(&format!("{root}{path}")).status, 200, "{path}");
        assert_eq!(admin.get(&format!("/{path}")).status, 401);
        assert_eq!(admin.get(&format!("{wrong_root}{path}")).status, 401);
    }

    let port = host.rsplit(':').next().unwrap();
    for other in [&format!("rebound.test:{port}"), "127.0.0.1:1"] {
        assert_eq!(
            admin
                .send(&format!("GET {root}"), &[("Host", other)], "")
                .status,
            403
        );
    }
    let edit = json!({ "action": "add", "kind": "source", "values": { "folder": "." } });
    for origin in [
        Some("http://other.test"),
        Some("http://127.0.0.1:1"),
        Some("null"),
        None,
    ] {
        let mut headers = vec![("Host", host), ("Content-Type", "application/json")];
        headers.extend(origin.map(|origin| ("Origin", origin)));
        let line = format!("POST {root}api/config/edit");
        assert_eq!(admin.send(&line, &headers, &edit.to_string()).status, 403);
    }
    assert!(!project.path("timra.toml").exists());
    assert_eq!(post(&admin, "config/edit", edit).status, 200);
}

#[test]
fn an_edit_keeps_what_an_editor_changed_meanwhile() {
    let project = Project::new();
    let source = "[[source]]\nurl = 'https://a.test/'\n";
    project.write("timra.toml", source);
    let admin = project.serve(&["admin"]);
    let set = |table: &Value| json!({ "action": "set", "table": table, "values": { "weight": 2 } });

    let table = first_source(&admin);
    let moved = format!("# mine\n[[source]]\nfolder = 'new'\n\n{source}");
    project.write("timra.toml", &moved);
    assert_eq!(post(&admin, "config/edit", set(&table)).status, 200);
    assert_eq!(project.read("timra.toml"), format!("{moved}weight = 2\n"));

    let table = first_source(&admin);
    let changed = "[[source]]\nfolder = 'new'\nweight = 5\n";
    project.write("timra.toml", changed);
    assert_eq!(post(&admin, "config/edit", set(&table)).status, 409);
    assert_eq!(project.read("timra.toml"), changed);
}

#[test]
fn the_admin_page_is_not_part_of_a_site() {
    let project = Project::new();
    project.write("site/a.html", "<p>kettle").build(&["site"]);
    let mut names = project.files("out").into_keys();
    assert!(!names.any(|name| name.to_string_lossy().contains("admin")));
}

#[test]
fn comments_stay_with_their_entries() {
    let project = Project::new();
    let admin = project.serve(&["admin"]);
    let file =
        |list: &str| format!("[[source]]\nurl = 'https://a.test/'\nexclude = {list} # all\n");
    let list = "[ # hidden\n  '/a', # first\n  # second\n  '/b',\n  '/drafts', # third\n  # end\n]";
    let bare = "[\n  '/a', # first\n  '/b' # second\n]";
    for (before, entries, after) in [
        (list, json!(["/a", "/b", "/drafts"]), list),
        (
            list,
            json!(["/b", "/drafts"]),
            "[ # hidden\n  # second\n  '/b',\n  '/drafts', # third\n  # end\n]",
        ),
        (
            list,
            json!(["/a", "/new"]),
            "[ # hidden\n  '/a', # first\n  \"/new\",\n  # end\n]",
        ),
        (
            list,
            json!(["/drafts/", "/a"]),
            "[ # hidden\n  \"/drafts/\", # third\n  '/a', # first\n  # end\n]",
        ),
        (
            bare,
            json!(["/b", "/a", "/c"]),
            "[\n  '/b', # second\n  '/a', # first\n  \"/c\"\n]",
        ),
        (bare, json!(["/a"]), "[\n  '/a' # first\n]"),
        ("['/a', '/b']", json!(["/b", "/c"]), "[\"/b\", \"/c\"]"),
    ] {
        project.write("timra.toml", file(before));
        let values = json!({ "exclude": entries });
        let edit = json!({ "action": "set", "table": first_source(&admin), "values": values });
        assert_eq!(post(&admin, "config/edit", edit).status, 200);
        assert_eq!(project.read("timra.toml"), file(after));
    }
}

#[test]
fn a_terminal_is_told_of_the_same_slips() {
    let project = Project::new();
    project.write("site/a.html", "<p>kettle");
    for (config, message) in [
        ("out = '~/site'", "only a shell knows"),
        ("out = 'https://a.test/search'", "not an address"),
        (
            "[[source]]\nurl = 'https://a.test/ www.b.test'",
            "several addresses",
        ),
    ] {
        project.write("timra.toml", config);
        project.run(&["build", "site"]).exits(2).says(message);
    }
    project.write("timra.toml", "[[boost]]\npath = ['/a', '/b/*']\nweight = 2");
    let run = project.run(&["build", "site"]).ok();
    run.says("the boost for `/b/*` matches no page");
}

#[test]
fn a_second_source_does_not_move_a_built_index() {
    let project = Project::new();
    project.write("a/a.html", "<p>kettle");
    project.write("b/b.html", "<p>teapot");
    project.run(&["sources", "add", "a"]).ok();
    project.run(&["build"]).ok();
    project.run(&["sources", "add", "b"]).ok();
    project.run(&["build"]).ok().says("2 pages").says("a/timra");
}

#[test]
fn a_report_gives_the_cause_of_a_failure() {
    let project = Project::new();
    project.write("timra.toml", "[[source]]\nfolder = 'gone'");
    project.run(&["build", "--report", "report.json"]).exits(1);
    let causes = json!([{ "kind": "unreadable", "path": "gone" }]);
    assert_eq!(project.json("report.json")["causes"], causes);
}
