//! The Timra search engine. It does no I/O, so the CLI, the tests and the browser run the same code.

#![cfg_attr(not(feature = "native"), no_std)]

extern crate alloc;

#[cfg(feature = "native")]
pub mod document;
