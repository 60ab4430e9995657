//! The scripts of the GitHub Action, with the environment that a runner gives them.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

use crate::support::{Project, Reply, Run, Server, page};

fn step(project: &Project, script: &str, inputs: &[(&str, &str)]) -> Run {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../packaging/action");
    let mut command = Command::new("bash");
    command
        .arg(scripts.join(script))
        .current_dir(project.path(""))
        .env_clear();
    command.env(
        "PATH",
        format!(
            "{}:/usr/bin:/bin",
            project.path("timra-install/bin").display()
        ),
    );
    command
        .env("HOME", project.path(""))
        .env("RUNNER_TEMP", project.path(""));
    command.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
    command.envs([("GITHUB_WORKFLOW", "w"), ("GITHUB_JOB", "j")]);
    command.envs([("GITHUB_OUTPUT", "outputs"), ("GITHUB_PATH", "paths")]);
    command.envs(["SOURCE", "OUT", "CONFIG", "ARGS", "PRIVATE_REPOSITORY"].map(|name| (name, "")));
    Run::of(command.envs(inputs.iter().copied()))
}

#[test]
fn the_action_installs_a_release_and_builds_with_it() {
    let (project, server) = (Project::new(), Server::start());
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_timra"), project.path("timra")).unwrap();
    let mut tar = Command::new("tar");
    let archive = tar
        .args(["-czf", "-", "timra"])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    let asset = "/some/timra/releases/download/v0.1.0/timra-linux-x64.tar.gz";
    server.reply(asset, Reply::ok("application/gzip", archive.stdout));
    let host = server.url("");
    for path in [
        "/home/runner/work/_actions/some/timra/v0.1.0",
        r"D:\a\_actions\some\timra\v0.1.0",
    ] {
        let _ = std::fs::remove_file(project.path("timra-install/bin/timra"));
        let inside_another_action = [
            ("GITHUB_SERVER_URL", &*host),
            ("GITHUB_ACTION_PATH", path),
            ("GITHUB_ACTION_REPOSITORY", "outer/action"),
            ("GITHUB_ACTION_REF", "v9.9.9"),
        ];
        step(&project, "install.sh", &inside_another_action).ok();
    }
    assert_eq!(server.hits(asset), 2);
    assert!(project.read("paths").ends_with("timra-install/bin\n"));

    server.page("/", page("Home", "kettle"));
    project.write("my $(site)/a.html", page("A", "teapot"));
    let sources = format!("my $(site)\n{host}/\n");
    let inputs = [
        ("SOURCE", &*sources),
        ("OUT", "out"),
        ("ARGS", "--single-file\n--allow-loss"),
    ];
    step(&project, "state.sh", &inputs).ok();
    step(&project, "build.sh", &inputs)
        .ok()
        .prints("Indexed 2 pages");
    let outputs = project.read("outputs");
    assert!(outputs.contains("\n.timra\n") && project.path(".timra").is_dir());
    assert!(
        outputs.ends_with("out=out\npages=2\nsave=true\n"),
        "{outputs}"
    );
    assert!(project.path("out/timra-offline.js").exists());

    step(&project, "build.sh", &[("SOURCE", "absent")]).exits(2);

    let source = "headers = { Authorization = 'TOKEN' }\npublish_private_pages = true";
    project.write(
        "timra.toml",
        format!("[[source]]\nurl = '{host}/'\n{source}"),
    );
    for (is_private, saves) in [("", false), ("false", false), ("true", true)] {
        let inputs = [
            ("OUT", "private"),
            ("TOKEN", "secret"),
            ("PRIVATE_REPOSITORY", is_private),
        ];
        step(&project, "build.sh", &inputs).ok();
        assert!(
            project
                .read("outputs")
                .ends_with(&format!("save={saves}\n"))
        );
    }
}

/// A project with Timra on the steps' `PATH`, a public site, and one that takes a header.
fn two_sites(settings: &str) -> (Project, Server, Server) {
    let (project, public, private) = (Project::new(), Server::start(), Server::start());
    std::fs::create_dir_all(project.path("timra-install/bin")).unwrap();
    let installed = project.path("timra-install/bin/timra");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_timra"), installed).unwrap();
    public.page("/", page("Home", "kettle"));
    let links = (0..200).map(|n| format!("<a href='/merger-plan-{n}'>Plan</a>"));
    private.page("/", page("Staff", &links.collect::<String>()));
    for n in 0..200 {
        private.page(
            &format!("/merger-plan-{n}"),
            page("Plan", &format!("Step {n}")),
        );
    }
    let config = format!(
        "{settings}\n[[source]]\nurl = '{}'\n\n[[source]]\nurl = '{}'\n\
         headers = {{ Authorization = 'TOKEN' }}\npublish_private_pages = true\n",
        public.url("/"),
        private.url("/")
    );
    project.write("timra.toml", config);
    (project, public, private)
}

/// Runs the build step, and gives its `save` output.
fn saves(project: &Project, inputs: &[(&str, &str)], status: i32) -> bool {
    let inputs = [&[("OUT", "out"), ("TOKEN", "secret")], inputs].concat();
    project.write("outputs", "");
    step(project, "build.sh", &inputs).exits(status);
    project.read("outputs").contains("save=true\n")
}

fn state_names(project: &Project, text: &str) -> bool {
    let mut files = project.files(".timra").into_values();
    files.any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

#[test]
fn a_public_step_does_not_save_what_a_private_one_fetched() {
    for settings in ["", "[crawl]\nmode = 'batch'"] {
        let (project, public, _private) = two_sites(settings);
        let url = public.url("/");
        let only_public = [("SOURCE", &*url), ("OUT", "public")];
        assert!(saves(&project, &only_public, 0));
        assert!(!saves(&project, &[], 0));
        assert!(!saves(&project, &only_public, 0));
        assert!(state_names(&project, "merger-plan"));

        project.write("site/a.html", page("A", "teapot"));
        assert!(!saves(
            &project,
            &[("SOURCE", "site"), ("OUT", "folder")],
            0
        ));
        public.reply("/", Reply::status(404));
        assert!(!saves(&project, &only_public, 1));
        let in_private_repository = [only_public[0], ("PRIVATE_REPOSITORY", "true")];
        assert!(saves(&project, &in_private_repository, 1));
    }
}

#[test]
fn a_store_is_saved_again_once_no_trace_of_private_pages_is_left() {
    let (project, public, _private) = two_sites("");
    assert!(!saves(&project, &[], 0));
    project.write(
        "timra.toml",
        format!("[[source]]\nurl = '{}'", public.url("/")),
    );
    project.build(&["--allow-loss"]);
    assert!(state_names(&project, "merger-plan"));
    assert!(saves(&project, &[], 0));
    assert!(!state_names(&project, "merger-plan"));
}

#[test]
fn every_store_in_the_cached_folders_is_asked() {
    let (project, public, _private) = two_sites("");
    assert!(!saves(&project, &[], 0));
    let elsewhere = project.path(".cache/timra/state/another-project");
    std::fs::create_dir_all(&elsewhere).unwrap();
    std::fs::rename(project.path(".timra"), elsewhere).unwrap();
    project.write("timra.toml", "");
    let url = public.url("/");
    assert!(!saves(&project, &[("SOURCE", &url), ("OUT", "public")], 0));
}

#[test]
fn a_start_url_with_a_credential_is_not_saved() {
    let (project, public, _private) = two_sites("");
    public.page("/?token=open-sesame", page("Home", "kettle"));
    let url = public.url("/?token=open-sesame");
    assert!(!saves(&project, &[("SOURCE", &url)], 0));
}
