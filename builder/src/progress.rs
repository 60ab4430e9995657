//! How far a build has come, for the terminal's bar and the admin page.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::terminal;

/// The stage that a build is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Reading,
    Indexing,
    Done,
}

/// The count of documents handled. The default one draws nothing.
pub struct Progress {
    bar: ProgressBar,
    phase: Mutex<Phase>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            phase: Mutex::default(),
        }
    }
}

impl Progress {
    /// Draws a bar, if stderr is a terminal.
    pub fn on_terminal() -> Self {
        let bar = terminal::show(ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self {
            bar,
            phase: Mutex::default(),
        }
    }

    pub fn enter(&self, phase: Phase) {
        *self.phase.lock().unwrap() = phase;
        match phase {
            Phase::Reading => self.draw("{spinner} Reading {human_pos} {wide_msg}"),
            Phase::Indexing => self.draw("{spinner} Indexing {human_pos} documents ({elapsed})"),
            Phase::Done => self.bar.finish_and_clear(),
        }
    }

    /// Says how many more documents are known to be on their way. Call it again as that changes.
    pub fn expect(&self, remaining: usize) {
        if self.bar.length().is_none() {
            self.draw("{spinner} Reading {bar:24} {human_pos}/{human_len} {wide_msg}");
        }
        self.bar.set_length(self.bar.position() + remaining as u64);
    }

    /// Sets the count outright, for work that is counted elsewhere before it reaches the sink.
    pub fn set(&self, done: usize, remaining: usize) {
        self.bar.set_position(done as u64);
        self.expect(remaining);
    }

    /// Shows a few words beside the bar.
    pub fn say(&self, status: &str) {
        self.bar.set_message(terminal::one_line(status));
    }

    pub fn phase(&self) -> Phase {
        *self.phase.lock().unwrap()
    }

    /// The documents handled so far, and the number expected in all where that is known.
    pub fn counts(&self) -> (u64, Option<u64>) {
        (self.bar.position(), self.bar.length())
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }

    fn draw(&self, template: &str) {
        let style = ProgressStyle::with_template(template).expect("the templates are constants");
        self.bar.set_style(style);
    }
}
