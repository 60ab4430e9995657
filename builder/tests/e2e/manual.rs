//! The README and the manual: their commands work, and their links lead somewhere.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::documents::fixture;
use crate::support::{Project, Reply, Run, Server, page};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// One Markdown page, cut at its code fences.
struct ManualPage {
    prose: String,
    /// The language and text of each code block.
    blocks: Vec<(String, String)>,
}

impl ManualPage {
    fn parse(markdown: &str) -> Self {
        let (mut prose, mut blocks) = (String::new(), Vec::new());
        for (number, piece) in markdown.split("```").enumerate() {
            if number % 2 == 0 {
                prose += piece;
            } else {
                let (language, text) = piece.split_once('\n').unwrap();
                let text = text.replace("\\\n", " ");
                let text = text.replace("cargo run --release -- ", "timra ");
                blocks.push((language.to_owned(), text));
            }
        }
        Self { prose, blocks }
    }

    fn read(path: &Path) -> Self {
        Self::parse(&fs::read_to_string(path).unwrap())
    }

    /// The commands in blocks of these languages, with `timra` in place of any path to it.
    fn commands(&self, languages: &[&str]) -> Vec<&str> {
        let blocks = self.blocks.iter();
        blocks
            .filter(|(language, _)| languages.contains(&language.as_str()))
            .flat_map(|(_, text)| text.lines())
            .filter_map(|line| line.split(" #").next())
            .flat_map(|line| line.split(" && "))
            .flat_map(|pipeline| pipeline.split(" | "))
            .map(|command| command.trim().trim_start_matches("- "))
            .map(|command| match command.split_once(' ') {
                Some((path, _)) if path.ends_with("/timra") => {
                    &command[path.len() - "timra".len()..]
                }
                _ => command,
            })
            .collect()
    }

    fn code_spans(&self) -> impl Iterator<Item = &str> {
        self.prose.split('`').skip(1).step_by(2)
    }

    fn links(&self) -> impl Iterator<Item = &str> {
        let outside_code = self.prose.split('`').step_by(2);
        let starts = outside_code.flat_map(|text| text.split("](").skip(1));
        starts.map(|rest| rest.split_once(')').unwrap().0)
    }

    /// The anchors of its headings, as GitHub names them.
    fn anchors(&self) -> impl Iterator<Item = String> {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings.map(|line| {
            let mut name = line.trim_start_matches('#').trim().to_lowercase();
            name.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
            name.replace(' ', "-")
        })
    }
}

/// The folders whose pages' commands need only the [`Stage`].
const REFERENCE: &[&str] = &["", "docs", "docs/internals"];

fn manual_paths(folders: &[&str]) -> Vec<PathBuf> {
    let folders = folders.iter().map(|it| Path::new(ROOT).join(it));
    let items = folders.flat_map(|it| fs::read_dir(it).unwrap());
    let paths = items.map(|item| item.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .collect()
}

/// A folder and a site that hold what the manual's examples take for granted.
struct Stage {
    project: Project,
    server: Server,
}

impl Stage {
    fn new() -> Self {
        let (project, server) = (Project::new(), Server::start());
        for (path, bytes) in project.files(&format!("{ROOT}/www/sample")) {
            for site in ["www/sample", "public", "site", "dist"] {
                project.write(&format!("{site}/{}", path.display()), &bytes);
            }
        }
        for (path, bytes) in project.files(&format!("{ROOT}/docs")) {
            project.write(&format!("docs/{}", path.display()), bytes);
        }
        project
            .write("public/guide/index.html", page("Guide", "Boil the kettle."))
            .write("site.warc.gz", fixture("wget.warc.gz"));
        for folder in ["../tmp", "../home/.local/share/bash-completion/completions"] {
            fs::create_dir_all(project.path(folder)).unwrap();
        }
        let pdf = Reply::ok("application/pdf", fixture("handbook.pdf"));
        server
            .page("/", page("Home", "<a href=docs/>Docs</a>"))
            .page("/docs/", page("Docs", "<a href=gone.html>Gone</a>"))
            .reply("/fees.pdf", pdf);
        Self { project, server }
    }

    /// Runs a command on this stage's folder and site. One that needs more is only parsed.
    fn run(&self, command: &str) -> Result<(), String> {
        let needs_more = command.contains('$')
            || command.replace("https://example.com/", "").contains("://")
            || command.split(' ').any(|it| it == "-" || is_placeholder(it));
        if needs_more {
            return self.parse(command);
        }
        let command = command
            .replace("https://example.com/", &self.server.url("/"))
            .replace(" /tmp/", " ../tmp/");
        let words: Vec<&str> = command.split_whitespace().collect();
        if !matches!(words[1], "serve" | "admin") {
            return self.shell(&command, "");
        }
        self.parse(&command)?;
        let mut arguments = words[1..].to_vec();
        if let Some(at) = arguments.iter().position(|word| *word == "--port") {
            arguments.drain(at..at + 2);
        }
        let served = self.project.serve(&arguments);
        match served.host.starts_with("127.0.0.1:") && served.get(&served.path).status == 200 {
            true => Ok(()),
            false => Err(format!("`{command}` serves no page")),
        }
    }

    /// The parser checks each argument as it comes to it, and so before a final `--help`.
    fn parse(&self, command: &str) -> Result<(), String> {
        self.shell(&command.replace(" SHELL", " bash"), "--help")
    }

    fn shell(&self, command: &str, last_argument: &str) -> Result<(), String> {
        let script = format!("timra() {{ \"$0\" \"$@\" {last_argument}; }}\n{command}");
        let run = Run::of(&mut self.project.shell(&script));
        match run.status {
            Some(0) => Ok(()),
            _ => Err(format!("`{command}` fails:\n{}", run.stderr)),
        }
    }
}

/// A word such as `FOLDER`, which the reader is to replace.
fn is_placeholder(word: &str) -> bool {
    let start = word.split('/').next().unwrap();
    start.len() > 2 && start.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Runs a page's shell commands in order, and parses those that it mentions elsewhere.
fn wrong_commands(page: &ManualPage) -> Vec<String> {
    let stage = Stage::new();
    let is_ours = |command: &&str| command.starts_with("timra ");
    // An `echo` writes a file for the commands after it.
    let shell = page.commands(&["sh", "bash", "shell"]).into_iter();
    let run = shell.filter(|it| is_ours(it) || it.starts_with("echo "));
    let recipes = page.commands(&["yaml"]).into_iter();
    let mentioned = recipes.chain(page.code_spans()).filter(is_ours);
    run.map(|command| stage.run(command))
        .chain(mentioned.map(|command| stage.parse(&command.replace('\n', " "))))
        .filter_map(Result::err)
        .collect()
}

fn dead_links(path: &Path, page: &ManualPage) -> Vec<String> {
    let is_dead = |link: &&str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = match file {
            "" => path.to_owned(),
            file => path.with_file_name(file),
        };
        let has_anchor = || ManualPage::read(&target).anchors().any(|it| it == anchor);
        !target.exists() || !(anchor.is_empty() || has_anchor())
    };
    let relative = page.links().filter(|link| !link.contains("://"));
    relative.filter(is_dead).map(String::from).collect()
}

fn assert_none_on_any_page(folders: &[&str], find: impl Fn(&Path, &ManualPage) -> Vec<String>) {
    let mut faults = String::new();
    for path in manual_paths(folders) {
        for fault in find(&path, &ManualPage::read(&path)) {
            faults += &format!("{}: {fault}\n", path.file_name().unwrap().display());
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_command_works() {
    assert_none_on_any_page(REFERENCE, |_, page| wrong_commands(page));
}

#[test]
fn every_relative_link_resolves() {
    let others = ["docs/generators", "bench", "engine/data"];
    assert_none_on_any_page(&[REFERENCE, &others].concat(), dead_links);
}

#[test]
fn a_wrong_command_is_noticed() {
    let block = |command| format!("```sh\n{command}\n```");
    for markdown in [
        block("timra build public --single"),
        block("hugo && ./timra build pubilc # no such folder"),
        block("timra build https://example.com/nowhere/"),
        block("timra build FOLDER --memory lots"),
        block("timra serve nowhere"),
        "Run `timra links --reason borken`.".to_owned(),
        "```yaml\n- /tmp/timra biuld public\n```".to_owned(),
    ] {
        let wrong = wrong_commands(&ManualPage::parse(&markdown));
        assert_eq!(wrong.len(), 1, "{markdown}");
    }
}

#[test]
fn a_dead_link_is_noticed() {
    let page = ManualPage::parse("[`a`](a.md), [b](content.md#b), [c](content.md#records)");
    let dead = dead_links(&Path::new(ROOT).join("docs/page.md"), &page);
    assert_eq!(dead, ["a.md", "content.md#b"]);
}
