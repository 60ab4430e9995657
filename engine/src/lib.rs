//! The Timra search engine. It does no I/O, so the CLI, the tests and the browser run the same code.
//!
//! `write` turns documents into blocks. [`search`] names the blocks that a query needs, accepts
//! their bytes, and ranks. Both cut text with [`analysis`], and share the codecs of [`mod@format`].

#![cfg_attr(not(feature = "native"), no_std)]

extern crate alloc;

pub mod analysis;
#[cfg(feature = "native")]
pub mod document;
mod error;
pub mod format;
mod host;
#[cfg(feature = "native")]
mod native;
pub mod ranking;
pub mod search;
#[cfg(feature = "native")]
pub mod write;

pub use error::Error;
pub use host::{CharKind, Host};
