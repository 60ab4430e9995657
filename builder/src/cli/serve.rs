//! `timra serve`

use std::fs;
use std::net::TcpListener;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::build::Inputs;
use crate::config::{Config, SourceConfig};
use crate::job::Job;
use crate::pipeline;
use crate::progress::Progress;
use crate::publish::holds_index;
use crate::server::{self, live::Live, preview::Preview};
use crate::terminal;
use crate::usage::Usage;
use crate::watch::Watcher;

const USUAL_PORT: u16 = 8460;

const EXAMPLES: &str = "\
Examples:
  timra serve                                 Preview what `timra build` wrote
  timra serve public                          Preview a site and its public/timra
  timra serve docs --types markdown --build   Index Markdown files, then preview them
  timra serve public --watch                  Index again whenever public changes";

/// Preview the site and its search on this machine
///
/// Builds first if there is no index yet. Markdown files are shown as pages.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    #[command(flatten)]
    inputs: Inputs,

    /// Build first, even if there is an index
    #[arg(long)]
    build: bool,

    /// Build first, and again whenever a source's files or the config change
    #[arg(long)]
    watch: bool,

    /// Publish even if visitors would lose many pages
    #[arg(long)]
    allow_loss: bool,

    /// The port on 127.0.0.1; 0 takes any free one [default: 8460, if it is free]
    #[arg(long, short, value_name = "N")]
    port: Option<u16>,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        if self.watch {
            return self.watch();
        }
        let mut config = self.inputs.load()?;
        if !self.build && config.out.is_none() && !holds_index(&config.out_dir()) {
            find_index(&mut config)?;
        }
        let listener = server::listen(self.port, USUAL_PORT)?;
        if self.build || !holds_index(&config.out_dir()) {
            let job = Job {
                config: config.clone(),
                allow_loss: self.allow_loss,
                progress: Progress::on_terminal(),
                ..Job::default()
            };
            let (report, outcome) = pipeline::build(&job);
            report.print();
            outcome?;
        }
        let preview = Preview::new(&config, self.inputs.config_file());
        announce(&listener, &preview)?;
        server::run(listener, preview.into_router())
    }

    fn watch(self) -> Result<()> {
        let listener = server::listen(self.port, USUAL_PORT)?;
        let file = self.inputs.config_file().to_owned();
        let load = move || self.inputs.load();
        let mut watcher = Watcher::start(file.clone(), load, self.allow_loss)?;
        let preview = Preview::new(watcher.config(), &file);
        announce(&listener, &preview)?;
        let live = Live::new(preview);
        let router = live.clone().into_router();
        std::thread::spawn(move || {
            loop {
                watcher.wait_for_change();
                watcher.rebuild();
                live.show(Preview::new(watcher.config(), &file));
            }
        });
        server::run(listener, router)
    }
}

fn announce(listener: &TcpListener, preview: &Preview) -> Result<()> {
    terminal::message("Serving until Ctrl-C. The search page is:");
    let address = listener.local_addr()?;
    terminal::result(&format!("http://{address}{}", preview.search_url));
    Ok(())
}

/// Handles `timra serve OUTPUT`, and a bare `timra serve` after `timra build FOLDER`.
fn find_index(config: &mut Config) -> Result<()> {
    if let Some(out) = config.only_folder().filter(|folder| holds_index(folder)) {
        config.out = Some(out.to_owned());
        config.replace_sources(Vec::new());
    } else if config.sources.is_empty() {
        let folders = fs::read_dir(".")?.flatten().map(|it| it.file_name().into());
        let sites: Vec<PathBuf> = folders
            .filter(|folder: &PathBuf| holds_index(&folder.join("timra")))
            .collect();
        let Ok([site]) = <[PathBuf; 1]>::try_from(sites) else {
            let message =
                "name the site's folder (`timra serve public`), or the index's with `--out`";
            return Err(Usage(message.into()).into());
        };
        config.replace_sources(vec![SourceConfig::folder(site)]);
    }
    Ok(())
}
