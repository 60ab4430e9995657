//! Why a build failed or warned, as data, so that a program can say it in its own words.

use serde::Serialize;
use timra_crawler::{Error, Reason};

/// What went wrong. URLs in it are free of credentials.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Problem {
    NoSource,
    NoPage,
    OutIsFile {
        path: String,
    },
    /// The default output folder has moved away from this index.
    OlderIndex {
        path: String,
    },
    PatternNamesFolder {
        written: String,
        meant: String,
    },
    Unreadable {
        path: String,
    },
    Unwritable {
        path: String,
    },
    /// A source's headers lack a value, or consent to publish what they fetch.
    Headers,
    StoreBusy,
    StoreDamaged {
        path: String,
    },
    StoreNewer {
        path: String,
    },
    StartFailed {
        url: String,
        reason: Option<Reason>,
        status: Option<u16>,
    },
    SignIn {
        url: String,
    },
    Loss {
        source: String,
        count: usize,
        total: usize,
        examples: Vec<String>,
    },
    Failing {
        source: String,
        count: usize,
        total: usize,
        examples: Vec<String>,
    },
    /// Allowing loss would let the build be published.
    LossRefused,
    /// Pages that could not be fetched are indexed as they were last seen.
    Stale {
        count: usize,
    },
    EmptySource {
        source: String,
    },
    Resumed,
    UnusedPin {
        url: String,
    },
    UnusedPattern {
        written: String,
    },
}

/// A problem, and how a terminal says it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub message: String,
    pub problem: Problem,
}

impl Problem {
    pub fn saying(self, message: impl Into<String>) -> Finding {
        Finding {
            message: message.into(),
            problem: self,
        }
    }

    pub fn of_crawler(error: &Error) -> Option<Self> {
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
