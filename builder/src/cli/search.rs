//! `timra search`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use timra_engine::search::{Filter, Hit, Request, ScoreExplanation, SearchResult, TermExplanation};

use super::config_option::ConfigOption;
use crate::index::PublishedIndex;
use crate::terminal::{self, Style};

const EXAMPLES: &str = "\
Examples:
  timra search 'copper kettle' --index public/timra
  timra search '\"cold brew\" -milk type:pdf' --explain
  timra search coffee --filter price=10..20 --sort=-date --facet topic --json";

/// Search a built index, with the results that a browser gets
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Search {
    /// Words, with any of: "a phrase" +required -excluded OR title:word name:value
    #[arg(allow_hyphen_values = true)]
    query: String,

    #[command(flatten)]
    index: IndexOption,

    /// How many hits to show
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10)]
    limit: u32,

    /// How many hits to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,

    /// Keep pages with this value, or one in MIN..MAX. Values of one name are alternatives
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    filter: Vec<(String, String)>,

    /// Count the results by the values of this filter
    #[arg(long, value_name = "NAME")]
    facet: Vec<String>,

    /// Order by this field in place of relevance; -FIELD descends
    #[arg(long, value_name = "FIELD", allow_hyphen_values = true)]
    sort: Option<String>,

    /// Prefer pages in this language, as a visitor's page does
    #[arg(long, value_name = "TAG")]
    language: Option<String>,

    /// Prefer this version of a manual, as a visitor who is reading it does
    #[arg(long, value_name = "NAME")]
    reading: Option<String>,

    /// Search the words as they were typed, and only suggest a correction
    #[arg(long)]
    verbatim: bool,

    /// Print the result object of the JavaScript API
    #[arg(long)]
    json: bool,

    /// Show how each word was understood, and why each hit scored as it did
    #[arg(long)]
    explain: bool,
}

// Which index to read, for `search` and `eval`.
#[derive(Args)]
pub struct IndexOption {
    /// The output folder of a build [default: the one that timra.toml gives, else ./timra]
    #[arg(long, value_name = "DIR")]
    index: Option<PathBuf>,

    #[command(flatten)]
    config: ConfigOption,
}

impl IndexOption {
    pub fn open(&self) -> Result<PublishedIndex> {
        match &self.index {
            Some(folder) => PublishedIndex::open(folder),
            None => PublishedIndex::open(&self.config.load()?.out_dir()),
        }
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Search {
    pub fn run(self) -> Result<()> {
        let mut index = self.index.open()?;
        let request = Request {
            filters: self.filters(),
            query: self.query,
            limit: self.limit,
            offset: self.offset,
            sort: self.sort.unwrap_or_default(),
            facets: self.facet,
            language: self.language.unwrap_or_default(),
            version: self.reading.unwrap_or_default(),
            is_verbatim: self.verbatim,
            within: None,
            explain: self.explain,
        };
        index.check_fields(&request)?;
        let result = index.search(request)?;
        if self.json {
            return terminal::json(&result);
        }
        print(&result, self.offset);
        Ok(())
    }

    fn filters(&self) -> Vec<Filter> {
        let mut filters: Vec<Filter> = Vec::new();
        for (name, value) in &self.filter {
            let known = filters.iter().position(|filter| filter.name == *name);
            let at = known.unwrap_or_else(|| {
                filters.push(Filter {
                    name: name.clone(),
                    ..Filter::default()
                });
                filters.len() - 1
            });
            filters[at].allow(value);
        }
        filters
    }
}

fn print(result: &SearchResult, offset: u32) {
    if let Some(correction) = &result.correction {
        terminal::styled_result(&[
            (Style::Dim, "Showing results for "),
            (Style::Bold, correction),
            (Style::Dim, " (--verbatim searches what you typed)"),
        ]);
    }
    if let Some(suggestion) = &result.suggestion {
        terminal::styled_result(&[
            (Style::Dim, "Did you mean "),
            (Style::Bold, suggestion),
            (Style::Dim, "?"),
        ]);
    }
    result.terms.iter().flatten().for_each(print_term);
    for (number, hit) in result.hits.iter().enumerate() {
        print_hit(offset as usize + number + 1, hit);
        if let Some(explanation) = &hit.explain {
            print_explanation(hit, explanation);
        }
        terminal::result("");
    }
    for facet in &result.facets {
        let counts = facet
            .counts
            .iter()
            .map(|(value, count)| format!("{value} ({count})"));
        terminal::styled_result(&[
            (Style::Bold, &facet.name),
            (Style::Plain, ": "),
            (Style::Plain, &counts.collect::<Vec<_>>().join(", ")),
        ]);
    }
    let about = if result.total_is_exact { "" } else { "About " };
    terminal::styled_result(&[
        (Style::Dim, about),
        (
            Style::Dim,
            &terminal::count(result.total as usize, "result"),
        ),
    ]);
}

fn print_hit(rank: usize, hit: &Hit) {
    let separator = if hit.section.is_empty() { "" } else { " › " };
    let rank = format!("{rank:>2}. ");
    terminal::styled_result(&[
        (Style::Dim, &rank),
        (Style::Bold, &hit.title),
        (Style::Dim, separator),
        (Style::Plain, &hit.section),
    ]);
    terminal::styled_result(&[(Style::Plain, "    "), (Style::Dim, &hit.url)]);
    let texts: Vec<String> = hit
        .excerpt
        .iter()
        .map(|part| terminal::one_line(&part.text))
        .collect();
    let styles = hit.excerpt.iter().map(|part| {
        if part.is_match {
            Style::Mark
        } else {
            Style::Plain
        }
    });
    let pieces = styles.zip(texts.iter().map(String::as_str));
    terminal::styled_result(
        &[(Style::Plain, "    ")]
            .into_iter()
            .chain(pieces)
            .collect::<Vec<_>>(),
    );
    let versions: Vec<&str> = hit.other_versions.iter().map(|it| &*it.name).collect();
    for (label, list) in [
        ("    Missing: ", hit.missing.join(", ")),
        ("    Other versions: ", versions.join(", ")),
    ] {
        if !list.is_empty() {
            terminal::styled_result(&[(Style::Dim, label), (Style::Plain, &list)]);
        }
    }
}

fn print_term(term: &TermExplanation) {
    let mut line = format!(": {}", term.role);
    if term.role != "skipped" {
        let completions = if term.completes {
            " and completions"
        } else {
            ""
        };
        line += &format!(
            ", on {} pages, idf {:.2}; matches [{}]{completions}",
            term.pages,
            term.idf,
            term.forms.join(", ")
        );
    }
    terminal::styled_result(&[(Style::Bold, &term.word), (Style::Dim, &line)]);
}

fn print_explanation(hit: &Hit, explanation: &ScoreExplanation) {
    let ScoreExplanation {
        page,
        passage,
        title,
        heading,
        links,
        coverage,
        prior,
        pinned,
    } = explanation;
    let line = format!(
        "    score {:.2} = (page {page:.2} + passage {passage:.2} + title {title:.2} + heading \
         {heading:.2} + links {links:.2}) × coverage {coverage:.2} × prior {prior:.2}{}",
        hit.score,
        if *pinned { ", pinned" } else { "" }
    );
    terminal::styled_result(&[(Style::Dim, &line)]);
}
