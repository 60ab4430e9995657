//! The `links` setting.

use serde_json::json;

use crate::support::{Project, page};

fn site() -> Project {
    let project = Project::new();
    for (path, word) in [
        ("index.html", "alder"),
        ("guide/index.html", "birch"),
        ("guide.html", "cedar"),
        ("guide/os.path.html", "damson"),
        ("notes.txt.html", "elm"),
        ("old.htm", "fir"),
    ] {
        let text = format!("The {word} is a tree.");
        project.write(&format!("site/{path}"), page(word, &text));
    }
    project
}

#[test]
fn each_style_spells_a_folders_pages_and_a_change_loses_none() {
    let project = site();
    let unchanged = ["/guide.html", "/notes.txt.html", "/old.htm"];
    for (options, changed) in [
        (&[][..], ["/", "/guide/", "/guide/os.path.html"]),
        (&["--links", "clean"], ["/", "/guide/", "/guide/os.path"]),
        (
            &["--links", "files"],
            ["/index.html", "/guide/index.html", "/guide/os.path.html"],
        ),
    ] {
        project.build(&[&["site"], options].concat());
        let (mut found, mut expected) = (project.find("tree"), [changed, unchanged].concat());
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn pins_entries_and_boosts_take_either_spelling() {
    for (style, link, other) in [
        ("clean", "/guide/os.path", "/guide/os.path.html"),
        ("files", "/index.html", "/"),
    ] {
        for written in [link, other] {
            let project = site();
            let config = format!(
                "links = '{style}'\n[[pin]]\nquery = 'orchard'\nurl = '{written}'\n\
                 [[entry]]\nurl = '{written}'\ntitle = 'Favourite'\n\
                 [[boost]]\npath = '{written}$'\nweight = 50\n"
            );
            project.write("timra.toml", config).build(&["site"]);
            assert_eq!(project.find("orchard"), [link]);
            assert_eq!(project.find("favourite"), [link]);
            let result = project.search("tree");
            assert_eq!(result["total"], 6);
            assert_eq!(result["hits"][0]["title"], "Favourite", "{written}");
        }
    }
}

#[test]
fn other_versions_are_spelled_alike() {
    for (style, file, link) in [
        ("clean", "boil.html", "boil"),
        ("files", "boil/index.html", "boil/index.html"),
    ] {
        let project = Project::new();
        for (version, minutes) in [("1.0", "five"), ("2.0", "three")] {
            let text = format!("The kettle boils a litre of water in {minutes} minutes.");
            project.write(&format!("site/{version}/{file}"), page("Boiling", &text));
        }
        project.build(&["site", "--links", style]);
        assert_eq!(project.find("litre"), [format!("/2.0/{link}")]);
        assert_eq!(
            project.search("litre")["hits"][0]["otherVersions"],
            json!([{"name": "1.0", "url": format!("/1.0/{link}")}])
        );
    }
}

#[test]
fn an_address_that_the_owner_gave_stays() {
    let project = Project::new();
    let record = json!({"url": "/a.html", "title": "Alder", "text": "A tree."});
    project.write("pages.jsonl", record.to_string());
    (project.build(&["pages.jsonl", "--links", "clean"])).says("`links` changes nothing");
    assert_eq!(project.find("tree"), ["/a.html"]);
}

#[test]
fn the_one_file_editions_tag_is_one_that_works_on_a_disk() {
    let options = ["--single-file", "--base-url", "https://a.test/docs/"];
    (site().run(&[&["build", "site", "--out", "site/a/b"][..], &options].concat()))
        .says("<script defer src=\"a/b/timra-offline.js\"></script>");
}
