//! The guard against loss, for sources on disk. `crawl/loss.rs` has it for crawls.

use crate::support::{Project, page};

const BUILD: [&str; 4] = ["build", "site", "--out", "out"];

fn published_site(pages: usize) -> Project {
    let project = Project::new();
    for number in 0..pages {
        let text = page(&format!("Tea {number}"), "oolong");
        project.write(&format!("site/teas/{number}.html"), text);
    }
    project.write("site/index.html", page("Home", "welcome"));
    project.build(&["site"]);
    project
}

#[test]
fn one_stray_body_mark_does_not_empty_the_index() {
    let project = published_site(30);
    let published = project.files("out");
    project.write("site/new.html", "<main data-timra-body>A stray mark");
    let refusal = project.run(&BUILD).exits(1);
    refusal.says("31 of its 31 pages").says("data-timra-body");
    assert_eq!(project.files("out"), published);
    project.build(&["site", "--allow-loss"]);
    assert_eq!(project.find("oolong").len(), 0);
}

#[test]
fn an_owner_may_delete_up_to_half_of_a_folder_at_once() {
    for (deleted, status) in [(15, 0), (16, 1)] {
        let project = published_site(30);
        for number in 0..deleted {
            std::fs::remove_file(project.path(&format!("site/teas/{number}.html"))).unwrap();
        }
        project.run(&BUILD).exits(status);
    }
}

#[test]
fn pages_that_move_or_that_the_settings_drop_are_not_lost() {
    let project = published_site(30);
    std::fs::rename(project.path("site/teas"), project.path("site/v2")).unwrap();
    project.build(&["site"]);
    project.write("timra.toml", "[[source]]\nfolder = 'site'\nexclude = '/v2'");
    project.build(&[]);
    assert_eq!(project.find("oolong").len(), 0);

    project.write("timra.toml", "");
    project.write("other/index.html", page("Other", "welcome"));
    project.build(&["site", "other"]);
    project.build(&["other"]);
    assert_eq!(project.find("oolong").len(), 0);
}

#[test]
fn an_export_that_was_cut_short_is_refused() {
    let project = Project::new();
    let record = |number| format!("{{\"url\": \"/{number}\", \"text\": \"Tea {number}\"}}\n");
    project.write("all.jsonl", (0..40).map(record).collect::<String>());
    project.build(&["all.jsonl"]);
    project.write("all.jsonl", (0..3).map(record).collect::<String>());
    let run = project.run(&["build", "all.jsonl", "--out", "out"]);
    run.exits(1).says("37 of its 40 pages");
}

#[cfg(target_os = "linux")]
#[test]
fn a_subfolder_that_cannot_be_listed_is_refused_unless_it_is_excluded() {
    let project = Project::new();
    project.write("site/index.html", page("Home", "welcome"));
    project.write("site/staff/a.html", page("Staff", "oolong"));
    let permit = |mode| {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        std::fs::set_permissions(project.path("site/staff"), permissions).unwrap();
    };
    permit(0);
    let refusal = project.run_unprivileged(&BUILD).exits(1);
    refusal.says("cannot list").says("--allow-loss");
    project.write(
        "timra.toml",
        "[[source]]\nfolder = 'site'\nexclude = '/staff/'",
    );
    project.run_unprivileged(&BUILD).ok();
    permit(0o755);
}
