//! Answers queries from the blocks that the caller fetches.
//!
//! Start a [`Search`], and call [`Search::step`] until it is done. When it names blocks, fetch them,
//! pass each through [`Index::verify`], inflate it and hand it to [`Index::accept`]. Several searches
//! may take turns on one index, and any may be dropped.
//!
//! Each stage takes the values of the ones before, and changes none of them:
//!
//! | Stage | Gives |
//! |---|---|
//! | `query` | The clauses and terms that were typed |
//! | `rewrite` | The site's words for each term, or a corrected query |
//! | `weight` | What each term is worth |
//! | `plan` | Open posting lists, as much of each as this pass reads |
//! | `score` | A page's score, and which terms it has |
//! | `matcher` | Whether that page is a result |
//! | `collect` | The best results, one version of each, and facet counts |
//! | `snippet` | Hits with excerpts |
//!
//! All read the index through `reader`. Large stages are `#[inline(never)]`: a browser compiles a
//! function on its first call, and one large function would hold up a frame.

mod collect;
mod depth;
#[cfg(feature = "native")]
mod explain;
mod filter;
#[cfg(test)]
mod fixture;
mod matcher;
mod pass;
mod plan;
mod query;
mod reader;
#[cfg(feature = "fitting")]
mod replay;
mod request;
mod result;
mod rewrite;
mod score;
mod searcher;
mod snippet;
mod weight;

pub use self::query::{MAX_QUERY_BYTES, MAX_QUERY_WORDS};
pub use self::reader::{Index, Want};
#[cfg(feature = "fitting")]
pub use self::replay::Replay;
pub use self::request::{Filter, Request};
pub use self::result::{ExcerptPart, Facet, Hit, OtherVersion, SearchResult};
#[cfg(feature = "native")]
pub use self::result::{ScoreExplanation, TermExplanation};
pub use self::searcher::{Search, Step};
pub use crate::format::root::ColumnRole;
