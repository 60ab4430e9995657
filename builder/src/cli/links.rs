//! `timra links`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use timra_crawler::{LinkQuery, LinkRecord, Reason, State, Store};

use super::config_option::ConfigOption;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  timra links --reason broken         Broken links, and the pages that have them
  timra links --state error --json    Everything that failed, for a script
  timra links /guide/                 What became of the links with this in their URL";

/// List the links of the last crawl, and what became of each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Links {
    /// Only links with this text in their URL
    text: Option<String>,

    /// Only links in this queue
    #[arg(long, value_parser = PossibleValuesParser::new(State::NAMES).try_map(|it| it.parse::<State>()))]
    state: Option<State>,

    /// Only links that failed or were left out for this reason
    #[arg(long, value_parser = PossibleValuesParser::new(Reason::NAMES).try_map(|it| it.parse::<Reason>()))]
    reason: Option<Reason>,

    /// Only links that answered with this HTTP status
    #[arg(long, value_name = "CODE")]
    status: Option<u16>,

    /// Only links of the source with this name
    #[arg(long, value_name = "NAME")]
    source: Option<String>,

    /// List at most this many
    #[arg(long, value_name = "N")]
    limit: Option<u32>,

    /// Print a JSON array
    #[arg(long)]
    json: bool,

    /// List nothing: erase the traces of deleted pages from the crawl state in FOLDER, and fail if
    /// it holds private pages. Run it before the state goes to a cache that others can read
    #[arg(long, value_name = "FOLDER")]
    scrub: Option<PathBuf>,

    #[command(flatten)]
    config: ConfigOption,
}

impl Links {
    pub fn run(self) -> Result<()> {
        if let Some(folder) = &self.scrub {
            return scrub(folder, &self.config);
        }
        let folder = self.config.load()?.state_dir()?;
        let store = Store::open(&folder)?.with_context(|| {
            format!(
                "there is no crawl in {}; run `timra build URL` first",
                folder.display()
            )
        })?;
        let (mut links, total) = store.links(&LinkQuery {
            state: self.state,
            reason: self.reason,
            status: self.status,
            source: self.source,
            text: self.text,
            limit: self.limit,
            ..LinkQuery::default()
        })?;
        // Errors go last, where they stay on the screen.
        links.sort_by_key(|link| link.state);
        if self.json {
            return terminal::json(&links);
        }
        let shown = links.len();
        if shown > 0 {
            let headings = ["STATE", "STATUS", "URL", "LINKED FROM", "REASON"];
            terminal::table(headings, links.into_iter().map(row));
        }
        let counts = store.counts()?.states;
        let states: Vec<String> = counts
            .iter()
            .map(|(state, count)| format!("{count} {state}"))
            .collect();
        terminal::message(&format!(
            "Showing {shown} of {}. The crawl has {}.",
            terminal::count(total as usize, "link"),
            states.join(", ")
        ));
        Ok(())
    }
}

fn scrub(folder: &Path, config: &ConfigOption) -> Result<()> {
    let Some(store) = Store::open(folder)? else {
        return Ok(());
    };
    let config = config.load()?;
    let private = config.sources.iter().filter(|it| !it.headers.is_empty());
    let private: Vec<&str> = private.map(|source| &*source.name).collect();
    ensure!(
        store.scrub(&private)?,
        "the crawl state in {} may hold private pages; keep it out of caches that others can read",
        folder.display()
    );
    Ok(())
}

fn row(link: LinkRecord) -> [String; 5] {
    let reason = match link.reason {
        Some(reason) if link.detail.is_empty() => reason.to_string(),
        Some(reason) => format!("{reason}: {}", link.detail),
        None => String::new(),
    };
    [
        link.state.to_string(),
        link.status.map_or("-".into(), |status| status.to_string()),
        link.url,
        link.referrer.unwrap_or_else(|| "-".into()),
        reason,
    ]
}
