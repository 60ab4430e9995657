//! The sample site's dates, which its pages show and never declare as a filter.

use serde_json::Value;

use crate::support::Project;

fn dates(result: &Value) -> Vec<&str> {
    let hits = result["hits"].as_array().unwrap().iter();
    let mut dates: Vec<&str> = hits
        .filter_map(|hit| hit["meta"]["date"].as_str())
        .collect();
    dates.sort();
    dates
}

#[test]
fn the_dates_that_hits_show_can_be_filtered() {
    let project = Project::new();
    project.build(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../www/sample")]);
    let search = |option: &str| {
        let arguments = ["search", "", "--index=out", "--json", "--limit=100", option];
        project.run(&arguments).ok().json()
    };
    let all = search("--sort=date");
    let (earlier, wanted): (Vec<&str>, Vec<&str>) =
        dates(&all).iter().partition(|date| **date < "2026");
    assert!(!earlier.is_empty() && !wanted.is_empty());
    for result in [
        project.search("date:2026"),
        project.search("Date:>=2026-01-01"),
        search("--filter=date=2026-01-01.."),
    ] {
        assert_eq!(dates(&result), wanted);
        assert_eq!(result["total"], wanted.len());
        assert_eq!(result["correction"], Value::Null);
    }
}
