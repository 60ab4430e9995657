//! The one way out to the terminal. Crawled text can hold escape sequences, so everything is
//! cleaned here; `print!` and its kin are denied elsewhere.

use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar};
use serde::Serialize;

/// The progress bars on stderr, which messages must not tear.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// How a piece of text looks, where the stream is a terminal and `NO_COLOR` is not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Bold,
    Dim,
    /// A matched word.
    Mark,
    Success,
    Warning,
    Error,
}

/// Prints a result on stdout, and ends the line.
pub fn result(text: &str) {
    styled_result(&[(Style::Plain, text)]);
}

/// Prints one line of results from styled pieces.
pub fn styled_result(pieces: &[(Style, &str)]) {
    let line = render(pieces, io::stdout().is_terminal());
    if let Err(error) = io::stdout().write_all(line.as_bytes()) {
        // A reader such as `head` has seen enough.
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(0);
        }
        self::error(&format!("cannot write the results: {error}"));
        std::process::exit(1);
    }
}

/// Prints `value` as JSON on stdout. Control characters survive, as escapes.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    let mut escaped = String::new();
    for c in serde_json::to_string_pretty(value)?.chars() {
        if is_unsafe(c) {
            escaped.push_str(&format!("\\u{:04x}", c as u32));
        } else {
            escaped.push(c);
        }
    }
    result(&escaped);
    Ok(())
}

/// Prints rows on stdout in aligned columns, under a heading row.
pub fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
    let rows: Vec<[String; N]> = std::iter::once(headings.map(String::from))
        .chain(rows.into_iter().map(|row| row.map(|it| one_line(&it))))
        .collect();
    // One long URL must not widen every row.
    let width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0).min(72)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    for (at, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(widths);
        let line: String = cells
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect();
        let style = if at == 0 { Style::Bold } else { Style::Plain };
        styled_result(&[(style, line.trim_end())]);
    }
}

/// Prints a message on stderr, and ends the line.
pub fn message(text: &str) {
    styled_message(&[(Style::Plain, text)]);
}

pub fn warning(text: &str) {
    styled_message(&[(Style::Warning, "warning: "), (Style::Plain, text)]);
}

pub fn error(text: &str) {
    styled_message(&[(Style::Error, "error: "), (Style::Plain, text)]);
}

/// Prints one line on stderr from styled pieces.
pub fn styled_message(pieces: &[(Style, &str)]) {
    let line = render(pieces, io::stderr().is_terminal());
    // There is nowhere left to report that stderr has failed.
    let _ = BARS.suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// Shows `bar` on stderr if that is a terminal. Pass its messages through [`one_line`].
pub fn show(bar: ProgressBar) -> ProgressBar {
    BARS.add(bar)
}

/// `text` with no control characters or line breaks, for a name that must not forge a log line.
pub fn one_line(text: &str) -> String {
    clean(text).replace('\n', " ")
}

fn clean(text: &str) -> String {
    text.replace('\t', " ").replace(is_unsafe, "")
}

/// Control characters but the line feed, and the marks that reorder the rest of a line.
fn is_unsafe(c: char) -> bool {
    (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn render(pieces: &[(Style, &str)], is_terminal: bool) -> String {
    let colours = is_terminal && console::colors_enabled_stderr();
    let mut line = String::new();
    for &(style, text) in pieces {
        let text = console::style(clean(text)).force_styling(colours);
        let text = match style {
            Style::Plain => text,
            Style::Bold => text.bold(),
            Style::Dim => text.dim(),
            Style::Mark | Style::Warning => text.bold().yellow(),
            Style::Success => text.bold().green(),
            Style::Error => text.bold().red(),
        };
        line.push_str(&text.to_string());
    }
    line + "\n"
}

/// `1,168 pages`, or `1 page`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", indicatif::HumanCount(number as u64))
}
