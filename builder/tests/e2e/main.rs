//! End-to-end tests: the real binary, in a fresh folder, against servers on loopback.

#![allow(dead_code)]

mod crawl;
mod support;
mod usage;
