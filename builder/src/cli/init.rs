//! `timra init`

use std::fs::File;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::config_option::ConfigOption;
use super::sources::location_values;
use crate::config::edit::{self, Edit};
use crate::config::tables::Kind;
use crate::terminal;
use crate::usage::Usage;

const TEMPLATE: &str = include_str!("init.toml");

const EXAMPLES: &str = "\
Examples:
  timra init                          Write timra.toml, to fill in
  timra init https://example.com/     Write it with a site to crawl";

/// Write a short, commented timra.toml
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    /// Folders and URLs to list in it
    #[arg(value_name = "SOURCE")]
    sources: Vec<String>,

    #[command(flatten)]
    config: ConfigOption,
}

impl Init {
    pub fn run(self) -> Result<()> {
        let path = self.config.path();
        let name = path.display();
        let mut edits = Vec::new();
        for source in &self.sources {
            edits.push(Edit::Add {
                kind: Kind::Source,
                values: location_values(source, path)?,
            });
        }
        match File::create_new(path).and_then(|mut file| file.write_all(TEMPLATE.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(Usage(format!(
                "{name} exists already; edit it, or add to it with `timra sources add`"
            ))),
            written => written.with_context(|| format!("cannot write {name}"))?,
        }
        edit::apply(path, &edits)?;
        terminal::message(&if edits.is_empty() {
            format!(
                "Wrote {name}. Add a source there or with `timra sources add`, then run `timra build`."
            )
        } else {
            format!("Wrote {name}. Now run `timra build`.")
        });
        Ok(())
    }
}
