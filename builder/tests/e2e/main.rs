//! End-to-end tests: the real binary, in a fresh folder, against servers on loopback.

mod action;
mod admin;
mod cases;
mod config;
mod corpus;
mod crawl;
mod document_limits;
mod documents;
mod guard;
mod host_rules;
mod inspect;
mod large_inputs;
mod laws;
mod manual;
mod pdf_hidden;
mod pdf_pages;
mod publish;
mod search;
mod serve;
mod site_rules;
mod sources;
mod standing;
mod support;
mod usage;
mod values;
mod warc;
