//! The error of a build or a search.

use std::fmt;

use crate::config::Mistake;
use crate::report::Report;
use crate::usage::Usage;

/// Why a build or a search failed. It displays as the command's message does.
pub struct Error {
    message: String,
    is_usage: bool,
    report: Option<Box<Report>>,
}

impl Error {
    /// Whether the config or the request is at fault, so that trying again cannot help.
    pub fn is_usage(&self) -> bool {
        self.is_usage
    }

    /// The report of the failed build, with its [`causes`](Report::causes), if it got to start.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_deref()
    }

    pub(super) fn of(error: impl Into<anyhow::Error>) -> Self {
        let error = error.into();
        Self {
            message: format!("{error:#}"),
            is_usage: error.is::<Usage>(),
            report: None,
        }
    }

    /// The report's message is free of credentials, so it is the one to keep.
    pub(super) fn of_build(error: anyhow::Error, report: Report) -> Self {
        Self {
            message: report.error.clone().unwrap_or_default(),
            is_usage: error.is::<Usage>(),
            report: Some(Box::new(report)),
        }
    }
}

impl From<Usage> for Error {
    fn from(usage: Usage) -> Self {
        Self::of(usage)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Usage(mistake.to_string()).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// `main` and `unwrap` print this, and a report may list thousands of documents.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
