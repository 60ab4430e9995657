//! PDF, office, Markdown and text files, read in child processes.

use std::time::Duration;

use timra_reader::worker::Workers;
use timra_reader::{Kind, Options, Page, Reader, Refusal};

use crate::pdf_pages::{Pdf, line};
use crate::support::{Project, page};

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/documents");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

/// Reads a file in a child process, as a build does.
pub fn read(name: &str, bytes: &[u8]) -> Page {
    let options = Options {
        types: vec![Kind::Pdf, Kind::Word, Kind::Excel],
        ..Options::default()
    };
    let workers = Workers {
        program: Some(env!("CARGO_BIN_EXE_timra").into()),
        ..Workers::default()
    };
    let url = format!("https://example.org/{name}").parse().unwrap();
    let reader = Reader::new(options).unwrap().with_workers(workers);
    reader.read(bytes, &url, None).unwrap()
}

/// All the text of a file, without the labels of its pages.
pub fn words(page: &Page) -> String {
    let is_label = |text: &&str| text.starts_with("Page ") || text.starts_with("Trang ");
    let texts: Vec<&str> = page
        .content
        .texts()
        .filter(|text| !is_label(text))
        .collect();
    texts.join(" ")
}

fn site_of(names: &[&str]) -> Project {
    let project = Project::new();
    for name in names {
        project.write(&format!("site/{name}"), fixture(name));
    }
    project
}

#[test]
fn a_pdf_hit_links_to_its_page_and_has_a_sensible_title() {
    let project = site_of(&["handbook.pdf", "two-fonts.pdf"]);
    project.build(&["site"]);
    let hit = &project.search("charcoal")["hits"][0];
    assert_eq!(hit["url"], "/handbook.pdf#page=2");
    assert_eq!(hit["title"], "Tea garden handbook");
    assert_eq!(hit["section"], "Roasting");
    assert_eq!(
        project.find("\"tài liệu hướng dẫn pha trà của người Việt\""),
        ["/two-fonts.pdf"]
    );
}

#[test]
fn word_headings_are_sections_and_reviews_stay_private() {
    // People rename one format to the other.
    for (name, saved_as) in [
        ("handbook.doc", "a.doc"),
        ("handbook.docx", "a.docx"),
        ("handbook.docx", "a.DOC"),
    ] {
        let project = Project::new();
        project
            .write(&format!("site/{saved_as}"), fixture(name))
            .build(&["site"]);
        let hit = &project.search("charcoal")["hits"][0];
        assert_eq!(hit["title"], "Tea garden handbook");
        assert_eq!(hit["section"], "Roasting");
        assert_eq!(project.find("+jasmine +monsoon").len(), 1);
        assert_eq!(project.find("confidential OR withdrawn").len(), 0);
    }
}

#[test]
fn hidden_rows_and_columns_of_an_old_workbook_are_left_out() {
    let page = read("a.xls", &fixture("hidden.xls"));
    assert_eq!(words(&page), "Prices Tea Leaf Giá trị Oolong");
}

#[test]
fn headers_of_an_old_word_file_are_read_only_when_switched_on() {
    let text = |name| words(&read(name, &fixture(name)));
    assert_eq!(text("margins.doc"), "Tea First Odd Even");
    assert_eq!(text("margins-off.doc"), "Tea Odd");
}

#[test]
fn a_copy_is_one_result_and_another_format_is_a_second() {
    let project = site_of(&["handbook.doc", "handbook.docx"]);
    project
        .write("site/old/handbook.doc", fixture("handbook.doc"))
        .build(&["site"]);
    assert_eq!(
        project.find("charcoal"),
        ["/handbook.doc", "/handbook.docx"]
    );
}

#[test]
fn other_types_wait_for_the_types_setting() {
    let project = site_of(&["prices.xlsx", "tasting.pptx", "handbook.pdf"]);
    project
        .write("site/notes.txt", "Kiln notes\r\n\r\nFire it slowly.\r\n")
        .write("site/a.md", "---\ntitle: 'Glaze: a guide'\ndate: 2026-05-06\ntags: [clay]\n---\n## Wood ash\nSieve *twice*.")
        .write("site/draft.md", "+++\ndraft = true\n+++\nA confidential draft.")
        .write("site/mac.md", "---\rdraft: true\r---\rA confidential note.")
        .write("site/hugo.md", "\n---\ndraft: Yes\n---\nA confidential plan.")
        .write("site/jekyll.md", "---\npublished: no\n...\nA confidential post.");
    project
        .build(&["site"])
        .says("add \"excel\" to the `types` setting");
    assert_eq!(project.find("lotus").len(), 0);

    project.write(
        "timra.toml",
        "[[source]]\nfolder = 'site'\ntypes = ['excel', 'powerpoint', 'markdown', 'text']",
    );
    project.build(&[]);
    for (query, url, title) in [
        ("lotus", "/prices.xlsx", "prices"),
        ("porcelain", "/tasting.pptx", "Tasting tea"),
        ("slowly", "/notes.txt", "Kiln notes"),
        ("sieve tags:clay", "/a.md#wood-ash", "Glaze: a guide"),
    ] {
        let hit = &project.search(query)["hits"][0];
        assert_eq!(
            (hit["url"].as_str(), hit["title"].as_str()),
            (Some(url), Some(title))
        );
    }
    assert_eq!(project.find("confidential").len(), 0);
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_reason() {
    let project = site_of(&["encrypted.pdf", "scanned.pdf"]);
    for name in ["handbook.pdf", "handbook.docx", "handbook.doc"] {
        let bytes = fixture(name);
        project.write(&format!("site/cut-{name}"), &bytes[..bytes.len() * 2 / 3]);
    }
    project.write("site/a.html", page("Tea", "Fine."));
    let mut bad = Pdf::default();
    bad.page_of("", "", "99 0 R");
    project.write("site/bad-page.pdf", bad.bytes());
    project.write("site/letter.doc", "{\\rtf1 Dear reader}");
    project
        .build(&["site", "--report", "report.json"])
        .says("/encrypted.pdf");
    let report = project.json("report.json");
    let groups = report["skipped"].as_array().unwrap().iter();
    let named: Vec<_> = groups
        .flat_map(|group| group["documents"].as_array().unwrap())
        .collect();
    for (url, reason) in [
        ("/encrypted.pdf", "password"),
        ("/scanned.pdf", "OCR"),
        ("/cut-handbook.pdf", "truncated"),
        ("/cut-handbook.docx", "truncated"),
        ("/cut-handbook.doc", "truncated"),
        ("/bad-page.pdf", "damaged"),
        ("/letter.doc", "RTF"),
    ] {
        let detail = named
            .iter()
            .find(|it| it["url"] == url)
            .map(|it| it["detail"].to_string());
        assert!(
            detail.as_ref().is_some_and(|it| it.contains(reason)),
            "{url}: {detail:?}"
        );
    }
    assert_eq!(project.find("fine"), ["/a.html"]);
}

/// A PDF whose forms multiply into a billion lines.
fn runaway() -> Vec<u8> {
    let mut pdf = Pdf::default();
    let mut form = pdf.form("", &line(700, &"tea ".repeat(5000)));
    for _ in 0..9 {
        let resources = format!("/Resources <</XObject <</X {form}>>>>");
        form = pdf.form(&resources, &"/X Do ".repeat(10));
    }
    pdf.page("", &format!("/XObject <</X {form}>>"), "/X Do")
        .bytes()
}

#[test]
fn a_runaway_costs_one_file() {
    let url = |name: &str| format!("https://example.org/{name}").parse().unwrap();
    let options = timra_reader::Options {
        types: timra_reader::Kind::ALL.to_vec(),
        ..Default::default()
    };
    let workers = Workers {
        program: Some(env!("CARGO_BIN_EXE_timra").into()),
        ..Workers::default()
    };
    let limited = |workers| Reader::new(options.clone()).unwrap().with_workers(workers);

    let reader = limited(Workers {
        memory_bytes: 128 << 20,
        ..workers.clone()
    });
    assert_eq!(
        reader.read(&runaway(), &url("a.pdf"), None),
        Err(Refusal::TooMuchMemory(128))
    );
    let next = reader.read(&fixture("handbook.pdf"), &url("a.pdf"), None);
    assert!((next.unwrap().content.texts()).any(|it| it == "Tea garden handbook"));

    let reader = limited(Workers {
        time: Duration::ZERO,
        ..workers
    });
    assert_eq!(
        reader.read(&runaway(), &url("a.pdf"), None),
        Err(Refusal::TooSlow(0))
    );
}

#[cfg(unix)]
#[test]
fn a_child_that_dies_costs_one_file() {
    let workers = Workers {
        program: Some("false".into()),
        ..Workers::default()
    };
    let url = "https://example.org/a.pdf".parse().unwrap();
    let outcome =
        Reader::default()
            .with_workers(workers)
            .read(&fixture("handbook.pdf"), &url, None);
    assert_eq!(outcome, Err(Refusal::Crashed("exit status: 1".into())));
}
