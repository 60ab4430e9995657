//! Notices text that the library leaves out. It reads on past a damaged part, and says so only in
//! its log.

use std::cell::Cell;

use log::{LevelFilter, Log, Metadata, Record};

/// Words of the warnings that mean lost text, in the version that `Cargo.toml` pins.
const SIGNS: [&str; 6] = [
    "Failed to decode content stream",
    "Failed to decode Form XObject",
    "Failed to process XObject",
    "partial recovery",
    "consecutive parse errors",
    "String exceeds PDF spec limit",
];
/// Said of a stream that is cut short, but also of one that lacks only its checksum.
const OPEN_END: &str = "incomplete deflate stream";

thread_local! {
    static HAS_LOST: Cell<bool> = const { Cell::new(false) };
    static HAS_OPEN_END: Cell<bool> = const { Cell::new(false) };
}

/// What `read` returns, and whether the library left text out of it.
pub fn noting_loss<T>(read: impl FnOnce() -> T) -> (T, bool) {
    // This fails only from the second time on.
    let _ = log::set_logger(&Listener);
    log::set_max_level(LevelFilter::Warn);
    HAS_LOST.set(false);
    (read(), HAS_LOST.get())
}

/// What `decode` returns, and whether a compressed stream lacked its end. Call it within
/// [`noting_loss`].
pub fn noting_open_end<T>(decode: impl FnOnce() -> T) -> (T, bool) {
    HAS_OPEN_END.set(false);
    (decode(), HAS_OPEN_END.get())
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("pdf_oxide")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let warning = record.args().to_string();
            if warning.ends_with(OPEN_END) {
                HAS_OPEN_END.set(true);
            } else if SIGNS.iter().any(|sign| warning.contains(sign)) {
                HAS_LOST.set(true);
            }
        }
    }

    fn flush(&self) {}
}
