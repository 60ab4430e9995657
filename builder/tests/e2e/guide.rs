//! docs/guide.md, followed from top to bottom: each command prints what the guide shows.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Project, Reply, Run, Server};

const GUIDE: &str = include_str!("../../../docs/guide.md");
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../www/sample");
/// The site that the guide crawls, which a local server stands in for.
const SITE: &str = "https://example.com/";

/// A checkout's sample site, on disk and under `/docs/` on a server.
struct Reader {
    project: Project,
    server: Server,
}

impl Reader {
    fn new() -> Self {
        let (project, server) = (Project::new(), Server::start());
        for (path, bytes) in project.files(SAMPLE) {
            let path = path.to_str().unwrap();
            project.write(&format!("www/sample/{path}"), &bytes);
            let url = format!("/docs/{path}");
            match path.rsplit_once('.').unwrap().1 {
                "html" => server.page(&url, bytes),
                "pdf" => server.reply(&url, Reply::ok("application/pdf", bytes)),
                _ => continue,
            };
        }
        let home = project.read("www/sample/index.html");
        server.page("/docs/", home + "<a href=old.html>Old</a>");
        Self { project, server }
    }

    /// What a terminal shows for `command`.
    fn output_of(&self, command: &str) -> String {
        let local = self.server.url("/");
        let output = match command.strip_prefix("timra serve ") {
            Some(arguments) => self.until_link(arguments),
            None => {
                let script = format!("exec 2>&1\n{}", command.replace(SITE, &local));
                let run = Run::of(&mut self.project.shell(&script));
                assert_eq!(run.status, Some(0), "`{command}` fails:\n{}", run.stdout);
                run.stdout
            }
        };
        output.replace(&local, SITE)
    }

    /// What a preview server prints up to its link, as if it had the default port.
    fn until_link(&self, arguments: &str) -> String {
        let script = format!("exec \"$0\" serve {arguments} --port 0 2>&1");
        let mut shell = self.project.shell(&script);
        let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = String::new();
        for line in BufReader::new(child.stdout.take().unwrap()).lines() {
            let line = line.unwrap();
            if let Some(rest) = line.strip_prefix("http://127.0.0.1:") {
                output += "http://127.0.0.1:8460";
                output += rest.trim_start_matches(|it: char| it.is_ascii_digit());
                break;
            }
            output += &format!("{line}\n");
        }
        child.kill().unwrap();
        child.wait().unwrap();
        output
    }
}

/// The words of each line, less a build's time and size, which vary.
fn stable_lines(text: &str) -> Vec<String> {
    let stable = |line: &str| {
        let line = match (line.split_once(" in "), line.split_once(" files, ")) {
            (Some((start, _)), Some((_, end))) if line.starts_with("Indexed ") => {
                format!("{start} {end}")
            }
            _ => line.to_owned(),
        };
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    text.lines().map(stable).collect()
}

/// In `shown`, a line of `...` stands for any lines.
fn matches(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Writes each `timra.toml` and runs each `$` line. Returns the output that is not as shown.
fn wrong_outputs(markdown: &str) -> Vec<String> {
    let reader = Reader::new();
    let mut wrong = Vec::new();
    for block in markdown.split("```").skip(1).step_by(2) {
        if let Some(config) = block.strip_prefix("toml\n# timra.toml\n") {
            let config = config.replace(SITE, &reader.server.url("/"));
            reader.project.write("timra.toml", config);
            continue;
        }
        let session = block.strip_prefix("console").expect("an unchecked block");
        for step in session.trim_end().split("\n$ ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let printed = reader.output_of(command);
            if !matches(&stable_lines(shown), &stable_lines(&printed)) {
                wrong.push(format!("$ {command}\n{printed}"));
            }
        }
    }
    wrong
}

#[test]
fn every_command_prints_what_is_shown() {
    let wrong = wrong_outputs(GUIDE);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_wrong_output_is_noticed() {
    let session = |pages| {
        let summary = format!("Indexed {pages} pages in 9 s: 1 kB in 2 files, written to out");
        format!("```console\n$ timra build www/sample --out out\n...\n{summary}\n...\n```")
    };
    assert!(wrong_outputs(&session(13)).is_empty());
    assert_eq!(wrong_outputs(&session(12)).len(), 1);
}
