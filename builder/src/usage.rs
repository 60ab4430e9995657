//! The error for a mistake that the user can correct.

use std::fmt;

/// A mistake in the arguments or the config. The command exits with status 2 for it.
#[derive(Debug)]
pub struct Usage(pub String);

impl Usage {
    /// A mistake in a setting that stands on no line of a file.
    pub(crate) fn of_setting(key: &str, message: &str) -> Self {
        Self(format!("setting `{key}`: {message}"))
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
