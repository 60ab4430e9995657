//! Newer pages first, and the selectors for a page's values.

use crate::support::{Project, Server};

fn notice(line: &str) -> String {
    format!(
        "<html lang=vi><title>Lịch thi</title><main><h1>Lịch thi</h1><p>{line}</p><p>Sinh viên thi ở nhà A.</p></main>"
    )
}

#[test]
fn the_newest_printed_date_leads_unless_recency_is_off() {
    let project = Project::new();
    for (name, day) in [
        ("a", "20/11/2019"),
        ("b", "03/12/2026"),
        ("c", "12/11/2026"),
    ] {
        project.write(
            &format!("site/{name}.html"),
            notice(&format!("Ngày đăng: {day}")),
        );
    }
    let order = |settings: &str| {
        project.write(
            "timra.toml",
            format!("{settings}\n[[source]]\nfolder = 'site'"),
        );
        project.build(&[]);
        let hits = project.search("lịch thi")["hits"]
            .as_array()
            .unwrap()
            .clone();
        let names = hits.iter().map(|hit| &hit["url"].as_str().unwrap()[1..2]);
        names.collect::<String>()
    };
    assert_eq!(order(""), "bca");
    assert_eq!(order("recency = 0"), "abc");
}

#[test]
fn stored_pages_are_read_again_when_a_selector_changes() {
    let (project, server) = (Project::new(), Server::start());
    server.page(
        "/",
        notice("<b>Kỳ hè</b> <i>ký 03/06/2026</i> <u>Khoa Luật</u>"),
    );
    let mut config = format!("[[source]]\nurl = '{}'\n", server.url("/"));
    project.write("timra.toml", &config).build(&[]);
    let mut add = |selector: &str, query: &str| {
        config += &format!("selectors.{selector}\n");
        project.write("timra.toml", &config).build(&["--offline"]);
        project.search(query)["hits"][0].clone()
    };
    assert_eq!(add("title = 'b'", "thi")["title"], "Kỳ hè");
    assert_eq!(add("date = 'i'", "thi")["meta"]["date"], "2026-06-03");
    assert_eq!(
        add("filters.unit = 'u'", "unit:\"khoa luat\"")["title"],
        "Kỳ hè"
    );
}

#[test]
fn a_mistake_in_these_settings_names_its_line_and_the_remedy() {
    let source = "[[source]]\nfolder = '.'\nselectors.";
    for (text, line, remedy) in [
        ("recency = -1".to_owned(), 1, "from 0 (not at all) to 10"),
        ("recency = nan".to_owned(), 1, "from 0 (not at all) to 10"),
        ("recency = false".to_owned(), 1, "a number"),
        (format!("{source}title = 'h1['"), 3, "not a CSS selector"),
        (format!("{source}date = ''"), 3, "not a CSS selector"),
        (
            format!("{source}filters.unit = '>'"),
            3,
            "not a CSS selector",
        ),
        (format!("{source}filters.'a:b' = 'p'"), 3, "a filter's name"),
        (format!("{source}filters = 'p'"), 3, "names and selectors"),
        (format!("{source}dates = 'p'"), 3, "did you mean `date`?"),
    ] {
        let run = Project::new().write("timra.toml", &text).run(&["build"]);
        run.exits(2)
            .says(&format!("timra.toml, line {line}: "))
            .says(remedy);
    }
}
