//! The error for a mistake that the user can correct.

use std::fmt;

/// An error in the arguments or the config, which gives status 2 from anywhere in a chain.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
