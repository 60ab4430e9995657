//! One hit for a page that is in several versions, languages or places.

use serde_json::{Value, json};

use crate::support::{Project, page};

const PROSE: &str =
    "The kettle boils a litre of water in three minutes, and then turns itself off.";

fn built(files: &[(impl AsRef<str>, String)]) -> Project {
    let project = Project::new();
    for (path, text) in files {
        project.write(&format!("site{}", path.as_ref()), text);
    }
    project.build(&["site"]);
    project
}

fn search(project: &Project, arguments: &[&str]) -> Value {
    let arguments = [&["search", "--index", "out", "--json"], arguments].concat();
    project.run(&arguments).ok().json()
}

fn urls(result: &Value) -> Vec<&str> {
    let hits = result["hits"].as_array().unwrap().iter();
    hits.map(|hit| hit["url"].as_str().unwrap()).collect()
}

fn manual() -> Project {
    let mut files = Vec::new();
    for (folder, fuse) in [("1.9", "wire"), ("1.10", "ceramic"), ("next", "digital")] {
        files.push((format!("/docs/{folder}/boil.html"), page("Boiling", PROSE)));
        let text = format!("Replace the {fuse} fuse.");
        files.push((format!("/docs/{folder}/fuse.html"), page("Fuse", &text)));
    }
    files.push((
        "/docs/1.9/whistle.html".into(),
        page("Whistle", "A sound part."),
    ));
    files.push((
        "/docs/1.10/buzzer.html".into(),
        page("Buzzer", "A sound part."),
    ));
    built(&files)
}

#[test]
fn the_current_version_leads_and_the_others_fold_under_it() {
    let project = manual();
    for (query, name) in [("litre", "boil"), ("replace", "fuse")] {
        let result = search(&project, &[query, "--facet", "version", "--facet", "type"]);
        assert_eq!(urls(&result), [format!("/docs/1.10/{name}.html")]);
        assert_eq!(result["total"], 1);
        assert_eq!(result["hits"][0]["meta"]["version"], "1.10");
        let others =
            ["1.9", "next"].map(|it| json!({"name": it, "url": format!("/docs/{it}/{name}.html")}));
        assert_eq!(result["hits"][0]["otherVersions"], json!(others));
        let counts = json!({"version": {"1.9": 1, "1.10": 1, "next": 1}, "type": {"html": 1}});
        assert_eq!(result["facets"], counts);
    }
    assert_eq!(project.find("wire fuse"), ["/docs/1.9/fuse.html"]);
    assert_eq!(
        project.find("sound"),
        ["/docs/1.10/buzzer.html", "/docs/1.9/whistle.html"]
    );
}

#[test]
fn the_version_that_is_read_or_filtered_by_leads() {
    let project = manual();
    for (query, name) in [("litre", "boil"), ("replace", "fuse"), ("sound", "whistle")] {
        let typed = format!("version:1.9 {query}");
        for arguments in [
            &[query, "--reading", "1.9"][..],
            &[
                query,
                "--reading",
                "https://kettle.test/base/docs/1.9/fuse.html",
            ],
            &[query, "--filter", "version=1.9"],
            &[&typed],
        ] {
            let result = search(&project, arguments);
            assert_eq!(
                urls(&result)[0],
                format!("/docs/1.9/{name}.html"),
                "{arguments:?}"
            );
        }
    }
}

#[test]
fn a_paragraph_in_many_versions_is_no_boilerplate() {
    let mut files = vec![(
        "/blog.html".to_owned(),
        page("Notes", &format!("{PROSE} {}", "Ours is red. ".repeat(4))),
    )];
    files.extend((1..8).map(|it| (format!("/v{it}/boil.html"), page("Boiling", PROSE))));
    assert_eq!(built(&files).find("litre"), ["/v7/boil.html", "/blog.html"]);
}

#[test]
fn declared_versions_fold_into_the_one_with_no_folder() {
    let files = [("", "2.0"), ("next/", "current"), ("humble/", "humble")].map(|(folder, name)| {
        let meta = format!("<meta name=docsearch:version content='{name}'>");
        let text = page(&format!("Start with {name}"), "Fill the kettle.");
        (format!("/docs/{folder}start.html"), text + &meta)
    });
    let result = search(&built(&files), &["kettle", "--facet", "version"]);
    assert_eq!(urls(&result), ["/docs/start.html"]);
    assert_eq!(
        result["facets"]["version"],
        json!({"2.0": 1, "current": 1, "humble": 1})
    );
}

#[test]
fn numbered_folders_of_other_kinds_are_no_versions() {
    for (folders, names) in [
        (["releases/1.0", "releases/2.0"], &["index"][..]),
        (["2025", "2026"], &["index", "venue", "talks"]),
        (["chapter/1", "chapter/2"], &["index", "exercises"]),
        (["guide", "guide/dev"], &["index", "install"]),
    ] {
        let mut files = Vec::new();
        for (folder, name) in folders
            .iter()
            .flat_map(|it| names.iter().map(move |name| (it, name)))
        {
            let title = if *name == "index" { folder } else { name };
            let text = format!("The saffron {name} of {folder}.");
            files.push((format!("/{folder}/{name}.html"), page(title, &text)));
        }
        assert_eq!(
            built(&files).find("saffron").len(),
            files.len(),
            "{folders:?}"
        );
    }
}

#[test]
fn an_untranslated_page_folds_into_its_original_and_a_translation_stays() {
    let vietnamese = |text: &str| page("Kettle", text).replace("lang=en", "lang=vi");
    let notice =
        "<p>Nội dung này chưa có bằng ngôn ngữ của bạn.<p>Cập nhật lần cuối vào 1 thg 4 bởi Lan";
    let translation = "<p>Ấm đun sôi một lít nước trong ba phút rồi tự tắt.";
    let code = "<pre>kettle boil --litres 1 --until-whistle --then-switch-off --quietly --and-wait-for-it --twice</pre>";
    for original in ["", "/en"] {
        let project = built(&[
            (
                format!("{original}/a.html"),
                page(
                    "Kettle",
                    &format!("{PROSE}<p>Last updated on the first of April by Lan"),
                ),
            ),
            ("/vi/a.html".into(), vietnamese(&format!("{PROSE}{notice}"))),
            (
                format!("{original}/b.html"),
                page(
                    "Kettle",
                    &format!("This is how you boil it from a script.{code}"),
                ),
            ),
            (
                "/vi/b.html".into(),
                vietnamese(&format!("{translation}{code}")),
            ),
        ]);
        assert_eq!(project.find("minutes"), [format!("{original}/a.html")]);
        assert_eq!(
            project.find("lang:vi minutes"),
            [format!("{original}/a.html")]
        );
        assert_eq!(project.find("whistle").len(), 2);
    }
}

#[test]
fn pages_that_declare_no_language_fold_into_the_folder_of_their_own() {
    let text = page("Kettle", PROSE).replace(" lang=en", "");
    let project = built(&["da-DK", "en-US"].map(|it| (format!("/{it}/a.html"), text.clone())));
    assert_eq!(project.find("lang:da minutes"), ["/en-US/a.html"]);
}

#[test]
fn departments_are_no_languages_and_versions_keep_their_differences() {
    let project = built(&[
        (
            "/it/contact.html",
            page("Contact", &format!("{PROSE}<p>Head: Alice")),
        ),
        (
            "/hr/contact.html",
            page("Contact", &format!("{PROSE}<p>Head: Bertha")),
        ),
        (
            "/v1/auth.html",
            page(
                "Auth",
                &format!("{PROSE} Again.<p>POST /api/v1/token, 12 views"),
            ),
        ),
        (
            "/v2/auth.html",
            page(
                "Auth",
                &format!("{PROSE} Again.<p>POST /api/v2/token, 13 views"),
            ),
        ),
    ]);
    assert_eq!(project.find("alice"), ["/it/contact.html"]);
    assert_eq!(project.find("bertha"), ["/hr/contact.html"]);
    assert_eq!(project.find("\"12 views\""), ["/v1/auth.html"]);
}

#[test]
fn one_article_in_two_places_gives_one_hit() {
    let article = |line: &str| page("Kettle", &format!("{PROSE}<p>{PROSE} Again.<p>{line}"));
    let day = "<meta property=article:published_time content=2026-03-04>";
    for (lines, hits) in [
        (["Lượt xem: 998".into(), "Lượt xem: 1.204".into()], 1),
        (["12 views".into(), "13 views".into()], 1),
        (
            ["Tin tức", "Sự kiện"].map(|it| format!("{day}Chuyên mục: {it}")),
            1,
        ),
        (
            ["Tin tức, 7", "Sự kiện, 8"].map(|it| format!("Chuyên mục: {it} lượt xem")),
            1,
        ),
        (
            ["Other news", "Later events"].map(|it| format!("{day}<a href=/x>{it}</a>")),
            1,
        ),
        (["Tin tức", "Sự kiện"].map(|it| format!("Phòng {it}")), 2),
        (
            ["Visa form", "Loan form"].map(|it| format!("<a href=/x>{it}</a>")),
            2,
        ),
        (
            ["12", "45"].map(|it| format!("{day}Tuition: {it}.000.000 VND")),
            2,
        ),
        ([format!("{day}412"), format!("{day}413")], 1),
        (["412".into(), "413".into()], 2),
        (["Price: 12".into(), "Price: 13".into()], 2),
        (["Made of steel".to_owned(), "Made of glass".into()], 2),
    ] {
        let project = built(&[
            ("/tin-tuc/kettle.html", article(&lines[0])),
            ("/su-kien/kettle.html", article(&lines[1])),
        ]);
        assert_eq!(project.find("litre").len(), hits, "{lines:?}");
    }
}
