//! What every end-to-end test needs: a folder, the binary, and a server.

mod served;
mod server;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
pub use served::{Answer, Served};
pub use server::{Reply, Request, Server};
use tempfile::TempDir;

/// A whole HTML page.
pub fn page(title: &str, body: &str) -> String {
    format!("<!doctype html><html lang=en><title>{title}</title><h1>{title}</h1><p>{body}")
}

/// A fresh working directory, with a home and a cache folder of its own beside it.
pub struct Project {
    root: TempDir,
}

impl Project {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        Self { root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Every file under `folder`, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.path(folder);
        let items = walkdir::WalkDir::new(&folder).into_iter().flatten();
        let read = |path: &Path| {
            (
                path.strip_prefix(&folder).unwrap().into(),
                fs::read(path).unwrap(),
            )
        };
        let files = items.filter(|item| item.path().is_file());
        files.map(|item| read(item.path())).collect()
    }

    /// The binary with these arguments, to spawn or to give more environment.
    pub fn command(&self, arguments: &[&str]) -> Command {
        self.launch(Command::new(env!("CARGO_BIN_EXE_timra")), arguments)
    }

    /// A shell that will run `script`, in which `timra` and `$0` are the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let script = format!("timra() {{ \"$0\" \"$@\"; }}\n{script}");
        let mut shell = Command::new("sh");
        shell.stdin(Stdio::null());
        self.launch(shell, &["-c", &script, env!("CARGO_BIN_EXE_timra")])
    }

    /// Runs the binary under `limits`, each of them options for `ulimit`. A limit on the size of
    /// files fails writes as a full disk does, and needs no privilege.
    #[cfg(unix)]
    pub fn run_limited(&self, limits: &[&str], arguments: &[&str]) -> Run {
        let limits = limits.join(" && ulimit ");
        let script = format!("trap '' XFSZ; ulimit {limits} && exec \"$@\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_timra")]);
        // Each thread's stack counts toward a cap on memory, whatever the size of the machine.
        shell.env("RAYON_NUM_THREADS", "2");
        Run::of(&mut self.launch(shell, arguments))
    }

    /// Runs the binary bound by file permissions, which root otherwise is not.
    #[cfg(target_os = "linux")]
    pub fn run_unprivileged(&self, arguments: &[&str]) -> Run {
        if std::os::unix::fs::MetadataExt::uid(&self.root.path().metadata().unwrap()) != 0 {
            return self.run(arguments);
        }
        let mut command = Command::new("setpriv");
        command.args([
            "--bounding-set=-dac_override,-dac_read_search",
            env!("CARGO_BIN_EXE_timra"),
        ]);
        Run::of(&mut self.launch(command, arguments))
    }

    fn launch(&self, mut command: Command, arguments: &[&str]) -> Command {
        command.args(arguments).current_dir(self.path(""));
        command.env("HOME", self.root.path().join("home"));
        command.env("XDG_CACHE_HOME", self.root.path().join("cache"));
        command
            .env("NO_PROXY", "*")
            .env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = self.command(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs `timra build --out out` with these further arguments, and expects success.
    #[track_caller]
    pub fn build(&self, arguments: &[&str]) -> Run {
        self.run(&[&["build", "--out", "out"], arguments].concat())
            .ok()
    }

    /// The result of searching the index in `out`.
    #[track_caller]
    pub fn search(&self, query: &str) -> Value {
        let arguments = [
            "search", "--index", "out", "--json", "--limit", "100", "--", query,
        ];
        self.run(&arguments).ok().json()
    }

    /// The URLs, without anchors, that the index in `out` finds, best first.
    #[track_caller]
    pub fn find(&self, query: &str) -> Vec<String> {
        let result = self.search(query);
        let hits = result["hits"].as_array().unwrap().iter();
        let urls = hits.map(|hit| hit["url"].as_str().unwrap().split('#').next().unwrap());
        urls.map(String::from).collect()
    }
}

/// How the binary ended.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Expects `text` on stderr.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }

    /// Expects `text` on stdout.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
