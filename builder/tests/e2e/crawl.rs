//! Crawls of loopback servers. This file is their harness.

mod control;
mod faults;
mod first_crawl;
mod frontier;
mod http;
// Elsewhere, the system alone says which certificates are trusted.
#[cfg(target_os = "linux")]
mod https;
mod incremental;
mod links;
mod loss;
mod manners;
mod proxy;
mod resume;
mod robots;
mod scope;
mod secrets;
mod sitemaps;
mod store;
mod traps;

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Project, Reply, Run, Server};

const BUILD: [&str; 5] = ["build", "--out", "out", "--report", "report.json"];

/// A whole page with `head` in its head, a text that no other `name` gives, and these links.
fn html_with(head: &str, name: &str, links: &[&str]) -> String {
    let links: String = links
        .iter()
        .map(|to| format!("<a href=\"{to}\">more</a> "))
        .collect();
    let word = word(name);
    format!(
        "<!doctype html><html lang=en><head><title>{word}</title>{head}</head>\
         <body><p>All about {word}.</p><nav>{links}</nav></body></html>"
    )
}

fn html(name: &str, links: &[&str]) -> String {
    html_with("", name, links)
}

/// A word that finds the page called `name`, and that no typo or prefix confuses with another.
fn word(name: &str) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(name.as_bytes());
    let letter = |place: u32| b"bcfghjklmnpqtvxz"[(hash >> (4 * place)) as usize & 15] as char;
    (0..12).map(letter).collect()
}

fn text(body: &str) -> Reply {
    Reply::ok("text/plain", body)
}

fn strs(strings: &[String]) -> Vec<&str> {
    strings.iter().map(String::as_str).collect()
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "waited in vain"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A project that crawls one server.
struct Crawl {
    project: Project,
    server: Server,
}

impl Crawl {
    /// Starts from `/`, and does not retry.
    fn new() -> Self {
        let crawl = Self {
            project: Project::new(),
            server: Server::start(),
        };
        crawl.configure("", "");
        crawl
    }

    fn configure(&self, crawl: &str, source: &str) -> &Self {
        self.start_at(&self.server.url("/"), crawl, source)
    }

    fn start_at(&self, url: &str, crawl: &str, source: &str) -> &Self {
        let retries = if crawl.contains("retries") {
            ""
        } else {
            "retries = 0"
        };
        let config = format!("[crawl]\n{retries}\n{crawl}\n[[source]]\nurl = \"{url}\"\n{source}");
        self.project.write("timra.toml", config);
        self
    }

    /// Serves a page with these links.
    fn page(&self, path: &str, links: &[&str]) -> &Self {
        self.server.page(path, html(path, links));
        self
    }

    /// Serves `/`, with links to pages that have none.
    fn home(&self, paths: &[&str]) -> &Self {
        for path in paths {
            self.page(path, &[]);
        }
        self.page("/", paths)
    }

    /// Serves `/` and `count` more pages, and gives their paths.
    fn numbered(&self, count: usize) -> Vec<String> {
        let paths: Vec<String> = (0..count).map(|number| format!("/p{number:03}")).collect();
        self.home(&strs(&paths));
        paths
    }

    fn reply(&self, path: &str, reply: Reply) -> &Self {
        self.server.reply(path, reply);
        self
    }

    fn run(&self, flags: &[&str]) -> Run {
        self.project.run(&[&BUILD, flags].concat())
    }

    fn spawn(&self) -> Child {
        let mut command = self.project.command(&BUILD);
        command.stderr(Stdio::null()).spawn().unwrap()
    }

    /// Builds, and gives the paths of the pages in the index.
    #[track_caller]
    fn build(&self) -> Vec<String> {
        self.run(&[]).ok();
        self.indexed()
    }

    #[track_caller]
    fn indexed(&self) -> Vec<String> {
        let links = self.links(&[]);
        let pages = links.iter().filter(|link| link["indexed"] == true);
        let mut paths: Vec<String> = pages.map(|link| self.path(link)).collect();
        paths.sort();
        assert_eq!(self.project.json("report.json")["pages"], paths.len());
        paths
    }

    /// Whether a search of the published index finds the page called `name`.
    #[track_caller]
    fn finds(&self, name: &str) -> bool {
        !self.project.find(&word(name)).is_empty()
    }

    #[track_caller]
    fn links(&self, filters: &[&str]) -> Vec<Value> {
        let run = self.project.run(&[&["links", "--json"], filters].concat());
        serde_json::from_value(run.ok().json()).unwrap()
    }

    #[track_caller]
    fn link(&self, path: &str) -> Value {
        let mut links = self.links(&[]).into_iter();
        let link = links.find(|link| self.path(link) == path);
        link.unwrap_or_else(|| panic!("no link to {path}"))
    }

    /// A link's URL, without the origin if that is the server's.
    fn path(&self, link: &Value) -> String {
        link["url"]
            .as_str()
            .unwrap()
            .replace(&self.server.url(""), "")
    }

    /// The paths asked for since the last call, in order, but for robots.txt and the usual sitemap.
    fn requests(&self) -> Vec<String> {
        let paths = self.server.take_requests().into_iter().map(|it| it.path);
        paths
            .filter(|path| path != "/robots.txt" && path != "/sitemap.xml")
            .collect()
    }

    /// The server's URL under another name for loopback.
    fn alias(&self, host: &str, path: &str) -> String {
        format!("http://{host}:{}{path}", self.server.port())
    }
}
