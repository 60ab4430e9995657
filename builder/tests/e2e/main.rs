//! End-to-end tests: the real binary, in a fresh folder, against servers on loopback.

mod action;
mod admin;
mod config;
mod corpus;
mod crawl;
mod document_limits;
mod documents;
mod inspect;
mod publish;
mod serve;
mod sources;
mod support;
mod usage;
