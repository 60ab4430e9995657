//! `timra admin`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::config_option::ConfigOption;
use crate::server::{self, admin};
use crate::terminal;

const USUAL_PORT: u16 = 8461;

const EXAMPLES: &str = "\
Examples:
  timra admin                                       Start from an empty folder, or from timra.toml
  timra admin --port 9000 --config site/timra.toml";

/// Choose sources, run builds and tune results in a browser
///
/// Prints a link that works on this machine until Ctrl-C. Whoever has the link can edit the config.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Admin {
    /// The port on 127.0.0.1; 0 takes any free one [default: 8461, if it is free]
    #[arg(long, short, value_name = "N")]
    port: Option<u16>,

    #[command(flatten)]
    config: ConfigOption,
}

impl Admin {
    pub fn run(self) -> Result<()> {
        let listener = server::listen(self.port, USUAL_PORT)?;
        let address = listener.local_addr()?;
        let guard = admin::Guard::new(address.port())?;
        let config_file = self.config.path().to_owned();
        let viewer = start_viewer(config_file.clone())?;
        terminal::message("Open this link, and keep it to yourself. Ctrl-C ends it.");
        terminal::result(&format!("http://{address}{}", guard.root()));
        server::run(listener, admin::router(config_file, guard, &viewer))
    }
}

/// Gives its address.
fn start_viewer(config_file: PathBuf) -> Result<String> {
    let listener = server::listen(Some(0), 0)?;
    let address = listener.local_addr()?;
    let guard = admin::Guard::new(address.port())?;
    let link = format!("http://{address}{}", guard.root());
    std::thread::spawn(|| server::run(listener, admin::viewer::router(config_file, guard)));
    Ok(link)
}
