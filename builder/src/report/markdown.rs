//! The summary for a GitHub Actions job page.

use super::model::Report;
use crate::notes::SkippedDocument;
use crate::terminal::one_line;

/// How many faulty documents are named for each reason. GitHub refuses a summary over 1 MiB.
const NAMED: usize = 50;

impl Report {
    /// The summary as Markdown.
    pub fn to_markdown(&self) -> String {
        let mut lines = vec!["## Timra search index".to_owned(), String::new()];
        lines.push(match &self.error {
            Some(error) => format!("**The build failed.** {}", literal(error)),
            None => format!("Indexed {}.", self.headline()),
        });
        for warning in &self.warnings {
            lines.push(format!("\n> **Warning:** {}", literal(warning)));
        }
        if self.published {
            lines.push("\n| Source | Pages |\n|---|--:|".into());
            for source in &self.sources {
                lines.push(format!("| {} | {} |", literal(&source.name), source.pages));
            }
        }
        if !self.skipped.is_empty() {
            lines.push("\n| Skipped | Documents |\n|---|--:|".into());
            for group in &self.skipped {
                lines.push(format!("| {} | {} |", literal(&group.reason), group.count));
            }
        }
        for group in self.skipped.iter().filter(|group| group.fault) {
            lines.extend(list(&group.reason, &group.documents, group.count));
        }
        if !self.incomplete.is_empty() {
            lines.extend(list(
                "not read in full",
                &self.incomplete,
                self.incomplete.len(),
            ));
        }
        lines.join("\n") + "\n"
    }
}

fn list<'a>(
    heading: &str,
    documents: impl IntoIterator<Item = &'a SkippedDocument>,
    count: usize,
) -> Vec<String> {
    let mut lines = vec![format!("\n### {}\n", literal(heading))];
    for document in documents.into_iter().take(NAMED) {
        let url = literal(&document.readable_url());
        lines.push(format!("- {url}: {}", literal(&document.detail)));
    }
    if count > NAMED {
        lines.push(format!("- and {} more", count - NAMED));
    }
    lines
}

/// Markdown that shows `text` as it is: any ASCII punctuation may be escaped with a backslash.
fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars().take(600) {
        if c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
