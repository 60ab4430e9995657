//! The closing summary on stderr.

use indicatif::HumanCount;

use super::model::Report;
use crate::notes::SkippedDocument;
use crate::terminal::{self, Style, count, one_line};

/// How many faulty documents are named for each reason.
const NAMED: usize = 20;

impl Report {
    /// Prints what was left out and, if the build succeeded, what was published.
    pub fn print(&self) {
        self.print_skipped();
        if !self.incomplete.is_empty() {
            terminal::message("Indexed, but not read in full:");
            print_documents(&self.incomplete, self.incomplete.len());
        }
        for warning in &self.warnings {
            terminal::warning(&one_line(warning));
        }
        if !self.published {
            return;
        }
        let place = if self.changed {
            "written to"
        } else {
            "unchanged in"
        };
        let outcome = format!(" {}, {place} {}", self.headline(), one_line(&self.out));
        terminal::styled_message(&[(Style::Success, "Indexed"), (Style::Plain, &outcome)]);
        if self.sources.len() > 1 {
            for source in &self.sources {
                print_count(source.pages, &source.name);
            }
        }
    }

    fn print_skipped(&self) {
        let total = self.skipped.iter().map(|group| group.count).sum();
        if total > 0 {
            terminal::message(&format!("Skipped {}:", count(total, "document")));
        }
        for group in &self.skipped {
            print_count(group.count, &group.reason);
            if group.fault {
                print_documents(&group.documents, group.count);
            }
        }
    }
}

fn print_documents<'a>(documents: impl IntoIterator<Item = &'a SkippedDocument>, count: usize) {
    let print = |line: String| terminal::message(&format!("{:10}- {}", "", one_line(&line)));
    for document in documents.into_iter().take(NAMED) {
        print(format!("{}: {}", document.readable_url(), document.detail));
    }
    if count > NAMED {
        print(format!(
            "and {} more; `--report FILE` lists them",
            count - NAMED
        ));
    }
}

fn print_count(number: usize, label: &str) {
    let number = HumanCount(number as u64).to_string();
    terminal::message(&format!("{number:>8}  {}", one_line(label)));
}
