//! The `timra` command.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod commands;
mod config;
mod exit;
mod index;
mod pipeline;
mod publish;
mod report;
mod server;
mod sources;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    timra_reader::worker::serve_if_asked();
    // A panic's message may quote the document that caused it.
    std::panic::set_hook(Box::new(|panic| terminal::error(&panic.to_string())));
    exit::status(commands::Timra::parse().run())
}
