//! A polite, resumable crawler.
