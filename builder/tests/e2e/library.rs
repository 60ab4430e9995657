//! The Rust library, through its public names alone.

use timra::{Build, Config, CrawlSummary, Filter, Index, Problem, Record, Request, SourceConfig};

use crate::support::{Project, Server, page};

fn config(project: &Project, sources: Vec<SourceConfig>) -> Config {
    Config {
        home: project.path(""),
        out: Some(project.path("out")),
        sources,
        ..Config::default()
    }
}

fn urls(index: &mut Index, query: &str) -> Vec<String> {
    let hits = index.search(query).unwrap().hits;
    hits.into_iter().map(|hit| hit.url).collect()
}

#[test]
fn a_config_in_code_builds_what_the_command_builds_from_toml() {
    let project = Project::new();
    let toml = "out = 'cli/out'\n[[source]]\nfolder = 'a'\nexclude = '/draft.html'\n\
                [[source]]\nfolder = 'b'\nweight = 2";
    project
        .write("timra.toml", toml)
        .write("a/tea.html", page("Tea", "Boil the kettle."))
        .write("a/draft.html", page("Draft", "Sell the kettle."))
        .write(
            "b/coffee.html",
            page("Coffee", "A kettle with a thin spout."),
        );
    project.run(&["build"]).ok();
    let a = SourceConfig {
        exclude: vec!["/draft.html".parse().unwrap()],
        ..SourceConfig::folder(project.path("a"))
    };
    let b = SourceConfig {
        weight: Some(2.0.try_into().unwrap()),
        ..SourceConfig::folder(project.path("b"))
    };
    let report = Build::new(config(&project, vec![a, b])).run().unwrap();
    let sources: Vec<_> = report
        .sources
        .iter()
        .map(|it| (&*it.name, it.pages))
        .collect();
    assert_eq!(sources, [("a", 1), ("b", 1)]);
    assert!(project.files("out") == project.files("cli/out"));

    let loaded = Config::load(Some(&project.path("timra.toml"))).unwrap();
    assert!(!Build::new(loaded).run().unwrap().changed);
}

#[test]
fn records_join_a_crawl_and_can_be_filtered_and_sorted() {
    let (project, server) = (Project::new(), Server::start());
    server.page("/", page("Home", "Our kettle shop."));
    let site = SourceConfig::url(server.url("/").parse().unwrap());
    let teas = (1..=3).map(|price| Record {
        filters: [("odd".into(), (price % 2 == 1).into())].into(),
        sort: [("price".into(), price.into())].into(),
        ..Record::new(
            format!("/{price}"),
            format!("Tea {price}"),
            "Leaves.\n\nDried.",
        )
    });
    let bad = [Record::new("javascript:alert(1)", "Bad", "Leaves.")];
    let build = Build::new(config(&project, vec![site]));
    let report = build.records(teas).records(&bad).run().unwrap();
    let crawl: CrawlSummary = report.crawl.unwrap();
    assert_eq!((report.pages, crawl.read), (4, 1));
    let skipped = report.skipped[0].documents.first().unwrap();
    assert_eq!(skipped.url, "the given list, line 4");

    let mut index = Index::open(&report.out).unwrap();
    assert_eq!(urls(&mut index, "kettle"), ["/"]);
    let request = Request {
        query: "leaves".into(),
        limit: 10,
        sort: "-price".into(),
        filters: vec![Filter {
            name: "odd".into(),
            values: vec!["true".into()],
            ..Filter::default()
        }],
        ..Request::default()
    };
    let hits = index.search_with(request.clone()).unwrap().hits;
    assert_eq!(Vec::from_iter(hits.iter().map(|it| &it.url)), ["/3", "/1"]);
    let sort = "prize".into();
    assert!(
        index
            .search_with(Request { sort, ..request })
            .unwrap_err()
            .is_usage()
    );
}

#[test]
fn a_failure_says_why_and_leaves_the_index() {
    let project = Project::new();
    let build = |count: usize| {
        let record = |at| Record::new(format!("/{at}"), "Tea", format!("word{at}"));
        Build::new(config(&project, Vec::new())).records((0..count).map(record))
    };
    build(20).run().unwrap();
    let published = project.files("out");

    let error = build(2).run().unwrap_err();
    let cause = &error.report().unwrap().causes[0];
    assert!(matches!(cause, Problem::Loss { count: 18, .. }) && !error.is_usage());
    assert!(build(0).allow_loss(true).run().is_err());
    let stopped = build(21);
    stopped.control().stop();
    assert!(stopped.run().unwrap_err().to_string().contains("stopped"));

    let unchecked = SourceConfig {
        max_depth: Some(1),
        ..SourceConfig::folder(project.path(""))
    };
    let error = Build::new(config(&project, vec![unchecked]))
        .run()
        .unwrap_err();
    assert!(error.is_usage() && error.to_string().contains("`source.0.max_depth`"));
    assert!(project.files("out") == published);

    assert_eq!(build(2).allow_loss(true).run().unwrap().pages, 2);
}
