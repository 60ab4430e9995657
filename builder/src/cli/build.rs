//! `timra build`

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use timra_reader::Kind;

use super::config_option::ConfigOption;
use crate::config::values::{ByteSize, Link};
use crate::config::{Config, LinkStyle, SourceConfig};
use crate::job::Job;
use crate::pipeline;
use crate::progress::Progress;
use crate::report::Report;
use crate::terminal;
use crate::usage::Usage;

const EXAMPLES: &str = "\
Examples:
  timra build public                         Index a built site into public/timra
  timra build https://example.com/docs/      Crawl under that path into ./timra
  timra build docs --types markdown          Index Markdown files
  timra build pages.jsonl --out site/timra   Index records from a CMS
  timra build --report report.json           Build what timra.toml lists, in CI";

/// Index sites and folders, and write the search as static files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    #[command(flatten)]
    inputs: Inputs,

    /// Also write timra-offline.js, one script that holds the whole search
    #[arg(long)]
    single_file: bool,

    /// Rebuild crawled sources from what the last crawl stored, with no request
    #[arg(long)]
    offline: bool,

    /// Publish even if visitors would lose many pages
    #[arg(long)]
    allow_loss: bool,

    /// The memory to stay under; past it, work moves to temporary files [default: 1GB]
    #[arg(long, value_name = "SIZE", value_parser = memory_budget)]
    memory: Option<ByteSize>,

    /// Write what was indexed and skipped as JSON, whether or not the build succeeds
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Print only errors
    #[arg(long, short)]
    quiet: bool,
}

// What to read and where to put it, for `build` and `serve`.
#[derive(Args)]
pub struct Inputs {
    /// Folders, URLs, .jsonl or .warc files, or - for records on stdin [default: those in timra.toml]
    #[arg(value_name = "SOURCE", value_hint = clap::ValueHint::AnyPath)]
    pub sources: Vec<String>,

    /// The output folder [default: FOLDER/timra for one folder, else ./timra]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    pub config: ConfigOption,

    /// For programs: the whole config as JSON, with paths from the working directory
    #[arg(long, value_name = "FILE", conflicts_with = "config")]
    settings: Option<PathBuf>,

    /// The types of document to read [default: html,pdf,word]
    #[arg(long, value_name = "TYPE,...", value_delimiter = ',', value_parser = kind())]
    types: Vec<Kind>,

    /// Where the site's root is, if not in the parent of the output folder
    #[arg(long, value_name = "URL")]
    base_url: Option<Link>,

    /// How results spell a folder's pages [default: with .html, and without index.html]
    #[arg(long, value_name = "STYLE")]
    links: Option<LinkStyle>,
}

impl Inputs {
    /// The config file, overridden by the arguments.
    pub fn load(&self) -> Result<Config> {
        let mut config = match &self.settings {
            Some(path) => Config::load_json(path)?,
            None => self.config.load()?,
        };
        if !self.sources.is_empty() {
            let named = self
                .sources
                .iter()
                .map(|it| SourceConfig::from_argument(it));
            config.replace_sources(named.collect::<Result<_, _>>().map_err(Usage)?);
        }
        config.out = self.out.clone().or(config.out);
        config.base_url = self.base_url.clone().or(config.base_url);
        config.links = self.links.or(config.links);
        if !self.types.is_empty() {
            for source in &mut config.sources {
                source.types = self.types.clone();
            }
        }
        Ok(config)
    }

    /// The file that [`Self::load`] reads, whether or not it exists.
    pub fn config_file(&self) -> &Path {
        self.settings.as_deref().unwrap_or(self.config.path())
    }

    /// The command that previews a build of these inputs.
    fn serve_command(&self) -> String {
        let mut words = vec!["timra serve".to_owned()];
        words.extend(self.sources.iter().map(Path::new).map(shell_word));
        let options = [
            ("--out", &self.out),
            ("--config", &self.config.config),
            ("--settings", &self.settings),
        ];
        for (option, path) in options {
            words.extend(path.iter().map(|it| format!("{option} {}", shell_word(it))));
        }
        words.join(" ")
    }
}

impl Build {
    pub fn run(self) -> Result<()> {
        let loaded = self.inputs.load();
        let mut config = loaded.inspect_err(|error| self.write_reports(&Report::failure(error)))?;
        config.single_file |= self.single_file;
        config.memory = self.memory.or(config.memory);
        let job = Job {
            config,
            offline: self.offline,
            allow_loss: self.allow_loss,
            progress: if self.quiet {
                Progress::default()
            } else {
                Progress::on_terminal()
            },
            ..Job::default()
        };
        let (report, outcome) = pipeline::build(&job);
        if !self.quiet {
            report.print();
        }
        self.write_reports(&report);
        if outcome.is_ok() && !self.quiet {
            print_next_steps(&self.inputs, &job.config);
        }
        outcome
    }

    /// The exit status tells whether the index was published, so a failure here cannot change it.
    fn write_reports(&self, report: &Report) {
        if let Err(error) = self.try_write_reports(report) {
            terminal::warning(&format!("cannot write the report: {error}"));
        }
    }

    fn try_write_reports(&self, report: &Report) -> Result<()> {
        if let Some(path) = &self.report {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            fs::write(path, serde_json::to_string_pretty(report)? + "\n")?;
        }
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|it| !it.is_empty()) {
            let mut summary = OpenOptions::new().create(true).append(true).open(path)?;
            summary.write_all(report.to_markdown().as_bytes())?;
        }
        Ok(())
    }
}

fn print_next_steps(inputs: &Inputs, config: &Config) {
    terminal::message(&format!("\nPreview it:\n  {}", inputs.serve_command()));
    let [mut script, element] = config.search_tags();
    if config.single_file {
        // A page on a disk can run no module, and has no root to count from.
        let folder = config.out_url()[config.base_path().len() + 1..].replace('&', "&amp;");
        script = format!("<script defer src=\"{folder}timra-offline.js\"></script>");
        terminal::message(
            "Keep that folder with your site, and add this to your pages, with a ../ for each \
             folder that a page is in:",
        );
    } else {
        terminal::message("Publish that folder with your site, and add this to your pages:");
    }
    terminal::message(&format!("  {script}\n  {element}"));
}

/// Quotes `path` where a shell would split or expand it.
fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || c == MAIN_SEPARATOR;
    if text.chars().all(is_plain) {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn kind() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.map(Kind::name)).map(|name| {
        Kind::ALL
            .into_iter()
            .find(|it| it.name() == name)
            .unwrap_or_default()
    })
}

fn memory_budget(text: &str) -> Result<ByteSize, String> {
    text.parse::<ByteSize>()
        .map_err(|it| it.0)?
        .as_memory_budget()
}
