//! The `links` setting.

use clap::ValueEnum;
use serde::Deserialize;

/// How results spell the addresses of a folder's pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum LinkStyle {
    /// Without .html
    Clean,
    /// With index.html
    Files,
}
