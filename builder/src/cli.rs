//! The command line. Each command is one file, with its arguments and a `run`.

mod admin;
mod build;
mod completions;
mod config_option;
mod eval;
mod init;
mod inspect;
mod links;
mod search;
mod serve;
mod sources;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::terminal;
use crate::usage::Usage;

const EXAMPLES: &str = "\
Examples:
  timra build public                  Index a built site into public/timra
  timra build https://example.com/    Crawl a site into ./timra
  timra serve public --build          Index a folder and preview its search
  timra admin                         Set up and watch crawls in a browser

Exit status: 0 done, 1 failed, 2 wrong usage or config.";

/// Search for any website, with no server
#[derive(Parser)]
#[command(name = "timra", version, after_help = EXAMPLES)]
struct Timra {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Build),
    Search(search::Search),
    Eval(eval::Eval),
    Inspect(inspect::Inspect),
    Serve(serve::Serve),
    Init(init::Init),
    Sources(sources::Sources),
    Links(links::Links),
    Admin(admin::Admin),
    Completions(completions::Completions),
}

impl Timra {
    fn run(self) -> Result<()> {
        match self.command {
            Command::Build(command) => command.run(),
            Command::Search(command) => command.run(),
            Command::Eval(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Sources(command) => command.run(),
            Command::Links(command) => command.run(),
            Command::Admin(command) => command.run(),
            Command::Completions(command) => command.run(Self::command()),
        }
    }
}

/// Runs the command that the process's arguments name. The status is 0 when it is done, 1 when it
/// failed, and 2 for wrong usage or config.
pub fn run() -> ExitCode {
    // A panic's message may quote the document that caused it.
    std::panic::set_hook(Box::new(|panic| terminal::error(&panic.to_string())));
    let Err(error) = Timra::parse().run() else {
        return ExitCode::SUCCESS;
    };
    terminal::error(&format!("{error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
