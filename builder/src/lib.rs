//! Timra's builder: reads sites, folders and records, and publishes a search index as static files.
//!
//! A build runs source → page → site rules → guard → index → publish.
//!
//! ```no_run
//! let job = timra::Job {
//!     config: timra::Config::load(None)?,
//!     ..timra::Job::default()
//! };
//! let (report, outcome) = timra::build(&job);
//! println!("{} pages", report.pages);
//! # outcome?;
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! PDF and office files are read in child processes of the same program, so its `main` must first
//! call [`serve_if_asked`].

#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod cli;
mod config;
mod corpus;
mod guard;
mod index;
mod intake;
mod job;
mod notes;
mod pipeline;
mod preflight;
mod problem;
mod progress;
mod publish;
mod report;
mod rules;
mod scratch;
mod server;
mod sources;
mod terminal;
mod usage;

pub use timra_reader::worker::serve_if_asked;

pub use self::config::Config;
pub use self::job::Job;
pub use self::pipeline::build;
pub use self::report::Report;
pub use self::usage::Usage;
