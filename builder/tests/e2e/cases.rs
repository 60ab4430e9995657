//! Small sites that other engines, or their users, got wrong.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::Project;

#[derive(Deserialize)]
struct Case {
    id: String,
    files: BTreeMap<String, String>,
    query: String,
    /// These lead the results, in any order.
    first: Vec<String>,
    never: Vec<String>,
}

#[test]
fn every_case_finds_its_pages_first_and_the_wrong_ones_never() {
    let cases = include_str!("../fixtures/cases.jsonl").lines();
    for mut case in cases.map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        let project = Project::new();
        for (name, content) in &case.files {
            project.write(&format!("site/{name}"), content);
        }
        project.build(&["site"]);
        let mut found = project.find(&case.query);
        assert!(
            !found.iter().any(|url| case.never.contains(url)),
            "{}: {found:?}",
            case.id
        );
        found.truncate(case.first.len());
        found.sort();
        case.first.sort();
        assert_eq!(found, case.first, "{}", case.id);
    }
}
