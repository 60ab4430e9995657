//! Filter and sort values, from the sources to the results.

use serde_json::{Value, json};

use crate::support::{Project, page};

/// The URLs that "tea" finds in the index in `out`, with further arguments.
fn found(project: &Project, arguments: &[&str]) -> Vec<String> {
    let run = project.run(&[&["search", "tea", "--index", "out", "--json"], arguments].concat());
    let result = run.ok().json();
    let hits = result["hits"].as_array().unwrap().iter();
    hits.map(|hit| hit["url"].as_str().unwrap().to_owned())
        .collect()
}

/// An index of Vietnamese records named `/0`, `/1` and so on, each with one value under `place`.
fn records(place: &str, name: &str, values: &[Value]) -> Project {
    let record = |(number, value): (usize, &Value)| {
        let record = json!({"url": format!("/{number}"), "text": "tea", "language": "vi", place: {name: value}});
        format!("{record}\n")
    };
    let project = Project::new();
    project.write(
        "all.jsonl",
        values.iter().enumerate().map(record).collect::<String>(),
    );
    project.write("timra.toml", "[[source]]\nrecords = 'all.jsonl'");
    project.build(&[]);
    project
}

#[test]
fn prices_sort_as_numbers_and_a_json_number_keeps_its_point() {
    let prices = [
        json!("120.000 đ"),
        json!("1.234"),
        json!(1.234),
        json!("95.000đ"),
        json!(20),
    ];
    let project = records("sort", "price", &prices);
    assert_eq!(
        found(&project, &["--sort=price"]),
        ["/2", "/4", "/1", "/3", "/0"]
    );
}

#[test]
fn times_order_the_posts_of_one_day() {
    let dates = [
        "2026-01-31T12:00:00Z",
        "2026-01-31 15:00:00 +0700",
        "2026/1/31 9:30",
        "2026-01-30",
    ];
    let project = records("meta", "date", &dates.map(Value::from));
    assert_eq!(found(&project, &["--sort=-date"]), ["/0", "/2", "/1", "/3"]);
}

#[test]
fn a_page_that_two_sources_share_is_in_both_sites() {
    let project = Project::new();
    let mut config = String::new();
    for name in ["a", "b"] {
        project.write(
            &format!("{name}/shared.html"),
            page("Shared", "tea for all"),
        );
        config +=
            &format!("[[source]]\nname = '{name}'\nfolder = '{name}'\npublic_url = '/{name}/'\n");
    }
    project.write("timra.toml", config).build(&[]);
    for filter in ["site=a", "site=b"] {
        assert_eq!(found(&project, &["--filter", filter]), ["/a/shared.html"]);
    }
}

#[test]
fn a_canonical_page_keeps_the_filters_of_its_copies_as_far_as_they_fit() {
    let project = Project::new();
    let write = |name: &str, marks: &str| {
        let html = page("Pot", &format!("tea, as {name} {marks}"));
        project.write(
            &format!("site/{name}.html"),
            format!("<link rel=canonical href=/pot.html>{html}"),
        );
    };
    let mark = |pair: &str| format!("<meta data-timra-filter='{pair}'>");
    write("pot", &mark("colour:red"));
    write("blue", &(mark("colour:blue") + &mark("offer:sale")));
    write(
        "many",
        &(0..150)
            .map(|it| mark(&format!("z{it}:x")))
            .collect::<String>(),
    );
    project.write("timra.toml", "[[source]]\nfolder = 'site'");
    project.build(&[]).says("only copies of a page have");
    for filter in ["colour=red", "colour=blue", "offer=sale"] {
        assert_eq!(found(&project, &["--filter", filter]), ["/pot.html"]);
    }
}
