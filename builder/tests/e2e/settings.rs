//! `--settings`: a whole config as JSON, as the Node and Python packages give it.

use serde_json::{Value, json};

use crate::support::{Project, Run, page};

fn build(project: &Project, settings: &Value, records: &str) -> Run {
    project.write("../elsewhere/settings.json", settings.to_string());
    let arguments = "build --settings ../elsewhere/settings.json --report report.json";
    project.run_with_input(&arguments.split(' ').collect::<Vec<_>>(), records)
}

#[test]
fn paths_start_from_the_working_directory_and_records_come_on_stdin() {
    let project = Project::new();
    project
        .write("timra.toml", "not read")
        .write("public/a.html", page("Tea", "Boil the kettle."))
        .write("public/draft.html", page("Draft", "A second kettle."));
    let settings = json!({
        "source": [{"folder": "public", "exclude": "/draft.html", "name": null}, {"records": "-"}],
        "out": "public/find",
        "recency": 0,
        "crawl": {"concurrency": 2},
        "base_url": null,
    });
    let record = json!({"url": "/b", "title": "Coffee", "text": "Grind the beans."});
    build(&project, &settings, &record.to_string()).ok();
    assert_eq!(project.json("report.json")["pages"], 2);
    assert!(project.path("public/find/timra.js").exists());
    assert_eq!(project.files("../elsewhere").len(), 1);
}

#[test]
fn a_mistake_names_its_key_in_the_report() {
    let project = Project::new();
    for (settings, expected) in [
        (
            json!({"source": [{"foldr": "public"}]}),
            "setting `source.0.foldr`: unknown setting `foldr`; did you mean `folder`?",
        ),
        (json!({"prune": 2}), "setting `prune`"),
        (json!({"synonyms": [null]}), "holds a null"),
        (json!([]), "not a JSON object"),
    ] {
        build(&project, &settings, "").exits(2).says(expected);
        let report = project.json("report.json");
        assert!(report["error"].as_str().unwrap().contains(expected));
    }
}
