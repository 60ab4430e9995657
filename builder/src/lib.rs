//! Timra's builder: reads sites, folders and records, and publishes a search index as static files.
//!
//! Give a [`Config`] to a [`Build`], read its [`Report`], and search the result with an [`Index`].
//!
//! ```
//! use timra::{Build, Config, Index, SourceConfig};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     timra::serve_if_asked();
//! #   let folder = tempfile::tempdir()?;
//! #   std::env::set_current_dir(&folder)?;
//! #   std::fs::create_dir_all("public/drafts")?;
//! #   std::fs::write("public/tea.html", "<title>Tea</title><p>Boil the kettle.")?;
//! #   std::fs::write("public/drafts/new.html", "<title>New</title><p>Buy a kettle.")?;
//!     let site = SourceConfig {
//!         exclude: vec!["/drafts/*".parse()?],
//!         ..SourceConfig::folder("public")
//!     };
//!     let config = Config {
//!         sources: vec![site],
//!         ..Config::default()
//!     };
//!     let report = Build::new(config).run()?;
//!     assert_eq!(report.pages, 1);
//!
//!     let found = Index::open(&report.out)?.search("kettle")?;
//!     assert_eq!(found.hits[0].url, "/tea.html");
//!     Ok(())
//! }
//! ```
//!
//! [`Config::load`] reads a `timra.toml`, and [`Config::parse`] reads the text of one:
//!
//! ```
//! let text = "[[source]]\nfolder = 'public'";
//! let config = timra::Config::parse(text, "site/timra.toml".as_ref())?;
//! assert_eq!(config.out_dir(), std::path::Path::new("site/public/timra"));
//! # Ok::<(), timra::Error>(())
//! ```
//!
//! Call [`serve_if_asked`] first in `main`. PDF and office files are then read in child processes
//! of your program, with limits on time and memory. Without it they are read in your own process,
//! with no limits.

#![deny(clippy::print_stdout, clippy::print_stderr)]
#![warn(unnameable_types)]

mod api;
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
mod watch;

pub use serde_json::Value;
pub use timra_crawler::{
    Control, Mode as CrawlMode, Order as CrawlOrder, Progress as CrawlProgress,
    Reason as LinkReason, Revisit, Scope, State as LinkState, Summary as CrawlSummary,
};
pub use timra_engine::search::{
    ExcerptPart, Facet, Filter, Hit, OtherVersion, Request, ScoreExplanation, SearchResult,
    TermExplanation,
};
pub use timra_reader::Kind;
pub use timra_reader::worker::serve_if_asked;

pub use self::api::{Build, Error, Index, Record};
pub use self::config::values::{ByteSize, HeaderText, Language, Link, Span, WebUrl, Weight};
pub use self::config::{
    Boost, Config, CrawlConfig, Entry, LinkStyle, Mistake, Pattern, Pin, Selectors, SourceConfig,
};
pub use self::notes::{Skipped, SkippedDocument};
pub use self::problem::Problem;
pub use self::report::{Report, SourcePages};
pub use self::usage::Usage;

/// Has the manual's example compiled.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
