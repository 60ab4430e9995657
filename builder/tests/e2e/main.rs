//! End-to-end tests: the real binary, in a fresh folder, against servers on loopback.

#![allow(dead_code)]

mod admin;
mod config;
mod corpus;
mod crawl;
mod publish;
mod serve;
mod support;
mod usage;
