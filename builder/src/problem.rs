//! Why a build failed or warned, as data, so that a program can say it in its own words.

use serde::Serialize;
use timra_crawler::{Error, Reason};

/// What went wrong. URLs in it are free of credentials.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Problem {
    /// The config has no active source.
    NoSource,
    /// No source gave a page.
    NoPage,
    /// A file is where the output folder should be.
    OutIsFile { path: String },
    /// The default output folder has moved away from this index.
    OlderIndex { path: String },
    /// A pattern as `written` starts with its source's folder, so it would match nothing.
    PatternNamesFolder { written: String, meant: String },
    /// A source, or a part of one, cannot be read.
    Unreadable { path: String },
    /// The output or the crawl state cannot be written.
    Unwritable { path: String },
    /// A source's headers lack a value, or consent to publish what they fetch.
    Headers,
    /// Another build is using the crawl state.
    StoreBusy,
    /// The crawl state is damaged.
    StoreDamaged { path: String },
    /// The crawl state is from a later version of Timra.
    StoreNewer { path: String },
    /// A start URL gave no page.
    StartFailed {
        url: String,
        reason: Option<Reason>,
        status: Option<u16>,
    },
    /// A site asks visitors to sign in.
    SignIn { url: String },
    /// A source would lose `count` of its `total` pages.
    Loss {
        source: String,
        count: usize,
        total: usize,
        examples: Vec<String>,
    },
    /// `count` of a new source's `total` pages fail.
    Failing {
        source: String,
        count: usize,
        total: usize,
        examples: Vec<String>,
    },
    /// Allowing loss would let the build be published.
    LossRefused,
    /// Pages that could not be fetched are indexed as they were last seen.
    Stale { count: usize },
    /// One source gave no page.
    EmptySource { source: String },
    /// The crawl carried on from an unfinished one.
    Resumed,
    /// A pin names a page that is not in the index.
    UnusedPin { url: String },
    /// A pattern matches no page.
    UnusedPattern { written: String },
}

/// A problem, and how a terminal says it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub message: String,
    pub problem: Problem,
}

impl Problem {
    pub(crate) fn saying(self, message: impl Into<String>) -> Finding {
        Finding {
            message: message.into(),
            problem: self,
        }
    }

    pub(crate) fn of_crawler(error: &Error) -> Option<Self> {
        let shown = |folder: &std::path::Path| folder.display().to_string();
        Some(match error {
            Error::Locked { .. } => Self::StoreBusy,
            Error::Damaged { folder, .. } => Self::StoreDamaged {
                path: shown(folder),
            },
            Error::Newer { folder, .. } => Self::StoreNewer {
                path: shown(folder),
            },
            Error::Storage { folder, .. } => Self::Unwritable {
                path: shown(folder),
            },
            Error::Setting { .. } | Error::Stopped | Error::Fetch { .. } | Error::System(_) => {
                return None;
            }
        })
    }
}
